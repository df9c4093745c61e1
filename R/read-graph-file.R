# Reads GraphML, GML and Pajek files through igraph.

graph_formats_by_extension <- c(
  graphml = "graphml", xml = "graphml", gml = "gml", net = "pajek", paj = "pajek"
)

read_graph_file <- function(file, format, parse_options) {
  if (format != "graphml") {
    lines <- read_text_lines(file, parse_options$encoding)
    if (format == "pajek") {
      lines <- normalise_pajek_lines(lines)
    }
    file <- tempfile()
    on.exit(unlink(file))
    writeLines(lines, file, useBytes = TRUE)
  }
  graph <- igraph::read_graph(normalizePath(file), format)
  normalise_attributes <- function(attributes) {
    lapply(attributes, function(x) {
      if (is.character(x)) `Encoding<-`(replace(x, x == "", NA), "UTF-8") else x
    })
  }
  attributes <- normalise_attributes(igraph::vertex_attr(graph))
  names <- attributes[["name"]] %||% attributes[["label"]] %||% attributes[["id"]]
  attributes[["name"]] <- if (!is.null(names)) as_names(names)
  igraph::vertex_attr(graph) <- attributes
  igraph::edge_attr(graph) <- normalise_attributes(igraph::edge_attr(graph))
  graph <- convert_igraph(graph, parse_options)
  graph <- add_unobserved_ids(
    graph, parse_options$unobserved, get_file_vertex_ids(graph, parse_options$unobserved)
  )
  if (igraph::is_directed(graph)) {
    orientation <- if (isTRUE(parse_options$consumers_first)) "against" else "along"
    signal_parse_note(paste("links run", orientation, "the file's arcs"))
  }
  graph
}

# igraph writes vertices without names as n0, n1 and so on, which `pairs` may give as 1, 2.
get_file_vertex_ids <- function(graph, pairs) {
  ids <- as_ids(get_vertex_labels(graph))
  is_unnamed <- identical(ids, paste0("n", seq_along(ids) - 1L))
  if (is_unnamed && !any(c(pairs$from, pairs$to) %in% ids)) as.character(seq_along(ids)) else ids
}

# Removes comments and empty edge sections: igraph takes the directedness of the whole graph from
# the last section, even if it is empty.
normalise_pajek_lines <- function(lines) {
  lines <- trimws(lines)
  lines <- lines[nzchar(lines) & !startsWith(lines, "%")]
  is_section <- startsWith(lines, "*")
  is_edge_section <- grepl("^\\*(arcs|edges)", lines, ignore.case = TRUE)
  is_empty <- is_edge_section & c(is_section[-1], TRUE)
  if (length(unique(tolower(substr(lines[is_edge_section & !is_empty], 1, 4)))) > 1) {
    abort_parse("{.arg file} has both arcs and edges; a graph must be directed or undirected.")
  }
  if (all(is_empty[is_edge_section])) lines else lines[!is_empty]
}
