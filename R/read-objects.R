#' Convert an R object to a graph
#'
#' Every `graph` argument in the package is converted by `as_web()`, with its defaults. Links run
#' from resource to consumer.
#'
#' # Lists of links
#'
#' A row is a link. Columns called predator, prey, consumer or resource (also plant and pollinator,
#' host and parasite, from and to, source and target) are found in any position and determine the
#' direction. A numeric column called weight, strength, count, visits, frequency, flux or the like
#' becomes `weight`, as does a column of 0 and 1 called link, edge, tie, interaction or eats. A
#' weight of 0 is no link. Other columns become edge attributes. A row that names one species adds
#' it without a link. Repeated links of one type and sign are merged: weights are summed, and other
#' attributes come from the first.
#'
#' # Matrices
#'
#' Rows are resources and columns are consumers, matched by name. Cell values become `weight`,
#' unless all are 1, and may be negative. Zero and blank mean no link. A matrix that is symmetric,
#' in its unobserved pairs too, is undirected. If rows and columns share no name, the web is
#' bipartite, and its consumers have `type = TRUE`.
#'
#' # Link types
#'
#' Rows with the same endpoints stay parallel edges if they differ in link type or in the sign of
#' their weight. The link type is the column that `layers` names. By default it is any column of 2
#' to 16 values that is called type, kind, layer, relation, interaction, tie or sign, or that is not
#' numeric and differs between such rows. Fits pool the types unless `layers` is given, here or to
#' the fit.
#'
#' # Lists of graphs
#'
#' A named list of up to 16 graphs, or an array of vertex by vertex by layer, becomes one graph with
#' the edge attribute `layer`, and the graph attributes `layers = "layer"` and `layer_names`. Its
#' vertices are the union by name or, without unique names, are matched by index. Attributes are
#' `NA` where a layer lacks them, and the layers must agree on a vertex's attributes. If any layer
#' is directed, each undirected edge becomes two arcs.
#'
#' # Unobserved pairs
#'
#' The missing ties of a `network`, and `NA` in a matrix that also has zeros off its diagonal, are
#' pairs that nobody looked at. So are whole rows of `NA` where the only zeros are on the diagonal.
#' They are kept in the graph attribute `unobserved`. `NA` on the diagonal, `NA` that fills one
#' triangle, and a blank cell in a file mean no link. With `directed = FALSE`, a pair is unobserved
#' only if both its directions are, or if the matrix uses only one triangle.
#'
#' @param x An igraph or tidygraph graph; an adjacency, predation or bipartite matrix, dense or
#'   sparse; a data frame or two-column matrix of links; a statnet `network`; a cheddar
#'   `Community`; or a named list of these or a 3-dimensional array, for a graph with layers.
#' @param consumers_first `TRUE` if the consumers are in the rows of a matrix or the first column of
#'   a list of links, or if a graph's arcs start at them. By default it is inferred from the column
#'   names, and without known names the resources come first.
#' @param directed `FALSE` for links without a direction, as in many social networks. `TRUE` keeps
#'   a symmetric matrix directed.
#' @param bipartite `TRUE` if the two columns of a list, or the rows and columns of a matrix, are
#'   different kinds of vertex, even where they share a name. `FALSE` if they are one kind.
#' @param nodes A data frame with a row for each species, in vertex order. One column contains the
#'   names or ids that the links use. All become vertex attributes. In a bipartite web, a `type`
#'   that is not the side becomes `node_type`.
#' @param layout `"links"` or `"matrix"`, for a table that could be either.
#' @param columns The names or numbers of the resource column, the consumer column and optionally
#'   the weight column of a list of links.
#' @param check_names If `TRUE`, names that look like two spellings of one species are an error, and
#'   so is a name that a table's rows repeat. If `FALSE`, they are different species.
#' @param decimal `"."` or `","`, for numbers in text such as 1,234 that could be read either way.
#' @param layers The name of the column or edge attribute that holds the link types. It becomes the
#'   graph attribute `layers`, which fits use by default.
#' @param ... Must be empty, except for methods that you add.
#' @return An igraph graph.
#' @seealso [read_web()] for files.
#' @examples
#' as_web(data.frame(predator = c("fox", "fox", "hare"), prey = c("hare", "vole", "grass")))
#'
#' visits <- matrix(c(5, 0, 2, 7), 2, dimnames = list(c("clover", "thistle"), c("bee", "fly")))
#' as_web(visits)
#'
#' ties <- data.frame(from = "Ann", to = c("Bo", "Bo", "Cy"), type = c("advice", "kin", "kin"))
#' as_web(ties, layers = "type")
#' as_web(list(advice = ties[1, 1:2], kin = ties[2:3, 1:2]))
#' @export
as_web <- function(x, ...) {
  UseMethod("as_web")
}

