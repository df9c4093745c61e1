# Converts a matrix stored as a table: label columns at the left, and optional totals and notes.

convert_matrix_table <- function(table, parse_options) {
  label_count <- count_label_columns(table)
  column_names <- as_names(names(table)[seq_along(table) > label_count])
  row_names <- NULL
  if (label_count > 0) {
    # The label columns may contain both names and ids, and the header may use either.
    labels <- lapply(table[seq_len(label_count)], as_names)
    row_names <- Find(function(x) !anyDuplicated(x) && !is_value_column(x), labels, right = TRUE)
    row_names <- row_names %||% labels[[label_count]]
    ids <- Find(function(ids) all(column_names %in% ids) && !anyDuplicated(ids), labels)
    column_names <- if (is.null(ids)) column_names else row_names[match(column_names, ids)]
    check_corner_cell(names(table)[label_count], parse_options)
  }
  values <- table[seq_along(table) > label_count]
  is_numeric <- vapply(values, function(x) is.numeric(x) || is.logical(x), NA)
  values <- lapply(values, if (all(is_numeric)) as.numeric else as.character)
  x <- matrix(unlist(values, use.names = FALSE), nrow(table))
  if (all(is.na(column_names))) {
    column_names <- NULL
  }
  is_na <- find_na_cells(x, label_count, parse_options)
  row_indices <- intersect(
    find_non_total_indices(row_names, nrow(x)),
    find_non_note_rows(x, is_na, row_names, column_names, parse_options)
  )
  column_indices <- find_non_total_indices(column_names, ncol(x))
  parse_options$line_numbers <- parse_options$line_numbers[row_indices]
  row_names <- row_names[row_indices]
  column_names <- column_names[column_indices]
  check_matrix_names(row_names, column_names, parse_options)
  x <- x[row_indices, column_indices, drop = FALSE]
  cells <- find_nonzero_cells(x, parse_options, is_na[row_indices, column_indices, drop = FALSE])
  if (parse_options$check_names) {
    check_trait_margin(cells$indices[, 2], column_names, row_names)
    check_trait_margin(cells$indices[, 1], row_names, column_names)
  }
  convert_matrix_cells(x, cells, row_names, column_names, parse_options)
}

# Which cells of `x` are NA and not blank, as a logical matrix or, if there are none, NULL.
find_na_cells <- function(x, label_count, parse_options) {
  if (!is.null(parse_options$is_na_text)) {
    parse_options$is_na_text[, label_count + seq_len(ncol(x)), drop = FALSE]
  } else if (is.null(parse_options$line_numbers) && anyNA(x)) {
    is.na(x)
  }
}

# In a file with explicit zeros, a row without values is a note, and a short row is an error.
# A named row of NA is a vertex, unless it is a footnote to a matrix that has a row for each column.
find_non_note_rows <- function(x, is_na, row_names, column_names, parse_options) {
  if (is.null(parse_options$line_numbers) || is.null(row_names) || !any(x == "0", na.rm = TRUE)) {
    return(seq_len(nrow(x)))
  }
  is_blank <- rowSums(!is.na(x)) == 0
  field_counts <- parse_options$field_counts
  short_rows <- which(!is_blank & is.na(x[, ncol(x)]) & field_counts < max(0, field_counts))
  if (length(short_rows) > 0) {
    abort_parse(
      "The matrix has too few cells in {format_row_location(short_rows[1], parse_options)}:
      {field_counts[short_rows[1]]} instead of {max(field_counts)}."
    )
  }
  is_note <- is_blank & !row_names %in% column_names & mean(is.na(x[!is_blank, ])) < 0.5
  if (!is.null(is_na)) {
    has_all_rows <- !is.null(column_names) && all(column_names %in% row_names)
    is_vertex <- rowSums(is_na) > 0 & !(has_all_rows & grepl(footnote_pattern, row_names))
    is_note <- is_note & !is_vertex | is_blank & is.na(row_names)
  }
  if (any(is_note)) {
    signal_parse_note(paste(format_quantity(sum(is_note), "row"), "without cells skipped"))
  }
  which(!is_note)
}

# An extra row or column without zeros beside a square matrix is a trait, such as body mass.
# `cell_indices` has the index in `names` of each nonzero cell.
check_trait_margin <- function(cell_indices, names, opposite_names) {
  is_full <- tabulate(cell_indices, length(names)) == length(opposite_names)
  traits <- names[is_full & !names %in% opposite_names]
  if (length(traits) > 0 && length(opposite_names) > 2 && all(opposite_names %in% names)) {
    abort_parse(
      "{.val {traits[1]}} is linked to every species, and is on one side of the matrix only.",
      i = "Remove it if it is a trait, or set {.code check_names = FALSE} if it is a species."
    )
  }
}

# 1 to `count`, without the last index if its name denotes a total. `names` may be NULL.
find_non_total_indices <- function(names, count) {
  last_name <- names[count]
  total_pattern <- "^((grand|row|column) )?(total|sum)s?:?$"
  is_total <- isTRUE(grepl(total_pattern, last_name, ignore.case = TRUE))
  if (is_total) {
    signal_parse_note(sprintf('"%s" left out', last_name))
  }
  seq_len(count - is_total)
}

# "Predator" in the corner cell may label either the row names or the column names.
check_corner_cell <- function(corner, parse_options) {
  pattern <- "^(predator|consumer)s?( name| species)?( ?[\\\\/|].*)?$"
  if (is.null(parse_options$consumers_first) && grepl(pattern, as_words(corner))) {
    abort_parse(
      "The corner cell is {.val {corner}}, so the rows may be the consumers.",
      i = "Set {.arg consumers_first} to TRUE if they are, and to FALSE if the columns are."
    )
  }
}

check_matrix_names <- function(row_names, column_names, parse_options) {
  if (anyNA(row_names)) {
    abort_parse(
      "The matrix has no species name in
      {format_row_location(which(is.na(row_names))[1], parse_options)}."
    )
  }
  if (anyNA(column_names)) {
    abort_parse(
      "The header has no species name for value column {which(is.na(column_names))[1]}.",
      i = if (!is.null(parse_options$line_numbers)) "If lines precede the header, set {.arg skip}."
    )
  }
  if (parse_options$check_names) {
    check_unique_dimnames(row_names, column_names)
  }
}
