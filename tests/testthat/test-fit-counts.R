# The pond, with `spurious_count` visits for its spurious link and 5 for every other.
make_counted_pond <- function(spurious_count) {
  igraph::set_edge_attr(make_pond_web(), "visits", value = c(rep(5, 41), spurious_count))
}

test_that("a link that was seen often is neither removed nor suspected", {
  for (max_flips in list(NULL, 2)) {
    get_result <- function(count) {
      set.seed(1)
      fit <- scheno(make_counted_pond(count), max_flips, effort = 0.2, counts = "visits")
      anomalies <- scheno_anomalies(fit, n = Inf)
      c(removed = fit$terms$removed, support = with(anomalies, {
        support[from == "alga 5" & to == "fish 2"]
      }))
    }
    expect_equal(get_result(1), c(removed = 1, support = 1), tolerance = 0.2)
    expect_equal(get_result(60), c(removed = 0, support = 0), tolerance = 1e-6)
  }
})

test_that("a zero between rare species is added, and one between common species is not", {
  abundance <- rep(c(1, 1, 1, 100), 6)
  counts <- outer(abundance, abundance) * (diag(2) %x% matrix(1, 12, 12))
  counts[cbind(c(1:4, 13:15), c(1:4, 13:15))] <- 0
  links <- which(counts > 0, arr.ind = TRUE)
  graph <- igraph::make_bipartite_graph(1:48 > 24, rbind(links[, 1], links[, 2] + 24))
  graph <- igraph::set_edge_attr(graph, "visits", value = counts[links])
  get_flips <- function(...) withr::with_seed(1, scheno(graph, effort = 0.1, ...))$flips
  expect_equal(get_flips()[, 1], c(1:4, 13:15))
  expect_equal(get_flips(counts = "visits")[, 1], c(1:3, 13:15))
})

test_that("counts of 1 are no evidence, NA is 1, and parallel edges add up", {
  get_flips <- function(graph, ...) {
    as.data.frame(withr::with_seed(1, scheno(graph, effort = 0.2, ...)))
  }
  graph <- igraph::set_edge_attr(make_pond_web(), "visits", value = rep(c(1, NA), 21))
  expect_identical(get_flips(graph, counts = "visits"), get_flips(graph))
  graph <- igraph::add_edges(make_counted_pond(5), pond_errors[2, ], visits = 5)
  expect_equal(get_flips(graph, counts = "visits")$change, "added")
})

test_that("visits predict which of two species with equal degrees has more links", {
  set.seed(1)
  means <- 0.6 * outer(stats::rlnorm(25), stats::rlnorm(50, -1, 1.3))
  counts <- matrix(stats::rpois(length(means), means), 25)
  links <- which(counts > 0, arr.ind = TRUE)
  graph <- igraph::make_bipartite_graph(1:75 > 25, rbind(links[, 1], links[, 2] + 25))
  graph <- igraph::set_edge_attr(graph, "visits", value = counts[links])
  pairs <- cbind(c(row(means)), c(col(means)) + 25)
  predict_graph <- function(...) predict(make_fit_with_flips(graph, ...), pairs = pairs)$probability
  expect_gt(stats::cor(predict_graph(counts = "visits"), 1 - exp(-c(means))), 0.9)
  expect_gt(max(abs(predict_graph(counts = "visits") - predict_graph())), 0.01)
})

test_that("a fit with counts and traits can be continued, tested and resampled", {
  set.seed(1)
  graph <- igraph::set_vertex_attr(make_counted_pond(60), "mass", value = 1:13)
  fit <- scheno(graph, effort = 0.05, counts = "visits", traits = "mass")
  expect_identical(scheno(graph, start = fit)$settings, fit$settings)
  expect_equal(nrow(scheno_test(fit, times = 2)$nulls), 2)
  expect_false("removed" %in% scheno_stability(fit, times = 1)$flips$change)
})

test_that("invalid counts are rejected", {
  expect_snapshot(error = TRUE, {
    scheno(make_counted_pond(1), counts = "weight")
    scheno(make_counted_pond(1), counts = TRUE)
    scheno(make_counted_pond(0.25), counts = "visits")
    scheno(make_counted_pond(0), counts = "visits")
    scheno(make_counted_pond("many"), counts = "visits")
  })
})
