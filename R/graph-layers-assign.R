# Applies the argument `layers` of scheno_score() to `graph`. Where signs split the layers of an
# edge attribute, the graph attribute `layer_source` keeps its name.
assign_link_layers <- function(graph, layers, call) {
  stored_layers <- get_stored_layers(graph)
  layers <- layers %||% stored_layers
  if (isFALSE(layers)) {
    return(pool_layers(graph))
  }
  values <- if (!is.null(layers)) check_layer_values(graph, layers, call)
  declared_names <- if (identical(layers, stored_layers)) get_layer_names(graph)
  edge_layers <- if (!is.null(values)) as_layer_factor(values, declared_names)
  signed_layers <- split_layers_by_sign(edge_layers, get_edge_weights(graph))
  if (!is.null(signed_layers)) {
    graph <- add_layer_attribute(graph, as.character(signed_layers), replaces = layers)
    layers <- "layer"
  }
  layer_names <- levels(signed_layers %||% edge_layers)
  if (length(layer_names) > max_layer_count) {
    cli::cli_abort(c(
      "{.arg layers} must give at most {max_layer_count} layers, not {length(layer_names)}.",
      i = "It names an edge attribute that holds the type of each link."
    ), call = call)
  }
  if (length(layer_names) > 0) {
    return(set_graph_attributes(graph, list(layers = layers, layer_names = layer_names)))
  }
  if (is_layered(graph) || !is.null(layers)) pool_layers(graph) else graph
}

# The default of `layers`: the graph attribute if it is FALSE or names an edge attribute, or "layer"
# if that has the layers of signs, as a written schema does.
get_stored_layers <- function(graph) {
  layers <- igraph::graph_attr(graph)[["layers"]]
  has_values <- !is.null(get_layer_values(graph)) || is_layered(graph) && igraph::ecount(graph) == 0
  if (isFALSE(layers) || has_values) {
    return(layers)
  }
  edge_attributes <- igraph::edge_attr(graph)
  is_signed <- has_both_signs(edge_attributes[["weight"]])
  if (is_signed && any(grepl(sign_suffix_pattern, unique(edge_attributes[["layer"]])))) "layer"
}

check_layer_values <- function(graph, attribute, call) {
  if (!rlang::is_string(attribute)) {
    abort_argument(attribute, "the name of an edge attribute, FALSE or NULL", "layers", call)
  }
  edge_attributes <- igraph::edge_attr(graph)
  values <- edge_attributes[[attribute]] %||% if (igraph::ecount(graph) == 0) character()
  if (is.null(values)) {
    cli::cli_abort(c(
      "{.arg layers} names {.val {attribute}}, which is not an edge attribute of {.arg graph}.",
      i = if (length(edge_attributes) > 0) "It has {.val {names(edge_attributes)}}."
    ), call = call)
  }
  is_missing <- if (is.character(values)) is.na(values) | !nzchar(values) else is.na(values)
  missing_count <- if (is.atomic(values)) sum(is_missing) else length(values)
  if (missing_count > 0) {
    cli::cli_abort(
      "{.arg layers} needs a type for every link, but {.val {attribute}} has none for
       {missing_count} link{?s}.",
      call = call
    )
  }
  values
}

# The levels are `declared_names`, and then the other values in an order that no locale changes.
as_layer_factor <- function(values, declared_names) {
  sorted_names <- levels(values) %||% as.character(sort(unique(values), method = "radix"))
  layer_names <- union(declared_names, sorted_names)
  structure(match_layer_names(values, layer_names), levels = layer_names, class = "factor")
}

sign_suffix_pattern <- "^(positive|negative|unsigned)$| \\((positive|negative|unsigned)\\)$"

# The link types of `layer_names`, which are "" for layers that are only signs.
remove_signs <- function(layer_names) {
  sub(sign_suffix_pattern, "", layer_names)
}

append_signs <- function(types, signs) {
  ifelse(types == "", as.character(signs), paste0(types, " (", signs, ")"))
}

# `edge_layers`, a factor or NULL, with each link type that has both signs of `weights` split by
# sign. NULL if that changes nothing. An edge without a weight keeps a sign that its layer has.
split_layers_by_sign <- function(edge_layers, weights) {
  signs <- get_weight_signs(weights)
  if (is.null(edge_layers) || is.null(signs)) {
    return(signs)
  }
  types <- remove_signs(levels(edge_layers))[edge_layers]
  layer_names <- as.character(edge_layers)
  is_mixed <- types %in% types[signs == "positive"] & types %in% types[signs == "negative"]
  is_renamed <- is_mixed & (signs != "unsigned" | types == layer_names)
  layer_names[is_renamed] <- append_signs(types, signs)[is_renamed]
  if (any(layer_names != edge_layers)) {
    type_indices <- match(types, remove_signs(levels(edge_layers)))
    factor(layer_names, unique(layer_names[order(type_indices, signs)]))
  }
}

# An existing edge attribute `layer` gets a suffix, unless it is the attribute `replaces`.
add_layer_attribute <- function(graph, values, replaces) {
  edge_attributes <- igraph::edge_attr(graph)
  graph_attributes <- igraph::graph_attr(graph)
  if (identical(replaces, "layer")) {
    edge_attributes$layer <- NULL
  } else {
    graph_attributes$layer_source <- replaces
  }
  edge_attributes <- c(list(layer = values), edge_attributes)
  names(edge_attributes) <- make.unique(names(edge_attributes), sep = "_")
  new_graph(
    get_edge_matrix(graph), igraph::vcount(graph), igraph::is_directed(graph),
    igraph::vertex_attr(graph), edge_attributes, graph_attributes
  )
}

# `graph` as one layer, in which a pair is unobserved if it is in every layer. With signed weights
# it has the graph attribute `layers = FALSE`, so that they stay pooled.
pool_layers <- function(graph) {
  is_signed <- has_both_signs(get_edge_weights(graph))
  if (!is_signed && !is_layered(graph) && is.null(get_layer_values(graph))) {
    return(graph)
  }
  table <- get_unobserved_table(graph)
  entries <- get_entry_matrix(table)
  layer_names <- as.character(get_layer_names(graph) %||% unique(get_layer_values(graph)))
  is_in_all <- Reduce(function(is_in_others, name) {
    layer_entries <- entries[table$layer %in% c(NA, name, remove_signs(name)), , drop = FALSE]
    is_in_others & is_unobserved(graph, entries, layer_entries)
  }, layer_names, !logical(nrow(table)))
  attributes <- list(layers = if (is_signed) FALSE, layer_names = NULL, layer_source = NULL)
  table <- new_unobserved_table(table$from, table$to)[is_in_all, ]
  set_unobserved_table(set_graph_attributes(graph, attributes), table)
}
