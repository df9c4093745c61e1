# Usage: Rscript bench/roles-positions.R DATA [SEED_COUNT]
# The ARI between a fixed number of positions and the vertex attributes of Sampson's and Lazega's
# networks. scheno's is the mean over seeds; sna's equiv.clust() is included if installed.
source("bench/roles-common.R")
data_directory <- get_argument(1, "DATA")
seed_count <- as.integer(get_argument(2, "SEED_COUNT", 5))

read_layer_table <- function(name) {
  utils::read.csv(file.path(data_directory, "layers", paste0(name, ".csv")))
}

# The binary adjacency matrix of the union of `relations`, in the order of `vertices`.
build_adjacency <- function(vertices, edges, relations) {
  edges <- edges[edges$relation %in% relations, ]
  adjacency <- matrix(0, nrow(vertices), nrow(vertices))
  adjacency[cbind(match(edges$from, vertices$id), match(edges$to, vertices$id))] <- 1
  adjacency
}

# Iterates the correlation of the columns of `profiles` until every entry is within `tolerance` of
# 1 or -1, and returns TRUE for the columns that correlate positively with the first non-constant
# one. A constant column gives FALSE, and an undefined correlation of two others counts as 0.
bisect_profiles <- function(profiles, tolerance = 1e-8, max_iterations = 1000) {
  is_variable <- apply(profiles, 2, stats::sd, na.rm = TRUE) > 0
  correlations <- suppressWarnings(
    stats::cor(profiles[, is_variable, drop = FALSE], use = "pairwise.complete.obs")
  )
  correlations[is.na(correlations)] <- 0
  for (iteration in seq_len(max_iterations)) {
    if (all(abs(correlations) > 1 - tolerance)) break
    correlations <- stats::cor(correlations)
  }
  replace(is_variable, is_variable, correlations[, 1] > 0)
}

# CONCOR (Breiger, Boorman and Arabie 1975) on stacked columns and rows, without the diagonal. It
# bisects the largest position of the lowest depth until there are `position_count`: four positions
# are two full levels, and three leave the smaller half of the first bisection undivided.
find_concor_positions <- function(adjacencies, position_count) {
  profiles <- do.call(rbind, lapply(adjacencies, function(adjacency) {
    diag(adjacency) <- NA
    rbind(adjacency, t(adjacency))
  }))
  paths <- character(ncol(profiles))
  for (bisection in seq_len(position_count - 1)) {
    position_sizes <- stats::ave(seq_along(paths), match(paths, paths), FUN = length)
    is_member <- paths == paths[order(nchar(paths), -position_sizes)[1]]
    halves <- bisect_profiles(profiles[, is_member, drop = FALSE])
    paths[is_member] <- paste0(paths[is_member], as.integer(halves))
  }
  paths
}

# Each method takes a named list of adjacency matrices, and returns a list of partitions: one per
# seed, or one if it is deterministic.
position_methods <- list(
  scheno = function(adjacencies, position_count) {
    graph <- as_web(lapply(adjacencies, igraph::graph_from_adjacency_matrix))
    lapply(seq_len(seed_count), function(seed) {
      set.seed(seed)
      scheno_roles(scheno(graph, role_count = position_count))$role
    })
  },
  CONCOR = function(adjacencies, position_count) {
    list(find_concor_positions(adjacencies, position_count))
  }
)
if (requireNamespace("sna", quietly = TRUE)) {
  position_methods$equiv.clust <- function(adjacencies, position_count) {
    # equiv.clust() finds its default distance, "sedist", by name in the caller's environment.
    clustering <- withr::with_package("sna", sna::equiv.clust(unname(adjacencies)))
    list(stats::cutree(clustering$cluster, position_count))
  }
}

# One row per method, with the ARI for each column of `attributes`. With several columns, `mean` is
# their mean and `crossed` the ARI with their cross-classification. `min` and `max` are the range
# over seeds of the mean over columns.
compare_positions <- function(name, adjacencies, attributes, position_count) {
  do.call(rbind, lapply(names(position_methods), function(method) {
    partitions <- position_methods[[method]](adjacencies, position_count)
    compute_aris <- function(labels) vapply(partitions, compute_ari, 0, labels)
    aris <- as.data.frame(lapply(attributes, compute_aris))
    mean_aris <- rowMeans(aris)
    if (ncol(attributes) > 1) {
      aris <- cbind(aris, mean = mean_aris, crossed = compute_aris(interaction(attributes)))
    }
    statistics <- c(colMeans(aris), min = min(mean_aris), max = max(mean_aris))
    data.frame(network = name, method, as.list(round(statistics, 3)))
  }))
}

monks <- read_layer_table("sampson_nodes")
monk_layers <- lapply(
  c(like = "like", dislike = "dislike"), build_adjacency,
  vertices = monks, edges = read_layer_table("sampson_edges")
)
print_table(list(
  compare_positions("Sampson, like", monk_layers["like"], monks["faction"], 3),
  compare_positions("Sampson, two layers", monk_layers, monks["faction"], 3)
))

lawyers <- read_layer_table("lazega_nodes")
lawyer_edges <- read_layer_table("lazega_edges")
relation_sets <- list(
  advice = "advice", cowork = "cowork", friendship = "friendship",
  union = c("advice", "cowork", "friendship")
)
lawyer_layers <- lapply(relation_sets, build_adjacency, vertices = lawyers, edges = lawyer_edges)
layer_sets <- c(as.list(names(lawyer_layers)), list(relation_sets$union))
print_table(lapply(layer_sets, function(layer_names) {
  attributes <- lawyers[c("office", "practice", "status")]
  compare_positions(toString(c("Lazega", layer_names)), lawyer_layers[layer_names], attributes, 4)
}))
