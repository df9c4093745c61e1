test_that("the best schema of the 7-vertex path is the cycle", {
  withr::local_seed(1)
  fit <- scheno_ga(igraph::make_ring(7, circular = FALSE), generations = 5)
  expect_equal(round(fit$score, 5), 2.75669)
  expect_true(igraph::isomorphic(fit$schema, igraph::make_ring(7)))
})

test_that("a generation has 9P distinct offspring and selects the best P", {
  withr::local_seed(2)
  fit <- scheno_ga(make_karate_graph(), generations = 12, population = 200, top = 200)
  expect_equal(fit$history$bred[-1], rep(1800, 11))
  expect_false(is.unsorted(round(fit$history$best, 6)) || is.unsorted(round(fit$history$mean, 6)))
  expect_equal(anyDuplicated(fit$top$noise), 0)
  expect_equal(fit$top$score, scheno_score(make_karate_graph(), fit$top$noise)$score)
  expect_equal(c(fit$score, mean(fit$top$score)), c(fit$history$best[12], fit$history$mean[12]))
})

test_that("pruning at the worst score of the population loses none of the best noise sets", {
  withr::local_seed(3)
  graph <- igraph::make_graph(c(1, 2, 1, 3, 1, 4, 4, 5, 5, 6), directed = FALSE)
  pairs <- enumerate_pairs(graph)
  subsets <- unlist(lapply(0:3, utils::combn, x = nrow(pairs), simplify = FALSE), FALSE)
  noise_sets <- lapply(subsets, function(indices) pairs[indices, , drop = FALSE])
  scores <- scheno_score(graph, noise_sets)$score
  fit <- scheno_ga(graph, generations = 30, population = 100, max_flips = 3, top = 100)
  expect_equal(fit$top$score, sort(scores, decreasing = TRUE)[1:100])
})

test_that("`approximate = TRUE` is recorded and printed", {
  fit <- scheno_ga(make_karate_graph(), generations = 1, population = 10, approximate = TRUE)
  expect_true(fit$terms$approximate)
  expect_output(print(fit), "approximate")
})

test_that("a `population` above the memory limit is an error", {
  ring <- igraph::make_ring(1000)
  expect_error(scheno_ga(ring, population = 1e6, start = ring), "at most 941,176")
})

test_that("mutations respect the constraints when the pairs are too many to list", {
  withr::local_seed(4)
  graph <- igraph::make_ring(1500)
  igraph::V(graph)$type <- rep(c(TRUE, FALSE), 750)
  fit <- scheno_ga(graph, generations = 1, population = 20, top = 20)
  pairs <- do.call(rbind, fit$top$noise)
  expect_gt(nrow(pairs), 0)
  expect_true(all((pairs[, 1] + pairs[, 2]) %% 2 == 1))
})
