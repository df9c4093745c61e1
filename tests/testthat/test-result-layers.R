# Null models, tests, stability, comparisons and batches with layers and unobserved pairs.

# Layer "a" is directed and layer "b" mutual. `mask` has a whole row of "a", a whole column of "a",
# a row and column of both layers, and single pairs.
make_masked_case <- function(directed) {
  mask <- array(FALSE, c(20, 20, 2))
  mask[1, , 1] <- mask[, 2, 1] <- mask[3, , ] <- mask[, 3, ] <- TRUE
  mask[4:6, 7:9, ] <- mask[7:9, 4:6, 2] <- TRUE
  if (!directed) {
    mask <- mask | aperm(mask, c(2, 1, 3))
  }
  layers <- list(sample_adjacency(20, directed, 0.2), sample_adjacency(20, FALSE, 0.2))
  layers <- lapply(1:2, function(i) layers[[i]] & !mask[, , i] & !diag(20))
  graph <- prepare_graph(
    make_layered_graph(layers, directed), unobserved = unname(which(mask, arr.ind = TRUE))
  )
  list(graph = graph, links = simplify2array(layers), mask = mask)
}

sample_null_links <- function(sample_graph, case) {
  graph <- sample_graph()
  expect_identical(graph$unobserved, case$graph$unobserved)
  links <- get_layer_array(graph, igraph::E(graph)$kind, c("a", "b"))
  expect_equal(sum(links), igraph::ecount(graph) * (2 - igraph::is_directed(graph)))
  expect_false(any(links & case$mask))
  expect_equal(links[, , 2], t(links[, , 2]))
  expect_true(all(apply(links != case$links, 3, any)))
  links
}

test_that("the degree model keeps the degrees of each layer", {
  set.seed(1)
  for (directed in c(TRUE, FALSE)) {
    case <- make_masked_case(directed)
    sample_graph <- make_null_sampler(case$graph, "degree")
    for (i in 1:3) {
      links <- sample_null_links(sample_graph, case)
      expect_equal(apply(links, c(1, 3), sum), apply(case$links, c(1, 3), sum))
      expect_equal(apply(links, c(2, 3), sum), apply(case$links, c(2, 3), sum))
    }
  }
})

test_that("the Erdos-Renyi and niche models keep the link count of each layer", {
  set.seed(1)
  settings <- data.frame(
    null = c("erdos_renyi", "erdos_renyi", "niche"), directed = c(TRUE, FALSE, TRUE),
    tolerance = c(0, 0, 0.03)
  )
  for (row in 1:3) {
    case <- make_masked_case(settings$directed[row])
    sample_graph <- make_null_sampler(case$graph, settings$null[row])
    for (i in 1:5) {
      ratios <- apply(sample_null_links(sample_graph, case), 3, sum) / apply(case$links, 3, sum)
      expect_lte(max(abs(ratios - 1)), settings$tolerance[row])
    }
  }
})

test_that("the niche model's error names the layer to which it does not apply", {
  graph <- make_layered_graph(list(diag(6) < 0, upper.tri(diag(6))), TRUE)
  expect_error(make_null_sampler(graph, "niche"), 'the layer "b"')
})

test_that("a null function keeps its layers and loses its links in unobserved pairs", {
  set.seed(1)
  case <- make_masked_case(TRUE)
  reverse_vertices <- function(graph) igraph::permute(graph, 20:1)
  links <- sample_null_links(make_null_sampler(case$graph, reverse_vertices), case)
  expect_equal(links, case$links[20:1, 20:1, ] & !case$mask)
  expect_error(
    make_null_sampler(case$graph, function(graph) igraph::delete_edge_attr(graph, "kind"))(),
    "edge attribute kind"
  )
})

test_that("null graphs keep each sign in its layer, and pooled signs stay pooled", {
  set.seed(1)
  graph <- make_signed_factions()
  null_graph <- make_null_sampler(prepare_graph(graph), "degree")()
  expect_equal(igraph::E(null_graph)$weight, unname(
    c(positive = 2, negative = -3)[igraph::E(null_graph)$layer]
  ))
  fit <- scheno(graph, max_flips = 0, layers = FALSE)
  expect_equal(scheno_test(fit, identity, times = 1)$nulls$score, fit$score)
})

