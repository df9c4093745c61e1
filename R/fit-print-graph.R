# The notes on how a result treats the layers, unobserved pairs and attributes of its `graph`.
format_graph_notes <- function(graph, fill_count = NULL) {
  c(
    format_layer_note(graph), format_pooled_note(graph), format_fill_note(graph, fill_count),
    format_unscored_note(graph)
  )
}

format_layer_note <- function(graph) {
  layer_names <- get_layer_names(graph)
  if (is.null(layer_names)) {
    return(NULL)
  }
  link_counts <- tabulate(get_simple_pairs(graph)[, 3], length(layer_names))
  is_signed <- has_both_signs(get_edge_weights(graph)) &&
    any(grepl("^negative$| \\(negative\\)$", layer_names))
  sizes <- vapply(link_counts, format_quantity, "", "link")
  paste0(
    "Layers: ", toString(sprintf("%s (%s)", layer_names, sizes)), ".",
    if (is_signed) " Positive and negative weights are two layers; `layers = FALSE` pools them."
  )
}

# An attribute whose types the layers separate is not pooled.
format_pooled_note <- function(graph) {
  edge_attributes <- igraph::edge_attr(graph)
  if (length(edge_attributes) == 0) {
    return(NULL)
  }
  layer_indices <- get_layer_indices(get_link_matrix(graph))
  is_pooled <- function(name) {
    values <- edge_attributes[[name]]
    any(values != values[match(layer_indices, layer_indices)], na.rm = TRUE)
  }
  name <- Find(is_pooled, find_link_type_names(edge_attributes, get_pair_keys(graph)))
  if (!is.null(name)) {
    types <- as.character(unique(stats::na.omit(edge_attributes[[name]])))
    sprintf(
      "The link types in `%s` (%s) were pooled; `layers = \"%s\"` separates them.",
      name, format_name_list(types), name
    )
  }
}

format_fill_note <- function(graph, fill_count) {
  if (!has_unobserved_pairs(graph)) {
    return(NULL)
  }
  paste0(
    "Unobserved: ", format_quantity(count_unobserved_pairs(graph), "pair"),
    if (!is.null(fill_count)) {
      paste0(", in which the schema fills in ", format_quantity(fill_count, "link"), " (`$filled`)")
    },
    "."
  )
}

format_unscored_note <- function(graph) {
  edges <- get_edge_matrix(graph)
  loop_count <- sum(edges[, 1] == edges[, 2])
  duplicate_count <- nrow(edges) - loop_count - count_links(graph)
  unscored_items <- c(
    if (loop_count > 0) paste(format_quantity(loop_count, "self-link"), "(kept in the schema)"),
    if (duplicate_count > 0) format_quantity(duplicate_count, "repeated link"),
    if ("weight" %in% igraph::edge_attr_names(graph)) {
      if (is_layered(graph)) "the sizes of weights" else "weights"
    }
  )
  if (length(unscored_items) > 0) paste0("Not scored: ", toString(unscored_items), ".")
}
