#' Compare graph models by their scores
#'
#' Compares each schema with two baselines, as in Table 2 of Hibshman, Hoq and Weninger (2024):
#' the graph as it is ("all structure"), and random noise with as many additions and removals.
#'
#' The second baseline is needed because almost any removal of many links raises the score, by
#' leaving vertices isolated and so interchangeable. `isolate_bits` shows how much of a gain is of
#' that kind, and `all_noise` is the score with every link removed.
#'
#' @inheritParams scheno_score
#' @param schemas A named list of schemas: igraph graphs, results of [scheno()] or [scheno_ga()],
#'   or links in any form that [scheno_score()] takes. All are scored with the `p` and `types`
#'   given here.
#' @param times The number of random noise sets for each schema.
#' @return A data frame of class `scheno_compare`, with a row for each schema. All but the first
#'   three columns are in bits.
#' \describe{
#'   \item{`model`}{Its name.}
#'   \item{`added`, `removed`}{Its flips.}
#'   \item{`score`}{As in [scheno_score()].}
#'   \item{`gain`}{Its gain over all structure.}
#'   \item{`gain_over_random`}{`gain - random_gain`.}
#'   \item{`random_gain`, `random_sd`}{The mean and standard deviation of random noise's gain.}
#'   \item{`isolate_bits`}{The part of `gain` that comes from isolated vertices.}
#'   \item{`all_noise`}{The score of the schema with no links.}
#' }
#' `plot()` draws it and `ggplot2::autoplot()` returns the plot.
#' @family graph models
#' @export
#' @examples
#' set.seed(1)
#' karate <- igraph::make_graph("Zachary")
#' comparison <- scheno_compare(karate, list(
#'   truss = schema_truss(karate),
#'   SUBDUE = schema_subdue(karate),
#'   scheno = scheno(karate, max_flips = 11)
#' ))
#' comparison
#' plot(comparison)
scheno_compare <- function(graph, schemas, times = 10, p = NULL, types = NULL,
                           threads = getOption("scheno.threads", 2), layers = NULL,
                           unobserved = NULL) {
  graph <- prepare_graph(graph, layers, unobserved)
  flips <- as_candidates(schemas, graph, compute_schema_flips, "schemas")
  if (length(flips) == 0) {
    cli::cli_abort("{.arg schemas} must contain at least one schema.")
  }
  model_names <- rlang::names2(flips)
  model_names[model_names == ""] <- paste("schema", which(model_names == ""))
  get_flips <- function(i) flips[[i]]
  table <- compare_with_random_flips(graph, length(flips), get_flips, times, p, types, threads)
  structure(
    data.frame(model = make.unique(model_names), table),
    class = c("scheno_compare", "data.frame")
  )
}

