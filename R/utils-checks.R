# Argument checks. Each names the argument and the user's call, and returns the checked value.

abort_argument <- function(x, expected, arg, call) {
  is_vector <- is.atomic(x) && length(x) > 0 && is.null(dim(x))
  actual <- if (is.atomic(x) && length(x) == 1) {
    "{.val {x}}"
  } else {
    paste0("{.obj_type_friendly {x}}", if (is_vector) " of length {length(x)}")
  }
  cli::cli_abort(paste0("{.arg {arg}} must be {expected}, not ", actual, "."), call = call)
}

is_number <- function(x) {
  is.numeric(x) && length(x) == 1 && !is.na(x)
}

check_count <- function(x, min = 0, max = .Machine$integer.max,
                        arg = caller_arg(x), call = caller_env()) {
  if (!is_number(x) || x != round(x) || x < min || x > max) {
    is_too_large <- is_number(x) && x > max
    bound <- if (is_too_large) c("most", format_count(max)) else c("least", format_count(min))
    abort_argument(x, paste("a whole number of at", bound[1], bound[2]), arg, call)
  }
  as.integer(x)
}

check_threads <- function(threads, call = caller_env()) {
  check_count(threads, min = 1, max = 1024, arg = "threads", call = call)
}

check_positive <- function(x, max = .Machine$double.xmax,
                           arg = caller_arg(x), call = caller_env()) {
  if (!is_number(x) || x <= 0 || x > max) {
    limit <- if (max < .Machine$double.xmax) paste(" of at most", format_count(max))
    abort_argument(x, paste0("a positive number", limit), arg, call)
  }
  as.double(x)
}

check_flag <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!rlang::is_bool(x)) {
    abort_argument(x, "TRUE or FALSE", arg, call)
  }
  x
}

check_string <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!rlang::is_string(x)) {
    abort_argument(x, "a single string", arg, call)
  }
  x
}

check_fit <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!inherits(x, "scheno")) {
    abort_argument(x, "a result of scheno() or scheno_ga()", arg, call)
  }
  x
}
