# Reads a delimited text file or a worksheet into a character matrix.

max_file_bytes <- 1e9
max_cell_count <- 2e8

# The separator, the header and the column types are inferred from the first `inference_row_count`
# rows. A search for non-blank lines or for a recurring name stops after `lookahead_row_count`.
inference_row_count <- 200
lookahead_row_count <- 1000

check_input_file <- function(file) {
  if (!utils::file_test("-f", file)) {
    abort_parse("File {.file {file}} does not exist.")
  }
  if (file.size(file) > max_file_bytes) {
    abort_parse(
      "{.file {file}} has {format_count(file.size(file))} bytes;
      the limit is {max_file_bytes / 1e9} GB."
    )
  }
  file
}

read_text_lines <- function(file, encoding) {
  bytes <- readBin(file, "raw", file.size(file))
  text <- iconv(list(bytes), encoding, "UTF-8", sub = "byte", toRaw = TRUE)[[1]]
  if (length(grepRaw(as.raw(0), text, fixed = TRUE)) > 0) {
    abort_parse(
      '{.file {basename(file)}} contains NUL characters with {.code encoding = "{encoding}"}.',
      i = 'A spreadsheet\'s "Unicode text" requires {.code encoding = "UTF-16"}.'
    )
  }
  if (encoding == "UTF-8" && length(text) != length(bytes)) {
    cli::cli_warn(c(
      "{.file {basename(file)}} is not valid UTF-8; invalid bytes are kept as codes such as <e9>.",
      i = 'Set {.arg encoding}. Most such files require {.code encoding = "windows-1252"}.'
    ))
  }
  connection <- rawConnection(text)
  on.exit(close(connection))
  lines <- readLines(connection, encoding = "UTF-8", warn = FALSE)
  c(sub("^\ufeff", "", utils::head(lines, 1)), lines[-1])
}

count_fields <- function(lines, separator) {
  if (separator == " ") {
    lines <- normalise_text(gsub('"[^"]*"', "_", lines, perl = TRUE))
  }
  1L + count_separators(lines, separator, sprintf('"[^"]*"|"|[^%s"]+', separator))
}

# Deletes the matches of `ignored_pattern`, and not the separators: the results are a few distinct
# short strings, which R allocates much faster than many long ones.
count_separators <- function(lines, separator, ignored_pattern = sprintf("[^%s]+", separator)) {
  nchar(gsub(ignored_pattern, "", lines, perl = TRUE, useBytes = TRUE), "bytes")
}

# The separator that splits the most lines into the same number of fields. Names contain spaces, so
# " " is chosen only between integers, or if no other candidate splits a third of the lines.
infer_separator <- function(lines) {
  is_non_blank <- grepl("\\S", utils::head(lines, lookahead_row_count))
  lines <- utils::head(lines[is_non_blank], inference_row_count)
  separators <- c("\t", ";", ",", "|")
  field_counts <- lapply(separators, count_fields, lines = lines)
  split_line_counts <- vapply(field_counts, function(counts) sum(counts > 1), 0)
  modal_line_counts <- vapply(field_counts, function(counts) max(0, tabulate(counts)[-1]), 0)
  integers_pattern <- "^ *\\d+( +\\d+(\\s|$)|\t\\d+ +\\d)"
  space_pattern <- if (any(split_line_counts > length(lines) / 3)) integers_pattern else "\\S +\\S"
  if (sum(grepl(space_pattern, lines)) > length(lines) / 2) {
    return(" ")
  }
  separators[which.max(split_line_counts + modal_line_counts)]
}

# A list of character columns. Skipped lines and comments stay as empty rows, so that a row index is
# a line number.
read_delimited_columns <- function(file, parse_options) {
  lines <- read_text_lines(file, parse_options$encoding)
  lines[seq_len(min(parse_options$skip, length(lines)))] <- ""
  lines[grepl("^([#%]+( |$)|sep=.$)", lines, perl = TRUE)] <- ""
  separator <- infer_separator(lines)
  if (separator == " " && isTRUE(parse_options$allow_one_column) && !all(grepl('^$|^"', lines))) {
    separator <- "\t"
  }
  if (separator == " ") {
    lines <- normalise_text(sub("^[#%].*", "", lines, perl = TRUE))
  }
  column_count <- max(2, 1 + count_separators(lines, separator))
  if (column_count * length(lines) > max_cell_count) {
    abort_parse(
      "{.file {basename(file)}} has {format_count(column_count * length(lines))} cells;
      the limit is {format_count(max_cell_count)}."
    )
  }
  cells <- split_fields(lines, separator, column_count, file)
  # A line break inside a quoted field makes the rows fewer than the lines.
  has_row_per_line <- nrow(cells) >= length(lines)
  structure(
    lapply(unname(cells), gsub, pattern = '""', replacement = '"', fixed = TRUE),
    separator = separator,
    field_counts = if (column_count > 2 && has_row_per_line) count_fields(lines, separator)
  )
}

