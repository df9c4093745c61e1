test_that("the gradient agrees with finite differences of an independent loss", {
  withr::local_seed(1)
  # The larger graph spans two blocks of rows.
  for (graph in list(igraph::sample_gnm(9, 14, directed = TRUE), igraph::sample_gnm(270, 400))) {
    vertex_count <- igraph::vcount(graph)
    dimensions <- list(c(vertex_count, 5), c(5, 5), c(5, 3), c(3, 3))
    weight_count <- (vertex_count + 1) * 5 + 6 * 5 + 6 * 3 + 4 * 3
    weights <- stats::rnorm(weight_count, 0.05, 0.3)
    non_edges <- random_flips(graph, spurious = 12)
    actual <- core_compute_gin_gradient(
      as_core_graph(graph),
      hidden_width = 5, output_width = 3, weights, non_edges, new_runtime("Test", 2)
    )
    compute_loss <- function(x) compute_reference_gin_loss(x, dimensions, graph, non_edges)
    indices <- unique(c(sample(weight_count, 40), weight_count - 0:64))
    expected <- vapply(indices, function(i) {
      step <- replace(numeric(weight_count), i, 1e-6)
      (compute_loss(weights + step) - compute_loss(weights - step)) / 2e-6
    }, 1)
    expect_equal(actual$loss, compute_loss(weights), tolerance = 1e-5)
    expect_gt(mean(expected != 0), 0.5)
    expect_lt(max(abs(actual$gradient[indices] - expected)), 1e-4 * max(abs(expected)))
  }
})

test_that("training reduces the loss on karate, and the ranking outscores random noise", {
  withr::local_seed(1)
  ranking <- rank_gin(make_karate_graph())
  expect_equal(nrow(ranking), 156)
  expect_gt(mean(ranking$observed[1:78]), 0.75)
  expect_lt(attr(ranking, "loss")[1000], attr(ranking, "loss")[1] / 2)
  sweep_result <- scheno_sweep(make_karate_graph(), ranking, steps = 8)
  expect_true(all(sweep_result$gain_over_random[-1] > 0))
})

test_that("the ranking holds the largest inner products, for any thread count", {
  graph <- withr::with_seed(2, igraph::sample_gnm(600, 900))
  compute_ranking <- function(threads) {
    withr::with_seed(3, rank_gin(graph, hidden = 8, output = 4, epochs = 20, threads = threads))
  }
  ranking <- compute_ranking(1)
  expect_identical(ranking, compute_ranking(2))
  products <- tcrossprod(attr(ranking, "embedding"))
  expect_equal(ranking$log_odds, products[cbind(ranking$from, ranking$to)], tolerance = 1e-5)
  expected <- sort(products[upper.tri(products)], decreasing = TRUE)[1:1800]
  expect_equal(ranking$log_odds, expected, tolerance = 1e-5)
})

test_that("arcs are listed in both directions, by name, and across a bipartite graph's sides", {
  withr::local_seed(4)
  ranking <- rank_gin(igraph::make_graph(c("a", "b", "b", "c", "c", "d")), pairs = 99, epochs = 5)
  expect_equal(nrow(ranking), 12)
  expect_equal(ranking$from[c(TRUE, FALSE)], ranking$to[c(FALSE, TRUE)])
  expect_setequal(paste(ranking$from, ranking$to)[ranking$observed], c("a b", "b c", "c d"))

  web <- add_noise(igraph::make_full_bipartite_graph(4, 5, TRUE, mode = "out"), missing = 8)
  ranking <- rank_gin(web, epochs = 5)
  expect_equal(nrow(ranking), 20)
  expect_true(all(ranking$from <= 4 & ranking$to > 4))
})

test_that("a bipartite ranking has only the observed directions, in any vertex order", {
  withr::local_seed(5)
  sides <- c(TRUE, FALSE, TRUE, FALSE, FALSE)
  rank_arcs <- function(arcs) {
    graph <- igraph::set_vertex_attr(igraph::make_graph(arcs, n = 5), "type", value = sides)
    ranking <- rank_gin(graph, pairs = 99, epochs = 2)
    paste(ranking$from, ranking$to)
  }
  forward_arcs <- c("1 2", "1 4", "1 5", "3 2", "3 4", "3 5")
  reverse_arcs <- c("2 1", "4 1", "5 1", "2 3", "4 3", "5 3")
  expect_setequal(rank_arcs(c(1, 2, 4, 4)), forward_arcs)
  expect_setequal(rank_arcs(c(2, 1)), reverse_arcs)
  expect_setequal(rank_arcs(c(1, 2, 4, 3)), c(forward_arcs, reverse_arcs))
  expect_length(rank_arcs(integer()), 0)
})

test_that("an odd `pairs` truncates a directed ranking between the two arcs of a pair", {
  compute_ranking <- function(pair_count) {
    withr::with_seed(6, rank_gin(igraph::make_ring(6, directed = TRUE), pair_count, epochs = 2))
  }
  expect_equal(compute_ranking(7), compute_ranking(30)[1:7, ])
})

test_that("the learning rate first decays after `decay_every` epochs", {
  compute_losses <- function(decay) {
    withr::local_seed(7)
    attr(rank_gin(make_karate_graph(), epochs = 5, decay = decay, decay_every = 3), "loss")
  }
  # Each loss precedes its epoch's update, so the fifth is the first to follow a decayed update.
  expect_equal(compute_losses(0.1) == compute_losses(1), c(TRUE, TRUE, TRUE, TRUE, FALSE))
})

test_that("trivial, empty and complete graphs have rankings", {
  for (vertex_count in 0:3) {
    expect_equal(nrow(rank_gin(igraph::make_empty_graph(vertex_count), epochs = 2)), 0)
    ranking <- rank_gin(igraph::make_full_graph(vertex_count), epochs = 2)
    expect_equal(nrow(ranking), choose(vertex_count, 2))
  }
})

test_that("rank_gin() rejects invalid arguments and oversized graphs", {
  expect_snapshot(error = TRUE, {
    rank_gin(igraph::make_empty_graph(100001))
    rank_gin(igraph::make_empty_graph(50000), hidden = 1000)
    rank_gin(make_karate_graph(), learning_rate = 0)
    rank_gin(make_karate_graph(), pairs = -1)
  })
})
