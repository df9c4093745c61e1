#' Links that look wrong or missing
#'
#' Ranks observed links that are *unexpected* and absent links that are *predicted*, each with a
#' reason that can be checked against the data. A suspect is a link to verify, not a proven error:
#' a real specialist deviates from the pattern in the same way as a recording error.
#'
#' @section The evidence:
#' The ranking is not limited to the fit's flips. It follows from the probabilities of
#' [predict()][predict.scheno()], with the fit's `counts` and `traits`. A link's own count is
#' evidence too: one that was seen often is not unexpected. A reason cites the twins of an endpoint
#' or its look-alikes, the vertices of its type whose links are most similar by the Jaccard index.
#'
#' Up to 250,000 pairs all are evaluated, and up to 2 million if `n` exceeds the number of links.
#' A larger graph has its links evaluated, and the absent pairs that look-alikes propose.
#'
#' @section Constraints:
#' Suspects satisfy the fit's `can_add` and `can_remove` and the sides of a bipartite graph. Under
#' `keep_linked`, no resource is predicted for a basal species, and neither a vertex's only link
#' nor, where links have weights, its single heaviest is ever listed. Unlike the fit's flips, the
#' suspects may include the link to a species' only recorded resource or consumer, since a spurious
#' record on an alga or a top predator has that form, but not if its most similar vertices all
#' have one. The reason then states that it is the only one.
#'
#' @section Layers and unobserved pairs:
#' The suspects of all layers are in one ranking. The nearest neighbours, degrees, `keep_linked` and
#' `weight_share` are those within the suspect's layer, whereas twins are twins in every layer.
#'
#' An unobserved pair is never a suspect, and a reason leaves out the twins and nearest neighbours
#' whose pair is unobserved. `predict()` gives the probabilities of unobserved pairs.
#'
#' @inheritParams scheno_roles
#' @inheritParams scheno_score
#' @param n The maximum number of suspects; `Inf` gives every pair that was evaluated. By default,
#'   all the fit's flips, and the pairs with a support above 0.1 among the first 20 or, if that is
#'   more, as many as 10% of the links.
#' @param food_web Whether the reasons state that a link's `to` eats its `from`. By default they do
#'   for a directed graph with named vertices that is not bipartite and has few mutual links.
#'   A layer must also have a name such as `"trophic"`, `"feeding"` or `"predation"`. With layers,
#'   `TRUE` applies to all, and a character vector names those that are food webs.
#' @return A data frame with a row for each suspect, in descending order of support:
#' \describe{
#'   \item{`from`, `to`}{The pair, by name. The attribute `pairs` has the vertex indices.}
#'   \item{`layer`}{If the fit has layers, the pair's. `pairs` then has its index as column 3.}
#'   \item{`verdict`}{`"predicted"` or `"unexpected"`.}
#'   \item{`support`}{From 0 to 1: the estimated probability that the pair is an error, if 10% of
#'     the links were missed and as many recorded at random. The true share is unknown, and real
#'     errors are less random, so use it to compare suspects.}
#'   \item{`flipped`}{Whether the schema flips the pair.}
#'   \item{`weight_share`}{If the graph has weights, an unexpected link's share of the weight that
#'     enters `to`, such as a consumer's diet. In an undirected graph, the larger of its shares at
#'     the two endpoints.}
#'   \item{`reason`}{How many of one endpoint's twins in the schema, or else of its nearest
#'     neighbours, have the link in the observed graph.}
#' }
#' @seealso [scheno_validate()] for how good the ranking is, and [scheno_stability()]
#'   for the flips that can be relied on.
#' @export
#' @examples
#' set.seed(1)
#' fit <- scheno(tuesday_lake_1984, can_add = function(from, to) from$body_mass < to$body_mass)
#' scheno_anomalies(fit)
#' as.data.frame(scheno_anomalies(fit, n = 3))
scheno_anomalies <- function(fit, n = NULL, food_web = NULL,
                             threads = getOption("scheno.threads", 2)) {
  check_fit(fit)
  graph <- fit$graph
  if (!is.null(n) && !identical(n, Inf)) {
    check_count(n)
  }
  is_food_web <- resolve_food_web_layers(graph, food_web)
  classes <- find_evidence_classes(fit)
  call <- rlang::current_env()
  max_pair_count <- if (isTRUE(n > count_links(graph))) 2e6 else 2.5e5
  layers <- lapply(seq_len(count_layers(graph)), function(layer_index) {
    collect_evidence(fit, threads, layer_index, classes, max_pair_count, call)
  })
  layers <- add_support(layers, fit, threads, call)
  get_field <- function(name) lapply(layers, `[[`, name)
  support <- get_field("support")
  rows <- select_suspect_rows(unlist(support), unlist(get_field("is_flipped")), n, graph)
  layer_indices <- rep(seq_along(layers), lengths(support))[rows]
  layer_rows <- sequence(lengths(support))[rows]
  suspects <- lapply(seq_along(layers), function(i) {
    build_suspects(graph, layers[[i]], i, layer_rows[layer_indices == i], is_food_web[i])
  })
  bind_in_rank_order <- function(name) {
    do.call(rbind, lapply(suspects, `[[`, name))[order(order(layer_indices)), , drop = FALSE]
  }
  anomalies <- bind_in_rank_order("table")
  row.names(anomalies) <- NULL
  structure(
    anomalies,
    class = c("scheno_anomalies", class(anomalies)), pairs = bind_in_rank_order("pairs"),
    directed = igraph::is_directed(graph),
    little_symmetry = has_low_symmetry(fit, layers[[1]]$orbits)
  )
}

