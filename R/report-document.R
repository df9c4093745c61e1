#' Write a report for a co-author
#'
#' Writes one HTML file that says in plain words how many roles there are, how noisy the web is and
#' how sure that is, or that nothing was found. It lists the roles and the flips with their
#' probabilities, and tests the whole against chance. It has the plots and tables behind the
#' answers, then the method, the convergence, the settings and what to cite. For a fit with a
#' budget, which has no probabilities, it says so if the graph has too little symmetry for the
#' method to help.
#'
#' It also lists what to sample next, with the accuracy and calibration of such predictions on
#' held-out pairs.
#'
#' With layers, it lists each with its links, flips and rates, and its tables give each link's
#' layer. With unobserved pairs, it lists the links that the schema fills in apart from the noise.
#'
#' The file is self-contained and needs no network or scripts, and writing it needs no pandoc. A
#' table shows its first rows and collapses the others, up to 2,000 rows. The graph may have up to a
#' million vertices and links in total.
#'
#' By default the report repeats the fit's search 25 times, or 28 with a budget, so it takes up to
#' about that much longer than the fit did, plus the time of [scheno_validate()], and follows
#' [set.seed()]. For a smaller p than 0.05, or another null model, pass your own `test`.
#'
#' @inheritParams scheno_roles
#' @inheritParams scheno_score
#' @param file The path to write. An earlier report there is replaced; any other file is an error.
#' @param title The report's title. By default it is made from the graph's `name`, if it has one.
#' @param test A result of [scheno_test()] for `fit`; `TRUE` to run it on 19 graphs with the same
#'   degrees; or `FALSE` to omit it.
#' @param stability A result of [scheno_stability()] for `fit`; `TRUE` to run it with `times = 3`;
#'   or `FALSE` to omit it.
#' @param food_web Whether to draw the graph by trophic level and say that one species eats another.
#'   By default that is decided as in [plot.scheno()] and [scheno_anomalies()]. With layers, it may
#'   be the names of those that are food webs.
#' @param validation A result of [scheno_validate()] for `fit`; `TRUE` to run it; or `FALSE` to omit
#'   it.
#' @return `file`, invisibly. Open it with [utils::browseURL()].
#' @examples
#' set.seed(1)
#' fit <- scheno(broadstone_stream, effort = 0.1)
#' scheno_report(fit, tempfile(fileext = ".html"), test = FALSE, stability = FALSE)
#' @export
scheno_report <- function(fit, file, title = NULL, test = TRUE, stability = TRUE, food_web = NULL,
                          threads = getOption("scheno.threads", 2), validation = TRUE) {
  check_fit(fit)
  check_plot_size(fit$graph, "fit")
  check_report_file(file)
  title <- check_string(title %||% format_default_title(fit$graph), "title")
  check_optional_result(test, "scheno_test", function(x) is_test_of(x, fit))
  check_optional_result(stability, "scheno_stability", function(x) is_stability_of(x, fit))
  check_optional_result(
    validation, "scheno_validation", function(x) is_validation_of(x, fit), "scheno_validate"
  )
  context <- build_report_context(fit, food_web, threads)
  # Without links, there is nothing for the test to rewire or for the stability runs to subsample.
  has_links <- count_links(fit$graph) > 0
  context$test <- resolve_result(test, has_links, scheno_test(fit, times = 19, threads = threads))
  context$stability <-
    resolve_result(stability, has_links, scheno_stability(fit, times = 3, threads = threads))
  context$validation <-
    resolve_result(validation, can_validate(fit$graph), scheno_validate(fit, threads))
  page <- render_html_page(title, build_report_body(title, context))
  writeLines(page, file, useBytes = TRUE)
  invisible(file)
}

# `x` if it is a result. If it is TRUE and `can_compute`, `default`, which is evaluated only then.
resolve_result <- function(x, can_compute, default) {
  if (!is.logical(x)) x else if (x && can_compute) default
}

# The input of every section: the results, and the layout and terminology for `fit$graph`.
# `is_food_web` has a value for each layer. scheno_report() adds the optional results.
build_report_context <- function(fit, food_web, threads, call = caller_env()) {
  graph <- fit$graph
  is_food_web <- resolve_food_web_layers(graph, food_web, call)
  anomalies <- scheno_anomalies(fit, food_web = food_web, threads = threads)
  layout_type <- resolve_layout_type(graph, "auto")
  if (!is.null(food_web) && layout_type != "bipartite") {
    layout_type <- if (any(is_food_web)) "trophic" else "force"
  }
  list(
    fit = fit, roles = scheno_roles(fit), observed_twins = find_observed_twins(fit),
    anomalies = anomalies, predictions = list_sampling_targets(fit, threads, call),
    layout_type = layout_type,
    has_species_terms = has_species_terms(graph, layout_type),
    is_food_web = is_food_web
  )
}

