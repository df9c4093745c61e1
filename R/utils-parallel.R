# Seeded maps under the user's future::plan().

# Like lapply(), with a progress bar. Each item runs after set.seed() of a separate seed from R's
# generator, so the results are the same under every plan. An error or an interrupt stops the map.
# So does a search that caught an interrupt, if `fun` returns it or calls stop_if_interrupted().
#
# `fun` is serialised to the workers with its environment, so keep that small. The globals and
# packages of the functions in the list `user_arguments` are exported too.
map_seeded <- function(items, fun, label, user_arguments = list()) {
  results <- stop_if_failed(try_map_seeded(items, fun, label, user_arguments, stop_on_error = TRUE))
  if (isTRUE(attr(results, "interrupted"))) {
    rlang::interrupt()
  }
  results
}

# As map_seeded(), but returns partial results: the error condition for a failed item and, after an
# interrupt, NULL for each unfinished item and the attribute `interrupted`.
#
# future.apply::future_lapply() cannot replace this: it returns no result after an interrupt or the
# loss of a worker, and adds milliseconds to each sequential map.
try_map_seeded <- function(items, fun, label, user_arguments = list(), stop_on_error = FALSE) {
  force(fun)
  seeds <- sample.int(.Machine$integer.max, length(items))
  withr::local_preserve_seed()
  progress_bar <- cli::cli_progress_bar(label, total = length(items), current = FALSE)
  if (length(items) >= min_items_for_single_bar) {
    rlang::local_options(cli.progress_show_after = Inf)
  }
  results <- stats::setNames(vector("list", length(items)), names(items))
  has_interrupt <- FALSE

  # Returns TRUE if the map should continue.
  store_results <- function(indices, values) {
    results[indices] <<- values
    cli::cli_progress_update(length(indices), id = progress_bar)
    has_interrupt <<- any(vapply(values, is_interrupted, NA))
    !has_interrupt && !(stop_on_error && any(vapply(values, is_failure, NA)))
  }
  tryCatch(
    if (has_workers()) {
      run_on_workers(items, seeds, fun, store_results, find_globals_and_packages(user_arguments))
    } else {
      run_sequentially(items, seeds, fun, store_results)
    },
    interrupt = function(condition) has_interrupt <<- TRUE
  )
  structure(results, interrupted = if (has_interrupt) TRUE)
}

# From this item count, the map's progress bar updates often enough, and the items' progress bars,
# which would overwrite it, are disabled.
min_items_for_single_bar <- 10

# A future costs up to tens of milliseconds, so short items are batched to about this duration.
target_batch_seconds <- 1

poll_interval_seconds <- 0.005

stop_if_failed <- function(results) {
  first_error <- Find(is_failure, results)
  if (!is.null(first_error)) {
    stop(first_error)
  }
  results
}

is_failure <- function(result) {
  inherits(result, "error")
}

is_interrupted <- function(result) {
  is.list(result) && identical(result[["stopped"]], "interrupt")
}

# A search catches an interrupt to return its best solution. This signals the interrupt again.
stop_if_interrupted <- function(fit) {
  if (is_interrupted(fit)) {
    rlang::interrupt()
  }
  fit
}

# On a worker, caps `threads` at the worker's core count.
limit_thread_count <- function(threads = getOption("scheno.threads", 2)) {
  if (is_number(threads)) min(threads, getOption("scheno.worker_cores", Inf)) else threads
}

has_workers <- function() {
  requireNamespace("future", quietly = TRUE) && !inherits(future::plan(), "sequential")
}

run_item <- function(item, seed, fun) {
  set.seed(seed)
  tryCatch(fun(item), error = identity)
}

run_sequentially <- function(items, seeds, fun, store_results) {
  for (i in seq_along(items)) {
    if (!store_results(i, list(run_item(items[[i]], seeds[i], fun)))) {
      break
    }
  }
}

# Runs on a worker. future exports neither the caller's options nor its RNGkind().
run_batch <- function(items, seeds, fun, rng_kind, threads, engine) {
  rlang::local_options(scheno.worker_cores = future::availableCores(), scheno.engine = engine)
  rlang::local_options(scheno.threads = limit_thread_count(threads), cli.progress_show_after = Inf)
  # withr::local_seed() does not restore the kind in a process without `.Random.seed`. The
  # suppressed warning is about `sample.kind = "Rounding"`, which the user chose.
  previous_kind <- suppressWarnings(do.call(RNGkind, as.list(rng_kind)))
  on.exit(suppressWarnings(do.call(RNGkind, as.list(previous_kind))), add = TRUE)
  lapply(seq_along(items), function(i) run_item(items[[i]], seeds[i], fun))
}

