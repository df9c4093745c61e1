# Combines a named list of graphs, or the slices of an array, into one graph with layers.

collection_hint <- "To fit each graph separately, use {.fn scheno_many}."

is_layer_collection <- function(x) {
  rlang::is_bare_list(x) && is.null(dim(x)) && length(x) > 0 || is.atomic(x) && length(dim(x)) == 3
}

convert_layer_collection <- function(x, parse_options) {
  if (is.array(x)) {
    x <- split_layer_array(x, parse_options)
    parse_options$layout <- "matrix"
  }
  check_layer_list_names(rlang::names2(x))
  if (!identical(parse_options$layers %||% "layer", "layer")) {
    abort_parse(
      "{.arg layers} can't be {.val {parse_options$layers}}: the names of {.arg x} are the layers."
    )
  }
  graphs <- Map(convert_layer, x, names(x), list(parse_options))
  is_directed <- vapply(graphs, igraph::is_directed, NA)
  has_direction <- unlist(Map(has_known_direction, x, graphs))
  directed <- parse_options$directed %||%
    if (any(has_direction)) any(is_directed[has_direction]) else any(is_directed)

  vertex_indices <- match_layer_vertices(graphs)
  vertex_count <- max(0, unlist(vertex_indices))
  vertex_attributes <- merge_vertex_attributes(graphs, vertex_indices, vertex_count)
  if (!is.null(parse_options$nodes)) {
    joined <- join_nodes(vertex_attributes, vertex_count, parse_options$nodes)
    vertex_count <- nrow(parse_options$nodes)
    vertex_attributes <- lapply(
      vertex_attributes, `[`, match(seq_len(vertex_count), joined$row_indices)
    )
    vertex_attributes[names(joined$vertex_attributes)] <- joined$vertex_attributes
    vertex_indices <- lapply(vertex_indices, function(indices) joined$row_indices[indices])
  }

  layers <- unname(Map(extract_layer, graphs, names(x), vertex_indices, directed))
  endpoints <- lapply(layers, `[[`, "endpoints")
  graph <- new_graph(
    do.call(rbind, endpoints), vertex_count, directed, vertex_attributes,
    concatenate_attributes(lapply(layers, `[[`, "attributes"), vapply(endpoints, nrow, 0)),
    list(layers = "layer", layer_names = names(x))
  )
  set_unobserved_table(graph, do.call(rbind, lapply(layers, `[[`, "unobserved")))
}

# A list of matrices. Layers without names are numbered.
split_layer_array <- function(x, parse_options) {
  sizes <- dim(x)
  is_layer_first <- sizes[1] != sizes[2] && sizes[2] == sizes[3] &&
    identical(dimnames(x)[[2]], dimnames(x)[[3]])
  if (is_layer_first && !isTRUE(parse_options$bipartite)) {
    abort_parse(
      "The layers must be the third dimension of {.arg x}, which is
      {paste(sizes, collapse = ' by ')}.",
      i = "Use {.code aperm(x, c(2, 3, 1))} if they are the first, or set {.code bipartite = TRUE}."
    )
  }
  slices <- lapply(seq_len(sizes[3]), function(i) array(x[, , i], sizes[1:2], dimnames(x)[1:2]))
  stats::setNames(slices, dimnames(x)[[3]] %||% seq_along(slices))
}

check_layer_list_names <- function(names) {
  if (!length(names) %in% seq_len(max_layer_count)) {
    abort_parse(
      "{.arg x} must have from 1 to {max_layer_count} layers, not {length(names)}.",
      i = collection_hint
    )
  }
  if (!all(nzchar(names))) {
    abort_parse(
      "Each layer of {.arg x} must have a name; layer {which(!nzchar(names))[1]} has none.",
      i = "Name them as in {.code list(advice = g1, friends = g2)}.", i = collection_hint
    )
  }
  if (anyDuplicated(names)) {
    abort_parse(
      "The layers of {.arg x} must have unique names;
      duplicated: {.val {unique(names[duplicated(names)])}}."
    )
  }
}

convert_layer <- function(x, name, parse_options) {
  parse_options[c("nodes", "layers")] <- NULL
  # The method for a user's class need not have these arguments.
  arguments <- Filter(Negate(is.null), parse_options)
  arguments$check_names <- if (!parse_options$check_names) FALSE
  rlang::try_fetch(rlang::inject(as_web(x, !!!arguments)), error = function(error) {
    cli::cli_abort(
      "Can't convert layer {.val {name}}.",
      class = "scheno_parse_error", parent = error, call = NULL
    )
  })
}

# An empty matrix or table converts to a directed graph only by default.
has_known_direction <- function(x, graph) {
  inherits(x, c("igraph", "network")) || !all(igraph::which_loop(graph)) ||
    igraph::is_directed(graph) && !is_symmetric_unobserved_table(get_unobserved_table(graph))
}