# A data frame of `column_count` character columns. `file` is used only in error messages.
split_fields <- function(lines, separator, column_count, file) {
  # fread() infers the column count from the first lines, so a placeholder header sets it.
  header <- paste(rep("_", column_count), collapse = separator)
  parser_warning <- NULL
  cells <- withCallingHandlers(
    data.table::fread(
      text = paste(c(header, lines, "", ""), collapse = "\n"), sep = separator,
      header = TRUE, skip = 0, colClasses = "character", na.strings = NULL, fill = TRUE,
      encoding = "UTF-8", data.table = FALSE, nThread = 1, showProgress = FALSE
    ),
    # An error thrown here would skip fread()'s cleanup, and its next call would warn.
    warning = function(condition) {
      parser_warning <<- parser_warning %||% conditionMessage(condition)
      invokeRestart("muffleWarning")
    }
  )
  # An unterminated field extends to the end of the text.
  last_row <- unlist(cells[nrow(cells), ])
  is_unterminated <- grepl('(?s)^".*\n$', last_row, perl = TRUE)
  if (any(is_unterminated)) {
    earlier_fields <- c(unlist(cells[-nrow(cells), ]), last_row[!is_unterminated])
    line_number <- nrow(cells) + sum(count_separators(earlier_fields, "\n"))
    abort_parse(
      sprintf("{.file {basename(file)}} has an unterminated quoted field at line %d.", line_number),
      i = "Add the closing quotation mark, or remove the opening one."
    )
  }
  if (!is.null(parser_warning)) {
    abort_parse(
      "{.file {basename(file)}} is not valid delimited text with separator {.val {separator}}.",
      x = "{.fn data.table::fread} reports: {parser_warning}",
      i = if (grepl("line \\d", parser_warning)) "Its line numbers are 1 higher than the file's.",
      i = "Check that the quotation marks are paired."
    )
  }
  cells
}

read_worksheet_columns <- function(file, parse_options) {
  rlang::check_installed("readxl", "to read a workbook.")
  sheets <- readxl::excel_sheets(file)
  read_columns <- function(sheet) {
    unname(as.list(readxl::read_excel(
      file, sheet,
      range = readxl::cell_rows(c(parse_options$skip + 1, NA)), col_names = FALSE,
      col_types = "text", .name_repair = "minimal", progress = FALSE
    )))
  }
  sheet <- parse_options$sheet %||%
    if (length(sheets) == 1) sheets else Filter(\(name) length(read_columns(name)), sheets)
  sheet_index <- match(sheet, if (is.numeric(sheet)) seq_along(sheets) else sheets)
  if (length(sheet_index) != 1 || is.na(sheet_index)) {
    abort_parse(
      "{.arg sheet} must be the name or index of one sheet, not
      {.code {deparse1(parse_options$sheet)}}.",
      i = "Sheets in the workbook: {.val {sheets}}."
    )
  }
  lapply(read_columns(sheet_index), function(column) c(rep(NA, parse_options$skip), column))
}

# A cell grid: the character matrix `cells`, without empty rows or columns, with the fields
# `line_numbers`, `field_counts` and `has_semicolons` that collect_parse_options() describes.
# If the file has zeros and the text NA, `build_na_grid()` gives the grid with `na_placeholder`.
read_cell_grid <- function(file, parse_options) {
  is_workbook <- grepl("\\.xls[xm]?$", file, ignore.case = TRUE)
  read_columns <- if (is_workbook) read_worksheet_columns else read_delimited_columns
  columns <- read_columns(file, parse_options)
  text <- as.character(unlist(columns))
  unique_text <- unique(text)
  normalised <- as_names(unique_text)
  is_na_text <- normalised %in% intersect("NA", parse_options$na)
  normalised <- unescape_spreadsheet_text(replace(normalised, normalised %in% parse_options$na, NA))
  text_indices <- match(text, unique_text)
  cells <- matrix(normalised[text_indices], ncol = length(columns))
  grid <- new_cell_grid(cells, columns)
  if (length(grid$line_numbers) == 0) {
    abort_parse("{.file {basename(file)}} is empty.")
  }
  if (any(is_na_text) && any(normalised %in% zero_texts)) {
    grid$build_na_grid <- function() {
      is_na_cell <- array(is_na_text[text_indices], dim(cells))
      new_cell_grid(insert_na_placeholders(cells, is_na_cell), columns)
    }
  }
  grid
}

new_cell_grid <- function(cells, columns) {
  is_filled <- !is.na(cells)
  line_numbers <- which(rowSums(is_filled) > 0)
  list(
    cells = cells[line_numbers, colSums(is_filled) > 0, drop = FALSE],
    line_numbers = line_numbers,
    field_counts = attr(columns, "field_counts")[line_numbers],
    has_semicolons = identical(attr(columns, "separator"), ";")
  )
}
