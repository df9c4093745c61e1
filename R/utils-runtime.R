# The thread count, progress bar and stop condition of one call into the core; see run_job() in
# src/glue.h. Each poll calls `is_stop_requested()`. The progress bar closes when `call` returns.
new_runtime <- function(label, threads, is_stop_requested = function() FALSE, call = caller_env()) {
  force(call)
  bar <- NULL
  poll_job <- function(progress) {
    # Most calls end before the first poll, in less time than it takes to create a bar.
    bar <<- bar %||% cli::cli_progress_bar(label, total = 1000, current = FALSE, .envir = call)
    cli::cli_progress_update(set = min(999, floor(1000 * progress)), id = bar, .envir = call)
    is_stop_requested()
  }
  list(thread_count = limit_thread_count(check_threads(threads, call)), poll = poll_job)
}

# Returns run_core(runtime) with the entry `stopped`. Ctrl-C or `time_limit` requests a stop, and
# the search returns its best result so far. It is aborted at a second Ctrl-C, or after a timeout of
# `timeout_share` of the time before the first, and at least `min_timeout` seconds.
run_stoppable <- function(run_core, label, threads, time_limit, call = caller_env(),
                          min_timeout = 0.7, timeout_share = 0.1) {
  get_time <- function() proc.time()[["elapsed"]]
  start_time <- get_time()
  deadline <- start_time + check_positive(time_limit, max = Inf, call = call)
  interrupt_time <- Inf
  stop_reason <- NA_character_
  is_stop_requested <- function() {
    timeout <- max(min_timeout, timeout_share * (interrupt_time - start_time))
    if (get_time() > interrupt_time + timeout) {
      rlang::interrupt()
    }
    if (is.na(stop_reason) && get_time() > deadline) {
      stop_reason <<- "time_limit"
    }
    !is.na(stop_reason)
  }
  output <- withCallingHandlers(
    run_core(new_runtime(label, threads, is_stop_requested, call)),
    interrupt = function(condition) {
      if (interrupt_time == Inf) {
        interrupt_time <<- get_time()
        stop_reason <<- "interrupt"
        tryInvokeRestart("resume")
      }
    }
  )
  c(output, list(stopped = stop_reason))
}

# A seed for the core from R's generator, so that set.seed() determines it.
sample_seed <- function() {
  sample.int(.Machine$integer.max, 1)
}
