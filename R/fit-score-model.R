# The observed graph with the noise rates and the engine's settings; see src/glue_score.h.
new_score_model <- function(graph, p = NULL, types = NULL, approximate = FALSE, use_weights = FALSE,
                            call = caller_env(), counts = NULL) {
  observed <- new_observed_graph(graph, types, use_weights, call, counts)
  rates <- as_noise_rates(p, observed, call)
  c(observed, list(rates = rates), get_engine_settings(approximate, call))
}

# The argument `p` as c(missing =, spurious =).
as_noise_rates <- function(p, observed, call) {
  if (is.null(p)) {
    rate <- core_compute_default_noise_rate(
      observed$vertex_count, observed$is_directed, observed$layer_count
    )
    return(c(missing = rate, spurious = rate))
  }
  has_rate_names <- identical(sort(names(p)), c("missing", "spurious"))
  if (!is.numeric(p) || !(has_rate_names || length(p) == 1 && is.null(names(p)))) {
    expected <- "one rate or c(missing = , spurious = )"
    abort_argument(p, expected, "p", call)
  }
  for (i in which(is.na(p) | p <= 0 | p >= 1)) {
    arg <- if (length(p) == 1) "p" else sprintf("p[\"%s\"]", names(p)[i])
    abort_argument(p[[i]], "above 0 and below 1", arg, call)
  }
  if (length(p) == 1) c(missing = p, spurious = p) else p[c("missing", "spurious")]
}

# The result of scheno_score(). `core_table` is from as_r_score_table() in src/glue_score.h.
build_score_table <- function(core_table, model) {
  terms <- core_table$terms
  baseline <- core_table$baseline
  compute_isolate_bits <- function(terms) 2 * (lfactorial(terms$isolated_vertex_count) / log(2))
  columns <- list(
    score = terms$score,
    gain = terms$score - baseline$score,
    log2_probability = terms$score + core_table$log2_no_noise_probability,
    log2_aut = terms$log2_aut,
    log2_orbit = terms$log2_aut - terms$log2_stabiliser,
    noise_cost = terms$noise_cost,
    isolate_bits = compute_isolate_bits(terms) - compute_isolate_bits(baseline),
    added = as.integer(terms$added),
    removed = as.integer(terms$removed)
  )
  if (nrow(model$unobserved) > 0) {
    columns$filled <- as.integer(terms$filled)
  }
  if (model$approximate) {
    columns$approximate <- rep(TRUE, length(terms$score))
  }
  rates <- model$rates
  structure(list2DF(columns), p = if (identical(rates[[1]], rates[[2]])) rates[[1]] else rates)
}

# Scores that differ by at most `tolerance_bits` are tied.
is_score_at_least <- function(scores, score, tolerance_bits = 1e-9) {
  scores >= score - tolerance_bits
}
