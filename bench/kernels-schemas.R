# Usage: Rscript bench/kernels-schemas.R [COPIES]
# Compares the robustness to link noise of kernels on schemas and kernels on observed graphs.
source("bench/common.R")
copy_count <- as.integer(get_argument(1, "COPIES", 5))
options(scheno.threads = 1)
set.seed(1)

# Flips `noise_fraction` of the link count: half random removals, half random additions.
perturb_graph <- function(graph, noise_fraction) {
  removal_count <- round(noise_fraction * igraph::ecount(graph) / 2)
  non_edges <- igraph::as_edgelist(igraph::complementer(graph), names = FALSE)
  graph <- igraph::delete_edges(graph, sample(igraph::ecount(graph), removal_count))
  igraph::add_edges(graph, t(non_edges[sample(nrow(non_edges), removal_count), ]))
}

# 40 species in 8 roles, where links depend only on the roles.
sample_planted_web <- function() {
  role_adjacency <- upper.tri(diag(8)) & stats::runif(64) < 0.5
  roles <- sort(c(1:8, 1:8, sample(8, 24, replace = TRUE)))
  igraph::graph_from_adjacency_matrix(role_adjacency[roles, roles] + 0)
}

collections <- list(
  real = c(ph_streams, list(
    tuesday_lake_1984, tuesday_lake_1986, ythan_estuary, benguela, broadstone_stream, skipwith_pond
  )),
  planted = replicate(16, sample_planted_web(), simplify = FALSE)
)
kernels <- list(
  hopper = function(...) kernel_hopper(...),
  hopper_unlabelled = function(...) kernel_hopper(..., labels = FALSE),
  wl = function(...) kernel_wl(...)
)
fit_schemas <- function(graphs, ...) lapply(graphs, function(graph) scheno(graph, ...)$schema)

# `recovered` is the fraction of `noisy` graphs whose nearest neighbour is their original.
# `distance_ratio` is the median of the distance to the original over that to the nearest other web.
compute_recovery <- function(kernel, originals, noisy) {
  distances <- sqrt(2 - 2 * kernel(originals, newdata = noisy))
  original_cells <- cbind(seq_along(noisy), seq_along(originals))
  distance_ratio <- distances[original_cells] /
    apply(replace(distances, original_cells, Inf), 1, min)
  round(c(recovered = mean(distance_ratio < 1), distance_ratio = stats::median(distance_ratio)), 2)
}

rows <- list()
for (collection in names(collections)) {
  originals <- collections[[collection]]
  original_schemas <- fit_schemas(originals)
  for (noise_fraction in c(0.05, 0.1, 0.2)) {
    noisy <- lapply(rep(originals, copy_count), perturb_graph, noise_fraction)
    noisy_schemas <- fit_schemas(noisy)
    for (kernel in names(kernels)) {
      rows[[length(rows) + 1]] <- data.frame(
        collection, noise_fraction, kernel,
        raw = t(compute_recovery(kernels[[kernel]], originals, noisy)),
        schema = t(compute_recovery(kernels[[kernel]], original_schemas, noisy_schemas))
      )
    }
  }
}
print_table(rows)

# With `keep_linked`, a spurious prey link of a basal species cannot be removed. Without it, the
# noisy copies' schemas are compared with the originals' schemas, and with the originals.
set.seed(2)
print_table(lapply(names(collections), function(collection) {
  originals <- collections[[collection]]
  noisy <- lapply(rep(originals, copy_count), perturb_graph, 0.1)
  noisy_schemas <- fit_schemas(noisy, keep_linked = FALSE)
  original_schemas <- fit_schemas(originals, keep_linked = FALSE)
  data.frame(
    collection,
    raw = t(compute_recovery(kernel_hopper, originals, noisy)),
    schema = t(compute_recovery(kernel_hopper, original_schemas, noisy_schemas)),
    repaired = t(compute_recovery(kernel_hopper, originals, noisy_schemas))
  )
}))
