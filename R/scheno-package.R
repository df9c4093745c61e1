#' @section Where to start:
#' | To | Use |
#' |---|---|
#' | read a web | [read_web()], [as_web()] |
#' | split it into schema and noise | [scheno()], [scheno_path()], [scheno_many()] |
#' | interpret the result | [scheno_roles()], [scheno_anomalies()], [autoplot.scheno()] |
#' | predict links | [predict()][predict.scheno()] |
#' | see how far to trust it | [scheno_test()], [scheno_stability()], [scheno_validate()] |
#' | hand it on | [scheno_report()], [write_scheno()] |
#' | judge other models | [scheno_score()], [scheno_compare()], [scheno_sweep()] |
#' | compare many graphs | [kernel_hopper()], [kernel_wl()], [kernel_classify()] |
#'
#' `vignette("scheno")` is a short tour.
#'
#' @section Options:
#' `scheno.threads` is the default for `threads`, and is 2 unless you set it. For `scheno.engine`
#' see [scheno_engine()].
#'
#' @section Limits:
#' Input beyond these is refused at once. Within them, a call that runs out of memory ends with an
#' ordinary R error. Traces ends the process if it runs out of memory, so it is called only if
#' its estimated need is free. Under a tight memory cap, `options(scheno.engine = "bliss")` is
#' the safer choice.
#'
#' | What | At most |
#' |---|---|
#' | A graph | 100 million vertices and 500 million edges |
#' | Layers | 16 link types |
#' | A file | 1 GB, and 200 million cells |
#' | The population of [scheno_ga()] | 10 million noise sets, and 16 GB |
#' | One call of `predict()` | 10 million pairs and 20 traits |
#' | A plot | 1 million vertices and links |
#' | [rank_gin()] | 100,000 vertices |
#' | [graph_to_image()] | 30,000 vertices |
#' | A Gram matrix | 1 billion entries, and 4 GB of path tables |
#' | `threads` | 1,024 |
#'
#' @aliases scheno-package NULL
#' @keywords internal
#' @useDynLib scheno, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% .data caller_arg caller_env
"_PACKAGE"
