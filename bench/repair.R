# How often scheno() recovers a symmetric graph from noise: a trial succeeds if the score is at
# least that of the planted truth, within as many flips as were planted.
# Usage: Rscript bench/repair.R DATA [TRIALS] [PATTERN]
# PATTERN is a regular expression for the names in `families`.
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
trial_count <- as.integer(get_argument(2, "TRIALS", 10))
pattern <- get_argument(3, "PATTERN", "")

make_graph_from_predicate <- function(vertex_count, is_linked, directed = FALSE) {
  adjacency <- outer(seq_len(vertex_count) - 1, seq_len(vertex_count) - 1, is_linked)
  diag(adjacency) <- FALSE
  igraph::graph_from_adjacency_matrix(adjacency + 0, mode = if (directed) "directed" else "max")
}

make_circulant_graph <- function(vertex_count, steps, directed = FALSE) {
  is_linked <- function(u, v) (v - u) %% vertex_count %in% steps
  make_graph_from_predicate(vertex_count, is_linked, directed)
}

make_paley_graph <- function(prime) {
  make_circulant_graph(prime, seq_len(prime - 1)^2 %% prime, prime %% 4 == 3)
}

make_hamming_graph <- function(digit_count, base) {
  words <- expand.grid(rep(list(seq_len(base)), digit_count))
  differences <- Reduce(`+`, lapply(words, function(digit) outer(digit, digit, "!=")))
  make_graph_from_predicate(nrow(words), function(u, v) differences[cbind(u, v) + 1] == 1)
}

make_kneser_graph <- function(n, k) {
  intersection_sizes <- crossprod(apply(utils::combn(n, k), 2, tabulate, n))
  make_graph_from_predicate(choose(n, k), function(u, v) intersection_sizes[cbind(u, v) + 1] == 0)
}

# The Cayley graph of `steps`, given as complex numbers, on a torus.
make_torus_graph <- function(side, steps = c(1, 1i), directed = FALSE) {
  make_graph_from_predicate(side^2, function(u, v) {
    complex(real = (v - u) %% side, imaginary = (v %/% side - u %/% side) %% side) %in% steps
  }, directed)
}

make_generalised_petersen <- function(n, k) {
  i <- seq_len(n)
  endpoints <- rbind(i, i %% n + 1, i, n + i, n + i, n + (i + k - 1) %% n + 1)
  igraph::make_graph(as.vector(endpoints), directed = FALSE)
}

make_latin_square_graph <- function(n) {
  make_graph_from_predicate(n^2, function(u, v) {
    u %/% n == v %/% n | (u - v) %% n == 0 | (u + u %/% n - v - v %/% n) %% n == 0
  })
}

# Points and lines of a projective plane, from a perfect difference set.
make_projective_plane_graph <- function(differences) {
  point_count <- length(differences)^2 - length(differences) + 1
  graph <- make_graph_from_predicate(2 * point_count, function(u, v) {
    u < point_count & v >= point_count & (v - u) %% point_count %in% differences
  })
  igraph::set_vertex_attr(graph, "type", value = rep(c(FALSE, TRUE), each = point_count))
}

# The permutations of 5 items, under a swap and a rotation.
make_cayley_digraph <- function() {
  words <- as.matrix(expand.grid(rep(list(1:5), 5)))
  words <- words[apply(words, 1, anyDuplicated) == 0, ]
  apply_generator <- function(generator) match(words[, generator] %*% 6^(0:4), words %*% 6^(0:4))
  endpoints <- rbind(1:120, apply_generator(c(2, 1, 3:5)), 1:120, apply_generator(c(2:5, 1)))
  igraph::make_graph(as.vector(endpoints))
}

# Copies of one random graph. If `is_joined`, each vertex is linked to its image in the next copy.
sample_graph_copies <- function(vertex_count, degree, copy_count = 2, is_joined = TRUE,
                                directed = FALSE) {
  component <- igraph::sample_gnm(vertex_count, vertex_count * degree / 2, directed)
  graph <- igraph::disjoint_union(rep(list(component), copy_count))
  if (!is_joined) {
    return(graph)
  }
  sources <- seq_len(if (copy_count == 2 && !directed) vertex_count else igraph::vcount(graph))
  targets <- (sources + vertex_count - 1) %% igraph::vcount(graph) + 1
  igraph::add_edges(graph, rbind(sources, targets))
}

