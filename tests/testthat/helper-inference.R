# The role model from its definition, without the core, and its comparison with a Markov chain.

# A row for each partition of the vertices into roles of one type. A role is named after its first
# member, and a vertex whose type is NA has role 0.
enumerate_partitions <- function(types) {
  partitions <- matrix(0L, 1, 0)
  for (vertex in seq_along(types)) {
    partitions <- if (is.na(types[vertex])) {
      cbind(partitions, 0L)
    } else {
      joined <- lapply(which(types[seq_len(vertex - 1)] == types[vertex]), function(first_member) {
        rows <- partitions[partitions[, first_member] == first_member, , drop = FALSE]
        cbind(rows, first_member)
      })
      do.call(rbind, c(joined, list(cbind(partitions, vertex))))
    }
  }
  unname(partitions)
}

encode_partitions <- function(partitions) {
  drop(partitions %*% (ncol(partitions) + 1)^(seq_len(ncol(partitions)) - 1))
}

count_partition_roles <- function(partitions) rowSums(partitions == col(partitions))

# An integer for each of `pairs` that identifies its block under `roles`.
encode_blocks <- function(roles, pairs, directed) {
  from <- roles[pairs[, 1]]
  to <- roles[pairs[, 2]]
  if (directed) from * length(roles) + to else pmin(from, to) * length(roles) + pmax(from, to)
}

# All partitions of `graph` with their blocks. `blocks` has a row for each distinct edge count, pair
# count and `is_inner`. For each partition, `pair_blocks` has that row for each admissible pair, and
# `block_counts` the number of blocks of each row.
new_reference_model <- function(graph, types = NULL, is_linked = igraph::degree(graph) > 0,
                                is_unobserved = NULL) {
  adjacency <- get_adjacency(graph)
  sides <- igraph::vertex_attr(graph, "type")
  role_types <- replace(paste(types %||% rep(1, nrow(adjacency)), sides), !is_linked, NA)
  pairs <- enumerate_pairs(graph)
  is_admissible <- is_linked[pairs[, 1]] & is_linked[pairs[, 2]]
  if (!is.null(is_unobserved)) {
    is_admissible <- is_admissible & !is_unobserved[pairs]
  }
  if (!is.null(sides)) {
    is_admissible <- is_admissible & sides[pairs[, 1]] != sides[pairs[, 2]] &
      sides[pairs[, 1]] %in% sides[rowSums(adjacency) > 0]
  }
  pairs <- pairs[is_admissible, , drop = FALSE]
  is_edge <- adjacency[pairs]
  partitions <- enumerate_partitions(role_types)
  directed <- igraph::is_directed(graph)
  radix <- nrow(pairs) + 1
  keys <- t(apply(partitions, 1, function(roles) {
    codes <- encode_blocks(roles, pairs, directed)
    tabulate(codes[is_edge], max(codes))[codes] + radix * tabulate(codes)[codes] +
      radix^2 * (roles[pairs[, 1]] == roles[pairs[, 2]])
  }))
  block_keys <- unique(c(keys))
  blocks <- data.frame(
    edge_count = block_keys %% radix, pair_count = block_keys %/% radix %% radix,
    is_inner = block_keys >= radix^2
  )
  pair_blocks <- array(match(keys, block_keys), dim(keys))
  list(
    graph = graph, types = types, role_types = role_types, pairs = pairs, is_edge = is_edge,
    partitions = partitions, blocks = blocks, pair_blocks = pair_blocks,
    block_counts = t(apply(pair_blocks, 1, tabulate, nrow(blocks)) / blocks$pair_count)
  )
}

