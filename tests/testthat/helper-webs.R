# The path of a temporary file with the lines in `...`.
write_web_file <- function(..., extension = ".csv", line_ending = "\n") {
  file <- withr::local_tempfile(fileext = extension, .local_envir = testthat::teardown_env())
  writeBin(charToRaw(paste0(c(...), line_ending, collapse = "")), file)
  file
}

# A graph's links as sorted text, such as "grass>hare" or, with a weight, "grass>hare 2".
format_links <- function(graph) {
  endpoints <- igraph::as_edgelist(graph)
  links <- paste0(endpoints[, 1], if (igraph::is_directed(graph)) ">" else "-", endpoints[, 2])
  sort(trimws(paste(links, igraph::edge_attr(graph, "weight"))), method = "radix")
}

read_links <- function(lines, ..., extension = ".csv") {
  format_links(read_web(write_web_file(lines, extension = extension), ..., quiet = TRUE))
}
