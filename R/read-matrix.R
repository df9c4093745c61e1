# Converts a matrix to a graph. Only nonzero cells are collected, so sparse input is never expanded.

# Row and column names are compared by edit distance only if they have at least
# `min_typo_name_length` characters, and form at most `max_typo_pair_count` pairs.
min_typo_name_length <- 6
max_typo_pair_count <- 1e5

convert_matrix <- function(x, parse_options) {
  if (is_edge_list_matrix(x, parse_options)) {
    table <- as.data.frame(as.matrix(x), stringsAsFactors = FALSE)
    names(table) <- colnames(x) %||% character(ncol(x))
    parse_options$layout <- "links"
    return(convert_table(table, parse_options))
  }
  if (inherits(x, "Matrix")) {
    rlang::check_installed("Matrix")
    indices <- Matrix::which(x != 0, arr.ind = TRUE)
    cells <- list(indices = indices, values = as.numeric(x[indices]))
    if (anyNA(x)) {
      cells$na_indices <- Matrix::which(is.na(x), arr.ind = TRUE)
      cells$zero_count <- prod(dim(x)) - nrow(indices) - nrow(cells$na_indices)
    }
  } else {
    x <- unclass(x)
    cells <- find_nonzero_cells(x, parse_options, if (anyNA(x)) is.na(x))
  }
  convert_matrix_cells(x, cells, rownames(x), colnames(x), parse_options)
}

# Whether `x` has two columns of vertex names or indices, as igraph::as_edgelist() returns.
is_edge_list_matrix <- function(x, parse_options) {
  if (!is.null(parse_options$layout) || !is.null(parse_options$columns)) {
    return(!identical(parse_options$layout, "matrix"))
  }
  if (!is.matrix(x) || !is.null(rownames(x))) {
    return(FALSE)
  }
  if (is.character(x)) {
    return(ncol(x) == 2 || !is_value_column(x))
  }
  has_vertex_indices(x)
}

has_vertex_indices <- function(x) {
  has_indices <- ncol(x) == 2 && isTRUE(all(x >= 1 & x == round(x)) & any(x > 1))
  if (has_indices && nrow(x) == 2 && !has_endpoint_names(colnames(x))) {
    abort_ambiguous_layout(x)
  }
  has_indices
}

# The `indices` (row, column) and `values` of the cells that are neither blank nor 0, and the
# `invalid_text` and `first_invalid_row` of those that are not numbers. If the logical matrix
# `is_na` is given, also its `na_indices` and the `zero_count`.
find_nonzero_cells <- function(x, parse_options, is_na) {
  indices <- which(x != 0, arr.ind = TRUE, useNames = FALSE)
  values <- parse_cell_values(x[indices], parse_options)
  is_invalid <- is.na(values)
  is_invalid[is_invalid] <- !is.na(as_names(x[indices][is_invalid]))
  is_link <- !is.na(values) & values != 0
  list(
    indices = indices[is_link, , drop = FALSE],
    values = values[is_link],
    invalid_text = unique(x[indices][is_invalid]),
    first_invalid_row = if (any(is_invalid)) min(indices[is_invalid, 1]),
    na_indices = if (!is.null(is_na)) which(is_na, arr.ind = TRUE, useNames = FALSE),
    zero_count = if (!is.null(is_na)) sum(!is.na(x)) - nrow(indices) + sum(values %in% 0)
  )
}

check_unique_dimnames <- function(row_names, column_names) {
  duplicates <- unique(c(row_names[duplicated(row_names)], column_names[duplicated(column_names)]))
  if (length(duplicates) > 0) {
    abort_parse(
      "The matrix has duplicate row or column names: {.val {duplicates}}.",
      i = "Give each species a unique name.",
      i = if (identical(row_names, column_names)) {
        "Or set {.code check_names = FALSE} to treat them as different species."
      }
    )
  }
}

# The `rows` and `columns` names of a matrix, normalised and reconciled with each other.
resolve_dimnames <- function(row_names, column_names, parse_options) {
  row_names <- if (!is.null(row_names)) as_names(row_names)
  if (!is.null(column_names)) {
    column_names <- restore_column_names(as_names(column_names), row_names)
  }
  if (has_abbreviated_names(row_names, column_names) && !isTRUE(parse_options$bipartite)) {
    if (is.null(parse_options$bipartite)) {
      abort_parse(
        "The rows and columns could be the same species, numbered or abbreviated on one side.",
        x = "Row 1 is {.val {row_names[1]}}, and column 1 is {.val {column_names[1]}}.",
        i = "Set {.arg bipartite} to FALSE if they are the same, and to TRUE if they are not."
      )
    }
    row_names <- column_names <- if (is_index_sequence(row_names)) column_names else row_names
  }
  list(rows = row_names, columns = column_names)
}