#' @rdname as_web
#' @export
as_web.default <- function(x, ..., consumers_first = NULL, directed = NULL, bipartite = NULL,
                           nodes = NULL, layout = NULL, columns = NULL, check_names = TRUE,
                           decimal = NULL, layers = NULL) {
  rlang::check_dots_empty()
  call <- rlang::current_env()
  parse_options <- collect_parse_options(call)
  convert_object <- if (is_layer_collection(x)) convert_layer_collection else get_web_converter(x)
  if (is.null(convert_object)) {
    abort_argument(x, "a graph, a matrix or a data frame", "x", call)
  }
  rlang::try_fetch(convert_object(x, parse_options), scheno_parse_error = function(error) {
    error$call <- quote(as_web())
    stop(error)
  })
}

# Validates a `graph` argument, and converts it to an igraph graph.
check_graph <- function(x, arg = caller_arg(x), call = caller_env(), layers = NULL) {
  if (identical(oldClass(x), "igraph")) {
    return(x)
  }
  has_method <- function(class) !is.null(utils::getS3method("as_web", class, optional = TRUE))
  is_supported <- is_layer_collection(x) || !is.null(get_web_converter(x))
  if (!is_supported && !any(vapply(class(x), has_method, NA))) {
    abort_argument(x, "a graph", arg, call)
  }
  # A table keeps apart the rows that differ in `layers`.
  options <- if (is_supported && rlang::is_string(layers)) list(layers = layers)
  rlang::try_fetch(rlang::inject(as_web(x, !!!options)), error = function(error) {
    cli::cli_abort("Can't use {.arg {arg}} as a graph.", parent = error, call = call)
  })
}

# The function that converts `x`, or NULL if it is not a single graph of a supported class.
get_web_converter <- function(x) {
  if (inherits(x, "igraph")) {
    convert_igraph
  } else if (inherits(x, "network")) {
    convert_network
  } else if (inherits(x, "Community")) {
    convert_community
  } else if (is.data.frame(x)) {
    convert_data_frame
  } else if (inherits(x, "Matrix") || (is.matrix(x) && is.atomic(x))) {
    convert_matrix
  }
}

convert_igraph <- function(graph, parse_options) {
  for (arg in c("bipartite", "nodes", "layout", "columns")) {
    if (!is.null(parse_options[[arg]])) {
      abort_parse("{.arg {arg}} applies only to tables and matrices; the input is a graph.")
    }
  }
  if (inherits(graph, "tbl_graph")) {
    graph <- structure(graph, class = "igraph", active = NULL)
  }
  if (isTRUE(parse_options$directed) && !igraph::is_directed(graph)) {
    abort_parse("{.code directed = TRUE} requires a directed graph; the input is undirected.")
  }
  if (!is.null(parse_options$layers) && igraph::ecount(graph) > 0) {
    check_layers_name(parse_options$layers, igraph::edge_attr_names(graph))
  }
  reorient_graph(
    set_layers_name(graph, parse_options$layers),
    parse_options$directed %||% igraph::is_directed(graph), isTRUE(parse_options$consumers_first)
  )
}

