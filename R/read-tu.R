#' Read a graph collection in the TU Dortmund format
#'
#' Reads a data set of the TUDataset collection, such as MUTAG or ENZYMES, as it is downloaded.
#'
#' A data set `DS` is a group of comma-separated files without headers:
#'
#' | file | one line for each | becomes |
#' |---|---|---|
#' | `DS_A.txt` | arc, as two vertex indices | the edges |
#' | `DS_graph_indicator.txt` | vertex | the graph that it belongs to |
#' | `DS_graph_labels.txt` | graph | `classes` |
#' | `DS_node_labels.txt`, `DS_edge_labels.txt` | vertex, arc | the attribute `label` |
#' | `DS_node_attributes.txt`, `DS_edge_attributes.txt` | vertex, arc | the attribute `features` |
#' | `DS_graph_attributes.txt` | graph | the graph attribute `features` |
#'
#' Only the first two are required. A label of several columns is joined into one string. `features`
#' is numeric if its file has one column, and otherwise a list of numeric vectors. Vertices without
#' edges are kept.
#'
#' @param path A directory or a zip file that contains one data set.
#' @param directed Whether the graphs are directed. The format lists an undirected edge once in
#'   each direction, so by default they are directed if any arc lacks its reverse. An undirected
#'   edge takes the attributes of its first line.
#' @return A list of `graphs`, a list of igraph graphs, and `classes`, a factor with an element for
#'   each graph, or `NULL` if the data set has no classes.
#' @seealso [kernel_hopper()], [kernel_classify()].
#' @examples
#' directory <- tempfile()
#' dir.create(directory)
#' writeLines(c("1, 2", "2, 1", "4, 5", "5, 4"), file.path(directory, "TOY_A.txt"))
#' writeLines(c("1", "1", "1", "2", "2"), file.path(directory, "TOY_graph_indicator.txt"))
#' writeLines(c("1", "-1"), file.path(directory, "TOY_graph_labels.txt"))
#' read_tu(directory)
#' @export
read_tu <- function(path, directed = NULL) {
  check_string(path)
  if (!is.null(directed)) {
    check_flag(directed)
  }
  if (!file.exists(path)) {
    cli::cli_abort("{.arg path} must be a directory or a zip file; {.file {path}} does not exist.")
  }
  directory <- path
  if (!dir.exists(path)) {
    directory <- tempfile()
    on.exit(unlink(directory, recursive = TRUE))
    extract_tu_archive(path, directory)
  }
  dataset <- list(prefix = find_tu_prefix(directory, path), call = environment())
  graph_ids <- read_tu_graph_ids(dataset)
  arcs <- read_tu_arcs(dataset, graph_ids)
  graph_count <- max(graph_ids)
  vertex_count <- length(graph_ids)
  encode_arcs <- function(columns) encode_pairs(arcs[, columns, drop = FALSE], vertex_count, TRUE)
  directed <- directed %||% !all(encode_arcs(2:1) %in% encode_arcs(1:2))
  edge_rows <- if (directed) seq_len(nrow(arcs)) else find_undirected_rows(arcs, vertex_count)

  vertex_attributes <- read_tu_attributes(dataset, "node", vertex_count, "graph_indicator")
  edge_attributes <- read_tu_attributes(dataset, "edge", nrow(arcs), "A")
  graph_attributes <- read_tu_attributes(dataset, "graph", graph_count, "graph_indicator")
  vertices_by_graph <- split(seq_along(graph_ids), factor(graph_ids, seq_len(graph_count)))
  edges_by_graph <- split(edge_rows, factor(graph_ids[arcs[edge_rows, 1]], seq_len(graph_count)))
  local_indices <- integer(vertex_count)
  local_indices[unlist(vertices_by_graph)] <- sequence(lengths(vertices_by_graph))
  endpoints <- matrix(local_indices[t(arcs)], 2)

  graphs <- lapply(seq_len(graph_count), function(i) {
    graph <- igraph::make_empty_graph(length(vertices_by_graph[[i]]), directed)
    graph <- igraph::add_edges(graph, endpoints[, edges_by_graph[[i]]])
    if (length(vertex_attributes) > 0) {
      igraph::vertex_attr(graph) <- lapply(vertex_attributes, `[`, vertices_by_graph[[i]])
    }
    if (length(edge_attributes) > 0) {
      igraph::edge_attr(graph) <- lapply(edge_attributes, `[`, edges_by_graph[[i]])
    }
    if (!is.null(graph_attributes$features)) {
      graph <- igraph::set_graph_attr(graph, "features", graph_attributes$features[[i]])
    }
    graph
  })
  classes <- if (!is.null(graph_attributes$label)) factor(graph_attributes$label)
  list(graphs = graphs, classes = classes)
}

extract_tu_archive <- function(path, output_directory, call = caller_env()) {
  abort_unzip <- function(condition) {
    cli::cli_abort(
      "{.arg path} must be a directory or a zip file; {.file {path}} cannot be unzipped.",
      call = call
    )
  }
  files <- tryCatch(utils::unzip(path, list = TRUE)$Name, error = abort_unzip)
  if (anyDuplicated(basename(grep("_A[.]txt$", files, value = TRUE)))) {
    cli::cli_abort(
      "{.arg path} must contain one data set; {.file {path}} has several.",
      call = call
    )
  }
  # `junkpaths` drops the archive's directories, so nothing is written outside `output_directory`.
  tryCatch(utils::unzip(path, exdir = output_directory, junkpaths = TRUE), warning = abort_unzip)
}

