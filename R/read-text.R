# Parses the text of cells into names, ids, numbers and logicals.

# Trims and collapses Unicode whitespace, and composes accented letters (NFC).
normalise_text <- function(text) {
  is_affected <- grepl("^ | $|  |[^ -~]", text, perl = TRUE, useBytes = TRUE)
  composed <- utf8::utf8_normalize(text[is_affected], remove_ignorable = TRUE)
  text[is_affected] <- trimws(gsub("[\\h\\v]+", " ", composed, perl = TRUE))
  text
}

# `column` as normalised text, with NA for a blank.
as_names <- function(column) {
  unique_values <- unique(column)
  text <- if (is.double(unique_values)) {
    sprintf("%.15g", unique_values)
  } else {
    normalise_text(as.character(unique_values))
  }
  text[is.na(unique_values) | text == ""] <- NA
  text[match(column, unique_values)]
}

# Like as_names(), but also converts the ids "1e+05" and "100000.0" to "100000".
as_ids <- function(column) {
  unique_values <- unique(column)
  ids <- as_names(unique_values)
  is_float <- grepl("^[1-9]\\d*\\.0$|^0\\.0$|^\\d(\\.\\d+)?[eE]\\+\\d+$", ids, perl = TRUE)
  ids[is_float] <- as_names(as.numeric(ids[is_float]))
  ids[match(column, unique_values)]
}

# Whether `names` is 1, 2, 3 and so on, with or without the prefix "X" that read.csv() adds.
is_index_sequence <- function(names) {
  identical(sub("^X", "", names), as.character(seq_along(names)))
}

# Matches a number with the decimal mark `decimal` and optional thousands separators.
build_number_pattern <- function(decimal) {
  grouping_mark <- if (decimal == ".") "," else "."
  sprintf(
    "^[-+]?(([1-9]\\d{0,2}([%s' ]\\d{3})+|\\d+)([%s]\\d*)?|[%s]\\d+)([eE][-+]?\\d+)? ?%%?$",
    grouping_mark, decimal, decimal
  )
}

replace_minus_signs <- function(text) {
  sub("\u2212", "-", text, fixed = TRUE)
}

is_numeral <- function(text) {
  text <- replace_minus_signs(text)
  grepl(paste0(build_number_pattern("."), "|", build_number_pattern(",")), text, perl = TRUE)
}

# The values of the non-numeric text that a cell may contain.
cell_symbol_values <- c("true" = 1, "yes" = 1, "x" = 1, "false" = 0, "no" = 0, "-" = 0)

is_cell_value <- function(text) {
  is_numeral(text) | tolower(text) %in% c(names(cell_symbol_values), "+", "+/-", "?")
}

# Whether `column` contains values and not names. A majority suffices, so that invalid values are
# reported later.
is_value_column <- function(column) {
  if (is.numeric(column) || is.logical(column)) {
    return(TRUE)
  }
  text <- utils::head(as.character(column[!is.na(column)]), inference_row_count)
  unique_text <- unique(text)
  length(text) == 0 || mean(is_cell_value(unique_text)[match(text, unique_text)]) > 0.5
}

# Numbers and `cell_symbol_values` as doubles, with NA for any other text.
parse_cell_values <- function(x, parse_options) {
  if (is.numeric(x) || is.logical(x)) {
    return(as.numeric(x))
  }
  unique_values <- unique(x)
  text <- as_names(unique_values)
  values <- parse_numbers(text, parse_options)
  values[is.na(values)] <- cell_symbol_values[tolower(text[is.na(values)])]
  values[match(x, unique_values)]
}

# `text` as doubles, with NA for a non-number. One decimal mark applies to all of `text`.
parse_numbers <- function(text, parse_options) {
  distinct_text <- unique(text)
  unique_text <- replace_minus_signs(distinct_text)
  numerals <- unique_text[is_numeral(unique_text)]
  decimal <- parse_options$decimal %||%
    infer_decimal_mark(numerals, isTRUE(parse_options$has_semicolons))
  numerals <- grep(build_number_pattern(decimal), numerals, value = TRUE, perl = TRUE)
  literals <- chartr(decimal, ".", gsub(sprintf("[^-+0-9eE%s]", decimal), "", numerals))
  values <- as.numeric(literals) / ifelse(endsWith(numerals, "%"), 100, 1)
  values[match(unique_text, numerals)][match(text, distinct_text)]
}

# "1,234" is always ambiguous, and "1.234" is ambiguous in a file separated by semicolons.
infer_decimal_mark <- function(numerals, has_semicolons) {
  requires_comma <- !grepl(build_number_pattern("."), numerals, perl = TRUE)
  requires_point <- !grepl(build_number_pattern(","), numerals, perl = TRUE)
  if (any(requires_comma) || any(requires_point)) {
    return(if (sum(requires_comma) > sum(requires_point)) "," else ".")
  }
  ambiguous <- grep(if (has_semicolons) "[.,]" else ",", numerals, value = TRUE)
  if (length(ambiguous) > 0) {
    abort_parse(
      "The mark in {.val {ambiguous[1]}} could be a decimal mark or a thousands separator.",
      i = "Set {.arg decimal} to {.val .} or {.val ,}."
    )
  }
  "."
}

# `text` as logicals or numbers if all of it converts, and otherwise unchanged. Codes with a leading
# zero or at least 16 digits would lose digits, so they stay text.
parse_attribute <- function(text, parse_options) {
  is_present <- !is.na(text)
  unique_text <- unique(text[is_present])
  if (all(unique_text %in% c("TRUE", "FALSE", "true", "false", "True", "False"))) {
    return(as.logical(text))
  }
  is_code <- grepl("^0\\d|^\\d{16}", unique_text)
  if (!all(is_numeral(unique_text)) || any(is_code)) {
    return(text)
  }
  numbers <- parse_numbers(text, parse_options)
  if (anyNA(numbers[is_present])) text else numbers
}

# Whether a spreadsheet would evaluate `text` as a formula, or convert it to a number, date or
# blank. Leading apostrophes are ignored, so that escaping is reversible.
needs_spreadsheet_escape <- function(text) {
  months <- paste(c(month.name, month.abb, "Sept"), collapse = "|")
  pattern <- sprintf(
    "^'*(\\s*[-=+@]|(?![1-9]\\d{0,14}$|0$)[.$(]?\\d[-\\d.,:/e%%) ]*([ap]m)?$|%s)",
    sprintf("((%s)[-. /]*\\d+|\\d+[-. /]*(%s)|true|false|na)$", months, months)
  )
  grepl(pattern, text, ignore.case = TRUE, perl = TRUE)
}

escape_spreadsheet_text <- function(text) {
  unique_text <- unique(text)
  escaped <- ifelse(needs_spreadsheet_escape(unique_text), paste0("'", unique_text), unique_text)
  escaped[match(text, unique_text)]
}

unescape_spreadsheet_text <- function(text) {
  escaped_indices <- which(startsWith(text, "'"))
  escaped_indices <- escaped_indices[needs_spreadsheet_escape(text[escaped_indices])]
  text[escaped_indices] <- substring(text[escaped_indices], 2)
  text
}
