# The limit on `expected_distance` rejects a chain that mixes too slowly for the comparison.
expect_matches_posterior <- function(comparison, label, max_expected_distance = 0.07) {
  expect_lt(comparison$log_joint_error, 1e-8, label = paste(label, "log_joint_error"))
  expect_lte(comparison$distance, comparison$distance_limit, label = paste(label, "distance"))
  expect_lte(comparison$max_t, comparison$t_limit, label = paste(label, "max_t"))
  expect_lt(
    comparison$expected_distance, max_expected_distance, label = paste(label, "expected_distance")
  )
}

references <- make_sampler_references()

test_that("the reference model enumerates every partition, and its probabilities sum to 1", {
  expect_equal(nrow(unique(enumerate_partitions(rep("a", 7)))), 877)
  expect_equal(nrow(unique(enumerate_partitions(c("a", "b", "a", NA, "b", "a")))), 5 * 2)

  # The sum is over the partitions and all values of the admissible pairs.
  reference <- new_reference_model(igraph::make_ring(4, directed = TRUE), types = c(1, 1, 1, 2))
  parameters <- make_test_parameters()
  terms <- Reduce(`+`, compute_state_terms(reference$blocks, parameters))
  log_priors <- compute_reference_log_joint(reference, parameters) -
    tcrossprod(log(terms), reference$block_counts)
  expect_equal(sum(exp(log_priors)), 1)
  for (is_inner in c(FALSE, TRUE)) {
    terms <- compute_state_terms(data.frame(edge_count = 0:6, pair_count = 6, is_inner), parameters)
    expect_equal(sum(choose(6, 0:6) * Reduce(`+`, terms)), 1)
  }
})

for (name in names(references)) {
  test_that(paste("each kind of move samples the enumerated posterior:", name), {
    withr::local_seed(1)
    settings <- make_move_settings(references[[name]])
    for (move in names(settings)) {
      arguments <- c(list(references[[name]], sample_count = 1e4), settings[[move]])
      comparison <- do.call(compare_partition_moves, arguments)
      expect_gt(comparison$partition_count, 1)
      expect_matches_posterior(comparison, move)
    }
  })
}

test_that("the comparison rejects a posterior with a factor of 1.2 for each role", {
  withr::local_seed(2)
  reference <- references$directed
  posterior <- enumerate_posterior(reference)
  factors <- 1.2^count_partition_roles(reference$partitions)
  biased_posterior <- proportions(sweep(posterior, 2, factors, "*"), 1)
  comparison <- compare_with_posterior(reference, run_role_chain(reference, 4e4), biased_posterior)
  expect_gt(comparison$distance, comparison$distance_limit)
  expect_gt(comparison$max_t, comparison$t_limit)
})

test_that("sampled parameters and partitions match an integral over the priors", {
  withr::local_seed(3)
  settings <- make_parameter_settings()
  for (reference in make_parameter_references()) {
    for (name in names(settings)) {
      arguments <- c(list(reference, sample_count = 5000, draw_count = 2e4), settings[[name]])
      expect_matches_posterior(do.call(compare_parameter_updates, arguments), name)
    }
  }
})

test_that("the flips are the pairs whose posterior probability of noise is above 1/2", {
  withr::local_seed(4)
  # Low weights of irregular blocks and a low concentration make both kinds of flip probable.
  parameters <- transform(
    make_test_parameters(), irregular = 0.03, inner_irregular = 0.05, concentration = 0.3
  )
  # A full block of 3 by 4 vertices without the pair (1, 4), and the edge (2, 3) in an empty one.
  edges <- rbind(as.matrix(expand.grid(1:3, 4:7))[-1, ], c(2, 3))
  # Two full blocks without the pair (1, 4), and the edge (2, 7) in an empty one.
  bipartite <- igraph::make_graph(c(1, 5, 1, 6, 2, 4, 2, 5, 2, 6, 3, 7, 2, 7))
  igraph::V(bipartite)$type <- 1:7 > 3
  graphs <- list(igraph::make_graph(t(edges)), igraph::make_undirected_graph(t(edges)), bipartite)
  changes <- logical()
  for (graph in graphs) {
    reference <- new_reference_model(graph)
    chain <- run_role_chain(reference, 1e4, parameters = parameters)
    conditional_probabilities <- compute_reference_flips(reference, parameters)
    batch_means <- compute_batch_frequencies(reference, chain) %*% conditional_probabilities
    is_flip <- colMeans(batch_means) > 0.5
    flip_indices <- match(
      paste(chain$flips$from, chain$flips$to), paste(reference$pairs[, 1], reference$pairs[, 2])
    )
    expect_setequal(flip_indices, which(is_flip))
    expect_equal(chain$flips$probability, colMeans(batch_means)[flip_indices], tolerance = 1e-7)

    expected <- enumerate_posterior(reference, parameters = parameters) %*%
      conditional_probabilities
    # The batch means of a probability that rests on rare partitions are far from normal.
    is_rare <- expected[1, ] < 0.002
    errors <- batch_means - expected
    expect_lte(max(compute_t_statistics(errors[, !is_rare])), compute_t_limit(length(is_flip)))
    expect_true(all(abs(colMeans(errors)[is_rare]) < 0.002))
    changes <- c(changes, reference$is_edge[flip_indices])
  }
  expect_setequal(changes, c(FALSE, TRUE))
})
