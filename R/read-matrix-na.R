# Decides which NA cells of a matrix are unobserved pairs.

# Stands for the text NA while the header and the data rows are found. It is a numeral, so that a
# row of NA is a row of values.
na_placeholder <- "0e-0000"

zero_texts <- c("0", "0.0", "0,0", "0.00", "0,00", "FALSE", "False", "false")

# The result of extract_table() with `is_na_text`, a logical matrix of the table's cells that have
# the text NA. NULL unless `grid` is a matrix that has such cells and zeros.
extract_na_matrix <- function(grid, parse_options) {
  if (is.null(grid$build_na_grid) || is_known_edge_list(grid$cells, parse_options)) {
    return(NULL)
  }
  grid <- grid$build_na_grid()
  extract_matrix <- function() {
    parsed <- extract_table(grid, parse_options)
    cells <- as.matrix(parsed$table)
    parsed$is_na_text <- !is.na(cells) & cells == na_placeholder
    header <- replace(names(parsed$table), names(parsed$table) == na_placeholder, "")
    parsed$table <- stats::setNames(as.data.frame(replace(cells, parsed$is_na_text, NA)), header)
    parsed
  }
  layout <- parse_options$layout %||% tryCatch(
    withCallingHandlers(
      infer_table_layout(extract_matrix()$table),
      scheno_parse_note = rlang::cnd_muffle
    ),
    scheno_parse_error = function(error) NULL
  )
  if (identical(layout, "matrix")) extract_matrix()
}

# Saves a long edge list the second pass of extract_na_matrix().
is_known_edge_list <- function(cells, parse_options) {
  if (!is.null(parse_options$layout)) {
    return(parse_options$layout == "links")
  }
  !is.null(parse_options$columns) || nrow(cells) > max(inference_row_count, 2 * ncol(cells)) &&
    has_endpoint_names(cells[1, ], allow_partial = FALSE)
}

# Sets the cells at `is_na_text` to `na_placeholder`, except in a header of names and above it.
insert_na_placeholders <- function(cells, is_na_text) {
  top_rows <- utils::head(cells, max_header_candidate_count)[, -1, drop = FALSE]
  header_row <- match(TRUE, rowSums(!is.na(top_rows) & !is_cell_value(top_rows)) > 1, nomatch = 0)
  is_na_text[seq_len(header_row), ] <- FALSE
  replace(cells, is_na_text, na_placeholder)
}

# The NA cells of `x` that are unobserved pairs, as a table of vertex indices. `cells` is from
# find_nonzero_cells(), and `mapping` from map_dimensions_to_vertices().
find_unobserved_cells <- function(x, cells, mapping, parse_options) {
  indices <- cells$na_indices
  if (isFALSE(parse_options$unobserved) || !has_unobserved_cells(x, cells, mapping)) {
    return(new_unobserved_table())
  }
  is_bipartite <- !is.null(mapping$vertex_attributes$type)
  is_undirected <- isFALSE(parse_options$directed)
  if (!is_bipartite && !is_undirected) {
    indices <- drop_full_triangles(indices, dim(x))
  }
  table <- new_unobserved_table(
    mapping$row_vertices[indices[, 1]], mapping$column_vertices[indices[, 2]]
  )
  table <- table[table$from != table$to, ]
  if (is_undirected && !is_bipartite && !is_triangular(cells)) {
    table <- keep_mutual_pairs(table, mapping$vertex_count)
  }
  table
}

# Removes the `indices` of the cells of a square matrix that fill a triangle.
drop_full_triangles <- function(indices, dimensions) {
  triangles <- sign(indices[, 1] - indices[, 2]) + 2
  is_full <- c(TRUE, FALSE, TRUE) & tabulate(triangles, 3) == choose(dimensions[1], 2) &
    dimensions[1] == dimensions[2]
  indices[!is_full[triangles], , drop = FALSE]
}

# Whether there are links, and one triangle has all of them and all NA cells.
is_triangular <- function(cells) {
  find_triangles <- function(indices) setdiff(sign(indices[, 1] - indices[, 2]), 0)
  triangles <- find_triangles(cells$indices)
  length(triangles) == 1 && all(find_triangles(cells$na_indices) == triangles)
}

has_unobserved_cells <- function(x, cells, mapping) {
  length(cells$na_indices) > 0 &&
    (has_off_diagonal_zero(x, cells, mapping) || has_only_na_rows(x, cells))
}

# In a complete matrix of signs or ratings, the only zeros are on the diagonal.
has_only_na_rows <- function(x, cells) {
  na_counts <- tabulate(cells$na_indices[, 1], nrow(x))
  cells$zero_count > 0 && all(na_counts == 0 | na_counts >= ncol(x) - 1) &&
    sum(na_counts == 0) > max(1, nrow(x) / 2)
}

has_off_diagonal_zero <- function(x, cells, mapping) {
  diagonal <- cbind(seq_len(nrow(x)), match(mapping$row_vertices, mapping$column_vertices))
  diagonal <- diagonal[!is.na(diagonal[, 2]), , drop = FALSE]
  loop_count <- sum(
    mapping$row_vertices[cells$indices[, 1]] == mapping$column_vertices[cells$indices[, 2]]
  )
  diagonal_count <- if (nrow(diagonal) > 0) sum(!is.na(as_names(x[diagonal]))) else 0
  cells$zero_count > diagonal_count - loop_count
}
