# One missing link and one spurious link.
pond_errors <- rbind(c("alga 1", "grazer 1"), c("alga 5", "fish 2"))

# Six grazers eat five algae and are eaten by two fish. The pairs `errors` are flipped.
make_pond_web <- function(errors = pond_errors) {
  grazers <- paste("grazer", 1:6)
  web <- igraph::graph_from_data_frame(rbind(
    expand.grid(from = paste("alga", 1:5), to = grazers, stringsAsFactors = FALSE),
    expand.grid(from = grazers, to = paste("fish", 1:2), stringsAsFactors = FALSE)
  ))
  apply_flips(web, as_pair_matrix(errors, web))
}

# Two cliques of 15 vertices, with 10 missing and 6 spurious links.
make_faction_graph <- function() {
  withr::with_seed(1, add_noise(igraph::make_full_graph(15) + igraph::make_full_graph(15), 10, 6))
}

# Three roles of 10 vertices: block 1 -> 2 is full but for the pair (1, 11), block 2 -> 3 is full,
# and block 1 -> 3 is irregular, with density 0.5. The link (21, 12) is spurious.
make_irregular_graph <- function() {
  blocks <- rbind(c(0, 1, 0), c(0, 0, 1), 0)
  adjacency <- blocks %x% matrix(1, 10, 10)
  adjacency[1:10, 21:30] <- withr::with_seed(1, sample(rep(0:1, 50)))
  adjacency[1, 11] <- 0
  adjacency[21, 12] <- 1
  igraph::graph_from_adjacency_matrix(adjacency)
}

# A G(n, m) graph in which scheno() finds nothing, and the isolated vertex 31.
make_unstructured_graph <- function() {
  igraph::add_vertices(withr::with_seed(1, igraph::sample_gnm(30, 100)), 1)
}

# Inferred fits of each `model`, with `role_count`, stopped early, and of 0 to 2 vertices.
make_inferred_fits <- function() {
  withr::local_seed(1)
  bipartite_graph <- as_web(diag(2) %x% matrix(1, 5, 6))
  circulant <- convert_adjacency_to_graph(make_circulant_adjacency(36, c(1, 7, 29, 35)), FALSE)
  list(
    none = scheno(make_unstructured_graph()),
    symmetry = scheno(igraph::make_ring(20)),
    repair = scheno(igraph::add_edges(circulant, c(1, 15))),
    roles = scheno(make_irregular_graph()),
    bipartite = scheno(igraph::delete_edges(bipartite_graph, 1)),
    role_count = scheno(make_faction_graph(), role_count = 2),
    unsupported_role_count = scheno(make_unstructured_graph(), role_count = 2),
    stopped = scheno(make_faction_graph(), effort = 1000, time_limit = 0.01),
    no_vertex = scheno(igraph::make_empty_graph(0)),
    one_vertex = scheno(igraph::make_empty_graph(1)),
    one_link = scheno(igraph::make_full_graph(2))
  )
}