test_that("scheno_test() detects roles that only the signs separate", {
  set.seed(1)
  fit <- scheno(make_signed_factions(), effort = 0.1)
  for (null in c("degree", "erdos_renyi")) {
    expect_equal(scheno_test(fit, null, times = 3)$p_value, 1 / 4)
  }
})

test_that("the null searches get the layers, unobserved pairs and constraints of the fit", {
  set.seed(1)
  fit <- scheno(
    make_layered_pond(), max_flips = 3, layers = "kind", unobserved = cbind("alga 1", "grazer 1"),
    can_remove = layered_pond_errors[2, ], effort = 0.1
  )
  expect_equal(scheno_test(fit, identity, times = 1)$nulls, scheno_test(fit, times = 1)$observed)
})

test_that("scheno_stability() reports flips with their layer, and no fills", {
  set.seed(1)
  fit <- scheno(
    make_layered_pond(), max_flips = 2, layers = "kind", unobserved = cbind("alga 1", "grazer 1"),
    effort = 0.1
  )
  stability <- scheno_stability(fit, times = 2)
  flips <- stability$flips[stability$flips$in_fit, ]
  expect_equal(flips[order(flips$from), 1:3], layered_pond_errors[2:3, ], ignore_attr = TRUE)
  expect_equal(flips$seeds, c(1, 1))
  expect_false(any(stability$flips$from == "alga 1" & stability$flips$to == "grazer 1"))
  expect_output(print(stability), "(trophic)", fixed = TRUE)

  fit <- scheno(make_survey_graph(), unobserved = c("a", "p"), p = survey_rates, effort = 0.1)
  stability <- scheno_stability(fit, times = 2)
  expect_equal(stability$flips[c("from", "to")], data.frame(from = "b", to = "c"))
  expect_true(all(stability$roles$reliable))
})

test_that("scheno_compare() counts flips in each layer, and not the fills", {
  set.seed(1)
  graph <- make_layered_pond()
  schema <- make_fit_with_flips(graph, layered_pond_errors, layers = "kind")$schema
  unobserved <- cbind("alga 1", "grazer 1")
  comparison <- scheno_compare(
    graph, list(schema, graph), times = 3, layers = "kind", unobserved = unobserved
  )
  expect_equal(comparison$added, c(1, 0))
  expect_equal(comparison$removed, c(1, 0))
  expected <- scheno_score(graph, layered_pond_errors, layers = "kind", unobserved = unobserved)
  expect_equal(comparison$score[1], expected$score)
  expect_gt(comparison$gain_over_random[1], 0)
})

test_that("scheno_many() and scheno_restarts() fit layers and unobserved pairs", {
  set.seed(1)
  graphs <- list(directed = make_signed_factions(), undirected = make_signed_factions(FALSE))
  fits <- scheno_many(graphs, effort = 0.1)
  rows <- as.data.frame(fits)
  expect_equal(rows$role_count, c(2, 2))
  expect_equal(rows$links, unname(vapply(graphs, igraph::ecount, 0)))
  expect_true(all(rows$missing > 0.01 & rows$missing < 0.2))
  expect_output(print(fits), "Roles and noise rates")

  fit <- scheno_restarts(
    make_survey_graph(), times = 2, unobserved = c("a", "p"), p = survey_rates, effort = 0.1
  )
  expect_equal(fit$restarts$flips, c(1, 1))
  expect_setequal(paste0(fit$filled$from, fit$filled$to), c(
    paste0("a", letters[2:8]), paste0("p", letters[9:15])
  ))
  fit <- scheno_restarts(make_layered_pond(), 2, max_flips = 3, layers = "kind", effort = 0.1)
  flips <- as.data.frame(fit)
  expect_equal(flips[order(flips$from), 1:3], layered_pond_errors, ignore_attr = TRUE)
})
