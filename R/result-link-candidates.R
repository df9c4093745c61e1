# The evidence on the candidate pairs of one layer that the constraints of `fit` allow, as a list.
# - `graph`, the layer.
# - For each of `pairs`: `is_observed`, `is_flipped` and `is_last_protected_edge`.
# - For each vertex: the whole schema's `orbits` and `twin_classes`, and the matrices
#   `nearest_outgoing` and `nearest_incoming` of its nearest neighbours in each direction.
# Every pair is a candidate if there are at most `max_pair_count` in all layers.
collect_evidence <- function(fit, threads, layer_index = 1, classes = find_evidence_classes(fit),
                             max_pair_count = 0, call = caller_env()) {
  graph <- extract_graph_layer(fit$graph, layer_index)
  flips <- select_layer_pairs(fit$flips, layer_index)
  keep_linked <- fit$settings$keep_linked
  model <- select_model_layer(new_fit_model(fit, keep_linked, call), layer_index)
  has_all_pairs <- count_layers(fit$graph) * new_pair_space(graph)$count <= max_pair_count
  runtime <- new_runtime("Listing suspects", threads, call = call)
  evidence <- core_list_candidates(model, flips, has_all_pairs, keep_linked, runtime)
  evidence$graph <- graph
  evidence$orbits <- classes$orbit %||% number_classes(evidence$orbits, fit$schema)
  evidence$twin_classes <- classes$twin_class %||% number_classes(evidence$twin_classes, fit$schema)
  evidence$is_observed <- is_observed(graph, evidence$pairs)
  is_allowed <- is_allowed_suspect(fit, evidence, layer_index, call)
  evidence$can_flip <- NULL
  evidence$pairs <- evidence$pairs[is_allowed, , drop = FALSE]
  evidence$is_observed <- evidence$is_observed[is_allowed]
  evidence$is_last_protected_edge <- evidence$is_last_protected_edge[is_allowed]
  evidence$is_flipped <- get_pair_keys(graph, evidence$pairs) %in% get_pair_keys(graph, flips)
  evidence
}

# The schema's orbits and twin classes. NULL where those of the evidence core are the same, which
# sees neither other layers nor fills.
find_evidence_classes <- function(fit) {
  if (is_layered(fit$graph) || has_unobserved_pairs(fit$graph)) {
    find_fit_partitions(fit, c("orbit", "twin_class"))
  }
}

# One layer of `model`, from new_fit_model(), without unobserved pairs.
select_model_layer <- function(model, layer_index) {
  if (length(model$edge_weights) > 0) {
    model$edge_weights <- model$edge_weights[get_layer_indices(model$edges) == layer_index]
  }
  model$edges <- select_layer_pairs(model$edges, layer_index)
  model$layer_count <- 1L
  model$unobserved <- matrix(integer(), 0, 2)
  model
}

# Whether the constraints of `fit` allow each of `evidence$pairs` as a suspect.
is_allowed_suspect <- function(fit, evidence, layer_index, call) {
  graph <- fit$graph
  pairs <- evidence$pairs
  is_protected <- evidence$is_last_protected_edge
  is_protected[is_protected] <-
    !is_removable_last_edge(evidence$graph, pairs[is_protected, , drop = FALSE], evidence)
  is_allowed <- evidence$can_flip & !is_protected & !is_unobserved(evidence$graph, pairs)
  for (arg in c("can_add", "can_remove")) {
    rows <- which(is_allowed & evidence$is_observed == (arg == "can_remove"))
    candidates <- repeat_in_layers(pairs[rows, , drop = FALSE], graph, layer_index)
    is_allowed[rows] <- is_allowed_by_rule(fit, arg, candidates, call)
  }
  is_allowed
}

# Whether the setting `arg` of `fit`, "can_add" or "can_remove", allows each of `pairs`.
is_allowed_by_rule <- function(fit, arg, pairs, call) {
  allowed_pairs <- as_pair_rule(fit$settings[[arg]], fit$graph, arg, call, pairs)
  if (is.null(allowed_pairs)) {
    return(rep(TRUE, nrow(pairs)))
  }
  get_pair_keys(fit$graph, pairs) %in% get_pair_keys(fit$graph, allowed_pairs)
}

# Whether each of `pairs`, which `keep_linked` protects, may be a spurious record on a basal species
# or a top predator. That excludes an edge with a weight, a vertex's only edge, and its only edge in
# a direction in which all its nearest neighbours have one. Those are the nearest neighbours of the
# opposite direction, which the edge itself affects least.
is_removable_last_edge <- function(graph, pairs, evidence) {
  links <- get_simple_pairs(graph)
  vertex_count <- igraph::vcount(graph)
  is_required_by <- function(endpoint, nearest_neighbours) {
    vertices <- pairs[, endpoint]
    degrees <- tabulate(links[, endpoint], vertex_count)
    nearest_degrees <- matrix(
      degrees[nearest_neighbours[vertices, ]], length(vertices), ncol(nearest_neighbours)
    )
    is_expected <- !is.na(nearest_degrees[, 1]) & rowSums(nearest_degrees == 0, na.rm = TRUE) == 0
    tabulate(links, vertex_count)[vertices] == 1 | (degrees[vertices] == 1 & is_expected)
  }
  is.na(get_pair_weights(graph, pairs)) &
    !is_required_by(1, evidence$nearest_incoming) & !is_required_by(2, evidence$nearest_outgoing)
}

# The total weight of the parallel edges of each of `pairs`; NA if none has a weight.
get_pair_weights <- function(graph, pairs) {
  weights <- get_edge_weights(graph)
  if (!is.numeric(weights)) {
    return(rep(NA_real_, nrow(pairs)))
  }
  has_weight <- !is.na(weights)
  edge_keys <- get_pair_keys(graph)[has_weight]
  sum_by_key(as.double(weights[has_weight]), edge_keys, get_pair_keys(graph, pairs))
}

# The links of all layers, and the absent pairs that nearest neighbours propose or, if there are at
# most `max_pair_count` pairs, all. No constraint applies.
list_candidate_pairs <- function(fit, threads, max_pair_count = 0, call = caller_env()) {
  graph <- fit$graph
  model <- new_fit_model(fit, call = call)
  has_all_pairs <- count_admissible_pairs(graph) <= max_pair_count
  runtime <- new_runtime("Listing pairs", threads, call = call)
  no_flips <- matrix(integer(), 0, 2)
  do.call(rbind, lapply(seq_len(count_layers(graph)), function(i) {
    layer_model <- select_model_layer(model, i)
    output <- core_list_candidates(layer_model, no_flips, has_all_pairs, FALSE, runtime)
    repeat_in_layers(output$pairs[output$can_flip, , drop = FALSE], graph, i)
  }))
}