# For each state, P(state, the block's pairs), with a row for each row of `parameters` and a column
# for each row of `blocks`.
compute_state_terms <- function(blocks, parameters) {
  expand_column <- function(x) matrix(x, nrow(parameters), nrow(blocks), byrow = TRUE)
  edges <- expand_column(blocks$edge_count)
  non_edges <- expand_column(blocks$pair_count) - edges
  is_inner <- expand_column(blocks$is_inner)
  full <- is_inner * parameters$inner_full + (!is_inner) * parameters$full
  irregular <- is_inner * parameters$inner_irregular + (!is_inner) * parameters$irregular
  shape <- parameters$density_shape
  list(
    empty = (1 - full - irregular) * parameters$spurious^edges *
      (1 - parameters$spurious)^non_edges,
    full = full * (1 - parameters$missing)^edges * parameters$missing^non_edges,
    irregular = irregular * beta(shape + edges, 5 + non_edges) / beta(shape, 5)
  )
}

# log P(graph, partition | parameters), with a row for each row of `parameters` and a column for
# each partition.
compute_reference_log_joint <- function(reference, parameters) {
  log_likelihoods <- log(Reduce(`+`, compute_state_terms(reference$blocks, parameters)))
  partitions <- reference$partitions
  # In a Chinese restaurant process, a vertex starts a role with the weight `concentration`, and
  # joins one with the weight of its size so far.
  size_terms <- apply(partitions, 1, function(roles) sum(lgamma(pmax(1, tabulate(roles)))))
  predecessor_counts <- sequence(table(reference$role_types)) - 1
  tcrossprod(log_likelihoods, reference$block_counts) +
    tcrossprod(
      cbind(log(parameters$concentration), 1), cbind(count_partition_roles(partitions), size_terms)
    ) -
    rowSums(log(outer(parameters$concentration, predecessor_counts, "+")))
}

# P(the pair is noise | partition, parameters), with a row for each partition and a column for each
# admissible pair.
compute_reference_flips <- function(reference, parameters) {
  terms <- compute_state_terms(reference$blocks, parameters)
  indices <- c(reference$pair_blocks)
  is_edge <- reference$is_edge[col(reference$pair_blocks)]
  noise_terms <- ifelse(is_edge, terms$empty[indices], terms$full[indices])
  array(noise_terms / Reduce(`+`, terms)[indices], dim(reference$pair_blocks))
}

# `priors` has the fields of RoleModelOptions, and `density` is that of the admissible pairs.
sample_prior_parameters <- function(draw_count, priors, density) {
  sample_weights <- function() proportions(matrix(stats::rexp(3 * draw_count), draw_count), 1)
  between_weights <- sample_weights()
  inner_weights <- sample_weights()
  # The two components of `missing`, each truncated.
  shapes <- c(priors$missing_shape, 1)
  quantile_limits <- stats::pbeta(priors$max_missing_rate, 1, shapes)
  component <- sample(2, draw_count, TRUE, c(1, priors$missing_tail_weight) * quantile_limits)
  missing_quantiles <- stats::runif(draw_count, 0, quantile_limits[component])
  spurious_scale <- priors$mean_spurious_share * density
  max_quantile <- stats::pexp(min(1, priors$max_spurious_share * density) / spurious_scale)
  data.frame(
    missing = stats::qbeta(missing_quantiles, 1, shapes[component]),
    spurious = spurious_scale * stats::qexp(stats::runif(draw_count, 0, max_quantile)),
    full = between_weights[, 1], irregular = between_weights[, 2],
    inner_full = inner_weights[, 1], inner_irregular = inner_weights[, 2],
    density_shape = stats::rlnorm(
      draw_count, priors$log_density_shape_mean, priors$log_density_shape_sd
    ),
    concentration = stats::rlnorm(
      draw_count, priors$log_concentration_mean, priors$log_concentration_sd
    )
  )
}

# No two values are equal, and they are noisy enough for many partitions to be probable.
make_test_parameters <- function() {
  data.frame(
    missing = 0.15, spurious = 0.08, full = 0.35, irregular = 0.2, inner_full = 0.25,
    inner_irregular = 0.4, density_shape = 1.7, concentration = 1.3
  )
}