# The share of the links that `support` takes to be missing, and to be spurious.
assumed_error_share <- 0.1

# Adds `support` to the evidence of each of `layers`. By Bayes' rule, the odds of an error are its
# rate times the odds of the opposite observation, given the other pairs.
add_support <- function(layers, fit, threads, call) {
  graph <- fit$graph
  pairs <- do.call(rbind, lapply(seq_along(layers), function(i) {
    repeat_in_layers(layers[[i]]$pairs, graph, i)
  }))
  is_link <- unlist(lapply(layers, `[[`, "is_observed"))
  spurious_rates <- vapply(layers, function(layer) compute_spurious_rate(layer$graph), 0)
  link_odds <- predict_pairs(fit, pairs, threads, call = call)$log_odds
  log_odds <- link_odds + stats::qlogis(assumed_error_share)
  links <- pairs[is_link, , drop = FALSE]
  counts <- fit$settings[["counts"]]
  count_evidence <- if (!is.null(counts)) {
    core_compute_count_evidence(new_observed_graph(graph, counts = counts), links)
  }
  log_odds[is_link] <-
    log(spurious_rates[get_layer_indices(links)]) - link_odds[is_link] + (count_evidence %||% 0)
  # Rounding gives the pairs of twins equal support, so that they stay in vertex order.
  supports <- split(
    stats::plogis(round(log_odds, 3)), factor(get_layer_indices(pairs), seq_along(layers))
  )
  Map(function(layer, support) c(layer, list(support = support)), layers, supports)
}

# The share of the true absent pairs of `graph`, which has one layer, that are taken to be links.
compute_spurious_rate <- function(graph) {
  spurious_count <- assumed_error_share * count_links(graph)
  spurious_count / (count_absent_pairs(graph) + spurious_count + 1)
}

# The `pairs` and the `table` of the `rows` of `evidence`, which is on one layer of `graph`.
build_suspects <- function(graph, evidence, layer_index, rows, is_food_web) {
  endpoints <- evidence$pairs[rows, , drop = FALSE]
  pairs <- repeat_in_layers(endpoints, graph, layer_index)
  table <- data.frame(
    build_pair_table(graph, pairs),
    verdict = c("predicted", "unexpected")[evidence$is_observed[rows] + 1],
    support = evidence$support[rows],
    flipped = evidence$is_flipped[rows]
  )
  if (is.numeric(get_edge_weights(graph))) {
    table$weight_share <- compute_weight_shares(evidence$graph, endpoints, is_layered(graph))
  }
  layer_name <- get_layer_names(graph)[layer_index]
  table$reason <- explain_anomalies(evidence, rows, is_food_web, layer_name)
  list(pairs = pairs, table = table)
}

# The argument `food_web` as a logical value for each layer of `graph`.
resolve_food_web_layers <- function(graph, food_web, call = caller_env()) {
  layer_indices <- seq_len(count_layers(graph))
  if (is.null(food_web)) {
    return(vapply(layer_indices, is_probable_feeding_layer, NA, graph = graph))
  }
  is_food_web <- if (is_layered(graph) && is.character(food_web) && !anyNA(food_web)) {
    layer_indices %in% match_layers(food_web, graph, "food_web", call)
  } else {
    rep(check_flag(food_web, "food_web", call), length(layer_indices))
  }
  if (any(is_food_web) && !igraph::is_directed(graph)) {
    cli::cli_abort(
      "{.code food_web = {deparse1(food_web)}} requires a directed graph; {.code fit$graph} is
       undirected.",
      call = call
    )
  }
  is_food_web
}