# Submits a batch whenever a worker is free. The items of a lost batch are retried once, last and
# in batches of one, so that an item that kills its worker does not fail any other item.
run_on_workers <- function(items, seeds, fun, store_results, exports) {
  pending <- seq_along(items)
  is_retry <- logical(length(items))
  batches <- list()
  on.exit(cancel_batches(batches))
  max_batch_size <- 1
  while (length(pending) + length(batches) > 0) {
    # With no batch running, submission blocks until a worker is free, or fails if none is left.
    if (length(pending) > 0 && (length(batches) == 0 || future::nbrOfFreeWorkers() > 0)) {
      batch_size <- max(1, min(max_batch_size, sum(!is_retry[pending]) / future::nbrOfWorkers()))
      batch <- submit_batch(pending[seq_len(batch_size)], items, seeds, fun, exports)
      batches <- c(batches, list(batch))
      pending <- pending[-seq_len(batch_size)]
      next
    }
    batch_index <- wait_for_batch(batches)
    batch <- batches[[batch_index]]
    elapsed_seconds <- max(0.001, proc.time()[["elapsed"]] - batch$start_time)
    max_batch_size <- target_batch_seconds * length(batch$indices) / elapsed_seconds
    values <- get_batch_values(batch$future)
    batches <- batches[-batch_index]
    if (inherits(values[[1]], "scheno_lost") && !any(is_retry[batch$indices])) {
      is_retry[batch$indices] <- TRUE
      pending <- c(pending, batch$indices)
      max_batch_size <- 1
    } else if (!store_results(batch$indices, values)) {
      break
    }
  }
}

# If the submission fails, the batch's `future` is the error condition.
submit_batch <- function(indices, items, seeds, fun, exports) {
  arguments <- list(
    items[indices], seeds[indices], fun, RNGkind(), getOption("scheno.threads", 2),
    getOption("scheno.engine")
  )
  globals <- c(list(.scheno_run = run_batch, .scheno_arguments = arguments), exports$globals)
  start_time <- proc.time()[["elapsed"]]
  future <- tryCatch(
    future::future(
      quote(do.call(.scheno_run, .scheno_arguments)),
      substitute = FALSE, seed = NULL, globals = globals, packages = exports$packages
    ),
    error = identity
  )
  list(indices = indices, future = future, start_time = start_time)
}

# Returns the index of a resolved or lost batch. Each future is polled separately, because
# resolved() of future 1.31 throws for a lost worker.
wait_for_batch <- function(batches) {
  is_resolved <- function(batch) {
    is_failure(batch$future) || tryCatch(future::resolved(batch$future), error = function(e) TRUE)
  }
  while (is.na(batch_index <- Position(is_resolved, batches))) {
    Sys.sleep(poll_interval_seconds)
  }
  batch_index
}

# A batch's results, or one error if it was lost. Only the message of the original condition is
# kept, because the condition may reference the future.
get_batch_values <- function(future) {
  values <- if (is_failure(future)) future else tryCatch(future::value(future), error = identity)
  if (is_failure(values)) {
    text <- paste("A worker was lost or its batch was not submitted.", conditionMessage(values))
    return(list(errorCondition(text, class = "scheno_lost")))
  }
  values
}

# Without future::cancel(), as in future 1.31, the workers finish their batches.
cancel_batches <- function(batches) {
  if ("cancel" %in% getNamespaceExports("future")) {
    for (batch in batches) {
      try(getExportedValue("future", "cancel")(batch$future), silent = TRUE)
    }
  }
}

# The globals and attached packages of the functions in the list `arguments`. future does not
# inspect functions inside a list, so each is bound to a name first.
find_globals_and_packages <- function(arguments) {
  functions <- Filter(is.function, unname(arguments))
  names(functions) <- sprintf(".scheno_function%d", seq_along(functions))
  expression <- rlang::call2("list", !!!rlang::syms(names(functions)))
  exports <- future::getGlobalsAndPackages(expression, list2env(functions, parent = baseenv()))
  list(globals = c(unclass(exports$globals)), packages = exports$packages)
}

# Returns the closure `fun` with a copy of the variables that it reads from the global environment,
# so that it behaves the same later and in another process. Any other value is returned unchanged.
#
# globals::globalsOf() cannot replace this: the functions in its flat list still read the global
# environment, and it forces the promises that `fun` encloses. `caller_names` terminates cycles.
capture_globals <- function(fun, caller_names = character()) {
  if (!rlang::is_closure(fun)) {
    return(fun)
  }
  enclosure <- environment(fun)
  is_unmasked <- function(name) identical(get0(name, enclosure), globalenv()[[name]])
  # codetools misses the global in `x <- 2 * x`, and globals one that a nested function shadows.
  free_names <- union(codetools::findGlobals(fun), globals::findGlobals(fun, enclosure))
  global_names <- intersect(free_names, names(globalenv()))
  global_names <- setdiff(Filter(is_unmasked, global_names), caller_names)
  copies <- sapply(global_names, simplify = FALSE, function(name) {
    capture_globals(globalenv()[[name]], c(caller_names, name))
  })
  if (length(copies) > 0) {
    environment(fun) <- list2env(copies, parent = enclosure)
  }
  fun
}