# The common prefix of the data set's file paths, such as "data/MUTAG/MUTAG_".
find_tu_prefix <- function(directory, path, call = caller_env()) {
  arc_files <- list.files(directory, "_A[.]txt$", recursive = TRUE, full.names = TRUE)
  if (length(arc_files) != 1) {
    cli::cli_abort(c(
      "{.arg path} must contain exactly one file whose name ends in {.file _A.txt}.",
      x = paste(
        "{.file {path}} has",
        if (length(arc_files) == 0) "none." else "{.file {basename(arc_files)}}."
      )
    ), call = call)
  }
  sub("A[.]txt$", "", arc_files)
}

get_tu_path <- function(dataset, suffix) {
  paste0(dataset$prefix, suffix, ".txt")
}

abort_tu_file <- function(dataset, suffix, problem, env = caller_env()) {
  env <- rlang::env(env, file = basename(get_tu_path(dataset, suffix)))
  cli::cli_abort(c("Cannot read {.file {file}}.", x = problem), call = dataset$call, .envir = env)
}

# A numeric matrix with a row for each non-blank line. Its attribute `check_rows` is a function that
# takes a logical for each row, and throws an error with the line of the first TRUE.
read_tu_table <- function(dataset, suffix, integers_only = TRUE, column_count = NULL) {
  path <- get_tu_path(dataset, suffix)
  if (!file.exists(path)) {
    abort_tu_file(dataset, suffix, "The data set has no such file.")
  }
  connection <- file(path, encoding = "UTF-8-BOM")
  on.exit(close(connection))
  lines <- tryCatch(readLines(connection, warn = FALSE), warning = function(condition) {
    abort_tu_file(dataset, suffix, "{conditionMessage(condition)}")
  })
  line_numbers <- grep("\\S", lines, perl = TRUE, useBytes = TRUE)
  lines <- lines[line_numbers]
  check_rows <- function(is_invalid, expected, max_excerpt_width = 60) {
    if (any(is_invalid)) {
      abort_tu_file(dataset, suffix, "Line {line_numbers[is_invalid][1]} must contain {expected},
        not {.val {strtrim(lines[is_invalid][1], max_excerpt_width)}}.")
    }
  }
  fields <- strsplit(lines, ",", fixed = TRUE)
  column_count <- column_count %||% c(lengths(fields), 1)[1]
  expected <- cli::pluralize(
    "{column_count} {if (integers_only) 'integer' else 'number'}",
    "{cli::qty(column_count)}{?s}{?/ separated by commas}"
  )
  check_rows(lengths(fields) != column_count, expected)
  values <- matrix(suppressWarnings(as.double(unlist(fields))), ncol = column_count, byrow = TRUE)
  is_invalid <- if (integers_only) {
    !is.finite(values) | values != round(values)
  } else {
    is.na(values) & !is.nan(values)
  }
  check_rows(rowSums(is_invalid) > 0, expected)
  structure(values, check_rows = check_rows)
}

# The index of the graph that contains each vertex.
read_tu_graph_ids <- function(dataset) {
  graph_ids <- read_tu_table(dataset, "graph_indicator", column_count = 1)
  if (length(graph_ids) == 0) {
    abort_tu_file(dataset, "graph_indicator", "It is empty.")
  }
  attr(graph_ids, "check_rows")(
    graph_ids < 1 | graph_ids > length(graph_ids),
    paste("a graph index from 1 to at most", format_count(length(graph_ids)))
  )
  as.integer(graph_ids)
}

read_tu_arcs <- function(dataset, graph_ids) {
  arcs <- read_tu_table(dataset, "A", column_count = 2)
  check_rows <- attr(arcs, "check_rows")
  indicator_file <- basename(get_tu_path(dataset, "graph_indicator"))
  max_index <- format_count(length(graph_ids))
  check_rows(
    rowSums(arcs < 1 | arcs > length(graph_ids)) > 0,
    sprintf("vertex indices from 1 to %s, the lines of %s", max_index, indicator_file)
  )
  check_rows(
    graph_ids[arcs[, 1]] != graph_ids[arcs[, 2]],
    paste("two vertices of one graph in", indicator_file)
  )
  arcs
}

# The rows of `arcs` with the direction of the first row of their pair. Parallel edges are kept.
find_undirected_rows <- function(arcs, vertex_count) {
  keys <- encode_pairs(arcs, vertex_count, directed = FALSE)
  which(arcs[, 1] == arcs[match(keys, keys), 1])
}

# The `label` and `features` of each `element` ("node", "edge" or "graph"). `expected_count` comes
# from the file with the suffix `count_source`.
read_tu_attributes <- function(dataset, element, expected_count, count_source) {
  read_attribute <- function(suffix, integers_only, combine_columns) {
    if (!file.exists(get_tu_path(dataset, suffix))) {
      return(NULL)
    }
    values <- read_tu_table(dataset, suffix, integers_only)
    if (nrow(values) != expected_count) {
      abort_tu_file(dataset, suffix, "It has {nrow(values)} line{?s}, but
        {.file {basename(get_tu_path(dataset, count_source))}} has
        {expected_count} {element}{cli::qty(expected_count)}{?s}.")
    }
    if (ncol(values) == 1) as.vector(values) else combine_columns(values)
  }
  paste_columns <- function(values) do.call(paste, as.data.frame(values))
  split_rows <- function(values) unname(split(values, row(values)))
  attributes <- list(
    label = read_attribute(paste0(element, "_labels"), integers_only = TRUE, paste_columns),
    features = read_attribute(paste0(element, "_attributes"), integers_only = FALSE, split_rows)
  )
  attributes[!vapply(attributes, is.null, NA)]
}