# Facilitation and disliking can have the structure of a food web, so a layer's name must agree.
is_probable_feeding_layer <- function(layer_index, graph) {
  (!is_layered(graph) || is_trophic_name(get_layer_names(graph)[layer_index])) &&
    is_probable_food_web(extract_graph_layer(graph, layer_index))
}

# The indices of the `n` highest values of `support`, in descending order. If `n` is NULL, those of
# all flips, and of the top pairs whose support exceeds `prior_support`, the error rate of a link
# without evidence. The top is one pair per `links_per_row` links, and at least `min_row_limit`.
select_suspect_rows <- function(support, is_flipped, n, graph, min_row_limit = 20,
                                links_per_row = 10, prior_support = assumed_error_share) {
  rows <- order(-support)
  row_limit <- n %||% max(min_row_limit, ceiling(count_links(graph) / links_per_row))
  is_selected <- seq_along(rows) <= row_limit
  if (is.null(n)) {
    is_selected <- (is_selected & support[rows] > prior_support) | is_flipped[rows]
  }
  rows[is_selected]
}

# The column `weight_share` for `pairs`; NA where a negative weight makes the share undefined. If
# `is_layer`, the weights of `graph` have one sign, so every share is defined.
compute_weight_shares <- function(graph, pairs, is_layer = FALSE) {
  weights <- get_edge_weights(graph) %||% double()
  edges <- get_edge_matrix(graph)
  is_counted <- edges[, 1] != edges[, 2] & !is.na(weights)
  weights <- as.double(replace(abs(weights), which(weights < 0 & !is_layer), NA))[is_counted]
  endpoints <- if (igraph::is_directed(graph)) 2 else 1:2
  vertices <- c(edges[is_counted, endpoints])
  sum_weights <- function(endpoint) {
    sum_by_key(rep(weights, length(endpoints)), vertices, pairs[, endpoint])
  }
  shares <- abs(get_pair_weights(graph, pairs)) / do.call(pmin, lapply(endpoints, sum_weights))
  replace(shares, !is.finite(shares), NA)
}

# Whether the fit has too little symmetry for its flips to identify errors. Below the default
# `min_compression`, the flips within a budget include on average about 11% of the
# errors planted in real networks.
has_low_symmetry <- function(fit, orbits = find_fit_classes(fit, "orbit"), min_compression = 0.45) {
  compute_link_compression(fit, orbits) < min_compression
}

# The share of the schema's links that are redundant in its quotient graph by `orbits`; 0 if nothing
# was found. Sampled roles replace `orbits`, which one irregular block can split into singletons.
compute_link_compression <- function(fit, orbits = find_fit_classes(fit, "orbit")) {
  if (identical(fit[["model"]], "none")) {
    return(0)
  }
  classes <- if (identical(fit[["model"]], "roles")) find_fit_classes(fit) else orbits
  link_count <- count_links(fit$schema)
  (link_count - count_link_classes(classes, fit$schema)) / max(1, link_count)
}

#' @export
print.scheno_anomalies <- function(x, n = 10, ...) {
  n <- check_positive(n, max = Inf)
  if (!all(c("from", "to", "verdict", "support", "flipped", "reason") %in% names(x))) {
    return(print(as.data.frame(x), ...))
  }
  top_rows <- utils::head(as.data.frame(x), n)
  weight_shares <- top_rows[["weight_share"]] %||% NA
  link_lines <- sprintf(
    "%.2f %-10s %s%s%s", top_rows$support, top_rows$verdict,
    format_pairs(top_rows, attr(x, "directed")), ifelse(top_rows$flipped, " *", ""),
    ifelse(
      is.na(weight_shares), "", sprintf(" (%s%% of the weight)", signif(100 * weight_shares, 2))
    )
  )
  reason_lines <- lapply(top_rows$reason, wrap_text, indent = 5)
  writeLines(c(
    sprintf(
      "%s by support: %s predicted, %s unexpected", format_quantity(nrow(x), "suspect link"),
      format_count(sum(x$verdict == "predicted")), format_count(sum(x$verdict == "unexpected"))
    ),
    unlist(Map(c, link_lines, reason_lines), use.names = FALSE),
    format_omitted_line(nrow(x) - n, "as.data.frame()"),
    if (any(top_rows$flipped)) "* The schema flips this pair.",
    if (nrow(x) > 0 && attr(x, "little_symmetry")) {
      wrap_text("This graph has little symmetry, so expect many of these suspects to be sound.")
    }
  ))
  invisible(x)
}

#' @export
as.data.frame.scheno_anomalies <- function(x, ...) {
  list2DF(as.list(x)[names(x)])
}

# A subset is a plain data frame, because the summary of print() describes the whole ranking.
#' @export
`[.scheno_anomalies` <- function(x, ...) {
  as.data.frame(x)[...]
}
