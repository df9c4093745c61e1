# The options and conditions that all readers share.

# The validated arguments that as_web() and read_web() share, taken from the frame `call`.
# read_web() adds its own arguments and, for a table, these fields:
# * `line_numbers`: the line of the file for each row. NULL means that the input is an R object.
# * `field_counts`: the number of fields in each row's line, if known.
# * `has_semicolons`: whether the separator is ";".
# * `is_na_text`: for a matrix with zeros, which cells of the table have the text NA.
collect_parse_options <- function(call) {
  flags <- c("consumers_first", "directed", "bipartite")
  parse_options <- mget(
    c(flags, "nodes", "layout", "columns", "check_names", "decimal", "layers"), call
  )
  non_null_args <- names(Filter(Negate(is.null), parse_options))
  for (flag in c(intersect(flags, non_null_args), "check_names")) {
    check_flag(parse_options[[flag]], flag, call)
  }
  choices <- list(layout = c("links", "matrix"), decimal = c(".", ","))
  for (arg in intersect(names(choices), non_null_args)) {
    rlang::arg_match0(check_string(parse_options[[arg]], arg, call), choices[[arg]], arg, call)
  }
  if (!is.null(parse_options$layers)) {
    check_string(parse_options$layers, "layers", call)
  }
  columns <- parse_options$columns
  has_valid_type <- is.character(columns) || is.numeric(columns)
  if (!is.null(columns) && !(has_valid_type && length(columns) %in% 2:3)) {
    abort_argument(columns, "two or three column names or numbers", "columns", call)
  }
  parse_options
}

# Throws an error about invalid input. The exported function adds its call and the file name.
abort_parse <- function(..., frame = caller_env()) {
  cli::cli_abort(c(...), class = "scheno_parse_error", call = NULL, .envir = frame)
}

# Reports an inferred option or a skipped row. read_web() collects the notes for its summary line.
signal_parse_note <- function(text) {
  rlang::signal(text, "scheno_parse_note")
}

# "line 7" for a row of a file, and "row 5" for a row of an R object.
format_row_location <- function(row_index, parse_options) {
  line_numbers <- parse_options$line_numbers
  if (is.null(line_numbers)) paste("row", row_index) else paste("line", line_numbers[row_index])
}

# Prevents cli from interpolating input text.
escape_braces <- function(text) {
  gsub("([{}])", "\\1\\1", text)
}
