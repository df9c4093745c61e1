#' Read a food web or another network from a file
#'
#' Reads a file and prints a one-line summary. Title rows, footnotes, totals, empty rows and
#' columns, extra whitespace, the separator and the decimal mark are detected. Ambiguous input is an
#' error that names the argument that resolves it.
#'
#' | File | Read as |
#' |---|---|
#' | `.xlsx`, `.xls` | A list of links or a matrix on one sheet |
#' | `.graphml`, `.gml`, `.net` (Pajek) | The graph, with `label` or `id` if it has no `name` |
#' | A directory | A cheddar community: `nodes.csv`, `trophic.links.csv` and `properties.csv` |
#' | Any other, such as `.csv`, `.tsv` or `.txt` | A list of links or a matrix, as text |
#'
#' Fields are separated by commas, semicolons, tabs, bars or spaces. A line that starts with `#` or
#' `%` and a space is a comment. In a workbook, a cell with a formula error counts as empty.
#' A file may have up to 1 GB and 200 million cells.
#'
#' @inheritSection as_web Lists of links
#' @inheritSection as_web Matrices
#' @inheritSection as_web Link types
#' @inheritSection as_web Unobserved pairs
#' @inheritParams as_web
#' @param file The path of a file or directory.
#' @param nodes A list of species, as a data frame or the path of a file: a table with a header, or
#'   one name or id on each line. One column contains the names or ids that the links use, and
#'   the others become vertex attributes.
#' @param sheet The name or number of a worksheet, if several have content.
#' @param header Whether the table starts with a header, if that is ambiguous.
#' @param skip The number of leading lines to skip.
#' @param na Strings to read as an empty cell. In a matrix that also has zeros, the text `NA` is an
#'   unobserved pair.
#' @param encoding The encoding of a text file, such as `"windows-1252"` or `"UTF-16"`. Bytes that
#'   are invalid in it are kept as codes such as `<e9>`, with a warning.
#' @param quiet If `TRUE`, do not print the summary.
#' @param unobserved Pairs that nobody looked at, as a data frame or the path of a table with the
#'   columns `from` (the resource), `to` and optionally `layer`. `from` and `to` are the names or
#'   ids that the links use. A blank `to` is a whole row, a blank `from` a whole column, and a blank
#'   `layer` every layer. They add to the `NA` cells of a matrix; `FALSE` reads those as no link.
#' @param ... Must be empty.
#' @return An igraph graph whose links run from resource to consumer.
#' @seealso [as_web()] for R objects.
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("Predator;Prey;Weight", "fox;hare;0,7", "fox;vole;0,3", "hare;grass;1"), file)
#' web <- read_web(file)
#' igraph::as_data_frame(web)
#' @export
read_web <- function(file, ..., consumers_first = NULL, directed = NULL, bipartite = NULL,
                     nodes = NULL, sheet = NULL, layout = NULL, columns = NULL, header = NULL,
                     skip = 0, na = "NA", check_names = TRUE, decimal = NULL, encoding = "UTF-8",
                     quiet = FALSE, layers = NULL, unobserved = NULL) {
  rlang::check_dots_empty()
  call <- rlang::current_env()
  check_string(file)
  check_flag(quiet)
  if (!is.character(na)) {
    abort_argument(na, "a character vector", "na", call)
  }
  is_table <- is.data.frame(unobserved) || rlang::is_string(unobserved)
  if (!is_table && !is.null(unobserved) && !isFALSE(unobserved)) {
    abort_argument(unobserved, "a data frame, the path of a file or FALSE", "unobserved", call)
  }
  parse_options <- c(collect_parse_options(call), list(
    sheet = sheet, header = if (!is.null(header)) check_flag(header),
    skip = check_count(skip, max = max_skipped_line_count), na = na,
    encoding = check_string(encoding), unobserved = unobserved
  ))
  notes <- character()
  graph <- withCallingHandlers(
    read_web_path(file, parse_options),
    scheno_parse_note = function(note) notes <<- union(notes, conditionMessage(note)),
    error = function(error) {
      cli::cli_abort("Can't read {.file {file}}.", parent = error, call = call)
    }
  )
  if (!quiet) {
    message(format_read_summary(graph, notes))
  }
  graph
}