# `options` overrides fields of RoleModelOptions, RoleChainOptions and PartitionSamplerOptions. The
# result has `indices`, the row of `reference$partitions` for each sample.
run_role_chain <- function(reference, sample_count, options = list(), start_roles = NULL,
                           role_count = 0, sweeps_per_sample = 2, work_per_sample = 0,
                           updates_parameters = FALSE, has_fixed_rates = FALSE,
                           parameters = make_test_parameters()) {
  task <- list(
    parameters = parameters, options = options, role_count = role_count,
    start_roles = start_roles %||% seq_along(reference$role_types), sample_count = sample_count,
    sweeps_per_sample = sweeps_per_sample, work_per_sample = work_per_sample,
    updates_parameters = updates_parameters, has_fixed_rates = has_fixed_rates, seed = sample_seed()
  )
  observed <- new_observed_graph(reference$graph, reference$types)
  chain <- core_run_role_chain(observed, task, new_runtime("Test", 1))
  chain$parameters <- c(chain$layers[[1]], chain["concentration"])
  chain$indices <- match(encode_partitions(chain$roles), encode_partitions(reference$partitions))
  stopifnot("a sampled role mixes `types` or has an isolated vertex" = !anyNA(chain$indices))
  chain
}

# Monte Carlo errors are estimated from this many consecutive batches of the samples.
sample_batch_count <- 100

compute_batch_means <- function(values) {
  batch_size <- NROW(values) / sample_batch_count
  rowsum(values, rep(seq_len(sample_batch_count), each = batch_size)) / batch_size
}

# The chain's frequency of each partition, with a row for each batch.
compute_batch_frequencies <- function(reference, chain) {
  batches <- matrix(chain$indices, ncol = sample_batch_count)
  t(apply(batches, 2, tabulate, nrow(reference$partitions))) / nrow(batches)
}

# `errors` has a row for each batch and a column for each statistic. The absolute t statistics.
compute_t_statistics <- function(errors) {
  abs(colMeans(errors)) / (apply(errors, 2, stats::sd) / sqrt(nrow(errors)) + 1e-12)
}

# A correct sampler exceeds this in any of `statistic_count` t statistics with probability 1e-5.
compute_t_limit <- function(statistic_count) {
  stats::qt(1e-5 / 2 / statistic_count, sample_batch_count - 1, lower.tail = FALSE)
}

# Compares the chain with `posterior`, which has a row for each batch and a column for each
# partition. `distance` is the total variation distance; partitions that are expected fewer than 20
# times are pooled. A multiplier bootstrap of the batches gives its expectation for a correct
# sampler, and `distance_limit` is 6 standard deviations above that. `max_t` is over the columns of
# `parameter_errors`, the role count, and whether two vertices share a role.
compare_with_posterior <- function(reference, chain, posterior, parameter_errors = NULL) {
  errors <- compute_batch_frequencies(reference, chain) - posterior
  is_rare <- colMeans(posterior) * length(chain$indices) < 20
  pooled_errors <- cbind(errors[, !is_rare], rowSums(errors[, is_rare, drop = FALSE]))
  multipliers <- matrix(stats::rnorm(200 * nrow(errors)), 200) / nrow(errors)
  null_distances <- rowSums(abs(multipliers %*% scale(pooled_errors, scale = FALSE))) / 2

  partitions <- reference$partitions
  pairs <- utils::combn(ncol(partitions), 2)
  statistics <- cbind(
    count_partition_roles(partitions), partitions[, pairs[1, ]] == partitions[, pairs[2, ]]
  )
  t_statistics <- compute_t_statistics(cbind(errors %*% statistics, parameter_errors))
  data.frame(
    partition_count = sum(colMeans(posterior) > 0),
    distance = sum(abs(colMeans(pooled_errors))) / 2,
    expected_distance = mean(null_distances),
    distance_limit = mean(null_distances) + 6 * stats::sd(null_distances),
    max_t = max(t_statistics), t_limit = compute_t_limit(length(t_statistics))
  )
}

# The posterior at `parameters` on the partitions `is_reachable`, repeated for each batch.
enumerate_posterior <- function(reference, is_reachable = TRUE,
                                parameters = make_test_parameters()) {
  log_joint <- drop(compute_reference_log_joint(reference, parameters))
  posterior <- proportions(exp(log_joint) * is_reachable)
  matrix(posterior, sample_batch_count, length(posterior), byrow = TRUE)
}

