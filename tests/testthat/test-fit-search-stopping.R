test_that("Ctrl-C returns a search's incumbent, which continues in another process", {
  skip_on_cran()
  skip_if_not_installed("callr")
  fits <- list(
    run_with_interrupt(scheno(graph, max_flips = 30, effort = 1e5)),
    run_with_interrupt(scheno_ga(graph, generations = 1e6, population = 500, keep_linked = TRUE))
  )
  for (fit in fits) {
    expect_equal(fit$stopped, "interrupt")
    expect_gt(fit$terms$gain, 0)
    expect_output(print(fit), "Stopped early, by an interrupt")
    continued <- scheno(fit$graph, fit$settings$max_flips, effort = 0.1, start = fit)
    expect_gte(continued$score, fit$score - 1e-9)
  }
})

test_that("Ctrl-C interrupts scoring", {
  skip_on_cran()
  skip_if_not_installed("callr")
  result <- run_with_interrupt(scheno_score(make_wreath(20000), rep(list(cbind(1L, 9L)), 1e6)))
  expect_equal(result, "interrupted")
})

test_that("`time_limit` stops a search, and `stopped` records it", {
  for (result in list(
    scheno(make_karate_graph(), max_flips = 8, effort = 1e5, time_limit = 0.1),
    scheno_path(make_karate_graph(), effort = 1e5, time_limit = 0.1),
    scheno_ga(make_karate_graph(), generations = 1e6, time_limit = 0.1)
  )) {
    expect_equal(result$stopped, "time_limit")
    expect_false(result$optimal)
    expect_output(print(result), "at the time limit")
  }
})

test_that("Ctrl-C while BLISS is counting still returns the incumbent", {
  skip_on_cran()
  skip_if_not_installed("callr")
  fit <- run_with_interrupt({
    options(scheno.engine = "bliss")
    copies <- igraph::disjoint_union(rep(list(igraph::make_graph("Frucht")), 50))
    scheno(copies, max_flips = 90, effort = 1e5)
  })
  expect_equal(fit$stopped, "interrupt")
})
