# Usage: Rscript bench/layers.R SECTION [SEED] [PYTHON]
# Layers, signs and unobserved pairs on generated graphs, with the default arguments. SECTION is
#   planted  the ARI on planted roles, beside that without `layers` or `unobserved`
#   random   how often graphs with nothing to find get roles, flips or fills
#   speed    CPU time with three layers over that with one layer of as many edges
#   peer     CPU time on one thread and ARI, beside graph-tool's layered model, which PYTHON imports
#   rows     time and memory with a fifth of the rows of a large graph unobserved
source("bench/roles-common.R")
section <- get_argument(1, "SECTION")
set.seed(as.integer(get_argument(2, "SEED", 1)))

get_edges <- function(graph) igraph::as_edgelist(graph, names = FALSE)

build_graph <- function(edges, model_graph, ...) {
  graph <- igraph::make_graph(
    t(edges), n = igraph::vcount(model_graph), directed = igraph::is_directed(model_graph)
  )
  igraph::edge_attr(graph) <- list(...)
  graph
}

# Each planted role splits in two at random. The halves have the same links, and each block between
# halves has a type of its own; 5% of the links get a random type instead. Among few roles, no two
# halves have the same types.
make_typed_roles <- function(vertex_count, role_count, type_count, directed, ...) {
  planted <- make_planted_roles(vertex_count, role_count / 2, 0.2, 0.05, directed, ...)
  role <- 2 * planted$role - sample(0:1, vertex_count, TRUE)
  repeat {
    block_types <- matrix(sample(type_count, role_count^2, TRUE), role_count)
    if (!directed) block_types[lower.tri(block_types)] <- t(block_types)[lower.tri(block_types)]
    profiles <- block_types * kronecker(planted$blocks, matrix(1, 2, 2))
    if (anyDuplicated(cbind(profiles, t(profiles))) == 0 || role_count > 20) break
  }
  edges <- get_edges(planted$graph)
  type <- block_types[matrix(role[edges], ncol = 2)]
  is_mistyped <- stats::runif(length(type)) < 0.05
  type[is_mistyped] <- sample(type_count, sum(is_mistyped), TRUE)
  list(graph = build_graph(edges, planted$graph, type = type), role = role)
}

# `graph` without its links in the pairs that the logical matrix `mask` marks.
delete_masked_links <- function(graph, mask) {
  igraph::delete_edges(graph, which(mask[get_edges(graph)]))
}

sample_mask <- function(vertex_count, kind, directed) {
  if (kind == "rows") {
    return(matrix(sample(vertex_count) <= vertex_count / 5, vertex_count, vertex_count))
  }
  mask <- matrix(stats::runif(vertex_count^2) < 0.15, vertex_count)
  if (directed) mask else mask & upper.tri(mask) | t(mask & upper.tri(mask))
}

measure_planted <- function(kind, directed, vertex_count = 140, role_count = 12) {
  if (kind %in% c("layers", "signs")) {
    planted <- make_typed_roles(
      vertex_count, role_count, if (kind == "signs") 2 else 3, directed, density = 0.4
    )
    graph <- planted$graph
    if (kind == "signs") {
      graph <- build_graph(get_edges(graph), graph, weight = 2 * igraph::E(graph)$type - 3)
    }
    fit <- if (kind == "signs") scheno(graph) else scheno(graph, layers = "type")
    fill_values <- c(NA, NA)
  } else {
    planted <- make_planted_roles(vertex_count, role_count, 0.2, 0.05, directed)
    mask <- sample_mask(vertex_count, kind, directed)
    graph <- delete_masked_links(planted$graph, mask)
    fit <- scheno(graph, unobserved = mask)
    is_correct <- planted$blocks[matrix(planted$role[fit$fills], ncol = 2)]
    fill_values <- sum(is_correct) / c(length(is_correct), sum(mask[get_edges(planted$schema)]))
  }
  fits <- list(fit, scheno(graph, layers = FALSE))
  c(vapply(fits, function(x) compute_ari(scheno_roles(x)$role, planted$role), 0), fill_values)
}

run_planted <- function(graph_count = 20) {
  cases <- expand.grid(directed = c(TRUE, FALSE), kind = c("layers", "signs", "rows", "pairs"))
  cases <- cases[cases$directed | cases$kind != "rows", ]
  print_table(Map(function(kind, directed) {
    values <- replicate(graph_count, measure_planted(kind, directed))
    data.frame(kind, directed, round(rbind(c(
      ari = mean(values[1, ]), min_ari = min(values[1, ]), ignored_ari = mean(values[2, ]),
      fill_precision = mean(values[3, ]), fill_recall = mean(values[4, ])
    )), 3))
  }, as.character(cases$kind), cases$directed))
}

random_families <- list(
  uniform = function(directed) igraph::sample_gnm(100, 600, directed),
  dense = function(directed) igraph::sample_gnp(40, 0.5, directed),
  uneven = function(directed) {
    activity <- stats::rlnorm(100, sdlog = 0.7)
    igraph::sample_fitness(600, activity, if (directed) activity)
  }
)