make_sampler_references <- function() {
  make_model <- function(edges, directed, sides = NULL, types = NULL) {
    graph <- igraph::make_graph(edges, directed = directed)
    if (!is.null(sides)) igraph::V(graph)$type <- sides == 1
    new_reference_model(graph, types)
  }
  sides <- c(0, 1, 0, 1, 0, 1, 1)
  crossing_edges <- c(1, 2, 1, 4, 3, 2, 3, 4, 3, 6, 5, 6, 5, 7)
  # Each graph has twins, so that every kind of move applies.
  list(
    undirected = make_model(c(1, 3, 1, 4, 2, 3, 2, 4, 3, 5, 4, 5, 5, 6, 6, 7), FALSE),
    directed = make_model(c(1, 3, 2, 3, 1, 4, 2, 4, 3, 4, 4, 3, 4, 5, 5, 6, 6, 1, 6, 2), TRUE),
    twins = make_model(c(1, 2, 2, 1, 1, 3, 1, 4, 1, 5, 2, 3, 2, 4, 2, 5, 6, 1, 6, 2, 7, 6), TRUE),
    isolated = make_model(c(1, 2, 1, 4, 2, 4, 4, 5, 5, 6, 5, 7), FALSE),
    types = make_model(
      c(1, 3, 2, 3, 1, 4, 2, 4, 3, 5, 4, 6, 5, 6, 6, 7, 7, 5), TRUE, types = c(1, 1, 2, 1, 2, 1, 2)
    ),
    bipartite = make_model(crossing_edges, FALSE, sides),
    one_way = make_model(crossing_edges, TRUE, sides),
    one_way_reversed = make_model(crossing_edges, TRUE, 1 - sides),
    two_way = make_model(c(crossing_edges, 2, 5, 4, 5, 6, 3), TRUE, sides)
  )
}

# For each kind of move, the arguments of run_role_chain() and the partitions that it can reach.
make_move_settings <- function(reference) {
  partitions <- reference$partitions
  types <- reference$role_types
  select_moves <- function(...) {
    rates <- list(vertex_move_rate = 0, twin_move_rate = 0, merge_split_rate = 0, resplit_rate = 0)
    utils::modifyList(rates, list(...))
  }

  # Twin moves keep each twin class in one role, and move no other vertex.
  adjacency <- get_adjacency(reference$graph)
  pairs <- utils::combn(which(!is.na(types)), 2)
  are_twins <- apply(pairs, 2, function(pair) {
    permutation <- replace(seq_along(types), pair, rev(pair))
    types[pair[1]] == types[pair[2]] && all(adjacency[permutation, permutation] == adjacency)
  })
  is_static <- !pairs[1, ] %in% pairs[, are_twins] & !pairs[2, ] %in% pairs[, are_twins]
  shares_role <- partitions[, pairs[1, ]] == partitions[, pairs[2, ]]
  is_twin_reachable <- rowSums(!shares_role[, are_twins, drop = FALSE]) == 0 &
    rowSums(shares_role[, is_static, drop = FALSE]) == 0

  # Resplits keep the number of roles of each type.
  is_first_member <- t(partitions == col(partitions))[!is.na(types), ]
  type_role_counts <- rowsum(is_first_member + 0, types[!is.na(types)])
  has_counts <- colSums(type_role_counts != if (nrow(type_role_counts) == 1) 3 else 2) == 0
  role_counts <- count_partition_roles(partitions)
  role_count <- role_counts[which.max(has_counts)]

  restrict_chain <- function(is_reachable, ...) {
    start_roles <- pmax(partitions[which.max(is_reachable), ], is.na(types) * seq_along(types))
    list(is_reachable = is_reachable, start_roles = start_roles, ...)
  }
  list(
    vertex = list(options = select_moves(vertex_move_rate = 1)),
    merge_split = list(options = select_moves(merge_split_rate = 1)),
    merge_split_scans = list(options = select_moves(merge_split_rate = 1, launch_scan_count = 1)),
    twin = restrict_chain(is_twin_reachable, options = select_moves(twin_move_rate = 1)),
    resplit = restrict_chain(has_counts, options = select_moves(resplit_rate = 1)),
    role_count = restrict_chain(role_counts == role_count, role_count = role_count),
    default = list()
  )
}

