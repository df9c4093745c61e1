max_vertices <- 1e8
max_edges <- 5e8

# The argument `graph` with its layers and unobserved pairs. If `start` is a fit, it supplies those
# that neither an argument nor `graph` gives.
prepare_graph <- function(graph, layers = NULL, unobserved = NULL, start = NULL,
                          call = caller_env()) {
  graph <- check_graph(graph, "graph", call, layers)
  if (inherits(start, "scheno")) {
    layers <- layers %||% get_stored_layers(graph) %||% get_inherited_layers(graph, start$graph)
    if (has_unobserved_pairs(start$graph) && !has_unobserved_pairs(graph)) {
      graph <- set_graph_attributes(graph, igraph::graph_attr(start$graph)["unobserved"])
    }
  }
  assign_unobserved(assign_link_layers(graph, layers, call), unobserved, call)
}

# The argument `layers` that gives `graph` the layers of `other`.
get_inherited_layers <- function(graph, other) {
  if (!is_layered(other)) {
    return(FALSE)
  }
  attributes <- igraph::graph_attr(other)
  attribute <- attributes[["layer_source"]] %||% attributes[["layers"]]
  if (attribute %in% igraph::edge_attr_names(graph)) attribute
}

# The argument `graph` of a function that takes all links as one type, and every pair as observed.
check_plain_graph <- function(graph, call = caller_env()) {
  graph <- check_graph(graph, "graph", call)
  plain_attributes <- list(layers = NULL, layer_names = NULL, unobserved = NULL)
  is_plain <- !is_layered(graph) && is.null(get_layer_values(graph)) && !has_unobserved_pairs(graph)
  if (is_plain) graph else set_graph_attributes(graph, plain_attributes)
}

# The argument of as_graph() in src/glue.h.
as_core_graph <- function(graph, arg = "graph", call = caller_env()) {
  vertex_count <- igraph::vcount(graph)
  edge_count <- igraph::ecount(graph)
  if (vertex_count > max_vertices || edge_count > max_edges) {
    cli::cli_abort(c(
      "{.arg {arg}} must have at most {format_count(max_vertices)} vertices and
       {format_count(max_edges)} edges.",
      x = "It has {format_count(vertex_count)} vertices and {format_count(edge_count)} edges."
    ), call = call)
  }
  list(
    vertex_count = vertex_count, is_directed = igraph::is_directed(graph),
    edges = get_edge_matrix(graph)
  )
}

# The argument of as_observed_graph_input() in src/glue.h. Only `keep_linked` needs the weights.
new_observed_graph <- function(graph, types = NULL, use_weights = FALSE, call = caller_env(),
                               counts = NULL) {
  core_graph <- as_core_graph(graph, call = call)
  weights <- if (use_weights) get_edge_weights(graph)
  weights <- if (is.numeric(weights)) as.double(weights) else double()
  if (is_layered(graph)) {
    core_graph$edges <- get_link_matrix(graph, core_graph$edges)
    # A layer has weights of one sign.
    weights <- abs(weights)
  }
  c(core_graph, list(
    layer_count = count_layers(graph), unobserved = get_unobserved_entries(graph),
    edge_weights = weights, visit_counts = get_visit_counts(graph, counts, call),
    types = get_type_codes(graph, types, call),
    sides = as.logical(get_bipartite_sides(graph, core_graph$edges))
  ))
}

# The argument `types` as integers from 1. Vertices whose type is NA share one code.
get_type_codes <- function(graph, types, call) {
  if (is.null(types)) {
    return(rep(1L, igraph::vcount(graph)))
  }
  types <- get_vertex_values(graph, types, "types", call)
  match(types, unique(types))
}

# A value for each vertex, from `x`: the name of a vertex attribute, or a vector, which is matched
# by name if it has the vertices' names.
get_vertex_values <- function(graph, x, arg, call) {
  vertex_count <- igraph::vcount(graph)
  attribute_names <- igraph::vertex_attr_names(graph)
  if (rlang::is_string(x) && x %in% attribute_names) {
    x <- unname(igraph::vertex_attr(graph, x))
  } else if (rlang::is_string(x) && vertex_count != 1) {
    cli::cli_abort(c(
      "{.arg {arg}} names {.val {x}}, which is not a vertex attribute of {.arg graph}.",
      i = if (length(attribute_names) > 0) "It has {.val {attribute_names}}."
    ), call = call)
  }
  if (!is.atomic(x) || length(x) != vertex_count) {
    expected <- paste("a vertex attribute's name or a vector of length", format_count(vertex_count))
    abort_argument(x, expected, arg, call)
  }
  order_by_vertex_name(graph, x, arg, call)
}

order_by_vertex_name <- function(graph, x, arg, call) {
  labels <- igraph::vertex_attr(graph, "name")
  if (!is.null(labels) && !identical(names(x), labels) && setequal(names(x), labels)) {
    x <- x[order(match_vertices(names(x), graph, arg, call))]
  }
  x
}

# The pairs that can be edges of one layer of `graph`: their `count`, and the inverse functions
# rank_pairs() and unrank_pairs() between them and 1 to `count`. The rank of any other pair is NA.
# The definition is PairSpace in the core.
new_pair_space <- function(graph, edges = get_edge_matrix(graph)) {
  sides <- get_bipartite_sides(graph, edges)
  space <- list(
    vertex_count = igraph::vcount(graph), is_directed = igraph::is_directed(graph),
    sides = as.logical(sides), edges = if (is.null(sides)) edges[0, , drop = FALSE] else edges
  )
  list(
    count = core_count_space_pairs(space),
    rank_pairs = function(pairs) core_rank_pairs(space, pairs),
    unrank_pairs = function(ranks) core_unrank_pairs(space, ranks)
  )
}

# The number of pairs in the pair space, over all layers.
count_admissible_pairs <- function(graph) {
  count_layers(graph) * new_pair_space(graph)$count
}

# Those pairs as a pair matrix, by layer and rank.
list_admissible_pairs <- function(graph) {
  space <- new_pair_space(graph)
  repeat_in_layers(space$unrank_pairs(seq_len(space$count)), graph)
}
