make_bipartite_web <- function(directed) {
  set.seed(1)
  as_web(matrix(stats::rbinom(60, 3, 0.15), 6), directed = directed)
}

test_that("each null model preserves its invariants and changes the links", {
  set.seed(1)
  graphs <- list(
    benguela, igraph::make_graph("Zachary"), make_bipartite_web(TRUE), make_bipartite_web(FALSE)
  )
  for (graph in graphs) {
    for (null in c("degree", "erdos_renyi")) {
      null_graph <- make_null_sampler(graph, null)()
      expect_true(igraph::is_simple(null_graph))
      expect_equal(igraph::ecount(null_graph), count_links(graph))
      expect_false(all(is_observed(graph, get_edge_matrix(null_graph))))
      expect_identical(igraph::vertex_attr(null_graph), igraph::vertex_attr(graph))
      expect_identical(get_bipartite_sides(null_graph), get_bipartite_sides(graph))
      expect_true(all(igraph::E(null_graph)$weight %in% igraph::E(graph)$weight))
    }
    null_graph <- make_null_sampler(graph, "degree")()
    for (mode in c("in", "out")) {
      get_degrees <- function(graph) igraph::degree(igraph::simplify(graph), mode = mode)
      expect_equal(get_degrees(null_graph), get_degrees(graph))
    }
  }
})

test_that("degree-preserving graphs are uniform", {
  set.seed(1)
  sample_graph <- make_null_sampler(igraph::make_graph(1:6, directed = FALSE), "degree")
  matchings <- table(replicate(300, toString(sort(get_pair_keys(sample_graph())))))
  expect_length(matchings, 15)
  expect_gt(stats::chisq.test(matchings)$p.value, 0.001)
})

# The niche model by its definition, as a prey-by-predator matrix, with the core's order of draws.
sample_niche_matrix <- function(species_count, link_count) {
  beta <- species_count * (species_count - 1) / (2 * link_count) - 1
  niche <- width <- centre <- numeric(species_count)
  repeat {
    isolated <- seq_len(species_count)
    while (length(isolated) > 0) {
      niche[isolated] <- stats::runif(length(isolated))
      width[isolated] <- niche[isolated] * stats::rbeta(length(isolated), 1, beta)
      centre[isolated] <- stats::runif(length(isolated), width[isolated] / 2, niche[isolated])
      radius <- replace(width, which.min(niche), 0) / 2
      is_link <- abs(outer(niche, centre, "-")) < rep(radius, each = species_count)
      diag(is_link) <- FALSE
      isolated <- which(rowSums(is_link) + colSums(is_link) == 0)
    }
    if (abs(sum(is_link) - link_count) <= 0.03 * link_count) {
      return(is_link)
    }
  }
}

test_that("niche links match the model's definition, and advance R's generator", {
  set.seed(1)
  for (species_count in c(rep(4:8, 6), 20, 50)) {
    link_count <- round(species_count^2 / 3)
    expected <- withr::with_preserve_seed({
      is_link <- sample_niche_matrix(species_count, link_count)
      list(keys = which(t(is_link)), next_value = stats::runif(1))
    })
    links <- sample_niche_web(species_count, link_count)
    expect_equal(sort(encode_pairs(links, species_count, TRUE)), expected$keys)
    expect_identical(stats::runif(1), expected$next_value)
  }
})

test_that("the niche model rejects a link count that it cannot sample", {
  # 3 links leave at least one of 7 species isolated.
  expect_error(sample_niche_web(7, 3), "no web with the 7 linked species and about the 3 links")
  expect_error(make_null_sampler(igraph::make_full_graph(3, TRUE), "niche"), "connectance.*has 1")
  expect_error(make_null_sampler(igraph::make_empty_graph(3), "niche"), "connectance.*has 0")
  expect_error(make_null_sampler(igraph::make_ring(5), "niche"), "is undirected")
})

test_that("a niche null graph has the data's link count, isolated vertices and prey-count ranks", {
  set.seed(1)
  null_graph <- make_null_sampler(tuesday_lake_1984, "niche")()
  expect_lte(abs(igraph::ecount(null_graph) - 264), 0.03 * 264)
  expect_identical(is_isolated(null_graph), is_isolated(tuesday_lake_1984))
  prey_counts <- lapply(list(tuesday_lake_1984, null_graph), function(graph) {
    igraph::degree(igraph::simplify(graph), mode = "in")
  })
  expect_false(is.unsorted(prey_counts[[2]][order(prey_counts[[1]], prey_counts[[2]])]))
})

test_that("a web with many twins scores above its null graphs", {
  set.seed(1)
  fit <- scheno(tuesday_lake_1984, max_flips = 27, effort = 0.05)
  test <- scheno_test(fit, "erdos_renyi", times = 4)
  expect_equal(test$p_value, 1 / 5)
  expect_equal(
    get_test_labels(test), c(score = "Score", own_symmetry = "Own symmetry", gain = "Gain")
  )
  expect_equal(test$observed$own_symmetry, scheno_score(tuesday_lake_1984)$score)
  expect_equal(as.data.frame(test)$score, c(fit$score, test$nulls$own_symmetry + test$nulls$gain))
  expect_output(print(test), "4 null graphs with as many links.*Gain.*p = 0.2 for the score")
  test_plot <- do.call(ggplot2::autoplot, list(test), envir = globalenv())
  expect_equal(sum(ggplot2::layer_data(test_plot)$count), 3 * 4)
})

