#' Probabilities of links
#'
#' Gives for each pair the probability that it is linked, given all the other pairs. An absent pair
#' with a high probability is a link to look for, although the more it was looked for already, the
#' lower its real chance. An unobserved pair's probability is the chance that looking would find a
#' link. [scheno_validate()] shows how far to trust the probabilities on this graph.
#'
#' @section The model:
#' Each pair is described, without its own link, by the degrees of its endpoints, the votes of
#' similar and of nested vertices, low-rank approximations, triangles and the reverse link. A small
#' neural network, trained on other food webs, bipartite webs and social networks, turns these into
#' a prior. A logistic regression on the graph's own held-out pairs then reweights the network's
#' units, the more the larger the graph is. It also adds the fit's posterior of the roles, a schema
#' with symmetry like a lattice's, the pair's links in other layers, and the traits.
#' `vignette("model")` has the details.
#'
#' The result uses no random numbers, and a pair's probability does not depend on which others are
#' requested. Neither does it depend on `can_add`, `can_remove` or `keep_linked`. It is 0 within a
#' side of a bipartite graph, and in a layer without links.
#'
#' @section Counts and traits:
#' With `counts` in [scheno()], the visits of each endpoint are evidence too.
#'
#' With `traits`, vertices with similar traits vote on a pair, beside the difference of the two
#' endpoints' numbers and the combination of their categories. Numbers that span a factor of 100 and
#' are not negative, such as body masses, are taken as logarithms, so that their difference is a
#' ratio. A trait is used only if it improves held-out predictions, so a useless one is
#' nearly always left out.
#'
#' @section Limits:
#' One call gives at most 10 million pairs. On a larger graph use `pairs`, or [scheno_anomalies()]
#' for the top suspects; neither visits every pair. The low-rank features are left out if over 1,000
#' vertices have outgoing links and over 1,000 have incoming ones.
#'
#' @inheritParams scheno_score
#' @param object A result of [scheno()], [scheno_ga()] or [scheno_at()].
#' @param newdata A data frame of new vertices, with a `name`, a column for each of the fit's
#'   `traits` and, for a bipartite graph, the side as `type`. The result then has their pairs with
#'   the graph's vertices.
#' @param pairs The pairs to predict, as in `noise` of [scheno_score()]. One endpoint may be in
#'   `newdata`. A pair without a layer stands for every layer. By default, the links and
#'   every other pair that the fit's `can_add` and the sides of a bipartite graph allow.
#' @param ... Must be empty.
#' @return A data frame with a row for each pair: `from`, `to`, any `layer`, whether it is
#'   `observed` as a link (`NA` if it is unobserved or has a new vertex), and its `probability`.
#'   Of a long result, `print()` shows the most probable links that were not recorded.
#'
#'   With traits, the attribute `traits` has a row for each, in each layer: the bits that it saves
#'   in predicting a held-out link between `known_vertices`, and a link of `new_vertices`. One bit
#'   roughly doubles a link's probability. The best trait counts first, and each further one by
#'   what it adds; 0 means that it is not used.
#' @export
#' @examples
#' set.seed(1)
#' fit <- scheno(tuesday_lake_1984, traits = c("body_mass", "category"))
#' predict(fit)
#'
#' # What would a fish of 50 g eat, and what would eat it?
#' predict(fit, data.frame(name = "New fish", body_mass = 0.05, category = "vert.ecto"))
predict.scheno <- function(object, newdata = NULL, pairs = NULL,
                           threads = getOption("scheno.threads", 2), ...) {
  rlang::check_dots_empty()
  call <- rlang::current_env()
  graph <- object$graph
  named_graph <- graph
  if (!is.null(newdata)) {
    newdata <- check_new_vertices(newdata, object, call)
    named_graph <- append_new_vertices(graph, newdata)
  }
  pairs <- if (is.null(pairs)) {
    list_default_pairs(object, newdata, call)
  } else {
    as_requested_pairs(pairs, named_graph, igraph::vcount(graph), call)
  }
  output <- predict_pairs(object, pairs, threads, newdata, call)
  is_known <- pmax(pairs[, 1], pairs[, 2]) <= igraph::vcount(graph)
  predictions <- build_pair_table(named_graph, pairs)
  predictions$observed <- is_observed(graph, pairs)
  predictions$observed[!is_known | is_unobserved(graph, pairs)] <- NA
  predictions$probability <- stats::plogis(output$log_odds)
  structure(
    predictions,
    class = c("scheno_predictions", class(predictions)), directed = igraph::is_directed(graph),
    traits = output$traits
  )
}

max_predicted_pair_count <- 1e7

check_predicted_pair_count <- function(pair_count, hint, call) {
  if (pair_count > max_predicted_pair_count) {
    cli::cli_abort(c(
      "One call predicts at most {format_count(max_predicted_pair_count)} pairs, not
       {format_count(pair_count)}.",
      i = hint
    ), call = call)
  }
}

list_default_pairs <- function(fit, newdata, call) {
  graph <- fit$graph
  if (!is.null(newdata)) {
    pair_count <- as.double(nrow(newdata)) * igraph::vcount(graph) * count_layers(graph) *
      (1 + igraph::is_directed(graph))
    check_predicted_pair_count(pair_count, "Split {.arg newdata}, or give {.arg pairs}.", call)
    return(repeat_in_layers(list_new_pairs(graph, newdata), graph))
  }
  hint <- "Give {.arg pairs}, or use {.fn scheno_anomalies} for the top suspects."
  check_predicted_pair_count(count_admissible_pairs(graph), hint, call)
  pairs <- list_admissible_pairs(graph)
  pairs <- pairs[order(get_layer_indices(pairs), pairs[, 1], pairs[, 2]), , drop = FALSE]
  if (isTRUE(fit$settings$can_add)) {
    return(pairs)
  }
  pairs[is_allowed_by_rule(fit, "can_add", pairs, call) | is_observed(graph, pairs), , drop = FALSE]
}

