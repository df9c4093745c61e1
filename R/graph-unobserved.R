# Applies the argument `unobserved` of scheno_score() to `graph`, whose layers are assigned.
assign_unobserved <- function(graph, unobserved, call) {
  if (isFALSE(unobserved)) {
    return(set_graph_attributes(graph, list(unobserved = NULL)))
  }
  if (is.null(unobserved) && !has_unobserved_pairs(graph)) {
    return(graph)
  }
  table <- get_unobserved_table(graph, call)
  if (!is.null(unobserved)) {
    # The argument may name a link type that signs have split.
    layer_names <- get_layer_names(graph)
    known_names <- if (is_layered(graph)) setdiff(c(layer_names, remove_signs(layer_names)), "")
    named_graph <- set_graph_attributes(graph, list(layer_names = known_names))
    table <- rbind(table, as_unobserved_table(unobserved, named_graph, call))
  }
  table <- split_entries_by_sign(table, get_layer_names(graph))
  match_layers(table$layer, graph, "unobserved", call)
  delete_unobserved_links(set_unobserved_table(graph, table), call)
}

# An entry for a link type becomes one for each of its signs among `layer_names`.
split_entries_by_sign <- function(table, layer_names) {
  types <- remove_signs(layer_names)
  is_split <- table$layer %in% setdiff(types, layer_names)
  copies <- lapply(seq_along(layer_names), function(i) {
    rows <- which(is_split & table$layer == types[i])
    new_unobserved_table(table$from[rows], table$to[rows], layer_names[i])
  })
  do.call(rbind, c(list(table[!is_split, ]), copies))
}

# A vector gives whole rows, and a logical matrix has TRUE for each pair.
as_unobserved_table <- function(unobserved, graph, call) {
  vertex_count <- igraph::vcount(graph)
  is_sparse <- inherits(unobserved, c("lMatrix", "nMatrix"))
  is_square <- identical(dim(unobserved), rep(as.integer(vertex_count), 2))
  if ((is.logical(unobserved) || is_sparse) && is_square) {
    pairs <- (if (is_sparse) Matrix::which else which)(unobserved, arr.ind = TRUE)
    get_indices <- function(axis) {
      vertices <- dimnames(unobserved)[[axis]] %||% seq_len(vertex_count)
      match_vertices(vertices, graph, "unobserved", call)
    }
    return(new_unobserved_table(get_indices(1)[pairs[, 1]], get_indices(2)[pairs[, 2]]))
  }
  if (is.atomic(unobserved) && is.null(dim(unobserved))) {
    rows <- match_unobserved_rows(unobserved, graph, call)
    return(new_unobserved_table(rows, rep(NA, length(rows))))
  }
  pairs <- convert_to_pairs(unobserved, graph, "unobserved", call, allows_na = TRUE)
  if (any(is.na(pairs[, 1]) & is.na(pairs[, 2]))) {
    cli::cli_abort("{.arg unobserved} has a row without any vertex.", call = call)
  }
  layer_names <- if (ncol(pairs) == 3) get_layer_names(graph)[pairs[, 3]] else NA
  new_unobserved_table(pairs[, 1], pairs[, 2], layer_names)
}

match_unobserved_rows <- function(vertices, graph, call) {
  if (!is.logical(vertices)) {
    return(match_vertices(vertices, graph, "unobserved", call))
  }
  if (length(vertices) != igraph::vcount(graph) || anyNA(vertices)) {
    expected <- "pairs, vertices, or TRUE or FALSE for each vertex"
    abort_argument(vertices, expected, "unobserved", call)
  }
  which(order_by_vertex_name(graph, vertices, "unobserved", call))
}

# What is recorded in an unobserved pair is no evidence.
delete_unobserved_links <- function(graph, call) {
  links <- get_link_matrix(graph)
  edge_indices <- which(is_unobserved(graph, links) & links[, 1] != links[, 2])
  if (length(edge_indices) == 0) {
    return(graph)
  }
  first_link <- build_pair_table(graph, links[edge_indices[1], , drop = FALSE])
  first_link <- format_pairs(first_link, igraph::is_directed(graph))
  cli::cli_warn(c(
    "{.arg graph} has {length(edge_indices)} link{?s} in unobserved pairs, which {?is/are} left
     out.",
    i = "The first is {first_link}."
  ), call = call)
  igraph::delete_edges(graph, edge_indices)
}

