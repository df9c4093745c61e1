#' A decomposition into schema and noise
#'
#' What [scheno()], [scheno_ga()] and [scheno_at()] return. It is plain R data, which [saveRDS()]
#' stores completely. It is a list with:
#' \describe{
#'   \item{`graph`, `schema`, `noise`}{igraph graphs with the same vertices, names and attributes.
#'     Self-links stay in the schema, and parallel edges are kept or removed together. The edges of
#'     `noise` have the attribute `change`: `"added"` (in the schema, not observed) or `"removed"`
#'     (observed, not in the schema). The other attributes of an added link are `NA`. Give
#'     `weights = NA` to igraph functions that would otherwise use such a `weight`.}
#'   \item{`score`}{The score, in bits.}
#'   \item{`terms`}{Its row of [scheno_score()].}
#'   \item{`empty_score`}{The score of the schema without links.}
#'   \item{`flips`}{The noise as a matrix of vertex numbers.}
#'   \item{`method`, `settings`}{The search and its arguments, with the budget in `max_flips`.}
#'   \item{`optimal`}{Whether every noise set within the budget was scored.}
#'   \item{`stopped`}{`NA`, or why the search stopped early: `"interrupt"` or `"time_limit"`.}
#' }
#'
#' With layers, `flips` has the layer's index as a third column, an added link has its type, and the
#' edges of `noise` have the attribute `layer`. With unobserved pairs, `filled` is a data frame of
#' the schema's links in those, without a budget with their `probability`, and `fills` has them in
#' the form of `flips`. They are not noise. The graph attribute `unobserved` of `graph` lists the
#' pairs, with `NA` for every vertex or layer.
#'
#' A result of [scheno()] without a budget also has:
#' \describe{
#'   \item{`model`}{The explanation with the shortest description: `"none"`, `"symmetry"`,
#'     `"repair"` or `"roles"`.}
#'   \item{`description_lengths`, `bits_saved`}{The length of each in bits, `Inf` where it has no
#'     candidate, and by how much the shortest is below that of `"none"`.}
#'   \item{`rates`}{`missing`, the share of the links of full blocks that were not observed, and
#'     `spurious`, the share of the pairs of empty blocks that were. They are posterior means for
#'     `"roles"`, and otherwise counted from the flips. `missing` does not measure sampling effort.
#'     With layers, a matrix with a row for each.}
#'   \item{`random_layers`}{With layers: those that the roles do not describe more briefly than a
#'     random graph does. They get no flips or fills.}
#'   \item{`flip_probabilities`}{For each flip, the posterior probability that the pair is noise.}
#'   \item{`roles`, `blocks`}{The data behind [scheno_roles()] and [role_graph()].}
#'   \item{`samples`}{`parameters` has a row for each sample of the chains' last round. `roles`
#'     has a row for each vertex, and a column for each sample, named after its row; a large graph
#'     keeps fewer columns. With layers, `layers` has the parameters of each that has links. `NULL`
#'     unless the roles are sampled.}
#'   \item{`diagnostics`}{`agreement`, the mean adjusted Rand index between the roles of two
#'     `chains`; whether they `converged`, to 0.95 and to missing rates within 0.1; `r_hat`, the
#'     potential scale reduction of the log-probability; and the `sweeps` of a chain. `NULL` unless
#'     the roles are sampled.}
#' }
#'
#' @param x,object A `scheno` object.
#' @param ... Not used.
#' @return `as.data.frame()` has a row for each flip: `from`, `to`, any `layer`, `change`, without a
#'   budget its `probability` and, if the graph has weights, the `weight` of a removed link.
#'   `summary()` adds to what `print()` shows the terms of the score and the largest classes of
#'   twins.
#' @name scheno-class
#' @examples
#' set.seed(1)
#' fit <- scheno(igraph::make_graph("Zachary"))
#' summary(fit)
#' as.data.frame(fit)
NULL

# A search's result without the graph. `flips`, `terms` and, with unobserved pairs, `fills` have an
# entry for each decomposition.
new_search_record <- function(graph, output, method, model, settings) {
  terms <- build_score_table(output$table, model)
  select_pairs <- function(pairs, are_fills) {
    pairs[is_unobserved(graph, pairs, model$unobserved) == are_fills, , drop = FALSE]
  }
  record <- list(
    flips = output$flips,
    terms = terms[-nrow(terms), ],
    empty_score = terms$score[nrow(terms)],
    method = method,
    settings = settings,
    optimal = isTRUE(output$optimal),
    stopped = output$stopped
  )
  if (nrow(model$unobserved) > 0) {
    record$flips <- lapply(output$flips, select_pairs, are_fills = FALSE)
    record$fills <- lapply(output$flips, select_pairs, are_fills = TRUE)
  }
  record
}

# The fit for decomposition `index` of `record`.
new_fit <- function(graph, record, index = 1) {
  record$flips <- record$flips[[index]]
  record$terms <- record$terms[index, ]
  row.names(record$terms) <- NULL
  changes <- split_flips(graph, record$flips)
  schema_changes <- changes
  whole_graph <- graph
  if (!is.null(record[["fills"]])) {
    record$fills <- record$fills[[index]]
    record$filled <- build_pair_table(graph, record$fills)
    schema_changes$added <- rbind(changes$added, record$fills)
    whole_graph <- set_graph_attributes(graph, list(unobserved = NULL))
  }
  decomposition <- list(
    graph = graph,
    schema = build_schema_graph(whole_graph, schema_changes),
    noise = build_noise_graph(whole_graph, changes),
    score = record$terms$score
  )
  structure(c(decomposition, record), class = "scheno")
}

#' @rdname scheno-class
#' @export
as.data.frame.scheno <- function(x, ...) {
  flips <- build_pair_table(x$graph, x$flips)
  flips$change <- c("added", "removed")[is_observed(x$graph, x$flips) + 1]
  flips$probability <- x[["flip_probabilities"]]
  weights <- get_edge_weights(x$graph)
  if (is.numeric(weights)) {
    flip_indices <- match(get_pair_keys(x$graph), get_pair_keys(x$graph, x$flips))
    flips$weight <- as.double(tapply(weights, factor(flip_indices, seq_len(nrow(flips))), sum))
  }
  flips
}
