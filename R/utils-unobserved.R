# A graph's unobserved pairs are its attribute `unobserved`: a data frame of the vertex labels
# `from` and `to`, and `layer`. NA stands for every vertex or every layer, so a whole row or column
# of the adjacency matrix is one entry. The functions here exchange such tables with vertex indices.

new_unobserved_table <- function(from = integer(), to = integer(), layer = NA) {
  data.frame(
    from = as.integer(from), to = as.integer(to), layer = rep_len(as.character(layer), length(from))
  )
}

has_unobserved_pairs <- function(graph) {
  is.data.frame(igraph::graph_attr(graph)[["unobserved"]])
}

# Replaces the unobserved pairs of `graph` by `table`, from new_unobserved_table().
set_unobserved_table <- function(graph, table) {
  table <- compress_unobserved_table(graph, table)
  attributes <- igraph::graph_attr(graph)
  labels <- get_unique_labels(graph)
  table[c("from", "to")] <- list(labels[table$from], labels[table$to])
  attributes$unobserved <- if (nrow(table) > 0) structure(table, vertex_count = length(labels))
  igraph::graph_attr(graph) <- attributes
  graph
}

# The pairs of vertices that a subgraph has lost are dropped.
get_unobserved_table <- function(graph, call = caller_env()) {
  if (!has_unobserved_pairs(graph)) {
    return(new_unobserved_table())
  }
  stored <- igraph::graph_attr(graph)[["unobserved"]]
  labels <- get_unique_labels(graph)
  table <- new_unobserved_table(match(stored$from, labels), match(stored$to, labels), stored$layer)
  is_known <- is.na(table$from) == is.na(stored$from) & is.na(table$to) == is.na(stored$to)
  count_change <- length(labels) - (attr(stored, "vertex_count") %||% length(labels))
  is_renumbered <- count_change != 0 && identical(labels, as.character(seq_along(labels)))
  if (is_renumbered || !all(is_known) && count_change >= 0) {
    cli::cli_abort(c(
      "The vertices of {.arg graph} have changed since its unobserved pairs were set.",
      i = "Delete its graph attribute {.field unobserved}, and give the pairs as {.arg unobserved}."
    ), call = call)
  }
  table[is_known, ]
}

get_unique_labels <- function(graph) {
  make.unique(get_vertex_labels(graph), " #")
}

# Drops self-pairs and duplicates, and replaces the pairs of a whole row or column by one entry.
compress_unobserved_table <- function(graph, table) {
  vertex_count <- igraph::vcount(graph)
  is_directed <- igraph::is_directed(graph)
  sides <- get_bipartite_sides(graph)
  row_lengths <- if (is.null(sides)) vertex_count - 1 else ifelse(sides, sum(!sides), sum(sides))
  compress_layer <- function(layer) {
    pairs <- cbind(table$from, table$to)[table$layer %in% layer, , drop = FALSE]
    is_row <- is.na(pairs[, 2])
    is_column <- is.na(pairs[, 1])
    ends <- list(pairs[is_row, 1], pairs[is_column, 2])
    groups <- sides %||% seq_len(vertex_count)
    pairs <- pairs[which(groups[pairs[, 1]] != groups[pairs[, 2]]), , drop = FALSE]
    pairs <- pairs[!duplicated(encode_pairs(pairs, vertex_count, is_directed)), , drop = FALSE]
    is_whole <- lapply(if (is_directed) 1:2 else list(1:2, 1:2), function(columns) {
      tabulate(pairs[, columns], vertex_count) >= pmax(1, row_lengths) |
        seq_len(vertex_count) %in% unlist(ends[columns])
    })
    pairs <- pairs[!is_whole[[1]][pairs[, 1]] & !is_whole[[2]][pairs[, 2]], , drop = FALSE]
    rows <- which(is_whole[[1]])
    columns <- which(is_whole[[2]] & is_directed)
    new_unobserved_table(
      c(rows, rep(NA, length(columns)), pairs[, 1]), c(rep(NA, length(rows)), columns, pairs[, 2]),
      layer
    )
  }
  do.call(rbind, c(list(new_unobserved_table()), lapply(unique(table$layer), compress_layer)))
}
