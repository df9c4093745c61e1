# Finds the header and the data rows in a cell grid.

# The number of full-width rows that are tested for known column names.
max_header_candidate_count <- 20

footnote_pattern <- "^[*#]|:( |$)|( .+){5}"

# A list of `table`, a data frame of text without titles and footnotes, and its `line_numbers`,
# `field_counts` and `has_semicolons`. A column without a header is named "".
extract_table <- function(grid, parse_options) {
  grid <- insert_missing_corner(grid)
  cells <- grid$cells
  first_row <- find_first_row(cells)
  row_indices <- seq(first_row, find_last_row(cells, first_row))
  skipped_count <- nrow(cells) - length(row_indices)
  if (skipped_count > 0) {
    signal_parse_note(paste(format_quantity(skipped_count, "title or note row"), "skipped"))
  }
  cells <- cells[row_indices, , drop = FALSE]
  cells <- cells[, colSums(!is.na(cells)) > 0, drop = FALSE]
  line_numbers <- grid$line_numbers[row_indices]
  header <- character(ncol(cells))
  if (ncol(cells) > 1 && (parse_options$header %||% has_header(cells, line_numbers[1]))) {
    header <- replace(cells[1, ], is.na(cells[1, ]), "")
    # Concatenated files repeat their header.
    header_rows <- which(cells[, ncol(cells)] == header[ncol(cells)])
    header_rows <- c(1, Filter(function(i) identical(cells[i, ], cells[1, ]), header_rows))
    cells <- cells[-header_rows, , drop = FALSE]
    line_numbers <- line_numbers[-header_rows]
    check_extra_cells(cells, header, line_numbers, parse_options)
  }
  list(
    table = stats::setNames(as.data.frame(cells), header),
    line_numbers = line_numbers,
    field_counts = grid$field_counts[match(line_numbers, grid$line_numbers)],
    has_semicolons = grid$has_semicolons
  )
}

# write.table() omits the header field of the row names. Shifts such a header one column right.
insert_missing_corner <- function(grid) {
  column_count <- ncol(grid$cells)
  field_counts <- grid$field_counts
  header_row <- match(column_count - 1, field_counts)
  leading_rows <- seq_len(if (is.na(header_row)) nrow(grid$cells) else header_row)
  labels <- grid$cells[-leading_rows, 1]
  has_row_names <- length(labels) > 0 && column_count > 2 && !anyDuplicated(labels) &&
    (is_index_sequence(labels) || column_count > 3 && !has_endpoint_names(grid$cells[header_row, ]))
  is_shifted <- has_row_names &&
    all(field_counts[-leading_rows] == column_count, field_counts[leading_rows] < column_count)
  if (is_shifted) {
    grid$cells[header_row, ] <- c(NA, grid$cells[header_row, -column_count])
  }
  grid
}

# The index of a header with known endpoint names, or else of the first row of at least the median
# width. If the median is at most 3, any row of two cells qualifies.
find_first_row <- function(cells) {
  is_filled <- !is.na(utils::head(cells, inference_row_count))
  row_widths <- max.col(is_filled, "last")
  median_width <- stats::quantile(row_widths[rowSums(is_filled) > 1], 0.5, type = 1)
  full_rows <- which(rowSums(is_filled) > 1 & (row_widths >= median_width | median_width <= 3))
  # A row is not the header if a name above it recurs in the endpoint columns below it.
  is_header_row <- function(i) {
    endpoints <- if (!any(is_numeral(cells[i, ]))) {
      find_endpoint_columns(cells[i, ], allow_partial = FALSE)
    }
    columns <- c(endpoints$tail, endpoints$head)
    !is.null(endpoints) && !any(cells[seq_len(i - 1), columns] %in% stats::na.omit(
      c(utils::head(cells[-seq_len(i), columns], lookahead_row_count))
    ))
  }
  first_row <- c(full_rows, 1)[1]
  # The row above `first_row` may be a header with fewer cells.
  candidates <- c(utils::head(full_rows, max_header_candidate_count), setdiff(first_row - 1, 0))
  Find(is_header_row, candidates) %||% first_row
}

# The index of the last row before any footnotes or total. A single cell may be an isolated species,
# so it is a footnote only if it starts with * or #, has a colon, or has at least six words.
find_last_row <- function(cells, first_row) {
  last_row <- nrow(cells)
  is_footer_row <- function(row) {
    row <- row[!is.na(row)]
    grepl("^(grand )?totals?:?$", row[1], ignore.case = TRUE) && all(is_numeral(row[-1])) ||
      length(row) == 1 && !row %in% cells[-last_row, ] && grepl(footnote_pattern, row)
  }
  while (last_row > first_row && is_footer_row(cells[last_row, ])) {
    last_row <- last_row - 1
  }
  last_row
}

has_header <- function(cells, line_number) {
  top_row <- cells[1, ]
  body <- utils::head(cells[-1, , drop = FALSE], inference_row_count)
  has_values <- apply(body, 2, function(column) !all(is.na(column)) && is_value_column(column))
  is_text <- !is.na(top_row) & !is_cell_value(top_row)
  has_known_names <- has_endpoint_names(top_row, allow_partial = FALSE)
  has_type_name <- ncol(cells) > 2 && all(is_text) &&
    any(grepl(link_type_pattern, as_words(top_row))) && !any(top_row %in% body)
  if (any(has_known_names, has_type_name, has_values & is_text, has_id_header(cells))) {
    return(TRUE)
  }
  # Column names do not recur as species names.
  name_columns <- seq_len(min(max_label_column_count, ncol(cells)))
  top_names <- top_row[name_columns][is_text[name_columns]]
  has_recurring_name <- any(top_names %in% cells[-1, name_columns])
  if (any(has_recurring_name, sum(is_text) < 2, has_values)) {
    return(FALSE)
  }
  has_endpoint_names(top_row) || nzchar(orient_first_columns(top_row)$kind) || abort_parse(
    "Line {line_number} could be a header or a link: {.val {top_row}}.",
    i = "Set {.arg header} to TRUE or FALSE."
  )
}

# Whether the first row contains the column ids of a matrix.
has_id_header <- function(cells) {
  ids <- cells[1, -1]
  ids <- ids[cumsum(!is.na(ids)) > 0]
  if (length(ids) < 2 || anyNA(ids) || anyDuplicated(ids)) {
    return(FALSE)
  }
  labels <- cells[-1, 1]
  matches_labels <- all(ids %in% labels) && (length(ids) > 3 || identical(ids, labels))
  is.na(cells[1, 1]) || length(ids) > 2 && (matches_labels || is_index_sequence(ids))
}

# Cells to the right of the header usually come from an unquoted name that contains the separator.
check_extra_cells <- function(cells, header, line_numbers, parse_options) {
  header_width <- max(which(nzchar(header)), 0)
  long_rows <- which(rowSums(!is.na(cells[, seq_along(header) > header_width, drop = FALSE])) > 0)
  if (length(long_rows) > 0 && is.null(parse_options$columns)) {
    abort_parse(
      "Line {line_numbers[long_rows[1]]} has more cells than the header, which has {header_width}.",
      i = "Quote names that contain the separator, or give each column a header."
    )
  }
}
