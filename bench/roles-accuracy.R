# The accuracy of scheno() with its default arguments: on graphs without noise, on noisy symmetric
# graphs, on planted roles and on food webs.
# Usage: Rscript bench/roles-accuracy.R clean|symmetric|planted|webs [SEED] [COLLECTIONS]
source("bench/roles-common.R")
source("bench/links-networks-common.R")
section <- get_argument(1, "SECTION")
set.seed(as.integer(get_argument(2, "SEED", 1)))

sample_flag <- function() stats::runif(1) < 0.5
permute_vertices <- function(graph) igraph::permute(graph, sample(igraph::vcount(graph)))

make_lattice <- function(sizes, is_periodic, directed = FALSE) {
  igraph::make_lattice(sizes, directed = directed, circular = is_periodic)
}

measure_clean_graphs <- function(trial_count = 40) {
  families <- list(
    "Exact twin classes" = function() {
      make_planted_roles(sample(30:200, 1), sample(6:20, 1), 0, 0, sample_flag())$graph
    },
    Ring = function() igraph::make_ring(sample(6:300, 1), sample_flag()),
    Grid = function() make_lattice(sample(2:16, 2, TRUE), FALSE, sample_flag()),
    Torus = function() make_lattice(sample(3:16, 2, TRUE), TRUE, sample_flag()),
    "Balanced tree" = function() {
      igraph::make_tree(sample(20:300, 1), sample(2:4, 1), sample(c("out", "undirected"), 1))
    },
    "Random tree" = function() igraph::sample_tree(sample(20:300, 1), sample_flag()),
    Johnson = function() make_johnson(sample(5:10, 1), sample(2:3, 1)),
    "G(n, m)" = function() {
      vertex_count <- sample(20:300, 1)
      edge_count <- round(vertex_count * sample(c(0.5, 1, 2.5, 5, 8), 1))
      igraph::sample_gnm(vertex_count, edge_count, sample_flag())
    },
    "Preferential attachment" = function() {
      igraph::sample_pa(sample(50:300, 1), m = sample(2:4, 1), directed = FALSE)
    },
    "G(n, m) with mutual arcs" = function() {
      vertex_count <- sample(30:200, 1)
      edges <- igraph::as_edgelist(igraph::sample_gnm(vertex_count, 3 * vertex_count))
      arcs <- rbind(edges, edges[, 2:1])
      arcs <- arcs[stats::runif(nrow(arcs)) < sample(c(0.6, 0.9, 1), 1), ]
      igraph::make_graph(t(arcs), n = vertex_count)
    },
    "Food web with shuffled links" = function() {
      web <- sample(list(scheno::tuesday_lake_1984, scheno::ythan_estuary, scheno::benguela), 1)
      igraph::rewire(igraph::simplify(web[[1]]), igraph::keeping_degseq(niter = 5e4))
    }
  )
  Map(function(name, sample_graph) {
    fits <- replicate(trial_count, scheno(permute_vertices(sample_graph())), simplify = FALSE)
    flip_counts <- vapply(fits, function(fit) nrow(fit$flips), 0L)
    data.frame(
      family = name, graphs = trial_count, with_flips = sum(flip_counts > 0),
      max_flips = max(flip_counts), nothing_found = sum(vapply(fits, `[[`, "", "model") == "none")
    )
  }, names(families), families)
}

