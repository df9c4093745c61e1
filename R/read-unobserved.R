# Reads the argument `unobserved` of read_web(), and reorients tables of unobserved pairs.

# A list of the ids `from` and `to`, and `layer`, with NA for a blank. NULL and FALSE pass through.
read_unobserved_ids <- function(unobserved, parse_options) {
  if (rlang::is_string(unobserved)) {
    parse_options[c("sheet", "skip")] <- list(NULL, 0)
    cells <- read_cell_grid(check_input_file(unobserved), parse_options)$cells
    header_row <- find_first_row(cells)
    unobserved <- as.data.frame(cells[-seq_len(header_row), , drop = FALSE])
    names(unobserved) <- replace(cells[header_row, ], is.na(cells[header_row, ]), "")
  }
  if (!is.data.frame(unobserved)) {
    return(unobserved)
  }
  column_names <- names(unobserved)
  columns <- find_endpoint_columns(column_names, allow_partial = FALSE)
  if (length(columns$tail) != 1 || length(columns$head) != 1) {
    abort_parse(
      "{.arg unobserved} must have the columns {.val from} and {.val to}.",
      i = "Its columns are {.val {column_names}}."
    )
  }
  from <- as_ids(unobserved[[columns$tail]])
  to <- as_ids(unobserved[[columns$head]])
  layer_index <- c(
    which(tolower(column_names) == "layer"), find_type_columns(unobserved, parse_options$layers)
  )[1]
  layer <- if (is.na(layer_index)) rep(NA, length(from)) else as_names(unobserved[[layer_index]])
  is_blank <- is.na(from) & is.na(to)
  if (any(is_blank & !is.na(layer))) {
    abort_parse(
      "Row {which(is_blank & !is.na(layer))[1]} of {.arg unobserved} must have a {.field from} or
      a {.field to}; both are blank."
    )
  }
  list(from = from[!is_blank], to = to[!is_blank], layer = layer[!is_blank])
}

# Adds the pairs from read_unobserved_ids() to `graph`, whose vertices have `vertex_ids`.
add_unobserved_ids <- function(graph, pairs, vertex_ids) {
  if (!is.list(pairs)) {
    return(graph)
  }
  sides <- get_bipartite_sides(graph) %||% logical(length(vertex_ids))
  # An id on both sides of a bipartite graph is the resource as `from` and the consumer as `to`.
  match_ids <- function(ids, side) {
    candidates <- order(sides != side)
    indices <- candidates[match(ids, vertex_ids[candidates], incomparables = NA)]
    ifelse(is.na(indices), match(ids, make.unique(vertex_ids, " #"), incomparables = NA), indices)
  }
  table <- new_unobserved_table(
    match_ids(pairs$from, FALSE), match_ids(pairs$to, TRUE), pairs$layer
  )
  unknown_ids <- setdiff(c(pairs$from[is.na(table$from)], pairs$to[is.na(table$to)]), NA)
  if (length(unknown_ids) > 0) {
    abort_parse(
      "{.arg unobserved} names {length(unknown_ids)} {?vertex/vertices} that the graph lacks.",
      x = "Unknown: {.val {utils::head(unknown_ids, max_example_count)}}.",
      i = "Use the ids that the links use, and list vertices without links in {.arg nodes}."
    )
  }
  set_unobserved_table(graph, rbind(get_unobserved_table(graph), table))
}

transpose_unobserved_table <- function(table) {
  new_unobserved_table(table$to, table$from, table$layer)
}

# Whether each entry of `table`, which has one layer, has its transpose.
is_symmetric_unobserved_table <- function(table) {
  pairs <- cbind(table$from, table$to)
  pairs[is.na(pairs)] <- 0
  is_symmetric_edge_list(pairs + 1, NULL, max(0, pairs) + 1)
}

# The table for the undirected form of a digraph: the pairs that are unobserved in both directions.
keep_mutual_pairs <- function(table, vertex_count) {
  filter_layer <- function(layer) {
    pairs <- cbind(table$from, table$to)[table$layer %in% c(layer, NA), , drop = FALSE]
    rows <- pairs[is.na(pairs[, 2]), 1]
    columns <- pairs[is.na(pairs[, 1]), 2]
    whole <- intersect(rows, columns)
    list_pairs <- function(x) cbind(rep(x, length(x)), rep(x, each = length(x)))
    pairs <- rbind(
      pairs[!is.na(rowSums(pairs)), , drop = FALSE],
      list_pairs(setdiff(rows, whole)), list_pairs(setdiff(columns, whole))
    )
    reverse_keys <- encode_pairs(pairs[, 2:1, drop = FALSE], vertex_count, TRUE)
    is_mutual <- pairs[, 2] %in% rows | pairs[, 1] %in% columns |
      reverse_keys %in% encode_pairs(pairs, vertex_count, TRUE)
    from <- pmin(pairs[, 1], pairs[, 2])[is_mutual]
    to <- pmax(pairs[, 1], pairs[, 2])[is_mutual]
    new_unobserved_table(c(whole, from), c(rep(NA, length(whole)), to), layer)
  }
  do.call(rbind, c(list(new_unobserved_table()), lapply(unique(table$layer), filter_layer)))
}

# The note of the read summary, or NULL.
format_unobserved_note <- function(graph) {
  table <- get_unobserved_table(graph)
  counts <- c(
    "whole row" = sum(is.na(table$to)), "whole column" = sum(is.na(table$from)),
    "pair" = sum(!is.na(table$from) & !is.na(table$to))
  )
  counts <- counts[counts > 0]
  if (length(counts) > 0) {
    paste("unobserved:", toString(mapply(format_quantity, counts, names(counts))))
  }
}
