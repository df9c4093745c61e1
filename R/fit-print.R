#' @rdname scheno-class
#' @export
print.scheno <- function(x, ...) {
  writeLines(c(format_fit_header(x), format_flip_lines(x), format_fit_notes(x)))
  invisible(x)
}

#' @rdname scheno-class
#' @export
summary.scheno <- function(object, ...) {
  classes <- unname(split(get_vertex_labels(object$graph), find_fit_classes(object, "twin_class")))
  structure(
    list(fit = object, terms = object$terms, twins = classes[lengths(classes) > 1]),
    class = "summary.scheno"
  )
}

#' @export
print.summary.scheno <- function(x, ...) {
  terms <- x$terms
  rates <- attr(terms, "p")
  values <- c(terms$log2_aut, terms$log2_orbit, -terms$noise_cost, terms$isolate_bits)
  descriptions <- c(
    "symmetry of the schema", "noise sets that the schema cannot tell apart",
    paste("cost of the flips, at p =", paste(signif(rates, 3), names(rates), collapse = ", ")),
    "part of the gain that comes from isolated vertices"
  )
  classes <- utils::head(x$twins, 8)
  class_lines <- sprintf("%d: %s", lengths(classes), vapply(classes, format_name_list, ""))
  writeLines(c(
    format_fit_header(x$fit), "", "Bits:",
    paste0("  ", format(format_bits(values), justify = "right"), "  ", trimws(descriptions)),
    "", cli::pluralize("The schema has {cli::no(length(x$twins))} class{?es} of twins."),
    wrap_text(class_lines, indent = 2),
    format_fit_notes(x$fit)
  ))
  invisible(x)
}

describe_graph <- function(graph) {
  paste0(
    if (igraph::is_directed(graph)) "a directed" else "an undirected", " graph of ",
    format_quantity(igraph::vcount(graph), "vertex", "vertices"), " and ",
    format_quantity(count_links(graph), "link")
  )
}

format_fit_header <- function(fit) {
  if (is_inferred(fit)) {
    return(format_inference_header(fit))
  }
  terms <- fit$terms
  c(
    paste("Schema and noise of", describe_graph(fit$graph)),
    sprintf(
      "Score:  %s bits, a gain of %s over the graph as observed", format_bits(fit$score),
      format_bits(terms$gain)
    ),
    sprintf(
      "Noise:  %s added and %s removed, within a budget of %s",
      format_quantity(terms$added, "link"), format_count(terms$removed),
      format_quantity(fit$settings$max_flips, "flip")
    ),
    sprintf(
      "        (the empty schema, with all links as noise, scores %s)", format_bits(fit$empty_score)
    )
  )
}

format_flip_lines <- function(fit, max_rows = 6) {
  flips <- as.data.frame(fit)
  probabilities <- flips[["probability"]]
  indices <- utils::head(order(-(probabilities %||% double(nrow(flips)))), max_rows)
  rows <- flips[indices, ]
  prefixes <- if (is.null(probabilities)) "" else sprintf("%.2f ", probabilities[indices])
  pairs <- format_pairs(rows, igraph::is_directed(fit$graph))
  c(
    sprintf("  %s%-7s %s", prefixes, rows$change, pairs),
    format_omitted_line(nrow(flips) - max_rows, "as.data.frame()")
  )
}

format_fit_notes <- function(fit) {
  newly_isolated <- get_vertex_labels(fit$graph)[is_isolated(fit$schema) & !is_isolated(fit$graph)]
  wrap_text(c(
    if (length(newly_isolated) > 0) {
      paste0("Lost all links: ", format_name_list(newly_isolated), ".")
    },
    format_graph_notes(fit$graph, NROW(fit[["fills"]])),
    if (isTRUE(fit$settings$approximate)) "Scores are approximate (Weisfeiler-Lehman).",
    format_search_note(fit)
  ))
}

format_search_note <- function(result) {
  if (!is.na(result$stopped)) {
    cause <- c(interrupt = "by an interrupt", time_limit = "at the time limit")[[result$stopped]]
    paste0("Stopped early, ", cause, ". This is the best so far.")
  } else if (result$optimal) {
    "Optimal: every noise set within the budget was tried."
  }
}