reorient_graph <- function(graph, directed, is_reversed) {
  if (!is_reversed && directed == igraph::is_directed(graph)) {
    return(graph)
  }
  endpoints <- get_edge_matrix(graph)[, if (is_reversed) 2:1 else 1:2, drop = FALSE]
  result <- new_graph(
    endpoints, igraph::vcount(graph), directed,
    igraph::vertex_attr(graph), igraph::edge_attr(graph), igraph::graph_attr(graph)
  )
  if (!has_unobserved_pairs(graph)) {
    return(result)
  }
  table <- get_unobserved_table(graph)
  if (directed != igraph::is_directed(graph) && is.null(get_bipartite_sides(graph))) {
    table <- keep_mutual_pairs(table, igraph::vcount(graph))
  }
  set_unobserved_table(result, if (is_reversed) transpose_unobserved_table(table) else table)
}

convert_network <- function(x, parse_options) {
  rlang::check_installed("network")
  if (network::is.hyper(x)) {
    abort_parse("{.arg x} is a hypergraph; each link must have exactly two endpoints.")
  }
  vertex_count <- network::network.size(x)
  edges <- Filter(Negate(is.null), x$mel)
  endpoints <- cbind(vapply(edges, `[[`, 0, "outl"), vapply(edges, `[[`, 0, "inl"))
  is_missing <- vapply(edges, function(edge) isTRUE(edge$atl[["na"]]), NA)
  vertex_attributes <- collect_network_attributes(
    x$val, setdiff(network::list.vertex.attributes(x), "vertex.names")
  )
  vertex_attributes$name <- as.character(network::network.vertex.names(x))
  if (network::is.bipartite(x)) {
    vertex_attributes$type <- seq_len(vertex_count) > network::get.network.attribute(x, "bipartite")
  }
  edge_attributes <- collect_network_attributes(
    lapply(edges, `[[`, "atl"), network::list.edge.attributes(x)
  )
  graph <- new_graph(
    endpoints[!is_missing, , drop = FALSE], vertex_count, network::is.directed(x),
    vertex_attributes, lapply(edge_attributes, `[`, !is_missing)
  )
  if (any(is_missing)) {
    types <- if (!is.null(parse_options$layers)) edge_attributes[[parse_options$layers]]
    graph <- set_unobserved_table(graph, new_unobserved_table(
      endpoints[is_missing, 1], endpoints[is_missing, 2], types[is_missing] %||% NA
    ))
  }
  convert_igraph(graph, parse_options)
}

# Transposes `records`, one list for each vertex or edge, into a vector or list for each attribute.
collect_network_attributes <- function(records, attribute_names) {
  sapply(setdiff(attribute_names, "na"), simplify = FALSE, function(name) {
    values <- lapply(records, `[[`, name)
    values[lengths(values) == 0] <- NA
    if (all(lengths(values) == 1)) unlist(values, use.names = FALSE) else values
  })
}

convert_community <- function(x, parse_options) {
  parse_options$nodes <- parse_options$nodes %||% x[["nodes"]]
  parse_options$check_names <- FALSE
  links <- x[["trophic.links"]] %||% data.frame(resource = character(), consumer = character())
  graph <- convert_link_table(links, parse_options)
  igraph::graph_attr(graph) <- c(
    list(name = x[["properties"]][["title"]]), x[["properties"]], igraph::graph_attr(graph)
  )
  graph
}

convert_data_frame <- function(x, parse_options) {
  x <- as.data.frame(x)
  # The row names of a matrix become its label column.
  is_labelled_matrix <- is.character(attr(x, "row.names")) && all(vapply(x, is_value_column, NA)) &&
    (parse_options$layout %||% "matrix") == "matrix" && !has_link_arguments(x, parse_options) &&
    !has_endpoint_names(names(x))
  if (is_labelled_matrix) {
    x <- stats::setNames(data.frame(rownames(x), x, row.names = NULL), c("", names(x)))
  }
  convert_table(x, parse_options)
}
