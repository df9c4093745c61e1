sample_with_map <- function() {
  set.seed(1)
  results <- map_seeded(c(a = 1, b = 2, c = 3), function(n) c(rnorm(n), sample(9)), "Drawing")
  list(results, runif(1))
}

test_that("a seeded map keeps names and NULL, and gives each item a separate stream", {
  expect_identical(map_seeded(list(a = 1, b = NULL), identity, "x"), list(a = 1, b = NULL))
  expect_identical(map_seeded(list(), identity, "x"), list())
  expect_identical(sample_with_map(), sample_with_map())
  expect_length(unique(map_seeded(1:50, function(i) runif(1), "x")), 50)
})

test_that("workers give the same results, on one thread each", {
  withr::local_seed(1, .rng_kind = "Wichmann-Hill")
  expected <- sample_with_map()
  local_workers()
  expect_identical(sample_with_map(), expected)
  threads <- map_seeded(1:2, function(i) c(getOption("scheno.threads"), limit_thread_count(8)), "x")
  expect_equal(unlist(threads), rep(1, 4))
  expect_error(map_seeded(1:3, function(i) stop("item failed"), "x"), "item failed")
})

test_that("an error stops map_seeded(), and fails only its item in try_map_seeded()", {
  fail_second_item <- function(i) if (i == 2) stop("item failed") else i
  expect_error(map_seeded(1:3, fail_second_item, "x"), "item failed")
  results <- try_map_seeded(1:3, fail_second_item, "x")
  expect_identical(results[-2], list(1L, 3L))
  expect_s3_class(results[[2]], "error")
  expect_null(try_map_seeded(1:3, fail_second_item, "x", stop_on_error = TRUE)[[3]])
})

test_that("an interrupted search ends the map", {
  search <- function(i) list(stopped = if (i == 2) "interrupt" else NA)
  results <- try_map_seeded(1:3, search, "x")
  expect_true(attr(results, "interrupted"))
  expect_identical(lengths(results), c(1L, 1L, 0L))
  for (fun in list(search, function(i) length(stop_if_interrupted(search(i))))) {
    expect_true(tryCatch(map_seeded(1:3, fun, "x"), interrupt = function(condition) TRUE))
  }
})

test_that("a user's function finds its globals and packages on the workers", {
  local_workers()
  withr::local_package("igraph")
  rlang::local_bindings(ring_size = 5, .env = globalenv())
  count_ring_edges <- eval(quote(function() ecount(make_ring(ring_size))), globalenv())
  results <- map_seeded(1:2, function(i) count_ring_edges(), "x", list(count_ring_edges))
  expect_equal(results, list(5, 5))
})

test_that("an item that always kills its worker fails no other item", {
  local_workers()
  kill_on_third_item <- function(i) if (i == 3) tools::pskill(Sys.getpid(), tools::SIGKILL) else i
  results <- try_map_seeded(1:4, kill_on_third_item, "x")
  expect_identical(results[-3], list(1L, 2L, 4L))
  expect_match(conditionMessage(results[[3]]), "worker was lost")
})

test_that("workers use the caller's scheno.engine option", {
  local_workers()
  withr::local_options(scheno.engine = "bliss")
  expect_equal(map_seeded(1, function(i) scheno_engine(), "x"), list("bliss"))
})

test_that("each item runs after set.seed() of its seed, and only the seeds advance the generator", {
  set.seed(1)
  seeds <- sample.int(.Machine$integer.max, 3)
  next_value <- runif(1)
  expected <- lapply(seeds, function(seed) withr::with_seed(seed, runif(1)))
  set.seed(1)
  expect_identical(map_seeded(1:3, function(i) runif(1), "x"), expected)
  expect_identical(runif(1), next_value)
})

test_that("captured globals keep their values, and do not replace a closure's local variables", {
  fun <- rlang::with_bindings(
    capture_globals(evalq(local({
      offset <- 1
      function() offset + get_offset()
    }), globalenv())),
    get_offset = evalq(function() offset, globalenv()), offset = 10,
    .env = globalenv()
  )
  expect_equal(unserialize(serialize(fun, NULL))(), 11)
})

test_that("a global is captured if it is read before a local assignment to its name", {
  fun <- rlang::with_bindings(
    capture_globals(evalq(function() (mass_ratio <- mass_ratio * 2), globalenv())),
    mass_ratio = 10, .env = globalenv()
  )
  expect_equal(fun(), 20)
})

test_that("a global is captured if a nested function has a parameter of its name", {
  fun <- rlang::with_bindings(
    capture_globals(evalq(function() {
      double_ratio <- function(mass_ratio) 2 * mass_ratio
      double_ratio(mass_ratio)
    }, globalenv())),
    mass_ratio = 10, .env = globalenv()
  )
  expect_equal(fun(), 20)
})

test_that("capturing globals does not force the arguments that a closure encloses", {
  fun <- (function(threshold) function() threshold)(stop("forced"))
  expect_identical(capture_globals(fun), fun)
})
