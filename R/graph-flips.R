# Flips are a matrix of as_pair_matrix(), without self-loops or duplicates.

get_pair_keys <- function(graph, pairs = get_link_matrix(graph)) {
  vertex_count <- igraph::vcount(graph)
  keys <- encode_pairs(pairs, vertex_count, igraph::is_directed(graph))
  if (ncol(pairs) == 3) keys + (pairs[, 3] - 1) * vertex_count^2 else keys
}

# `pairs` without self-loops and duplicates.
get_simple_pairs <- function(graph, pairs = get_link_matrix(graph)) {
  pairs[pairs[, 1] != pairs[, 2] & !duplicated(get_pair_keys(graph, pairs)), , drop = FALSE]
}

count_links <- function(graph) {
  nrow(get_simple_pairs(graph))
}

# The pairs of distinct vertices in all layers, which are ordered if `graph` is directed.
count_pairs <- function(graph) {
  vertex_count <- igraph::vcount(graph)
  count_layers(graph) * vertex_count * (vertex_count - 1) / if (igraph::is_directed(graph)) 1 else 2
}

# Whether each of `pairs` is an edge of `graph`.
is_observed <- function(graph, pairs) {
  keys <- get_pair_keys(graph, pairs)
  edge_keys <- get_pair_keys(graph)
  # This hashes only the smaller table, as `pairs` usually has few rows.
  keys %in% edge_keys[edge_keys %in% keys]
}

# Whether each vertex has no edge but self-loops.
is_isolated <- function(graph) {
  edges <- get_edge_matrix(graph)
  tabulate(edges[edges[, 1] != edges[, 2], ], igraph::vcount(graph)) == 0
}

# The flips that turn `graph` into `schema`, which is anything that as_pair_matrix() takes.
compute_schema_flips <- function(schema, graph, arg = "schema", call = caller_env()) {
  if (inherits(schema, "scheno")) {
    schema <- schema$schema
  }
  if (igraph::is_igraph(schema) && !is_matched_by_name(schema, graph)) {
    check_same_vertex_count(schema, graph, arg, call)
  }
  schema_edges <- get_simple_pairs(graph, as_pair_matrix(schema, graph, arg, call))
  pairs <- rbind(get_simple_pairs(graph), schema_edges)
  keys <- get_pair_keys(graph, pairs)
  pairs[!keys %in% keys[duplicated(keys)], , drop = FALSE]
}

# A subgraph has its own vertex indices, so only names can match it to `graph`.
check_same_vertex_count <- function(schema, graph, arg, call) {
  counts <- format_count(c(igraph::vcount(schema), igraph::vcount(graph)))
  if (counts[1] != counts[2]) {
    cli::cli_abort(c(
      "{.arg {arg}} must have the {counts[2]} vertices of {.arg graph}, not {counts[1]}.",
      i = "Keep its isolated vertices, or give both graphs a vertex attribute {.field name}."
    ), call = call)
  }
}

# `flips` as changes to `graph`: whether each of its `edges` `is_removed`, and the `added` pairs.
split_flips <- function(graph, flips) {
  edges <- get_link_matrix(graph)
  edge_keys <- get_pair_keys(graph, edges)
  flip_keys <- get_pair_keys(graph, flips)
  is_removed <- edge_keys %in% flip_keys
  added <- flips[!flip_keys %in% edge_keys[is_removed], , drop = FALSE]
  list(edges = edges, is_removed = is_removed, added = added)
}

# `graph` with the edges marked `is_kept` and the added pairs of `changes`, whose attributes
# other than the layer are NA.
replace_edges <- function(graph, changes, is_kept, extra_attributes = list()) {
  rows <- c(which(is_kept), rep(NA, nrow(changes$added)))
  edge_attributes <- lapply(igraph::edge_attr(graph), `[`, rows)
  links <- rbind(changes$edges[is_kept, , drop = FALSE], changes$added)
  if (is_layered(graph)) {
    edge_attributes[[igraph::graph_attr(graph)[["layers"]]]] <- get_layer_labels(graph)[links[, 3]]
  }
  edge_attributes[names(extra_attributes)] <- extra_attributes
  new_graph(
    get_endpoints(links), igraph::vcount(graph),
    igraph::is_directed(graph), igraph::vertex_attr(graph), edge_attributes,
    igraph::graph_attr(graph)
  )
}

# Parallel edges are removed together. Self-loops and attributes stay.
build_schema_graph <- function(graph, changes) {
  replace_edges(graph, changes, !changes$is_removed)
}

# A removed edge keeps its parallel edges and its attributes.
build_noise_graph <- function(graph, changes) {
  change <- rep(c("removed", "added"), c(sum(changes$is_removed), nrow(changes$added)))
  if (!is_layered(graph)) {
    return(replace_edges(graph, changes, changes$is_removed, list(change = change)))
  }
  noise <- replace_edges(graph, changes, changes$is_removed)
  noise <- add_layer_attribute(
    noise, as.character(get_layer_values(noise)), replaces = igraph::graph_attr(graph)[["layers"]]
  )
  noise <- set_graph_attributes(noise, list(layers = "layer"))
  igraph::set_edge_attr(noise, "change", value = change)
}

# The pairs in which the schema of `fit` differs from its graph.
get_schema_changes <- function(fit) {
  rbind(fit$flips, fit[["fills"]])
}

apply_flips <- function(graph, flips) {
  build_schema_graph(graph, split_flips(graph, flips))
}
