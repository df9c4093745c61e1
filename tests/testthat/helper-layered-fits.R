# The pond web in the layer "trophic", with its two errors. In the layer "shelter", each fish links
# to each alga but for the pair (fish 1, alga 2).
make_layered_pond <- function(layer_names = c("trophic", "shelter")) {
  feeding <- igraph::as_data_frame(make_pond_web())
  shelter <- expand.grid(from = paste("fish", 1:2), to = paste("alga", 1:5))[-3, ]
  kind <- rep(layer_names, c(nrow(feeding), nrow(shelter)))
  igraph::graph_from_data_frame(cbind(rbind(feeding, shelter), kind))
}

layered_pond_errors <- data.frame(
  from = c("alga 1", "alga 5", "fish 1"), to = c("grazer 1", "fish 2", "alga 2"),
  layer = c("trophic", "trophic", "shelter")
)

# Two factions of 8 named vertices, with the weight 2 within and -3 between them, and a few errors.
make_signed_factions <- function(directed = TRUE) {
  images <- list(diag(2) == 1, diag(2) == 0)
  role <- rep(1:2, each = 8)
  layers <- withr::with_seed(1, sample_planted_layers(images, role, 0.1, 0, directed))
  cells <- list_layer_cells(layers, directed)
  links <- data.frame(letters[cells[, 1]], letters[cells[, 2]], weight = c(2, -3)[cells[, 3]])
  igraph::graph_from_data_frame(links, directed, data.frame(name = letters[1:16]))
}

# Two directed cliques of 8 named vertices without the arc b -> c, and without the arcs from the
# non-respondents "a" and "p".
make_survey_graph <- function() {
  adjacency <- diag(2) %x% matrix(1, 8, 8) - diag(16)
  dimnames(adjacency) <- list(letters[1:16], letters[1:16])
  adjacency[c("a", "p"), ] <- 0
  adjacency["b", "c"] <- 0
  igraph::graph_from_adjacency_matrix(adjacency)
}

# A logical array [from, to, layer] of the links of `graph`, whose edges have the `edge_layers`.
get_layer_array <- function(graph, edge_layers, layer_names) {
  links <- array(FALSE, c(rep(igraph::vcount(graph), 2), length(layer_names)))
  edges <- igraph::as_edgelist(graph, names = FALSE)
  links[cbind(edges, match(edge_layers, layer_names))] <- TRUE
  if (igraph::is_directed(graph)) links else links | aperm(links, c(2, 1, 3))
}

# With inferred rates, the graph's own symmetry describes it about as briefly as one flip does.
survey_rates <- c(missing = 0.01, spurious = 0.001)
