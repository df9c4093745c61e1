# Test oracles for the scorer.

enumerate_permutations <- function(element_count) {
  if (element_count == 1) {
    return(matrix(1L))
  }
  suffixes <- enumerate_permutations(element_count - 1)
  do.call(rbind, lapply(seq_len(element_count), function(first_element) {
    cbind(first_element, suffixes + (suffixes >= first_element))
  }))
}

get_adjacency <- function(graph) {
  adjacency <- igraph::as_adjacency_matrix(graph, sparse = FALSE) > 0
  diag(adjacency) <- FALSE
  unname(adjacency)
}

get_flipped_adjacency <- function(graph, flips) {
  noise <- matrix(FALSE, igraph::vcount(graph), igraph::vcount(graph))
  noise[flips] <- TRUE
  if (!igraph::is_directed(graph)) noise <- noise | t(noise)
  diag(noise) <- FALSE
  xor(get_adjacency(graph), noise)
}

# log2 of |Aut(H)| and |Stab|, by enumeration of `permutations`.
enumerate_group_orders <- function(graph, flips, types,
                                   permutations = enumerate_permutations(igraph::vcount(graph))) {
  is_automorphism <- function(adjacency) {
    changes_type <- matrix(types[permutations] != types[col(permutations)], nrow(permutations))
    is_preserved <- rowSums(changes_type) == 0
    endpoints <- which(adjacency, arr.ind = TRUE)
    for (i in seq_len(nrow(endpoints))) {
      is_preserved <- is_preserved & adjacency[permutations[, endpoints[i, ], drop = FALSE]]
    }
    is_preserved
  }
  preserves_schema <- is_automorphism(get_flipped_adjacency(graph, flips))
  log2(c(sum(preserves_schema), sum(preserves_schema & is_automorphism(get_adjacency(graph)))))
}

count_automorphisms <- get0("count_automorphisms", asNamespace("igraph")) %||% igraph::automorphisms

# BLISS in igraph 1.3 crashes on some digraphs, so a digraph is encoded as an undirected graph: each
# vertex gets an out-vertex and an in-vertex, and each arc joins an out-vertex to an in-vertex.
compute_bliss_order <- function(pairs, colours, directed) {
  endpoints <- t(pairs)
  if (directed) {
    vertex_count <- length(colours)
    vertices <- seq_len(vertex_count)
    gadget_edges <- rbind(vertices, vertices + vertex_count, vertices, vertices + 2 * vertex_count)
    endpoints <- c(gadget_edges, endpoints + c(vertex_count, 2 * vertex_count))
    colours <- c(colours + 2, rep(0:1, each = vertex_count))
  }
  graph <- igraph::make_graph(as.numeric(endpoints), n = length(colours), directed = FALSE)
  parse_log2_decimal(count_automorphisms(graph, colors = colours)$group_size)
}

# log2 of |Aut(H)| and |Stab|, from BLISS on the unreduced graphs. For Stab, each flip is a
# subdivided edge.
compute_bliss_orders <- function(graph, flips, types) {
  directed <- igraph::is_directed(graph)
  vertex_count <- igraph::vcount(graph)
  get_matrix_indices <- function(from, to) {
    is_reversed <- !directed & from > to
    indices <- ifelse(is_reversed, to + vertex_count * (from - 1), from + vertex_count * (to - 1))
    unique(indices[from != to])
  }
  edges <- igraph::as_edgelist(graph, names = FALSE)
  edge_indices <- get_matrix_indices(edges[, 1], edges[, 2])
  flip_indices <- get_matrix_indices(flips[, 1], flips[, 2])
  schema_indices <- c(setdiff(edge_indices, flip_indices), setdiff(flip_indices, edge_indices))
  schema_edges <- arrayInd(schema_indices, c(vertex_count, vertex_count))
  flip_pairs <- arrayInd(flip_indices, c(vertex_count, vertex_count))
  subdivision_vertices <- vertex_count + seq_along(flip_indices)
  combined_edges <- rbind(
    schema_edges,
    cbind(flip_pairs[, 1], subdivision_vertices),
    cbind(subdivision_vertices, flip_pairs[, 2])
  )
  c(
    compute_bliss_order(schema_edges, types, directed),
    compute_bliss_order(combined_edges, c(types, 0 * subdivision_vertices), directed)
  )
}

compute_scorer_orders <- function(...) {
  terms <- scheno_score(...)
  c(terms$log2_aut, terms$log2_aut - terms$log2_orbit)
}

run_with_each_engine <- function(run_test) {
  for (engine in unique(c(scheno_engine(), "bliss"))) {
    withr::with_options(list(scheno.engine = engine), run_test())
  }
}

# For each vertex, the first vertex of its orbit, as computed by the core.
find_orbits <- function(graph, types = NULL) {
  model <- new_score_model(graph, types = types)
  no_flips <- matrix(integer(), 0, 2)
  core_find_vertex_classes(model, no_flips, "observed_orbit", new_runtime("Test", 1))[[1]]
}
