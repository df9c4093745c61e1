test_that("planted errors and the roles of the error-free web are reliable", {
  set.seed(1)
  fit <- scheno(make_pond_web(), max_flips = 4)
  stability <- scheno_stability(fit, times = 3, leave_out = 0.01)
  flips <- as.data.frame(stability)
  expect_setequal(paste(flips$from, flips$to)[flips$in_fit], c("alga 1 grazer 1", "alga 5 fish 2"))
  expect_equal(flips$reliable, flips$in_fit)
  expect_equal(flips$seeds, as.double(flips$in_fit))
  expect_true(all(stability$roles$reliable))
  expect_equal(stability$runs$max_flips, c(4, 4, 4, 2, 4, 8, 4, 4, 4))
  expect_equal(stability$runs$score[1:3], rep(fit$score, 3))
  expect_snapshot(print(stability))
})

test_that("a flip's frequency excludes the searches that omitted its link", {
  web <- make_pond_web()
  fit <- make_fit_with_flips(web, pond_errors)
  role <- scheno_roles(fit)$role
  no_pairs <- fit$flips[0, ]
  equal_run <- list(flips = fit$flips, omitted_links = no_pairs, role = role)
  differing_run <- list(
    flips = cbind(12L, 13L), omitted_links = no_pairs, role = replace(role, 1, 4)
  )
  omitting_run <- list(
    flips = no_pairs, omitted_links = fit$flips[2, , drop = FALSE], role = replace(role, 12, NA)
  )
  runs <- list(
    seeds = list(equal_run, equal_run), budgets = list(equal_run, differing_run),
    resampled = list(equal_run, omitting_run)
  )

  flips <- compute_flip_stability(fit, runs)
  expect_equal(flips$from, c("alga 5", "alga 1", "fish 1"))
  expect_equal(flips$in_fit, c(TRUE, TRUE, FALSE))
  expect_equal(flips$budgets, c(0.5, 0.5, 0.5))
  expect_equal(flips$resampled, c(1, 0.5, 0))
  expect_equal(flips$overall, c(5, 4, 1) / 6)
  expect_equal(flips$reliable, c(TRUE, FALSE, FALSE))

  roles <- compute_role_stability(fit, runs)
  expect_equal(roles$budgets, c(0.5, rep(7 / 8, 4), rep(1, 8)))
  expect_equal(roles$resampled, c(rep(1, 11), 0.5, 0.5))
})

test_that("a mean frequency of exactly 0.8 is reliable", {
  frequencies <- list(seeds = c(0.7, 0.7), budgets = c(0.8, 0.8), resampled = c(0.9, 0.89))
  expect_equal(add_frequency_columns(data.frame(id = 1:2), frequencies)$reliable, c(TRUE, FALSE))
})

test_that("the searches keep the fit's constraints and follow set.seed()", {
  fit <- scheno(make_pond_web(), max_flips = 5, can_add = FALSE)
  compute_stability <- function(...) withr::with_seed(1, scheno_stability(fit, times = 2, ...))
  expect_equal(unique(compute_stability()$flips$change), "removed")
  expect_identical(compute_stability(threads = 1), compute_stability(threads = 2))
  ga_stability <- scheno_stability(scheno_ga(igraph::make_ring(5), generations = 2), times = 1)
  expect_equal(ga_stability$runs$kind, c("seeds", "budgets", "resampled"))
})

test_that("graphs without links work, and invalid arguments are rejected", {
  for (vertex_count in 0:2) {
    for (max_flips in list(3, NULL)) {
      fit <- scheno(igraph::make_empty_graph(vertex_count), max_flips)
      stability <- scheno_stability(fit, times = 1)
      expect_equal(stability$roles$overall, rep(NA_real_, vertex_count))
      expect_output(print(stability), "The fit has no flips")
    }
  }
  fit <- make_fit_with_flips(make_pond_web())
  expect_snapshot(error = TRUE, {
    scheno_stability(fit, times = 0)
    scheno_stability(fit, leave_out = 5)
    scheno_stability(fit, max_flips = 3)
    scheno_stability(fit, 1, 0.1, effort = 1, 3)
  })
})

test_that("without a budget, the searches vary only the seed and the links", {
  withr::local_seed(1)
  fit <- scheno(make_faction_graph())
  stability <- scheno_stability(fit, times = 2, leave_out = 0.001)
  frequency_names <- c("seeds", "resampled", "overall", "reliable")
  expect_named(stability$flips, c("from", "to", "change", "in_fit", frequency_names))
  expect_named(stability$roles, c("name", "role", "role_size", frequency_names))
  expect_named(stability$runs, c("kind", "score", "flips", "shared"))
  expect_equal(stability$runs$kind, rep(c("seeds", "resampled"), each = 2))
  expect_equal(stability$flips$overall, rep(1, 16))
  expect_equal(stability$roles$role, rep(1:2, each = 15))
  expect_equal(stability$roles$overall, rep(1, 30))
  expect_output(print(stability), "searches: seeds and resampled links\nOther seeds make 16 flips")
  expect_error(scheno_stability(fit, max_flips = 3), "must not contain `max_flips`")

  constrained <- scheno_stability(scheno(make_faction_graph(), can_add = FALSE), times = 1)
  expect_equal(unique(constrained$flips$change), "removed")
})

test_that("a fit or a search that finds nothing confirms no role", {
  withr::local_seed(1)
  stability <- scheno_stability(scheno(make_unstructured_graph()), times = 1)
  expect_equal(stability$roles$overall, rep(NA_real_, 31))
  expect_output(print(stability), "no flips.\nThe fit has no roles: nothing was found")

  star_fit <- scheno(igraph::make_star(6, "undirected"), role_count = 2)
  runs <- list(seeds = list(list(role = star_fit$roles$role), list(role = rep(NA_integer_, 6))))
  expect_equal(compute_role_stability(star_fit, runs)$seeds, rep(0.5, 6))
})

test_that("a resampled graph may have fewer linked vertices than `role_count`", {
  withr::local_seed(1)
  for (vertex_count in c(2, 4)) {
    fit <- scheno(igraph::make_graph(seq_len(vertex_count)), role_count = vertex_count)
    roles <- scheno_stability(fit, times = 1)$roles
    expect_equal(c(sum(roles$seeds), sum(roles$resampled)), vertex_count - c(0, 2))
  }
})