# The vertices of `graph` after `known_count` are new.
as_requested_pairs <- function(pairs, graph, known_count, call) {
  hint <- "Split {.arg pairs} over several calls."
  check_predicted_pair_count(if (is.null(dim(pairs))) 0 else nrow(pairs), hint, call)
  pairs <- as_pair_matrix(pairs, graph, "pairs", call, in_all_layers = TRUE)
  check_predicted_pair_count(nrow(pairs), hint, call)
  row <- which(pairs[, 1] == pairs[, 2] | pmin(pairs[, 1], pairs[, 2]) > known_count)[1]
  if (!is.na(row)) {
    cli::cli_abort(c(
      "{.arg pairs} must join two different vertices, of which at most one is new.",
      x = "It has the pair {.val {get_vertex_labels(graph)[pairs[row, 1:2]]}}."
    ), call = call)
  }
  pairs
}

# The `log_odds` of a link for each row of the pair matrix `pairs`, and the table of `traits`.
predict_pairs <- function(fit, pairs, threads, newdata = NULL, call = caller_env()) {
  graph <- fit$graph
  traits <- fit$settings[["traits"]]
  task <- list(
    pairs = pairs, prior = link_prior, samples = select_role_samples(fit),
    traits = lapply(traits, function(trait) {
      encode_trait(igraph::vertex_attr(graph)[[trait]], newdata[[trait]])
    }),
    symmetric_schema = if (has_global_symmetry(fit, call)) get_link_matrix(fit$schema)
  )
  observed <- new_observed_graph(
    graph, fit$settings$types, call = call, counts = fit$settings[["counts"]]
  )
  output <- core_predict_links(observed, task, new_runtime("Predicting", threads, call = call))
  # The core takes a new vertex to be on the side opposite to its partner's.
  if (!is.null(newdata) && length(observed$sides) > 0) {
    sides <- c(observed$sides, newdata$type)
    output$log_odds[sides[pairs[, 1]] == sides[pairs[, 2]]] <- -Inf
  }
  if (is.null(traits)) {
    return(output["log_odds"])
  }
  table <- data.frame(trait = rep(traits, count_layers(graph)))
  table$layer <- rep(get_layer_names(graph), each = length(traits))
  table[c("known_vertices", "new_vertices")] <- output[c("known_vertex_bits", "new_vertex_bits")]
  list(log_odds = output$log_odds, traits = table)
}

# Whether the schema's orbits divide its links into at most `max_ratio` times as many classes as its
# twins do. Each pair of such a schema follows from its copies, and so predicts the observed one.
has_global_symmetry <- function(fit, call, max_ratio = 0.6) {
  if (is_inferred(fit) && !fit$model %in% c("symmetry", "repair")) {
    return(FALSE)
  }
  counts <- vapply(
    find_fit_partitions(fit, c("orbit", "twin_class"), call), count_link_classes, 0, fit$schema
  )
  counts[["orbit"]] <= max_ratio * counts[["twin_class"]]
}

# The links of the quotient of `graph` by `classes`.
count_link_classes <- function(classes, graph) {
  links <- get_simple_pairs(graph)
  links[, 1:2] <- classes[c(get_endpoints(links))]
  sum(!duplicated(get_pair_keys(graph, links)))
}

# The `n` most probable pairs of `predictions` that are not recorded as links.
select_probable_links <- function(predictions, n) {
  rows <- which(!predictions$observed %in% TRUE)
  predictions[utils::head(rows[order(-predictions$probability[rows])], n), ]
}

format_trait_lines <- function(traits) {
  if (is.null(traits)) {
    return(NULL)
  }
  layers <- if (!is.null(traits[["layer"]])) sprintf(" (%s)", traits$layer)
  c(
    "Bits that a trait saves for a held-out link, between known vertices and for a new one:",
    sprintf(
      "%5.2f %5.2f  %s", traits$known_vertices, traits$new_vertices, paste0(traits$trait, layers)
    )
  )
}

#' @export
print.scheno_predictions <- function(x, n = 10, ...) {
  n <- check_positive(n, max = Inf)
  if (!identical(setdiff(names(x), "layer"), c("from", "to", "observed", "probability"))) {
    return(print(as.data.frame(x), ...))
  }
  is_link <- x$observed %in% TRUE
  is_ranked <- nrow(x) > n && !all(is_link)
  top_rows <- if (is_ranked) select_probable_links(x, n) else utils::head(as.data.frame(x), n)
  writeLines(c(
    sprintf(
      "Link probabilities of %s: %s linked, %s absent, %s unobserved",
      format_quantity(nrow(x), "pair"), format_count(sum(is_link)),
      format_count(sum(x$observed %in% FALSE)), format_count(sum(is.na(x$observed)))
    ),
    if (is_ranked) "The most probable links that were not recorded:",
    sprintf(
      "%5.2f  %s%s", top_rows$probability, format_pairs(top_rows, attr(x, "directed")),
      ifelse(top_rows$observed %in% TRUE, ", linked", "")
    ),
    format_omitted_line(nrow(x) - nrow(top_rows), "as.data.frame()"),
    format_trait_lines(attr(x, "traits"))
  ))
  invisible(x)
}

#' @export
as.data.frame.scheno_predictions <- as.data.frame.scheno_anomalies

#' @export
`[.scheno_predictions` <- `[.scheno_anomalies`
