# The grid of hyperparameters that cross-validation selects from, and its Gram matrices.

# Returns the sorted distinct values of `x`, each as `check_value` returns it.
check_grid <- function(x, check_value, ..., arg = caller_arg(x), call = caller_env()) {
  if (!is.numeric(x) || length(x) == 0) {
    abort_argument(x, "one or more numbers", arg, call)
  }
  sort(unique(unlist(lapply(x, check_value, ..., arg = arg, call = call))))
}

# A kernel, and the `values` of its `parameter`.
new_kernel_grid <- function(kernel, gap, iterations, call = caller_env()) {
  if (kernel == "hopper") {
    list(
      name = "GraphHopper", compute_kernel = kernel_hopper, parameter = "gap",
      values = check_grid(gap, check_count, call = call)
    )
  } else {
    list(
      name = "Weisfeiler-Lehman", compute_kernel = kernel_wl, parameter = "iterations",
      values = check_grid(iterations, check_count, call = call)
    )
  }
}

# A Gram matrix for each of `grid$values`. Errors of the kernel are attributed to `call`.
compute_grid_grams <- function(grid, graphs, arguments, threads, call = caller_env()) {
  reserved_names <- c("graphs", grid$parameter, "newdata", "threads")
  allowed_names <- setdiff(names(formals(grid$compute_kernel)), reserved_names)
  invalid_names <- setdiff(rlang::names2(arguments), allowed_names)
  if (length(invalid_names) > 0) {
    cli::cli_abort(c(
      "For {grid$name}, the arguments in {.arg ...} must be among {.arg {allowed_names}}.",
      x = if (all(nzchar(invalid_names))) "Invalid: {.arg {invalid_names}}." else "One is unnamed."
    ), call = call)
  }
  compute_gram <- function(value, ...) grid$compute_kernel(graphs, value, ..., threads = threads)
  withCallingHandlers(
    lapply(grid$values, function(value) do.call(compute_gram, c(list(value), arguments))),
    rlang_error = function(error) {
      error$call <- rlang::frame_call(call)
      stop(error)
    }
  )
}