max_skipped_line_count <- 1e6

format_read_summary <- function(graph, notes, max_name_count = 2) {
  loop_count <- sum(igraph::which_loop(graph))
  link_noun <- if (igraph::is_directed(graph)) "link" else "undirected link"
  sides <- igraph::vertex_attr(graph, "type")
  counts_text <- paste0(
    "Read ", format_count(igraph::vcount(graph)), " species",
    if (is.logical(sides)) {
      sprintf(" (%s by %s)", format_count(sum(!sides)), format_count(sum(sides)))
    },
    if (loop_count > 0) ", " else " and ",
    format_quantity(igraph::ecount(graph) - loop_count, link_noun),
    if (loop_count > 0) paste(" and", format_quantity(loop_count, "self-link"))
  )
  notes <- c(notes, format_link_type_notes(graph), format_unobserved_note(graph))
  isolated_names <- get_vertex_labels(graph)[igraph::degree(graph) == 0]
  if (length(isolated_names) > 0) {
    notes <- c(notes, paste("no links for", format_name_list(isolated_names, max_name_count)))
  }
  is_direction_note <- startsWith(notes, "links run")
  paste0(paste(c(counts_text, notes[order(!is_direction_note)]), collapse = "; "), ".")
}

# Selects the reader by the type and extension of `path`.
read_web_path <- function(path, parse_options) {
  parse_options$unobserved <- read_unobserved_ids(parse_options$unobserved, parse_options)
  if (dir.exists(path)) {
    return(read_community(path, parse_options))
  }
  check_input_file(path)
  format <- graph_formats_by_extension[tolower(sub(".*\\.", "", basename(path)))]
  if (!is.na(format)) {
    return(read_graph_file(path, format[[1]], parse_options))
  }
  if (rlang::is_string(parse_options$nodes)) {
    parse_options$nodes <- read_nodes(parse_options$nodes, parse_options)
  }
  grid <- read_cell_grid(path, parse_options)
  parsed <- extract_na_matrix(grid, parse_options) %||% extract_table(grid, parse_options)
  convert_table(parsed$table, c(parse_options, parsed[names(parsed) != "table"]))
}

# Reads a table with a header, or one name on each line, as the SCHENO authors' program writes.
read_nodes <- function(file, parse_options) {
  parse_options[c("sheet", "skip")] <- list(NULL, 0)
  grid <- read_cell_grid(check_input_file(file), c(parse_options, list(allow_one_column = TRUE)))
  if (ncol(grid$cells) == 1) {
    names <- grid$cells[, 1]
    is_header <- grepl("^(name|node|id|species|taxon|vertex|label)s?$", tolower(names[1]))
    return(data.frame(name = if (is_header) names[-1] else names))
  }
  read_attribute_table(file, parse_options)
}

read_attribute_table <- function(file, parse_options) {
  parse_options[c("header", "columns")] <- list(TRUE, NULL)
  parsed <- extract_table(read_cell_grid(check_input_file(file), parse_options), parse_options)
  parse_options$has_semicolons <- parsed$has_semicolons
  table <- parsed$table
  # Names and ids stay text, to match the endpoints of the links.
  is_key <- tolower(names(table)) %in% c("name", "node", "id")
  table[!is_key] <- lapply(table[!is_key], parse_attribute, parse_options)
  table
}

read_community <- function(directory, parse_options) {
  get_path <- function(name) file.path(directory, paste0(name, ".csv"))
  if (!file.exists(get_path("nodes"))) {
    abort_parse(
      "{.arg file} is a directory without {.file nodes.csv}, which a cheddar community requires."
    )
  }
  read_optional_table <- function(name) {
    if (file.exists(get_path(name))) read_attribute_table(get_path(name), parse_options)
  }
  community <- list(
    nodes = read_nodes(get_path("nodes"), parse_options),
    trophic.links = read_optional_table("trophic.links"),
    properties = as.list(read_optional_table("properties"))
  )
  convert_community(community, parse_options)
}