# Compares a chain at fixed parameters with the enumerated posterior.
compare_partition_moves <- function(reference, sample_count, is_reachable = TRUE, ...) {
  chain <- run_role_chain(reference, sample_count, ...)
  log_joint <- compute_reference_log_joint(reference, make_test_parameters())
  cbind(
    compare_with_posterior(reference, chain, enumerate_posterior(reference, is_reachable)),
    log_joint_error = max(abs(chain$log_joint - log_joint[chain$indices]))
  )
}

make_parameter_references <- function() {
  bipartite <- igraph::make_graph(c(1, 3, 1, 4, 2, 3, 2, 4, 2, 5))
  igraph::V(bipartite)$type <- 1:5 > 2
  list(
    directed = new_reference_model(igraph::make_graph(c(1, 3, 1, 4, 2, 3, 2, 4, 3, 4, 4, 1))),
    undirected = new_reference_model(
      igraph::make_undirected_graph(c(1, 2, 1, 3, 2, 3, 3, 4, 4, 6)), types = c(1, 1, 1, 2, 2, 2)
    ),
    bipartite = new_reference_model(bipartite)
  )
}

# Arguments of compare_parameter_updates(). The first has the schedule of scheno(); the others
# update the parameters after each sweep.
make_parameter_settings <- function() {
  # Every term of the rates' updates matters under these priors.
  wide_priors <- list(
    missing_shape = 4, missing_tail_weight = 0.3, mean_spurious_share = 0.4,
    max_spurious_share = 0.9, log_density_shape_mean = 0.7, log_density_shape_sd = 1.2,
    log_concentration_mean = 0, log_concentration_sd = 1
  )
  list(
    default_priors = list(work_per_sample = 5000),
    wide_priors = list(options = wide_priors),
    fixed_rates = list(has_fixed_rates = TRUE)
  )
}

# Compares a chain that samples the parameters with an integral over `draw_count` draws from their
# priors. The errors include that of the integral, by the delta method.
compare_parameter_updates <- function(reference, sample_count, draw_count, has_fixed_rates = FALSE,
                                      ...) {
  chain <- run_role_chain(
    reference, sample_count, updates_parameters = TRUE, has_fixed_rates = has_fixed_rates, ...
  )
  draws <- sample_prior_parameters(draw_count, chain$priors, mean(reference$is_edge))
  if (has_fixed_rates) {
    draws[c("missing", "spurious")] <- make_test_parameters()[c("missing", "spurious")]
  }
  joint <- exp(compute_reference_log_joint(reference, draws))
  weights <- rowSums(joint) / mean(rowSums(joint))
  integrate_batches <- function(values) {
    means <- colMeans(weights * values)
    sweep(compute_batch_means(weights * sweep(values, 2, means)), 2, means, "+")
  }
  # The logarithms of all parameters, and the rates themselves.
  transform_parameters <- function(x) cbind(log(as.matrix(x)), x$missing, x$spurious)
  parameters <- list2DF(chain$parameters)
  parameter_errors <- compute_batch_means(transform_parameters(parameters)) -
    integrate_batches(transform_parameters(draws))
  posterior <- integrate_batches(proportions(joint, 1))
  rows <- seq(1, sample_count, length.out = 200)
  log_joint <- compute_reference_log_joint(reference, parameters[rows, ])
  cbind(
    compare_with_posterior(reference, chain, posterior, parameter_errors),
    log_joint_error = max(abs(
      chain$log_joint[rows] - log_joint[cbind(seq_along(rows), chain$indices[rows])]
    )),
    missing = mean(parameters$missing), expected_missing = mean(weights * draws$missing),
    spurious = mean(parameters$spurious), expected_spurious = mean(weights * draws$spurious)
  )
}
