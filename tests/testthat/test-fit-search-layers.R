sample_search_case <- function(vertex_count, role_count, layer_count, directed, has_unobserved) {
  role <- rep_len(seq_len(role_count), vertex_count)
  images <- replicate(layer_count, sample_adjacency(role_count, directed, 0.5), simplify = FALSE)
  schema <- sample_planted_layers(images, role, 0, 0, directed)
  sample_layered_case(schema, directed, has_unobserved)
}

test_that("the search finds the enumerated optimum over flips and fills", {
  withr::local_seed(1)
  for (directed in c(FALSE, FALSE, TRUE)) {
    vertex_count <- 5 - 2 * directed
    layers <- replicate(2, sample_adjacency(vertex_count, directed, 0.5), simplify = FALSE)
    layers[[1]][1, 2:3] <- layers[[1]][2:3, 1] <- FALSE
    graph <- make_layered_graph(layers, directed)
    unobserved <- cbind(1L, 2:3, 1L)
    pairs <- list_layer_cells(rep(list(!diag(vertex_count)), 2), directed)
    is_free <- pairs[, 1] == 1 & pairs[, 2] <= 3 & pairs[, 3] == 1
    subsets <- unlist(lapply(0:4, utils::combn, x = nrow(pairs), simplify = FALSE), FALSE)
    flip_counts <- vapply(subsets, function(rows) sum(!is_free[rows]), 0)
    noise <- lapply(subsets, function(rows) pairs[rows, , drop = FALSE])
    scores <- scheno_score(graph, noise, unobserved = unobserved)$score
    path <- scheno_path(graph, 2, keep_linked = FALSE, unobserved = unobserved)
    for (budget in 0:2) {
      fit <- scheno(graph, budget, keep_linked = FALSE, unobserved = unobserved)
      expect_true(fit$optimal)
      expect_equal(fit$score, max(scores[flip_counts <= budget]))
      expect_equal(scheno_at(path, budget)$score, fit$score)
    }
  }
})

test_that("the search reaches planted twins with layers and unobserved pairs, at an exact score", {
  withr::local_seed(2)
  for (i in 1:8) {
    case <- sample_search_case(30, 5, 2 + i %% 2, directed = i <= 4, has_unobserved = i %% 4 < 2)
    planted <- scheno_score(case$graph, case$noise, unobserved = case$unobserved)
    budget <- planted$added + planted$removed
    fit <- scheno(case$graph, budget, 0.3, keep_linked = FALSE, unobserved = case$unobserved)
    expect_gte(fit$score, planted$score - 1e-9)
    expect_lte(nrow(fit$flips), budget)
    expect_equal(scheno_score(fit$graph, schema = fit$schema), fit$terms)
    expect_equal(scheno_score(fit$graph, fit), fit$terms)
    expect_false(any(is_unobserved(fit$graph, fit$flips)))
    expect_equal(NROW(fit$filled), fit$terms$filled %||% 0)
  }
})

test_that("keep_linked and the pair rules hold in each layer", {
  withr::local_seed(3)
  layers <- replicate(2, sample_adjacency(16, TRUE, 0.12), simplify = FALSE)
  graph <- make_layered_graph(layers, TRUE)
  genetic_fit <- scheno_ga(graph, 5, 50, keep_linked = TRUE, p = 0.51)
  for (fit in list(scheno(graph, 25, 0.2, p = 0.49), genetic_fit)) {
    expect_gt(nrow(fit$flips), 0)
    for (i in 1:2) {
      schema_layer <- extract_graph_layer(fit$schema, i)
      expect_true(satisfies_keep_linked(extract_graph_layer(graph, i), schema_layer))
    }
  }
  can_add <- data.frame(expand.grid(from = 1:16, to = 1:16), layer = "b")
  fit <- scheno(graph, 25, 0.2, can_add = can_add, can_remove = FALSE, p = 0.51)
  expect_equal(unique(with(as.data.frame(fit), paste(change, layer))), "added b")
})

test_that("the genetic algorithm changes a link's type, and fills outside its budget", {
  withr::local_seed(4)
  ring <- igraph::make_ring(8)
  igraph::E(ring)$kind <- c("b", "b", "a", "b", "a", "b", "a", "b")
  graph <- igraph::delete_edges(ring, 4)
  fit <- scheno_ga(graph, 15, 300, max_flips = 2, layers = "kind", unobserved = cbind(4, 5))
  optimum <- scheno(graph, 2, keep_linked = FALSE, layers = "kind", unobserved = cbind(4, 5))
  expect_true(optimum$optimal)
  expect_equal(fit$score, optimum$score)
  expect_lte(nrow(fit$flips), 2)
  expect_equal(scheno_score(fit$graph, fit$top$noise)$score, fit$top$score)
})

test_that("a fit as `start` supplies its layers and unobserved pairs", {
  withr::local_seed(5)
  case <- sample_search_case(20, 4, 2, directed = TRUE, has_unobserved = TRUE)
  graph <- set_graph_attributes(case$graph, list(layers = NULL, layer_names = NULL))
  fit <- scheno(graph, 4, 0.1, layers = "kind", unobserved = case$unobserved)
  continued <- scheno(graph, start = fit)
  expect_mapequal(igraph::graph_attr(continued$graph), igraph::graph_attr(fit$graph))
  expect_gte(continued$score, fit$score - 1e-9)
})

test_that("the schema and the noise have each link's layer, in the attribute's type", {
  ring <- igraph::make_ring(8)
  igraph::E(ring)$code <- c(20, 10, 10, 10, 10, 10, 10, 10)
  pair <- cbind(1, 2)
  fit <- scheno(ring, 2, keep_linked = FALSE, can_add = pair, can_remove = pair, layers = "code")
  expect_identical(igraph::E(fit$schema)$code, rep(10, 8))
  expect_equal(
    igraph::edge_attr(fit$noise)[c("change", "layer")],
    list(change = c("removed", "added"), layer = c("20", "10"))
  )
})