# A trial succeeds if the schema is isomorphic to the planted graph, within as many flips.
measure_symmetric_graphs <- function(trial_count = 20, noise_share = 0.02) {
  graphs <- list(
    "Ring of 100" = igraph::make_ring(100), "Ring of 250" = igraph::make_ring(250),
    "Torus, 7 by 7" = make_lattice(c(7, 7), TRUE),
    "Torus, 10 by 14" = make_lattice(c(10, 14), TRUE),
    "5-cube" = make_lattice(rep(2, 5), FALSE), "8-cube" = make_lattice(rep(2, 8), FALSE),
    "Johnson(8, 2)" = make_johnson(8, 2), "Johnson(10, 3)" = make_johnson(10, 3)
  )
  Map(function(name, graph) {
    flip_count <- round(noise_share * igraph::ecount(graph))
    is_restored <- replicate(trial_count, {
      missing <- stats::rbinom(1, flip_count, 0.5)
      fit <- scheno(add_noise(permute_vertices(graph), missing, flip_count - missing))
      nrow(fit$flips) <= flip_count && igraph::isomorphic(fit$schema, graph, "bliss")
    })
    data.frame(graph = name, flips = flip_count, restored = sum(is_restored), trials = trial_count)
  }, names(graphs), graphs)
}

measure_planted_roles <- function(trial_count = 30) {
  sample_case <- function(missing, directed) {
    make_planted_roles(sample(90:200, 1), sample(8:20, 1), missing, 0.1, directed)
  }
  cases <- list(
    "10% missing" = function(directed) sample_case(0.1, directed),
    "30% missing" = function(directed) sample_case(0.3, directed),
    "50% missing" = function(directed) sample_case(0.5, directed),
    "40 small roles" = function(directed) make_planted_roles(100, 40, 0.2, 0.05, directed, 0.12)
  )
  settings <- expand.grid(case = names(cases), directed = c(TRUE, FALSE), stringsAsFactors = FALSE)
  Map(function(name, directed) {
    means <- rowMeans(replicate(trial_count, {
      planted <- cases[[name]](directed)
      fit <- scheno(planted$graph)
      c(
        ari = compute_ari(fit$roles$role, planted$role),
        known_blocks = compute_ari(classify_with_known_blocks(planted), planted$role),
        missing = fit$rates[["missing"]]
      )
    }))
    data.frame(case = name, directed, t(round(means, 3)))
  }, settings$case, settings$directed)
}

measure_web <- function(network, trial_count = 3, error_share = 0.05) {
  graph <- network$graph
  error_count <- round(error_share * igraph::ecount(graph))
  counts <- rowSums(replicate(trial_count, {
    errors <- random_flips(graph, error_count, error_count)
    flips <- scheno(scheno:::apply_flips(graph, errors))$flips
    is_error <- scheno:::get_pair_keys(graph, flips) %in% scheno:::get_pair_keys(graph, errors)
    c(flips = nrow(flips), hits = sum(is_error), errors = nrow(errors))
  }))
  fits <- replicate(2, scheno(graph), simplify = FALSE)
  data.frame(
    web = network$name, links = igraph::ecount(graph), t(counts),
    precision = counts[["hits"]] / counts[["flips"]],
    recall = counts[["hits"]] / counts[["errors"]],
    model = fits[[1]]$model, roles = max(0, fits[[1]]$roles$role, na.rm = TRUE),
    flip_share = nrow(fits[[1]]$flips) / igraph::ecount(graph),
    seed_ari = compute_ari(fits[[1]]$roles$role, fits[[2]]$roles$role)
  )
}

measure_webs <- function() {
  networks <- read_networks(get_argument(3, "COLLECTIONS"), TRUE, c(28, 300), max_study_size = 2)
  rows <- lapply(Filter(function(network) network$family == "food web", networks), measure_web)
  table <- do.call(rbind, rows)
  cat(sprintf(
    "Pooled: precision %.3f, recall %.3f\nMean: precision %.3f, recall %.3f, seed ARI %.3f\n",
    sum(table$hits) / sum(table$flips), sum(table$hits) / sum(table$errors),
    mean(table$precision, na.rm = TRUE), mean(table$recall), mean(table$seed_ari)
  ))
  lapply(rows, rapply, round, "numeric", how = "replace", digits = 2)
}

print_table(switch(section,
  clean = measure_clean_graphs(), symmetric = measure_symmetric_graphs(),
  planted = measure_planted_roles(), webs = measure_webs(),
  stop("SECTION must be clean, symmetric, planted or webs, not ", section, ".", call. = FALSE)
))