# The unobserved pairs as a pair matrix, in which the vertex index 0 stands for every vertex.
get_unobserved_entries <- function(graph) {
  if (!has_unobserved_pairs(graph)) {
    return(repeat_in_layers(matrix(integer(), 0, 2), graph))
  }
  table <- get_unobserved_table(graph)
  pairs <- get_entry_matrix(table)
  layer_indices <- match(table$layer, get_layer_names(graph))
  entries <- repeat_in_layers(pairs[is.na(layer_indices), , drop = FALSE], graph)
  if (is_layered(graph)) {
    entries <- rbind(entries, unname(cbind(pairs, layer_indices))[!is.na(layer_indices), ])
  }
  entries
}

get_entry_matrix <- function(table) {
  pairs <- cbind(table$from, table$to)
  replace(pairs, is.na(pairs), 0L)
}

# Whether each of `pairs` is one that nobody looked at.
is_unobserved <- function(graph, pairs, entries = get_unobserved_entries(graph)) {
  if (nrow(entries) == 0) {
    return(logical(nrow(pairs)))
  }
  is_directed <- igraph::is_directed(graph)
  base <- igraph::vcount(graph) + 1
  get_keys <- function(pairs) {
    encode_pairs(pairs + 1, base, is_directed) + (get_layer_indices(pairs) - 1) * base^2
  }
  entry_keys <- get_keys(entries)
  is_listed <- function(wildcard_column) {
    pairs[, wildcard_column] <- 0L
    get_keys(pairs) %in% entry_keys
  }
  is_listed(integer()) | is_listed(1) | is_listed(2)
}

# For each row of `blocks`, a pair matrix of the integer `classes`, its number of observed pairs.
count_observed_pairs <- function(graph, classes, blocks) {
  is_directed <- igraph::is_directed(graph)
  class_count <- max(0L, classes, na.rm = TRUE)
  entries <- get_unobserved_entries(graph)
  count_in_layer <- function(layer_index) {
    pairs <- select_layer_pairs(blocks, layer_index)
    layer_entries <- select_layer_pairs(entries, layer_index)
    has_row <- !seq_along(classes) %in% layer_entries[layer_entries[, 2] == 0, 1]
    has_column <- !seq_along(classes) %in% layer_entries[layer_entries[, 1] == 0, 2] &
      (is_directed | has_row)
    count_members <- function(is_counted, column) {
      as.double(tabulate(classes[is_counted], class_count))[pairs[, column]]
    }
    is_inner <- pairs[, 1] == pairs[, 2]
    counts <- count_members(has_row, 1) * count_members(has_column, 2) -
      is_inner * count_members(has_row & has_column, 1)
    listed <- layer_entries[layer_entries[, 1] > 0 & layer_entries[, 2] > 0, , drop = FALSE]
    listed <- listed[has_row[listed[, 1]] & has_column[listed[, 2]], , drop = FALSE]
    listed <- get_simple_pairs(graph, listed)
    listed_keys <- encode_pairs(matrix(classes[c(listed)], ncol = 2), class_count, is_directed)
    keys <- encode_pairs(pairs, class_count, is_directed)
    counts / (1 + (is_inner & !is_directed)) - tabulate(match(listed_keys, keys), length(keys))
  }
  counts <- double(nrow(blocks))
  for (layer_index in unique(get_layer_indices(blocks))) {
    counts[get_layer_indices(blocks) == layer_index] <- count_in_layer(layer_index)
  }
  counts
}

# The unobserved pairs that could be links, in all layers.
count_unobserved_pairs <- function(graph) {
  sides <- get_bipartite_sides(graph)
  classes <- if (is.null(sides)) rep(1L, igraph::vcount(graph)) else sides + 1L
  blocks <- if (is.null(sides)) cbind(1L, 1L) else get_bipartite_blocks(graph, sides)
  blocks <- repeat_in_layers(blocks, graph)
  whole_graph <- set_graph_attributes(graph, list(unobserved = NULL))
  sum(count_observed_pairs(whole_graph, classes, blocks)) -
    sum(count_observed_pairs(graph, classes, blocks))
}

# The ordered pairs of sides, 1 and 2, that the links of a bipartite `graph` join.
get_bipartite_blocks <- function(graph, sides) {
  source_sides <- unique(sides[get_edge_matrix(graph)[, 1]] & igraph::is_directed(graph))
  cbind(1L + source_sides, 2L - source_sides)
}

# The observed pairs that could be links but are not, in all layers.
count_absent_pairs <- function(graph) {
  count_admissible_pairs(graph) - count_links(graph) -
    if (has_unobserved_pairs(graph)) count_unobserved_pairs(graph) else 0
}