#' Score the top of a ranking of vertex pairs
#'
#' Takes the first `k` pairs of `ranking` as a schema, for `k` from 0 to twice the graph's links,
#' and evaluates each as [scheno_compare()] does. This is Figure 4 of Hibshman, Hoq and Weninger
#' (2024), for any model that ranks pairs.
#'
#' @inheritParams scheno_compare
#' @param ranking Pairs, likeliest first: a result of [rank_gin()], or a two-column matrix or data
#'   frame of vertex names or numbers. Self-links and repeats are skipped. In a directed graph each
#'   row is one arc. A short ranking ends the sweep early.
#' @param steps The number of equal steps from no links to twice the graph's.
#' @return A data frame of class `scheno_sweep`, with a row for each schema: its `links`, their
#'   `share` of the graph's, and the columns of [scheno_compare()]. `plot()` draws it and
#'   `ggplot2::autoplot()` returns the plot.
#' @family graph models
#' @export
#' @examples
#' set.seed(1)
#' karate <- igraph::make_graph("Zachary")
#' sweep <- scheno_sweep(karate, rank_gin(karate, epochs = 200), steps = 10)
#' sweep
#' plot(sweep)
scheno_sweep <- function(graph, ranking, steps = 20, times = 5, p = NULL, types = NULL,
                         threads = getOption("scheno.threads", 2)) {
  graph <- check_plain_graph(graph)
  if (!is.matrix(ranking) && !is.data.frame(ranking)) {
    abort_argument(ranking, "a matrix or data frame of vertex pairs", "ranking", environment())
  }
  ranking <- as_pair_matrix(ranking, graph, "ranking")
  ranking <- get_simple_pairs(graph, ranking)
  steps <- check_count(steps, min = 1, max = 1e4)
  links <- get_simple_pairs(graph)
  link_counts <- round(seq(0, 2 * nrow(links), length.out = steps + 1))
  link_counts <- unique(pmin(link_counts, nrow(ranking)))
  link_ranks <- match(
    get_pair_keys(graph, links), get_pair_keys(graph, ranking), nomatch = nrow(ranking) + 1
  )
  absent_ranks <- which(!is_observed(graph, ranking))
  get_flips <- function(i) {
    added <- ranking[absent_ranks[absent_ranks <= link_counts[i]], , drop = FALSE]
    rbind(links[link_ranks > link_counts[i], , drop = FALSE], added)
  }
  table <- compare_with_random_flips(
    graph, length(link_counts), get_flips, times, p, types, threads
  )
  structure(
    data.frame(links = as.integer(link_counts), share = link_counts / max(nrow(links), 1), table),
    class = c("scheno_sweep", "data.frame")
  )
}

# Scores get_flips(1) to get_flips(schema_count), each with `times` random noise sets with as many
# additions and removals, and the same fills.
compare_with_random_flips <- function(graph, schema_count, get_flips, times, p, types, threads,
                                      call = caller_env()) {
  times <- check_count(times, min = 2, max = 1000, call = call)
  model <- new_score_model(graph, p, types, call = call)
  runtime <- new_runtime("Judging schemas", threads, call = call)
  space <- new_pair_space(graph)
  sample_admissible_flips <- make_flip_sampler(graph)
  # The last batch is the empty schema.
  get_batch <- function(index) {
    if (index > schema_count) {
      return(list(get_simple_pairs(graph)))
    }
    changes <- get_flips(index)
    is_fill <- is_unobserved(graph, changes, model$unobserved)
    flips <- changes[!is_fill, , drop = FALSE]
    added <- flips[!is_observed(graph, flips), , drop = FALSE]
    # Random noise respects the sides of a bipartite graph only if the schema does.
    sample_flips <- if (anyNA(space$rank_pairs(get_endpoints(added)))) {
      make_flip_sampler(igraph::delete_vertex_attr(graph, "type"))
    } else {
      sample_admissible_flips
    }
    removed_count <- nrow(flips) - nrow(added)
    sample_changes <- function() {
      rbind(sample_flips(removed_count, nrow(added)), changes[is_fill, , drop = FALSE])
    }
    c(list(changes), replicate(times, sample_changes(), simplify = FALSE))
  }
  core_tables <- core_score_noise_batches(model, get_batch, schema_count + 1, runtime)
  tables <- lapply(core_tables, build_score_table, model)
  rows <- lapply(tables[seq_len(schema_count)], function(scores) {
    random_gains <- scores$gain[-1]
    data.frame(
      scores[1, c("added", "removed", "score", "gain")],
      gain_over_random = scores$gain[1] - mean(random_gains), random_gain = mean(random_gains),
      random_sd = stats::sd(random_gains), isolate_bits = scores$isolate_bits[1],
      all_noise = tables[[schema_count + 1]]$score
    )
  })
  do.call(rbind, c(rows, make.row.names = FALSE))
}

#' @export
print.scheno_compare <- function(x, digits = 2, ...) {
  table <- as.data.frame(x)
  is_double <- vapply(table, is.double, logical(1))
  table[is_double] <- lapply(table[is_double], round, digits)
  print(table, row.names = FALSE, digits = 15, ...)
  invisible(x)
}

#' @export
print.scheno_sweep <- print.scheno_compare
