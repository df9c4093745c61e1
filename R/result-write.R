#' Write a decomposition to files
#'
#' | File | Contents |
#' |---|---|
#' | `schema.csv`, `noise.csv` | A row for each link, and one for each species that has none |
#' | `nodes.csv` | A row for each species, with its attributes, `role` and `orbit` |
#' | `score.csv` | The score and its terms, as [scheno_score()] gives them |
#' | `schema.graphml`, `noise.graphml` | The graphs with their attributes, for Gephi or Cytoscape |
#' | `unobserved.csv` | If there are unobserved pairs: their `from`, `to` and `layer` |
#' | `filled.csv` | With it: the schema's links in those pairs, in the format of `noise.csv` |
#'
#' `role` and `orbit` are those of [scheno_roles()], and are in the GraphML files too. A fit without
#' a budget adds each species' `role_probability`, the `probability` of each link of the noise and,
#' in `score.csv`, its `model`, `bits_saved` and the rates `missing` and `spurious`. If the graph
#' has an attribute of one of these names, it keeps the name and the new one gets the suffix `_1`.
#'
#' With layers, the links keep the edge attribute that holds their layer, which is `layer` if signs
#' became layers. The rates are then named after each layer, as in `missing_advice`. In
#' `unobserved.csv`, a blank `to` is a whole row, a blank `from` a whole column, and a blank `layer`
#' every layer. The observed graph is the schema without its filled links, with the noise undone.
#'
#' [read_web()] reads the graphs back. Give it `nodes.csv` as `nodes` to restore the order and the
#' attributes of the species. From a CSV file it merges parallel links and drops those of weight 0,
#' and without a `weight` it takes an attribute such as `count` for one. GraphML has no such limits.
#' It also records which attribute holds the layers; for a CSV file, give its name as `layers`. Give
#' `unobserved.csv` as `unobserved`. A layer without links in a file is not restored.
#'
#' Text that a spreadsheet would evaluate as a formula or convert to a date or a number, such as
#' `=A1`, `SEPT2` or `007`, is written after an apostrophe, which `read_web()` removes. If species
#' share a name, a suffix distinguishes them in the links.
#'
#' @param fit A result of [scheno()] or [scheno_ga()].
#' @param dir The output directory, which is created if it does not exist.
#' @param overwrite Whether to replace existing files. That also deletes the `unobserved.csv` and
#'   `filled.csv` of an earlier fit.
#' @return The paths of the files, invisibly.
#' @examples
#' output_directory <- tempfile()
#' write_scheno(scheno(benguela, effort = 0.1), output_directory)
#' paths <- file.path(output_directory, c("schema.csv", "nodes.csv"))
#' schema <- read_web(paths[1], nodes = paths[2])
#' @export
write_scheno <- function(fit, dir, overwrite = FALSE) {
  check_fit(fit)
  check_string(dir)
  check_flag(overwrite)
  paths <- prepare_output_paths(dir, has_unobserved_pairs(fit$graph), overwrite)

  labels <- get_vertex_labels(fit$graph)
  ids <- as_ids(labels)
  ids <- make.unique(replace(ids, is.na(ids), which(is.na(ids))), " #")
  attributes <- append_attributes(igraph::vertex_attr(fit$graph), build_role_attributes(fit))
  nodes <- c(
    if (!identical(ids, labels)) list(node = ids), list(name = labels),
    attributes[names(attributes) != "name"]
  )
  write_csv_columns(nodes, paths[["nodes.csv"]])
  model_columns <- if (is_inferred(fit)) c(fit[c("model", "bits_saved")], build_rate_columns(fit))
  write_csv_columns(c(fit$terms, model_columns), paths[["score.csv"]])
  for (part in c("schema", "noise")) {
    graph <- fit[[part]]
    edge_attributes <- igraph::edge_attr(graph)
    if (part == "noise") {
      edge_attributes <- append_attributes(edge_attributes, build_flip_attributes(fit))
    }
    columns <- build_edge_list_columns(graph, ids, edge_attributes)
    write_csv_columns(columns, paths[[paste0(part, ".csv")]])
    write_graphml(graph, attributes, edge_attributes, paths[[paste0(part, ".graphml")]])
  }
  if (has_unobserved_pairs(fit$graph)) {
    write_unobserved_files(fit, ids, paths)
  }
  invisible(unname(paths))
}

# Creates `dir`, and returns the paths to write, named after their files.
prepare_output_paths <- function(dir, has_unobserved, overwrite, call = caller_env()) {
  unobserved_files <- c("unobserved.csv", "filled.csv")
  files <- c(
    "schema.csv", "noise.csv", "nodes.csv", "score.csv", "schema.graphml", "noise.graphml",
    if (has_unobserved) unobserved_files
  )
  paths <- stats::setNames(file.path(dir, files), files)
  if (!overwrite && any(file.exists(paths))) {
    cli::cli_abort(c(
      "{.arg dir} ({.file {dir}}) already contains {.file {files[file.exists(paths)]}}.",
      i = "Choose another directory, or set {.code overwrite = TRUE}."
    ), call = call)
  }
  dir.create(dir, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(dir) || file.access(dir, mode = 2) != 0) {
    cli::cli_abort("{.arg dir} must be a writable directory, not {.file {dir}}.", call = call)
  }
  # Unless an earlier fit wrote them, files of these names may be the user's input.
  if (has_filled_column(paths[["score.csv"]])) {
    unlink(file.path(path.expand(dir), unobserved_files), expand = FALSE)
  }
  paths
}

