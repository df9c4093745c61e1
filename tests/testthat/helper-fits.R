# A fit whose noise is exactly `flips`, so that a test does not depend on the search. `...` has the
# settings, as arguments of scheno(); the flips are not checked against their constraints.
make_fit_with_flips <- function(graph, flips = NULL, ...) {
  record <- unclass(scheno(graph, max_flips = 0, ...))
  graph <- record$graph
  flips <- get_simple_pairs(graph, as_pair_matrix(flips, graph))
  record[c("graph", "schema", "noise", "score")] <- NULL
  record$flips <- list(flips)
  record$terms <- scheno_score(graph, flips, p = record$settings$p, types = record$settings$types)
  record$settings$max_flips <- nrow(flips)
  record$optimal <- FALSE
  new_fit(graph, record)
}

# Converts `fit`, a result of make_fit_with_flips(), to an inferred fit with the given `role` of
# each vertex, so that a test does not depend on the sampler. `...` replaces fields.
make_inferred_fit <- function(fit, role, probability = 1, ...) {
  fit$settings[c("max_flips", "role_count")] <- list(NULL)
  fields <- list(
    model = "roles", bits_saved = 40,
    description_lengths = c(none = 100, symmetry = 90, repair = Inf, roles = 60),
    rates = c(missing = 0.1, spurious = 0.02), flip_probabilities = rep(1, nrow(fit$flips)),
    roles = data.frame(role, probability), blocks = NULL,
    samples = list(
      parameters = data.frame(
        role_count = max(role) + 0:1, missing = c(0.05, 0.15), spurious = c(0.01, 0.03)
      ),
      roles = matrix(integer(), length(role), 0)
    ),
    diagnostics = list(agreement = 0.98, converged = TRUE, chains = 4L, r_hat = 1.01, sweeps = 200)
  )
  fields[...names()] <- list(...)
  structure(c(unclass(fit), fields), class = "scheno")
}
