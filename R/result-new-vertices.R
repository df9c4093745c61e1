# The argument `newdata` of predict().

# `newdata` as a data frame with the column `name`, the fit's traits and, for a bipartite graph,
# `type`.
check_new_vertices <- function(newdata, fit, call) {
  if (!is.data.frame(newdata)) {
    abort_argument(newdata, "a data frame of new vertices", "newdata", call)
  }
  traits <- fit$settings[["traits"]]
  if (is.null(traits)) {
    cli::cli_abort(c(
      "{.arg newdata} requires a fit with {.arg traits}, by which new vertices are known.",
      i = "For pairs of the graph's own vertices, use {.arg pairs}."
    ), call = call)
  }
  is_bipartite <- !is.null(get_bipartite_sides(fit$graph))
  missing_names <- setdiff(c("name", traits, if (is_bipartite) "type"), names(newdata))
  if (length(missing_names) > 0) {
    cli::cli_abort(c(
      "{.arg newdata} lacks the column{?s} {.field {missing_names}}.",
      i = "A trait that is unknown can be {.code NA}.",
      i = if (is_bipartite) "{.field type} is the side in the bipartite graph: TRUE or FALSE."
    ), call = call)
  }
  newdata <- as.data.frame(newdata)
  newdata$name <- check_new_names(as.character(newdata$name), fit$graph, call)
  if (is_bipartite && (!is.logical(newdata$type) || anyNA(newdata$type))) {
    abort_argument(newdata$type, "TRUE or FALSE for each vertex", "newdata$type", call)
  }
  for (trait in traits) {
    check_new_trait(newdata, trait, fit$graph, call)
  }
  newdata
}

check_new_names <- function(names, graph, call) {
  labels <- get_vertex_labels(graph)
  row <- which(is.na(names) | !nzchar(names) | duplicated(names) | names %in% labels)[1]
  if (!is.na(row)) {
    cli::cli_abort(c(
      "{.code newdata$name} must have distinct names that are not in the graph.",
      x = "Row {row} has {.val {names[row]}}."
    ), call = call)
  }
  names
}

check_new_trait <- function(newdata, trait, graph, call) {
  values <- newdata[[trait]]
  check_trait_values(values, trait, newdata$name, "newdata", call)
  is_numeric_trait <- is.numeric(igraph::vertex_attr(graph)[[trait]])
  if (is_numeric_trait && !is.numeric(values) && !all(is.na(values))) {
    abort_argument(values, "numeric, as in the graph", paste0("newdata$", trait), call)
  }
}

# The vertices and layers of `graph`, followed by those of `newdata`, for matching and naming pairs.
append_new_vertices <- function(graph, newdata) {
  labels <- c(get_vertex_labels(graph), newdata$name)
  attributes <- igraph::graph_attr(graph)
  new_graph(
    matrix(integer(), 0, 2), length(labels), igraph::is_directed(graph), list(name = labels),
    graph_attributes = attributes[intersect(c("layers", "layer_names"), names(attributes))]
  )
}

# The admissible pairs of each new vertex with the vertices of `graph`, in one layer.
list_new_pairs <- function(graph, newdata) {
  vertex_count <- igraph::vcount(graph)
  pairs <- cbind(
    rep(vertex_count + seq_len(nrow(newdata)), each = vertex_count),
    rep(seq_len(vertex_count), nrow(newdata))
  )
  sides <- get_bipartite_sides(graph)
  is_directed <- igraph::is_directed(graph)
  if (is_directed) {
    pairs <- rbind(pairs, pairs[, 2:1])[order(rep(pairs[, 1], 2)), , drop = FALSE]
  }
  if (is.null(sides)) {
    return(pairs)
  }
  source_sides <- sides[get_edge_matrix(graph)[, 1]]
  sides <- c(sides, newdata$type)
  is_crossing <- sides[pairs[, 1]] != sides[pairs[, 2]]
  pairs[is_crossing & (!is_directed | sides[pairs[, 1]] %in% source_sides), , drop = FALSE]
}