# Expressions for the graphs. The flip count is 2% of the link count, unless in `flip_counts`.
families <- alist(
  johnson = make_johnson(10, 3),
  johnson_defaults = make_johnson(10, 3),
  cube_7 = make_hamming_graph(7, 2),
  torus_12 = make_torus_graph(12),
  rook_10 = make_hamming_graph(2, 10),
  kneser_9_3 = make_kneser_graph(9, 3),
  paley_61 = make_paley_graph(61),
  ring_128 = igraph::make_ring(128),
  binary_tree = igraph::make_tree(127, 2, "undirected"),
  c180 = read_paper_graph(data_directory, "c180"),
  matched_50 = sample_graph_copies(25, 5),
  matched_200 = sample_graph_copies(100, 30),
  matched_2000 = sample_graph_copies(1000, 6),
  circulant = make_circulant_graph(101, c(1, 9, 31)),
  directed_cycle = igraph::make_ring(150, directed = TRUE),
  directed_torus = make_torus_graph(12, directed = TRUE),
  paley_tournament = make_paley_graph(59),
  cayley_digraph = make_cayley_digraph(),
  de_bruijn = igraph::simplify(igraph::make_de_bruijn_graph(3, 4)),
  kautz = igraph::make_kautz_graph(2, 5),
  grid = igraph::make_lattice(c(12, 12)),
  hamming_4_3 = make_hamming_graph(4, 3),
  petersen_60_7 = make_generalised_petersen(60, 7),
  wreath = make_wreath(128, 4),
  triangular = make_torus_graph(12, c(1, 1i, 1 + 1i)),
  ternary_tree = igraph::make_tree(364, 3, "undirected"),
  directed_tree = igraph::make_tree(255, 2),
  plane_7 = make_projective_plane_graph(c(0, 1, 3, 13, 32, 36, 43, 52)),
  latin_square_9 = make_latin_square_graph(9),
  c720 = read_paper_graph(data_directory, "c720"),
  cube_10 = make_hamming_graph(10, 2),
  two_copies = sample_graph_copies(200, 6, is_joined = FALSE),
  two_matched = sample_graph_copies(200, 6),
  three_matched = sample_graph_copies(150, 8, 3),
  three_directed = sample_graph_copies(150, 8, 3, directed = TRUE)
)
flip_counts <- c(
  johnson = 63, johnson_defaults = 63, matched_50 = 1, matched_200 = 1, matched_2000 = 1
)

run_trial <- function(name, missing_fraction, seed) {
  set.seed(seed)
  truth <- eval(families[[name]])
  truth <- igraph::permute(truth, sample(igraph::vcount(truth)))
  round_count <- if (seed %% 2 == 0) round else ceiling
  flip_count <- round_count(0.02 * igraph::ecount(truth))
  if (name %in% names(flip_counts)) flip_count <- flip_counts[[name]]
  missing_count <- floor(flip_count * missing_fraction + stats::runif(1))
  noisy <- add_noise(truth, missing_count, flip_count - missing_count)
  start_time <- Sys.time()
  uses_defaults <- endsWith(name, "defaults")
  fit <- scheno(noisy, max_flips = if (!uses_defaults) flip_count, keep_linked = uses_defaults)
  elapsed_seconds <- as.double(Sys.time() - start_time, units = "secs")
  c(fit$score >= scheno_score(noisy, schema = truth)$score - 1e-6, elapsed_seconds)
}

print_table(lapply(grep(pattern, names(families), value = TRUE), function(name) {
  results <- lapply(c(missing = 1, mixed = 0.5, spurious = 0), function(missing_fraction) {
    vapply(seq_len(trial_count), function(seed) run_trial(name, missing_fraction, seed), numeric(2))
  })
  data.frame(
    graph = name, lapply(results, function(result) sum(result[1, ])),
    seconds = signif(stats::median(do.call(cbind, results)[2, ]), 2)
  )
}))