test_that("the null searches have the fit's budget and constraints, and ties count", {
  path <- igraph::make_ring(7, circular = FALSE)
  fixed_fits <- list(
    scheno(path, max_flips = 0), scheno(path, max_flips = 3, can_add = FALSE, can_remove = FALSE)
  )
  for (fit in fixed_fits) {
    expect_equal(scheno_test(fit, "erdos_renyi", 3)$nulls$gain, c(0, 0, 0))
  }
  for (max_flips in list(3, NULL)) {
    expect_equal(scheno_test(scheno(path, max_flips), identity, 3)$p_value, 1)
    fit <- scheno_restarts(igraph::make_empty_graph(1), 2, max_flips = max_flips)
    expect_equal(scheno_test(fit, times = 3)$p_value, 1)
  }
})

test_that("each null graph is searched as often as the fit was", {
  call_count <- 0
  allow_all_pairs <- function(from, to) {
    call_count <<- call_count + 1
    rep(TRUE, nrow(from))
  }
  count_rule_calls <- function(restart_count, max_flips) {
    path <- igraph::make_ring(7, circular = FALSE)
    fit <- scheno_restarts(path, restart_count, max_flips = max_flips, can_add = allow_all_pairs)
    call_count <<- 0
    scheno_test(fit, identity, times = 1)
    call_count
  }
  for (max_flips in list(3, NULL)) {
    calls_per_search <- count_rule_calls(1, max_flips)
    expect_gt(calls_per_search, 0)
    expect_equal(count_rule_calls(3, max_flips), 3 * calls_per_search)
  }
})

test_that("a user's null graph is matched by name", {
  permute_vertices <- function(graph) igraph::permute(graph, sample(igraph::vcount(graph)))
  null_graph <- make_null_sampler(benguela, permute_vertices)()
  expect_identical(format_links(null_graph), format_links(benguela))
})

test_that("a null model that is incompatible with the graph is rejected", {
  fit <- scheno(make_bipartite_web(FALSE), max_flips = 0)
  expect_error(scheno_test(fit, "niche"), "`fit\\$graph` is bipartite")
  expect_error(scheno_test(fit, function(graph) igraph::make_ring(3)), "undirected graph of 16")
  expect_error(scheno_test(fit, function(graph) igraph::make_ring(16)), "two sides")
  expect_error(scheno_test(fit, "gnp"), "`null` must be one of")
  expect_error(scheno_test(fit, times = 0), "`times` must be")
})

test_that("a rule that lists all links, or all absent pairs, does not constrain null graphs", {
  withr::local_seed(1)
  graph <- igraph::sample_gnm(30, 40)
  null_graph <- igraph::sample_gnm(30, 40)
  has_all_links <- function(pairs, links) all(get_pair_keys(links) %in% get_pair_keys(graph, pairs))
  removable <- adapt_rule_to_null(graph, graph, null_graph, removes = TRUE)
  expect_true(has_all_links(removable, null_graph))
  complements <- lapply(list(graph, null_graph), igraph::complementer)
  addable <- adapt_rule_to_null(complements[[1]], graph, null_graph, removes = FALSE)
  expect_true(has_all_links(addable, complements[[2]]))
  p_values <- replicate(10, {
    graph <- igraph::sample_gnm(30, 40)
    scheno_test(scheno(graph, 8, effort = 0.02, can_remove = graph), "erdos_renyi", 9)$p_value
  })
  expect_gt(mean(p_values), 0.3)
})

test_that("without a budget, planted roles save more bits than their null graphs", {
  withr::local_seed(1)
  fit <- scheno(make_faction_graph())
  test <- scheno_test(fit, times = 4)
  expect_equal(test$observed, data.frame(bits_saved = fit$bits_saved, role_count = 2, flips = 16))
  expect_named(test$nulls, names(test$observed))
  expect_equal(test$p_value, 1 / 5)
  expect_equal(
    get_test_labels(test), c(bits_saved = "Bits saved", role_count = "Roles", flips = "Flips")
  )
  expect_named(as.data.frame(test), c("graph", names(test$observed)))
  expect_output(print(test), "Bits saved .*Roles +2 .*Flips +16 .*p = 0.2 for the bits saved, the")
})

test_that("p is 1 if nothing was found", {
  withr::local_seed(1)
  test <- scheno_test(scheno(make_unstructured_graph()), "erdos_renyi", times = 3)
  expect_equal(test$observed, data.frame(bits_saved = 0, role_count = 0, flips = 0))
  expect_equal(test$p_value, 1)
  expect_output(print(test), "p = 1 for the bits saved.\nNothing was found", fixed = TRUE)
})

test_that("null fits have the fit's constraints, and the nearest possible `role_count`", {
  withr::local_seed(1)
  fit <- scheno(make_faction_graph(), can_add = FALSE, role_count = 2)
  expect_equal(scheno_test(fit, identity, 1)$nulls[-1], data.frame(role_count = 2, flips = 6))

  graph <- igraph::make_graph(1:4, n = 6, directed = FALSE)
  count_null_roles <- function(edges, ...) {
    make_null_graph <- function(graph) igraph::make_graph(edges, n = 6, directed = FALSE)
    scheno_test(scheno(graph, ...), make_null_graph, 1)$nulls$role_count
  }
  expect_equal(count_null_roles(1:6, role_count = 4), 4)
  expect_equal(count_null_roles(c(1, 2, 2, 3), role_count = 4), 3)
  expect_equal(count_null_roles(integer(), role_count = 4), 0)
  expect_equal(count_null_roles(1:6, role_count = 1, types = c(1, 1, 1, 1, 2, 3)), 3)
})