convert_matrix_cells <- function(x, cells, row_names, column_names, parse_options) {
  names <- resolve_dimnames(row_names, column_names, parse_options)
  abort_if_problems(c(
    find_cell_problems(cells, parse_options),
    if (parse_options$check_names) find_dimname_problems(names$rows, names$columns, parse_options)
  ))
  mapping <- map_dimensions_to_vertices(dim(x), names$rows, names$columns, parse_options)
  unobserved <- find_unobserved_cells(x, cells, mapping, parse_options)
  vertex_attributes <- mapping$vertex_attributes
  cell_order <- order(cells$indices[, 1], cells$indices[, 2])
  endpoints <- cbind(
    mapping$row_vertices[cells$indices[cell_order, 1]],
    mapping$column_vertices[cells$indices[cell_order, 2]]
  )
  edge_attributes <- if (any(cells$values != 1)) list(weight = cells$values[cell_order])
  axes <- c("rows", "columns")
  if (isTRUE(parse_options$consumers_first)) {
    endpoints <- endpoints[, 2:1, drop = FALSE]
    unobserved <- transpose_unobserved_table(unobserved)
    axes <- rev(axes)
    vertex_attributes$type <- if (!is.null(vertex_attributes$type)) !vertex_attributes$type
  }
  is_symmetric <- any(endpoints[, 1] != endpoints[, 2]) &&
    is_symmetric_edge_list(endpoints, edge_attributes$weight, mapping$vertex_count) &&
    is_symmetric_unobserved_table(unobserved)
  directed <- parse_options$directed %||% !is_symmetric
  if (directed) {
    signal_parse_note(sprintf("links run from %s (resources) to %s (consumers)", axes[1], axes[2]))
  }
  assemble_web(
    endpoints, vertex_attributes, edge_attributes, directed, parse_options, mapping$vertex_count,
    unobserved
  )
}

# read.csv() changes the column name "Daphnia pulex" to "Daphnia.pulex", and a missing one to "V1".
restore_column_names <- function(column_names, row_names) {
  if (is.null(row_names) || identical(row_names, column_names)) {
    return(column_names)
  }
  if (identical(column_names, paste0("V", seq_along(row_names)))) {
    return(row_names)
  }
  original_names <- row_names[match(column_names, make.names(row_names, unique = TRUE))]
  ifelse(column_names %in% row_names | is.na(original_names), column_names, original_names)
}

# Whether a square matrix whose row and column names mostly differ has indices on one side, or the
# same two-letter prefixes on both.
has_abbreviated_names <- function(row_names, column_names) {
  is_square <- length(row_names) == length(column_names)
  if (length(row_names) < 3 || !is_square || mean(row_names %in% column_names) > 0.5) {
    return(FALSE)
  }
  prefixes <- lapply(list(row_names, column_names), function(names) tolower(substr(names, 1, 2)))
  has_same_prefixes <- identical(prefixes[[1]], prefixes[[2]]) && length(unique(prefixes[[1]])) > 2
  has_same_prefixes || is_index_sequence(row_names) || is_index_sequence(column_names)
}

# Error bullets for non-numeric cells, or NULL.
find_cell_problems <- function(cells, parse_options) {
  if (length(cells$invalid_text) > 0) {
    examples <- cli::format_inline("{.val {utils::head(cells$invalid_text, max_example_count)}}")
    c(
      "!" = sprintf(
        "The matrix has the non-numeric cells %s, first in %s.",
        escape_braces(examples), format_row_location(cells$first_invalid_row, parse_options)
      ),
      i = "A cell must be a nonzero number for a link, and 0 or blank for none."
    )
  }
}

# Error bullets from find_name_problems(), or for a row-only name at edit distance 1 from a
# column-only name, or NULL. Numbered names such as "sp. 1" and "sp. 2" are not reported.
find_dimname_problems <- function(row_names, column_names, parse_options) {
  if (isTRUE(parse_options$bipartite)) {
    return(NULL)
  }
  unmatched <- lapply(
    list(setdiff(row_names, column_names), setdiff(column_names, row_names)),
    function(names) names[!is.na(names) & nchar(names) >= min_typo_name_length]
  )
  problems <- find_name_problems(union(row_names, column_names))
  is_comparable <- any(row_names %in% column_names) &&
    prod(lengths(unmatched)) %in% seq_len(max_typo_pair_count)
  if (!is.null(problems) || !is_comparable) {
    return(problems)
  }
  stems <- lapply(unmatched, function(names) gsub("\\d+| [[:alpha:]]$", "", names))
  is_typo <- utils::adist(unmatched[[1]], unmatched[[2]]) == 1 & outer(stems[[1]], stems[[2]], "!=")
  format_spelling_problems(
    unmatched[[1]][row(is_typo)[is_typo]], unmatched[[2]][col(is_typo)[is_typo]]
  )
}

# The vertices of the graph, and the vertex index of each row and of each column.
map_dimensions_to_vertices <- function(dimensions, row_names, column_names, parse_options) {
  has_dimnames <- !is.null(row_names) && !is.null(column_names)
  bipartite <- parse_options$bipartite %||%
    if (has_dimnames) !any(row_names %in% column_names) else dimensions[1] != dimensions[2]
  row_vertices <- seq_len(dimensions[1])
  column_vertices <- seq_len(dimensions[2])
  vertex_attributes <- list()
  if (bipartite) {
    vertex_attributes$type <- rep(c(FALSE, TRUE), dimensions)
    if (!is.null(row_names) || !is.null(column_names)) {
      vertex_attributes$name <- c(row_names %||% row_vertices, column_names %||% column_vertices)
    }
    column_vertices <- dimensions[1] + column_vertices
  } else if (has_dimnames && !identical(row_names, column_names)) {
    check_unique_dimnames(row_names, column_names)
    vertex_attributes$name <- union(row_names, column_names)
    column_vertices <- match(column_names, vertex_attributes$name)
  } else if (dimensions[1] == dimensions[2]) {
    vertex_attributes$name <- row_names %||% column_names
  } else {
    abort_parse(
      "{.code bipartite = FALSE} requires a square matrix, or row and column names;
      the matrix is {dimensions[1]} by {dimensions[2]}."
    )
  }
  list(
    vertex_attributes = vertex_attributes, vertex_count = max(0, row_vertices, column_vertices),
    row_vertices = row_vertices, column_vertices = column_vertices
  )
}