# For each graph, the indices of its vertices in the union. Without unique names in every graph,
# vertices are matched by index.
match_layer_vertices <- function(graphs) {
  vertex_counts <- vapply(graphs, igraph::vcount, 0)
  names <- lapply(graphs, function(graph) as_names(igraph::vertex_attr(graph)[["name"]]))
  has_keys <- lengths(names) == vertex_counts &
    vapply(names, function(x) !anyNA(x) && !anyDuplicated(x), NA)
  if (all(has_keys)) {
    return(lapply(names, match, unique(unlist(names, use.names = FALSE))))
  }
  if (any(vertex_counts != vertex_counts[1])) {
    abort_parse(
      "Layer {.val {names(graphs)[!has_keys][1]}} has no unique vertex names, so all layers of
      {.arg x} must have the same number of vertices.",
      x = "The vertex counts are {paste(names(graphs), '=', vertex_counts)}."
    )
  }
  lapply(vertex_counts, seq_len)
}

# Each vertex takes the first value that is not missing. Any other such value must equal it.
merge_vertex_attributes <- function(graphs, vertex_indices, vertex_count) {
  attributes <- lapply(graphs, function(graph) {
    attributes <- igraph::vertex_attr(graph)
    attributes[["name"]] <- if (!is.null(attributes[["name"]])) as_names(attributes[["name"]])
    attributes
  })
  attributes <- concatenate_attributes(attributes, lengths(vertex_indices))
  vertices <- unlist(vertex_indices, use.names = FALSE)
  layer_names <- rep(names(graphs), lengths(vertex_indices))
  merge_values <- function(values, name) {
    present <- which(!is.na(values) & lengths(values) > 0)
    first <- present[match(seq_len(vertex_count), vertices[present])]
    codes <- match(values, values)
    conflict <- present[codes[present] != codes[first[vertices[present]]]][1]
    if (!is.na(conflict)) {
      indices <- c(first[vertices[conflict]], conflict)
      label <- c(stats::na.omit(attributes[["name"]][indices]), vertices[conflict])[1]
      abort_parse(
        sprintf(
          "The layers of {.arg x} conflict in the attribute {.val {name}} of vertex %s.",
          escape_braces(label)
        ),
        x = sprintf("It is %s.", escape_braces(paste(
          sprintf('%s in layer "%s"', as.character(values[indices]), layer_names[indices]),
          collapse = ", but "
        ))),
        i = "Give the attribute one value for each vertex, or a different name in each layer.",
        i = collection_hint
      )
    }
    values[first]
  }
  Map(merge_values, attributes, names(attributes))
}

# Concatenates the `attribute_lists` by name. A list that lacks an attribute contributes as many
# NA as its element of `counts`.
concatenate_attributes <- function(attribute_lists, counts) {
  sapply(unique(unlist(lapply(attribute_lists, names))), simplify = FALSE, function(name) {
    parts <- lapply(unname(attribute_lists), `[[`, name)
    is_absent <- vapply(parts, function(part) all(is.na(part)), NA)
    if (length(unique(lapply(parts[!is_absent], oldClass))) > 1) {
      parts <- lapply(parts, function(part) if (is.object(part)) as.character(part) else part)
    }
    prototype <- c(parts[!is_absent], NA)[[1]]
    missing_value <- if (is.list(prototype)) list(NA) else prototype[NA_integer_]
    parts[is_absent] <- lapply(counts[is_absent], rep, x = missing_value)
    unname(do.call(c, parts))
  })
}

# The `endpoints`, edge `attributes` and `unobserved` table of `graph` as the layer `name`.
extract_layer <- function(graph, name, vertex_indices, directed) {
  endpoints <- get_edge_matrix(graph)
  endpoints[] <- vertex_indices[endpoints]
  attributes <- igraph::edge_attr(graph)
  if (all(attributes[["layer"]] %in% name)) {
    attributes[["layer"]] <- NULL
  }
  attributes <- c(list(layer = rep(name, nrow(endpoints))), attributes)
  names(attributes) <- make.unique(names(attributes), "_")
  table <- get_unobserved_table(graph)
  table <- new_unobserved_table(vertex_indices[table$from], vertex_indices[table$to], name)
  if (directed && !igraph::is_directed(graph)) {
    reversed <- which(endpoints[, 1] != endpoints[, 2])
    attributes <- lapply(attributes, `[`, c(seq_len(nrow(endpoints)), reversed))
    endpoints <- rbind(endpoints, endpoints[reversed, 2:1, drop = FALSE])
    table <- rbind(table, transpose_unobserved_table(table))
  }
  list(endpoints = endpoints, attributes = attributes, unobserved = table)
}
