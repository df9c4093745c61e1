# Random adjacency matrices with the structures that the preprocessor reduces.

sample_element <- function(x) x[[sample.int(length(x), 1)]]

sample_adjacency <- function(vertex_count, directed, density = stats::runif(1)) {
  adjacency <- matrix(stats::runif(vertex_count * vertex_count) < density, vertex_count)
  if (!directed) adjacency[lower.tri(adjacency)] <- t(adjacency)[lower.tri(adjacency)]
  diag(adjacency) <- FALSE
  adjacency
}

make_circulant_adjacency <- function(vertex_count, offsets) {
  vertices <- seq_len(vertex_count)
  matrix(outer(vertices, vertices, "-") %% vertex_count %in% offsets, vertex_count)
}

bind_block_diagonal <- function(a, b) {
  rbind(cbind(a, matrix(FALSE, nrow(a), ncol(b))), cbind(matrix(FALSE, nrow(b), ncol(a)), b))
}

make_torus_adjacency <- function(side_length) {
  cycle <- make_circulant_adjacency(side_length, c(1, side_length - 1))
  cycle %x% diag(side_length) + diag(side_length) %x% cycle > 0
}

make_rook_adjacency <- function(side_length) {
  ones <- matrix(1, side_length, side_length)
  xor(diag(side_length) %x% ones, ones %x% diag(side_length))
}

# Strongly regular with the parameters of the 4 by 4 rook's graph, but not isomorphic to it.
make_shrikhande_adjacency <- function() {
  shift <- make_circulant_adjacency(4, 1)
  arcs <- shift %x% diag(4) + diag(4) %x% shift + shift %x% shift
  arcs + t(arcs) > 0
}

sample_base_adjacency <- function(directed) {
  vertex_count <- sample(3:7, 1)
  offsets <- sample(vertex_count - 1, sample(2, 1))
  sample_element(list(
    function() sample_adjacency(vertex_count, directed),
    function() {
      make_circulant_adjacency(vertex_count, c(offsets, if (!directed) vertex_count - offsets))
    },
    function() get_adjacency(igraph::sample_tree(vertex_count + 4, directed = directed)),
    function() {
      get_adjacency(igraph::sample_k_regular(2 * vertex_count, 3 - directed, directed = directed))
    },
    function() {
      get_adjacency(igraph::make_graph(sample_element(c("Petersen", "Frucht", "Heawood"))))
    },
    function() {
      paley_adjacency <- make_circulant_adjacency(13, c(1, 3, 4, 9, 10, 12))
      sample_element(list(make_shrikhande_adjacency(), make_rook_adjacency(4), paley_adjacency))
    }
  ))()
}

expand_adjacency <- function(adjacency, directed) {
  vertex_count <- nrow(adjacency)
  vertices <- seq_len(vertex_count)
  sample_element(list(
    add_twins = function() {
      class_sizes <- sample_element(list(2, sample(3, vertex_count, TRUE))) + integer(vertex_count)
      copies <- rep(vertices, class_sizes)
      are_adjacent <- sample_element(list(TRUE, FALSE, stats::runif(vertex_count) < 0.5))
      are_adjacent <- rep_len(are_adjacent, vertex_count)
      adjacency[copies, copies] | outer(copies, copies, "==") & are_adjacent[copies]
    },
    make_copies = function() diag(sample(2:3, 1)) %x% adjacency > 0,
    add_component = function() bind_block_diagonal(adjacency, sample_base_adjacency(directed)),
    make_complement = function() !adjacency,
    add_pendants = function() {
      parents <- sample_element(list(vertices, rep(vertices, 2), sample(vertices, replace = TRUE)))
      extended <- bind_block_diagonal(adjacency, diag(length(parents)) > 1)
      leaves <- vertex_count + seq_along(parents)
      extended[cbind(parents, leaves)] <- TRUE
      extended[cbind(leaves, parents)] <- !directed | stats::runif(1) < 0.3
      extended
    },
    add_hub = function() rbind(cbind(adjacency, TRUE), !directed)
  ))()
}

convert_adjacency_to_graph <- function(adjacency, directed) {
  diag(adjacency) <- FALSE
  mode <- if (directed) "directed" else "undirected"
  igraph::graph_from_adjacency_matrix(adjacency + 0, mode = mode)
}

# A graph, flips and types. The structured graph is the schema or the observed graph, each with
# probability 1/2.
sample_structured_case <- function() {
  directed <- stats::runif(1) < 0.5
  adjacency <- sample_base_adjacency(directed)
  for (step in seq_len(sample(0:3, 1))) {
    if (nrow(adjacency) < 40) adjacency <- expand_adjacency(adjacency, directed)
    diag(adjacency) <- FALSE
  }
  vertex_count <- nrow(adjacency)
  permutation <- sample(vertex_count)
  graph <- convert_adjacency_to_graph(adjacency[permutation, permutation], directed)
  flips <- matrix(sample(vertex_count, 2 * sample(0:3, 1), TRUE), ncol = 2)
  edges <- which(get_adjacency(graph), arr.ind = TRUE)
  is_flipped <- stats::runif(nrow(edges)) < sample_element(c(0, 0.01, 0.03, 1))
  flips <- rbind(flips, edges[is_flipped, ])
  if (stats::runif(1) < 0.5) {
    graph <- convert_adjacency_to_graph(get_flipped_adjacency(graph, flips), directed)
  }
  types <- 1 + (stats::runif(vertex_count) < sample_element(c(0, 0, 0.1)))
  list(graph = graph, flips = unname(flips), types = types)
}

make_karate_graph <- function() igraph::make_graph("Zachary")
