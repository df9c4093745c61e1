local_workers <- function(workers = 2, frame = parent.frame()) {
  testthat::skip_if_not_installed("future")
  testthat::skip_on_cran()
  previous_plan <- future::plan(future::multisession, workers = workers)
  withr::defer(future::plan(previous_plan), frame)
}
