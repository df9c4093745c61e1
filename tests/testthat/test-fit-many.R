test_that("an invalid graph fails no other search", {
  graphs <- list(ring = igraph::make_ring(5), bad = 1, write_web_file("from,to", "a,b", "b,c"))
  expect_warning(fits <- scheno_many(graphs, max_flips = 0), '1 of 3 searches failed: "bad"')
  rows <- as.data.frame(fits)
  expect_identical(rows$graph, c("ring", "bad", "3"))
  expect_equal(rows$score, c(log2(10), NA, 0))
  expect_identical(is.na(rows$error), c(TRUE, FALSE, TRUE))
  expect_output(print(fits[1:2]), "2 graphs.*bad failed: `graph` must be a graph")
  expect_equal(nrow(as.data.frame(scheno_many(list()))), 0)
  expect_error(scheno_many(graphs[1], effort = -1), "`effort` must be")
  expect_error(scheno_many(benguela), "`graphs` must be a list of graphs")
})

test_that("restarts return the best search, and all their scores", {
  set.seed(1)
  search_noisy_copy <- function(graph, ...) scheno(add_noise(graph, 9), max_flips = 0, ...)
  fit <- scheno_restarts(tuesday_lake_1984, 4, search = search_noisy_copy)
  expect_equal(nrow(fit$restarts), 4)
  expect_gt(length(unique(fit$restarts$score)), 1)
  expect_equal(fit$score, max(fit$restarts$score))
  tied_fits <- lapply(3:1, function(i) list(score = (i > 1) + i * 1e-12, flips = matrix(1L, i, 2)))
  expect_identical(select_best_fit(tied_fits), tied_fits[[2]])
})

test_that("an interrupt keeps the finished searches", {
  call_count <- 0
  interrupt_second <- function(graph, ...) {
    if ((call_count <<- call_count + 1) == 2) rlang::interrupt() else scheno(graph, max_flips = 0)
  }
  rows <- as.data.frame(scheno_many(rep(list(benguela), 3), search = interrupt_second))
  expect_identical(rows$stopped, c(NA, "interrupt", "interrupt"))
  call_count <- 0
  expect_identical(scheno_restarts(benguela, 3, search = interrupt_second)$stopped, "interrupt")
})

test_that("a cluster that loses a worker gives the results of one process", {
  compute_flips <- function(...) {
    set.seed(1)
    lapply(scheno_many(ph_streams[1:5], max_flips = 10, effort = 0.05, ...), `[[`, "flips")
  }
  expected <- compute_flips()
  local_workers()
  marker_directory <- withr::local_tempfile()
  kill_worker_once <- function(graph, ...) {
    if (graph$name == "Broadstone" && dir.create(marker_directory, showWarnings = FALSE)) {
      tools::pskill(Sys.getpid(), tools::SIGKILL)
    }
    scheno::scheno(graph, ...)
  }
  expect_identical(compute_flips(search = kill_worker_once), expected)
  expect_true(dir.exists(marker_directory))
  unlink(marker_directory, recursive = TRUE)
})

test_that("a search that returns something other than a fit is an error", {
  expect_error(
    scheno_restarts(make_karate_graph(), 2, search = scheno_path, max_flips = 1),
    "`search` must return a <scheno> fit, not <scheno_path"
  )
})

test_that("restarts without a budget maximise `bits_saved`, with ties to fewer flips", {
  withr::local_seed(1)
  search_noisy_copy <- function(graph, ...) scheno(add_noise(graph, sample(6, 1)), ...)
  fit <- scheno_restarts(make_faction_graph(), 3, search = search_noisy_copy)
  expect_named(fit$restarts, c("score", "flips", "bits_saved"))
  expect_gt(length(unique(fit$restarts$bits_saved)), 1)
  expect_equal(fit$bits_saved, max(fit$restarts$bits_saved))
  budgeted_fit <- scheno_restarts(igraph::make_ring(5), 2, max_flips = 1)
  expect_named(budgeted_fit$restarts, c("score", "flips"))

  fits <- Map(
    function(score, bits_saved, flip_count) {
      flips <- matrix(1L, flip_count, 2)
      list(model = "roles", score = score, bits_saved = bits_saved, flips = flips)
    },
    score = c(9, 5, 1), bits_saved = c(10, 20 + 1e-12, 20), flip_count = c(1, 3, 2)
  )
  expect_identical(select_best_fit(fits), fits[[3]])
})

test_that("the table of many fits describes the models of those without a budget", {
  withr::local_seed(1)
  graphs <- list(planted = make_irregular_graph(), random = make_unstructured_graph(), bad = 1)
  expect_warning(fits <- scheno_many(graphs), "1 of 3 searches failed")
  fits$budgeted <- scheno(igraph::make_ring(5), max_flips = 0)
  rows <- as.data.frame(fits)
  inference_names <- c("model", "role_count", "bits_saved", "missing", "spurious")
  expect_named(rows, c(names(as.data.frame(fits["budgeted"])), inference_names))
  expect_equal(rows[inference_names], data.frame(
    model = c("roles", "none", NA, NA), role_count = c(3, 0, NA, NA),
    bits_saved = c(fits$planted$bits_saved, 0, NA, NA),
    rbind(fits$planted$rates, NA, NA, NA)
  ))
  expect_output(print(fits), "score +gain.*planted +roles +3 .*random +none +0 +0.00 *\nbad")
})