# An existing `file` must be empty, or have the generator tag in its first `header_line_count`.
check_report_file <- function(file, call = caller_env(), header_line_count = 6) {
  check_string(file, call = call)
  output_directory <- dirname(file)
  if (!dir.exists(output_directory) || file.access(output_directory, 2) != 0 || dir.exists(file)) {
    cli::cli_abort(
      "{.arg file} must be a file path in an existing, writable directory, not {.file {file}}.",
      call = call
    )
  }
  has_content <- isTRUE(file.size(file) > 0)
  if (has_content && !report_generator_tag %in% readLines(file, header_line_count, warn = FALSE)) {
    cli::cli_abort(c(
      "{.arg file} already exists, and is not a report: {.file {file}}.",
      i = "Choose another path, or delete the file first."
    ), call = call)
  }
}

# `x` must be TRUE, FALSE, or an object of `class` that satisfies the predicate `is_from_fit`.
check_optional_result <- function(x, class, is_from_fit, function_name = class, arg = caller_arg(x),
                                  call = caller_env()) {
  if (rlang::is_bool(x)) {
    return()
  }
  if (!inherits(x, class)) {
    abort_argument(x, paste0("TRUE, FALSE or a result of ", function_name, "()"), arg, call)
  }
  if (!is_from_fit(x)) {
    cli::cli_abort(c(
      "{.arg {arg}} was computed from a fit other than {.arg fit}.",
      i = "Pass {.code {arg} = {function_name}(fit)} or {.code {arg} = TRUE}."
    ), call = call)
  }
}

is_test_of <- function(test, fit) {
  statistic <- if (is_inferred(fit)) fit$bits_saved else fit$score
  is_inference_test(test) == is_inferred(fit) && abs(test$observed[[1]] - statistic) < 1e-9
}

is_validation_of <- function(validation, fit) {
  identical(attr(validation, "fit_key"), get_validation_key(fit))
}

is_stability_of <- function(stability, fit) {
  flips <- stability$flips[stability$flips$in_fit, ]
  identical(stability$roles$name, get_vertex_labels(fit$graph)) &&
    setequal(get_name_keys(flips), get_name_keys(as.data.frame(fit)))
}

# One string for each row of `links`, from the vertex names in `from` and `to`, and any `layer`.
get_name_keys <- function(links) {
  do.call(paste, c(links[intersect(c("from", "to", "layer"), names(links))], sep = "\r"))
}

format_default_title <- function(graph) {
  name <- igraph::graph_attr(graph, "name")
  if (rlang::is_string(name)) paste0(name, ": schema and noise") else "Schema and noise"
}

build_report_body <- function(title, context) {
  sections <- Filter(Negate(is.null), list(
    "Findings" = build_findings_section(context),
    "Layers" = build_layers_section(context),
    "Schema and noise" = build_noise_section(context),
    "Unobserved pairs" = build_unobserved_section(context),
    "Roles" = build_roles_section(context),
    "Suspect links" = build_anomalies_section(context),
    "Predictions" = build_predictions_section(context),
    "Chance" = build_test_section(context),
    "Method" = build_method_section(context)
  ))
  headings <- names(sections)
  ids <- gsub(" ", "-", tolower(headings))
  anchor_tags <- Map(function(id, heading) {
    build_tag("a", href = paste0("#", id), heading)
  }, ids, headings)
  section_tags <- Map(function(id, heading, content) {
    build_tag("section", id = id, build_tag("h2", heading), content)
  }, ids, headings, sections)
  graph <- context$fit$graph
  subtitle <- build_paragraph(
    format_vertex_count(context, igraph::vcount(graph)), "and",
    format_quantity(count_links(graph), "link"),
    if (is_layered(graph)) paste("in", format_quantity(count_layers(graph), "layer"))
  )
  list(
    build_tag("header", build_tag("h1", title), subtitle, build_tag("nav", unname(anchor_tags))),
    build_tag("main", unname(section_tags))
  )
}

format_vertex_count <- function(context, vertex_count) {
  nouns <- get_vertex_nouns(context$fit$graph, context$layout_type)
  format_quantity(vertex_count, nouns[1], nouns[2])
}
