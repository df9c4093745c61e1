# Graphs whose orbits colour refinement does not determine.

# The Cai-Fürer-Immerman graph over the cubic multigraph with the edge list `base_edges`. Each
# half-edge becomes two vertices, one for each bit. Each base vertex becomes four, one for each
# assignment of even parity to its three half-edges.
make_cfi_graph <- function(base_edges, twisted = FALSE) {
  half_edge_count <- length(base_edges)
  get_bit_vertex <- function(half_edge, bit) half_edge + half_edge_count * bit
  tails <- seq_len(nrow(base_edges))
  heads <- tails + nrow(base_edges)
  is_twisted <- twisted & tails == 1
  connecting_edges <- rbind(
    get_bit_vertex(tails, 0), get_bit_vertex(heads, is_twisted),
    get_bit_vertex(tails, 1), get_bit_vertex(heads, !is_twisted)
  )
  even_parity_bits <- c(0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0)
  half_edges <- matrix(order(base_edges), 3)[, rep(seq_len(max(base_edges)), each = 4)]
  gadget_edges <- rbind(
    2 * half_edge_count + c(col(half_edges)), get_bit_vertex(c(half_edges), even_parity_bits)
  )
  igraph::make_graph(c(connecting_edges, gadget_edges), directed = FALSE)
}

# Miyazaki's base graph is a path of alternating single and double edges, with a loop at each end.
make_miyazaki_graph <- function(double_edge_count, twisted = FALSE) {
  vertex_count <- 2 * double_edge_count + 2
  path_edges <- cbind(seq_len(vertex_count - 1), 2:vertex_count)
  loops <- rbind(c(1, 1), c(vertex_count, vertex_count))
  make_cfi_graph(rbind(path_edges, path_edges[2 * seq_len(double_edge_count), ], loops), twisted)
}

# Two cells of `square` are adjacent if they share a row, a column or a symbol.
make_latin_square_graph <- function(square) {
  compare_cells <- function(values) outer(c(values), c(values), "==")
  adjacency <- compare_cells(row(square)) | compare_cells(col(square)) | compare_cells(square)
  convert_adjacency_to_graph(adjacency, FALSE)
}

make_cyclic_latin_square <- function(symbol_count) {
  outer(seq_len(symbol_count), seq_len(symbol_count), "+") %% symbol_count
}

# The incidence graph of the projective plane over the integers modulo `prime`.
make_projective_plane_graph <- function(prime) {
  residues <- seq_len(prime) - 1
  affine_points <- cbind(1, rep(residues, prime), rep(residues, each = prime))
  points <- rbind(affine_points, cbind(0, 1, residues), c(0, 0, 1))
  incidences <- which(tcrossprod(points) %% prime == 0, arr.ind = TRUE)
  igraph::make_graph(c(t(incidences) + c(0, nrow(points))), directed = FALSE)
}

compute_log2_plane_order <- function(prime) log2(2 * prime^3 * (prime^3 - 1) * (prime^2 - 1))

make_paley_graph <- function(prime) {
  quadratic_residues <- seq_len(prime - 1)^2 %% prime
  convert_adjacency_to_graph(make_circulant_adjacency(prime, quadratic_residues), FALSE)
}

permute_vertices <- function(graph) igraph::permute(graph, sample(igraph::vcount(graph)))
