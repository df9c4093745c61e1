# Whether a layer's name says that its links are feeding links. "TI" is a trophic interaction.
is_trophic_name <- function(layer_names) {
  pattern <- "trophic|feed(ing|s)?\\b|food ?web|diet|predat|prey|vory|grazing|\\b(ti|eats?)\\b"
  words <- gsub("[^[:alpha:]]+", " ", tolower(layer_names))
  grepl(pattern, words) & !grepl("\\b(non|not\\b)", words)
}

# The indices of the layers that give the trophic levels: those with a trophic name, or else all.
find_trophic_layers <- function(graph) {
  is_trophic <- is_trophic_name(get_layer_names(graph))
  if (any(is_trophic)) which(is_trophic) else seq_len(count_layers(graph))
}

# The links of the trophic layers, with their unobserved pairs, as a graph without layers.
extract_trophic_graph <- function(graph) {
  if (!is_layered(graph)) {
    return(graph)
  }
  layer_indices <- find_trophic_layers(graph)
  layer_names <- get_layer_names(graph)[layer_indices]
  table <- get_unobserved_table(graph)
  graph <- igraph::delete_edges(graph, which(!get_link_matrix(graph)[, 3] %in% layer_indices))
  graph <- set_graph_attributes(graph, list(layer_names = layer_names))
  pool_layers(set_unobserved_table(graph, table[table$layer %in% c(NA, layer_names), ]))
}

# Food webs have basal species, low reciprocity and short chains. Friendship and e-mail networks
# have high reciprocity, and citation networks long chains. A sparse layer of any kind often passes
# these tests, so of several layers one must also have a trophic name.
has_food_web_structure <- function(graph, max_reciprocity = 0.25, max_trophic_level = 10) {
  if (count_layers(graph) > 1 && !any(is_trophic_name(get_layer_names(graph)))) {
    return(FALSE)
  }
  graph <- extract_trophic_graph(graph)
  arcs <- get_simple_pairs(graph)
  reversed <- arcs[, 2:1, drop = FALSE]
  igraph::is_directed(graph) && any(!arcs[, 1] %in% arcs[, 2]) &&
    sum(is_observed(graph, reversed)) < max_reciprocity * sum(!is_unobserved(graph, reversed)) &&
    max(compute_trophic_levels(graph, 2 * max_trophic_level)) <= max_trophic_level
}

# Whether output uses feeding terms for every link. Citation networks are similar, but rarely have
# vertex names.
is_probable_food_web <- function(graph) {
  !is_layered(graph) && igraph::is_named(graph) && is.null(get_bipartite_sides(graph)) &&
    has_food_web_structure(graph)
}

# One more than the mean level of a species' resources. Self-loops are ignored, and a strong
# component without incoming arcs counts as basal, so every level is finite.
compute_trophic_levels <- function(graph, max_iteration_count = NULL) {
  graph <- extract_trophic_graph(graph)
  vertex_count <- igraph::vcount(graph)
  arcs <- get_simple_pairs(graph)
  component <- igraph::components(graph, mode = "strong")$membership
  consumer_components <- component[arcs[, 2]][component[arcs[, 1]] != component[arcs[, 2]]]
  arcs <- arcs[component[arcs[, 2]] %in% consumer_components, , drop = FALSE]
  # Cycles converge slowly, so the default bounds the work on a large graph.
  default_iteration_count <- max(30, 2e7 %/% (vertex_count + nrow(arcs) + 1000))
  core_compute_trophic_levels(vertex_count, arcs, max_iteration_count %||% default_iteration_count)
}
