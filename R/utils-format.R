# With thousands separators: 16,000.
format_count <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE)
}

# Adding 0 turns a negative zero into 0.
format_bits <- function(x) {
  formatC(round(x, 2) + 0, format = "f", digits = 2, big.mark = ",")
}

format_quantity <- function(count, singular, plural = paste0(singular, "s")) {
  paste(format_count(count), if (count == 1) singular else plural)
}

format_name_list <- function(names, max_names = 6) {
  omitted_count <- length(names) - max_names
  suffix <- if (omitted_count > 0) paste(" and", format_count(omitted_count), "more")
  paste0(paste(utils::head(names, max_names), collapse = ", "), suffix)
}

wrap_text <- function(text, indent = 0, max_width = 100) {
  strwrap(text, min(getOption("width"), max_width), indent = indent, exdent = indent + 2)
}

# The last line of a truncated table, or NULL if `omitted_count` is not positive.
format_omitted_line <- function(omitted_count, reference) {
  if (omitted_count > 0) paste("  ... and", format_count(omitted_count), "more: see", reference)
}

# A line for each row of `table`, which has the columns `from`, `to` and optionally `layer`.
format_pairs <- function(table, directed) {
  layers <- if (is.null(table[["layer"]])) "" else sprintf(" (%s)", table$layer)
  sprintf("%s %s %s%s", table$from, if (directed) "->" else "--", table$to, layers)
}