# Each takes a random graph, and returns its fit in one variant.
random_variants <- list(
  types = function(graph) {
    type <- sample(3, igraph::ecount(graph), TRUE)
    scheno(build_graph(get_edges(graph), graph, type = type), layers = "type")
  },
  signs = function(graph) {
    scheno(build_graph(get_edges(graph), graph, weight = stats::rnorm(igraph::ecount(graph), 0.5)))
  },
  overlap = function(graph) {
    sample_layer <- function() {
      igraph::delete_edges(graph, which(stats::runif(igraph::ecount(graph)) < 0.3))
    }
    scheno(list(a = sample_layer(), b = sample_layer(), c = sample_layer()))
  },
  rows = function(graph) {
    mask <- sample_mask(igraph::vcount(graph), "rows", TRUE)
    if (!igraph::is_directed(graph)) mask <- mask | t(mask)
    scheno(delete_masked_links(graph, mask), unobserved = mask)
  },
  pairs = function(graph) {
    mask <- sample_mask(igraph::vcount(graph), "pairs", igraph::is_directed(graph))
    scheno(delete_masked_links(graph, mask), unobserved = mask)
  }
)

run_random <- function(graph_count = 5) {
  cases <- expand.grid(
    family = names(random_families), variant = names(random_variants), stringsAsFactors = FALSE
  )
  print_table(Map(function(family, variant) {
    fits <- lapply(rep(c(TRUE, FALSE), graph_count), function(directed) {
      random_variants[[variant]](random_families[[family]](directed))
    })
    data.frame(
      variant, family, graphs = length(fits),
      with_structure = sum(vapply(fits, function(fit) fit$model != "none", NA)),
      with_changes = sum(vapply(fits, function(fit) nrow(fit$flips) + NROW(fit$fills) > 0, NA))
    )
  }, cases$family, cases$variant))
}

run_peer <- function(graph_count = 3) {
  python <- get_argument(3, "PYTHON")
  print_table(lapply(list(c(140, 12, 0.4), c(200, 40, 0.15), c(1000, 60, 0.06)), function(size) {
    values <- vapply(seq_len(graph_count), function(seed) {
      planted <- make_typed_roles(size[1], size[2], 3, TRUE, density = size[3])
      seconds <- measure_cpu_seconds(fit <- scheno(planted$graph, layers = "type", threads = 1))
      peer <- run_graph_tool(python, planted$graph, "plain", 1, seed, igraph::E(planted$graph)$type)
      c(
        seconds = seconds, peer_seconds = peer$total_seconds,
        ari = compute_ari(fit$roles$role, planted$role),
        peer_ari = compute_ari(peer$role, planted$role)
      )
    }, numeric(4))
    data.frame(vertices = size[1], roles = size[2], rbind(round(rowMeans(values), 3)))
  }))
}

run_speed <- function() {
  sizes <- list(c(140, 12, 0.4, 3), c(1000, 60, 0.06, 2), c(10000, 1000, 0.004, 1))
  print_table(lapply(sizes, function(size) {
    graph <- make_typed_roles(size[1], size[2], 3, TRUE, density = size[3])$graph
    noise <- replicate(100, simplify = FALSE, {
      rows <- sample(igraph::ecount(graph), 20)
      cbind(matrix(as.integer(get_edges(graph)[rows, ]), 20), igraph::E(graph)$type[rows])
    })
    noise <- rep(noise, ceiling(2e4 / size[1]))
    pooled_noise <- lapply(noise, function(pairs) pairs[, 1:2])
    budget <- compute_tenth_budget(graph)
    operations <- list(
      score = function(layers) {
        scheno_score(graph, if (isFALSE(layers)) pooled_noise else noise, layers = layers)
      },
      default = function(layers) scheno(graph, layers = layers),
      budget = function(layers) scheno(graph, budget, layers = layers),
      path = function(layers) scheno_path(graph, budget, effort = 0.2, layers = layers),
      ga = function(layers) scheno_ga(graph, 10, 1000, layers = layers)
    )
    ratios <- vapply(operations, function(operation) {
      measure_layers <- function(layers) measure_cpu_seconds(operation(layers))
      seconds <- replicate(size[4], c(measure_layers("type"), measure_layers(FALSE)))
      sum(seconds[1, ]) / sum(seconds[2, ])
    }, 0)
    data.frame(vertices = size[1], edges = igraph::ecount(graph), rbind(round(ratios, 2)))
  }))
}

run_rows <- function(vertex_count = 50000, role_size = 10) {
  role <- rep(seq_len(vertex_count / role_size), each = role_size)
  blocks <- get_edges(igraph::sample_gnm(max(role), 2 * max(role), directed = TRUE))
  offsets <- as.matrix(expand.grid(seq_len(role_size), seq_len(role_size)))
  edges <- (blocks[rep(seq_len(nrow(blocks)), each = nrow(offsets)), ] - 1) * role_size +
    offsets[rep(seq_len(nrow(offsets)), nrow(blocks)), ]
  rows <- sample(vertex_count, vertex_count / 5)
  edges <- edges[stats::runif(nrow(edges)) > 0.1 & !edges[, 1] %in% rows, ]
  graph <- igraph::make_graph(t(edges), n = vertex_count)
  seconds <- system.time(fit <- scheno(graph, unobserved = rows))[["elapsed"]]
  print_table(list(data.frame(
    vertices = vertex_count, edges = nrow(edges),
    unobserved_pairs = length(rows) * (vertex_count - 1),
    stored_megabytes = round(c(utils::object.size(fit$graph$unobserved)) / 2^20, 1),
    fills = nrow(fit$fills), seconds, peak_megabytes = get_peak_megabytes(),
    ari = round(compute_ari(fit$roles$role, role), 3)
  )))
}

list(
  planted = run_planted, random = run_random, speed = run_speed, peer = run_peer, rows = run_rows
)[[section]]()