# Whether `score_path` is the score.csv of a fit with unobserved pairs.
has_filled_column <- function(score_path) {
  utils::file_test("-f", score_path) &&
    any(grepl('"filled"', readLines(score_path, 1, warn = FALSE), fixed = TRUE, useBytes = TRUE))
}

build_rate_columns <- function(fit) {
  if (!is_layered(fit$graph)) {
    return(fit$rates)
  }
  rates <- t(fit$rates)
  stats::setNames(c(rates), outer(rownames(rates), colnames(rates), paste, sep = "_"))
}

write_unobserved_files <- function(fit, ids, paths) {
  table <- get_unobserved_table(fit$graph)
  table[c("from", "to")] <- list(ids[table$from], ids[table$to])
  write_csv_columns(table, paths[["unobserved.csv"]])
  fill_graph <- new_graph(get_endpoints(fit$fills), length(ids), igraph::is_directed(fit$graph))
  columns <- build_edge_list_columns(fill_graph, ids, as.list(fit$filled)[-(1:2)])
  write_csv_columns(columns, paths[["filled.csv"]])
}

# `attributes` keep their names, and one of `additions` with the same name gets a suffix.
append_attributes <- function(attributes, additions) {
  attributes <- c(attributes, additions)
  stats::setNames(attributes, make.unique(rlang::names2(attributes), sep = "_"))
}

build_role_attributes <- function(fit) {
  classes <- find_fit_partitions(fit, c("role", "orbit"))
  c(
    classes["role"], if (is_inferred(fit)) list(role_probability = fit$roles$probability),
    classes["orbit"]
  )
}

# In the order of the edges of `fit$noise`, in which parallel edges share one flip.
build_flip_attributes <- function(fit) {
  if (is_inferred(fit)) {
    flip_indices <- match(get_pair_keys(fit$noise), get_pair_keys(fit$graph, fit$flips))
    list(probability = fit$flip_probabilities[flip_indices])
  }
}

# A row for each isolated vertex, with `to` blank, followed by a row for each edge.
build_edge_list_columns <- function(graph, ids, edge_attributes) {
  endpoints <- get_edge_matrix(graph)
  isolated <- setdiff(seq_along(ids), endpoints)
  edge_indices <- c(rep(NA, length(isolated)), seq_len(nrow(endpoints)))
  c(
    list(from = c(ids[isolated], ids[endpoints[, 1]]), to = ids[endpoints[edge_indices, 2]]),
    if (!igraph::is_directed(graph)) list(direction = rep("undirected", length(edge_indices))),
    lapply(edge_attributes, function(values) as_writable_vector(values)[edge_indices])
  )
}

# An attribute as a numeric, logical or character vector, the types that CSV and GraphML support.
as_writable_vector <- function(values) {
  if (is.list(values)) {
    values <- vapply(values, function(value) toString(format(value)), "")
  }
  is_writable <- is.numeric(values) || is.logical(values)
  if (is_writable) as.vector(values) else enc2utf8(as.character(values))
}

write_csv_columns <- function(columns, path) {
  columns <- lapply(columns, as_writable_vector)
  columns <- rapply(columns, escape_spreadsheet_text, "character", how = "replace")
  names(columns) <- escape_spreadsheet_text(make.unique(names(columns)))
  # Excel requires the byte-order mark to decode the file as UTF-8.
  data.table::fwrite(columns, path, quote = TRUE, bom = TRUE, nThread = 1, showProgress = FALSE)
}

write_graphml <- function(graph, vertex_attributes, edge_attributes, path) {
  # GraphML has no missing string or logical, and XML has no control characters.
  as_graphml_attributes <- function(attributes) {
    lapply(lapply(attributes, as_writable_vector), function(x) {
      if (is.character(x) || is.logical(x) && anyNA(x)) {
        x <- gsub("[\x01-\x1f]", " ", replace(as.character(x), is.na(x), ""))
      }
      # igraph writes an integer NA as -2147483648.
      if (is.integer(x)) as.double(x) else x
    })
  }
  graph_attributes <- as_graphml_attributes(igraph::graph_attr(graph))
  writable_graph <- new_graph(
    get_edge_matrix(graph), igraph::vcount(graph), igraph::is_directed(graph),
    as_graphml_attributes(vertex_attributes), as_graphml_attributes(edge_attributes),
    graph_attributes[lengths(graph_attributes) == 1]
  )
  igraph::write_graph(writable_graph, normalizePath(path, mustWork = FALSE), "graphml")
}
