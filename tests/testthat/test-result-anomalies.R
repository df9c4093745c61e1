format_anomalies <- function(anomalies) paste(anomalies$from, anomalies$to, sep = ">")

test_that("a missing and a spurious link rank first, and their reasons count twins", {
  anomalies <- scheno_anomalies(make_fit_with_flips(make_pond_web(), pond_errors))
  top_rows <- anomalies[order(anomalies$verdict[1:2]), ]
  expect_equal(format_anomalies(top_rows), c("alga 1>grazer 1", "alga 5>fish 2"))
  expect_equal(top_rows$verdict, c("predicted", "unexpected"))
  expect_equal(top_rows$reason, c(
    "All 5 twins of grazer 1 eat alga 1.", "None of the 4 twins of alga 5 is eaten by fish 2."
  ))
  expect_equal(which(anomalies$flipped), 1:2)
  expect_false(is.unsorted(-anomalies$support))
  expect_snapshot(print(anomalies, n = 1))
  anomalies$reason <- NULL
  expect_output(print(anomalies), "verdict")
})

test_that("anomalies are not limited to the fit's flips, and the default lists every flip", {
  anomalies <- scheno_anomalies(make_fit_with_flips(make_pond_web()), n = 2)
  expect_setequal(format_anomalies(anomalies), c("alga 1>grazer 1", "alga 5>fish 2"))
  expect_false(any(anomalies$flipped))
  low_support_fit <- make_fit_with_flips(make_karate_graph(), rbind(c(1, 2), c(17, 26)))
  expect_equal(sum(scheno_anomalies(low_support_fit)$flipped), 2)
  expect_equal(nrow(scheno_anomalies(low_support_fit, n = 0)), 0)
  error_free_fit <- make_fit_with_flips(make_pond_web(NULL))
  expect_false("unexpected" %in% scheno_anomalies(error_free_fit)$verdict)
  expect_match(scheno_anomalies(error_free_fit, n = Inf)$reason, "^Weak evidence")
})

test_that("most errors planted in a web with many twins are detected", {
  set.seed(1)
  precisions <- replicate(5, {
    planted <- random_flips(tuesday_lake_1986, 5, 5)
    noisy <- apply_flips(tuesday_lake_1986, planted)
    fit <- scheno(noisy, max_flips = ceiling(count_links(noisy) / 10), effort = 0.1)
    top_pairs <- attr(scheno_anomalies(fit, n = 10), "pairs")
    mean(get_pair_keys(noisy, top_pairs) %in% get_pair_keys(noisy, planted))
  })
  expect_gt(mean(precisions), 0.6)
})

test_that("the flips rank first where the schema has symmetry other than twins", {
  set.seed(1)
  ring <- make_circulant_adjacency(7, c(1, 6))
  torus <- convert_adjacency_to_graph(ring %x% diag(7) + diag(7) %x% ring > 0, FALSE)
  planted <- random_flips(torus, 3, 3)
  anomalies <- scheno_anomalies(make_fit_with_flips(apply_flips(torus, planted), planted))
  expect_equal(which(anomalies$flipped), 1:6)
  expect_equal(which(anomalies$support > 0.2), 1:6)
})

test_that("the counts in a reason are those of the observed graph", {
  set.seed(1)
  for (directed in c(TRUE, FALSE)) {
    adjacency <- sample_adjacency(12, directed, 0.4)
    graph <- convert_adjacency_to_graph(adjacency, directed)
    pairs <- which(row(adjacency) != col(adjacency), arr.ind = TRUE)
    classes <- sample(c(1:3, NA), 12, TRUE)
    for (endpoint in 1:2) {
      votes <- count_twin_votes(graph, pairs, endpoint, classes)
      expected <- apply(pairs, 1, function(pair) {
        twins <- setdiff(which(classes == classes[pair[endpoint]]), pair)
        is_linked <- if (endpoint == 1) adjacency[twins, pair[2]] else adjacency[pair[1], twins]
        c(length(twins), sum(is_linked))
      })
      expect_equal(rbind(votes$voter_counts, votes$linked_counts), expected, ignore_attr = TRUE)
    }
  }
})

test_that("nearest neighbours are the most similar vertices of a type, also next to a hub", {
  set.seed(1)
  adjacency <- sample_adjacency(40, TRUE, 0.3) & upper.tri(diag(40))
  types <- rep(1:2, 20)
  compute_jaccard <- function(x) {
    shared_counts <- tcrossprod(x)
    shared_counts / pmax(1, outer(rowSums(x), rowSums(x), "+") - shared_counts)
  }
  weights <- compute_jaccard(adjacency)^4 + compute_jaccard(cbind(adjacency, t(adjacency)))^4
  weights <- weights * outer(types, types, "==")
  diag(weights) <- 0
  fit <- make_fit_with_flips(convert_adjacency_to_graph(adjacency, TRUE), types = types)
  nearest <- collect_evidence(fit, threads = 1)$nearest_outgoing[, 1]
  expected <- apply(weights, 1, max)
  expect_equal(weights[cbind(1:40, nearest)], replace(expected, expected < 0.25^4, NA))

  star <- igraph::add_edges(igraph::make_star(3000, "undirected"), c(2, 3000))
  expect_equal(format_anomalies(scheno_anomalies(make_fit_with_flips(star), n = 1)), "2>3000")
})

test_that("a twin is the nearest neighbour, also if it is adjacent or a hub's window omits it", {
  get_nearest <- function(graph) {
    collect_evidence(make_fit_with_flips(graph), threads = 1)$nearest_outgoing[, 1]
  }
  expect_equal(get_nearest(igraph::make_graph(c(1, 2, 1, 3, 2, 3, 3, 4), directed = FALSE))[1], 2)
  # The twins 2 and 3000 are at opposite ends of the adjacency list of hub 1.
  edges <- rbind(cbind(1, 2:3000), cbind(2, 3001:3005), cbind(3000, 3001:3005))
  expect_equal(get_nearest(igraph::make_graph(t(edges), directed = FALSE))[2], 3000)
})

test_that("every pair can be ranked, with a support that follows from its probability", {
  fit <- make_fit_with_flips(benguela, keep_linked = FALSE)
  anomalies <- scheno_anomalies(fit, n = Inf)
  expect_equal(nrow(anomalies), count_pairs(benguela))
  predictions <- predict(fit, pairs = anomalies)
  odds <- predictions$probability / (1 - predictions$probability)
  spurious_count <- 0.1 * count_links(benguela)
  spurious_rate <- spurious_count / (sum(!predictions$observed) + spurious_count + 1)
  expected <- log(ifelse(predictions$observed, spurious_rate / odds, odds / 9))
  expect_lt(max(abs(stats::qlogis(anomalies$support) - expected)), 0.001)
})

test_that("the quantifier and the verb of a reason agree with its counts", {
  votes <- list(
    endpoint = 2, voter_counts = c(1, 1, 2, 3, 4), linked_counts = c(0, 1, 2, 1, 2),
    unobserved_counts = double(5)
  )
  phrases <- get_reason_phrases(make_pond_web(), food_web = TRUE)
  expect_equal(format_vote_table(votes, 1:5, cbind(rep(1, 5), 2), c("a", "b"), phrases), c(
    "The twin of b does not eat a.", "The twin of b eats a.", "Both twins of b eat a.",
    "Only 1 of the 3 twins of b eats a.", "2 of the 4 twins of b eat a."
  ))
})

test_that("anomalies satisfy can_add and can_remove", {
  list_anomalies <- function(...) scheno_anomalies(make_fit_with_flips(ythan_estuary, ...), n = Inf)
  expect_equal(unique(list_anomalies(can_add = FALSE)$verdict), "unexpected")
  expect_equal(unique(list_anomalies(can_remove = FALSE)$verdict), "predicted")
  is_lighter <- function(from, to) from$body_mass < to$body_mass
  pairs <- attr(list_anomalies(can_add = is_lighter, can_remove = is_lighter), "pairs")
  mass <- igraph::V(ythan_estuary)$body_mass
  expect_true(nrow(pairs) > 500 && all(mass[pairs[, 1]] < mass[pairs[, 2]]))
  whitelist_fit <- make_fit_with_flips(make_pond_web(), can_add = pond_errors, can_remove = FALSE)
  expect_equal(format_anomalies(scheno_anomalies(whitelist_fit)), "alga 1>grazer 1")
})

test_that("no link is predicted to a basal species or within a side", {
  anomalies <- scheno_anomalies(make_fit_with_flips(ythan_estuary), n = Inf)
  expect_true(all(attr(anomalies, "pairs")[, 2] %in% get_simple_pairs(ythan_estuary)[, 2]))
  set.seed(1)
  for (directed in c(TRUE, FALSE)) {
    bipartite_graph <- igraph::make_bipartite_graph(
      1:20 > 8, t(cbind(sample(8, 50, TRUE), sample(9:20, 50, TRUE))), directed
    )
    fit <- make_fit_with_flips(bipartite_graph, keep_linked = FALSE)
    anomalies <- scheno_anomalies(fit, n = Inf)
    pairs <- attr(anomalies, "pairs")
    expect_true(all(pairs[, 1] <= 8 & pairs[, 2] > 8) && any(anomalies$verdict == "predicted"))
    expect_no_match(anomalies$reason, "eat")
  }
})

test_that("a spurious link to an alga is listed, but not an only link or a heaviest link", {
  fit <- make_fit_with_flips(make_pond_web(cbind("fish 1", "alga 2")))
  anomalies <- scheno_anomalies(fit, n = 1)
  expect_equal(format_anomalies(anomalies), "fish 1>alga 2")
  expect_match(anomalies$reason, "No other food is recorded for alga 2.", fixed = TRUE)

  is_listed <- function(link, ...) {
    link %in% format_anomalies(scheno_anomalies(make_fit_with_flips(...), n = Inf))
  }
  expect_false(is_listed("Harpacticoid copepods>Neomysis integer", ythan_estuary))
  expect_false(is_listed("Chaoborus punctipennis>Micropterus salmoides", tuesday_lake_1986))
  expect_false(is_listed("1>12", make_karate_graph()))
  expect_true(is_listed("1>12", make_karate_graph(), keep_linked = FALSE))
  weighted_web <- igraph::set_edge_attr(make_pond_web(), "weight", value = c(rep(1, 41), 50))
  expect_false(is_listed("alga 5>fish 2", weighted_web))
  expect_true(is_listed("alga 5>fish 2", weighted_web, keep_linked = FALSE))
})

test_that("weight shares sum parallel edges and exclude self-loops", {
  edges <- c(1, 3, 1, 3, 2, 3, 3, 3, 2, 4, 1, 4)
  make_weighted_graph <- function(directed, weights = c(1, 2, 9, 100, 1, NA)) {
    igraph::set_edge_attr(igraph::make_graph(edges, directed = directed), "weight", value = weights)
  }
  pairs <- rbind(c(1, 3), c(2, 3), c(1, 4), c(1, 2))
  expect_equal(compute_weight_shares(make_weighted_graph(TRUE), pairs), c(0.25, 0.75, NA, NA))
  expect_equal(compute_weight_shares(make_weighted_graph(FALSE), pairs), c(1, 0.9, NA, NA))
  signed_graph <- make_weighted_graph(TRUE, c(1, 2, -9, 1, 1, 1))
  expect_equal(compute_weight_shares(signed_graph, pairs), c(NA, NA, 0.5, NA))
  anomalies <- scheno_anomalies(make_fit_with_flips(benguela), n = Inf)
  expect_true(all(is.na(anomalies$weight_share[anomalies$verdict == "predicted"])))
  expect_output(print(anomalies), "% of the weight")
})

test_that("reasons use feeding terms only for a food web", {
  get_reasons <- function(graph, ...) scheno_anomalies(make_fit_with_flips(graph), 2, ...)$reason
  expect_match(get_reasons(make_pond_web()), "eat")
  expect_match(get_reasons(make_pond_web(), food_web = FALSE), "link (to|from)")
  unnamed <- igraph::delete_vertex_attr(make_pond_web(), "name")
  expect_no_match(get_reasons(unnamed), "eat|species")
  expect_match(get_reasons(unnamed, food_web = TRUE), "eat")
  expect_no_match(get_reasons(make_karate_graph()), "eat|species")
})

test_that("results do not depend on the thread count or on reversing all arcs", {
  fit <- make_fit_with_flips(ythan_estuary, keep_linked = FALSE)
  anomalies <- scheno_anomalies(fit, threads = 1)
  expect_identical(scheno_anomalies(fit, threads = 2), anomalies)
  reversed <- igraph::make_graph(t(get_edge_matrix(ythan_estuary)[, 2:1]))
  expect_equal(
    scheno_anomalies(make_fit_with_flips(reversed, keep_linked = FALSE))$support, anomalies$support,
    tolerance = 1e-3
  )
})

test_that("graphs with little symmetry are identified", {
  expect_false(has_low_symmetry(make_fit_with_flips(tuesday_lake_1984)))
  asymmetric_fit <- make_fit_with_flips(igraph::make_graph("Frucht"))
  expect_true(has_low_symmetry(asymmetric_fit))
  pond_fit <- make_fit_with_flips(make_pond_web(), pond_errors)
  expect_equal(compute_link_compression(pond_fit), 40 / 42)
  expect_output(print(scheno_anomalies(asymmetric_fit, n = 1)), "little symmetry")
})

test_that("without a budget, the symmetry is low only if nothing was found", {
  fits <- make_inferred_fits()
  expect_gt(max(find_fit_classes(fits$roles, "orbit")), 15)
  expect_equal(compute_link_compression(fits$roles), 1 - 3 / 250, tolerance = 0.01)
  expect_equal(compute_link_compression(fits$symmetry), 19 / 20)
  for (fit in fits) {
    anomalies <- scheno_anomalies(fit)
    expect_equal(sum(anomalies$flipped), nrow(fit$flips))
    expect_identical(attr(anomalies, "little_symmetry"), fit$model == "none")
    expect_identical(compute_link_compression(fit) == 0, fit$model == "none")
    expect_output(print(anomalies), "suspect link")
  }
  top_pairs <- attr(scheno_anomalies(fits$repair, n = 1), "pairs")
  expect_equal(top_pairs, cbind(1, 15))
})

test_that("graphs of 0 to 3 vertices are accepted, and invalid arguments are rejected", {
  for (vertex_count in 0:3) {
    for (directed in c(TRUE, FALSE)) {
      for (max_flips in list(3, NULL)) {
        list_anomalies <- function(graph) scheno_anomalies(scheno(graph, max_flips))
        empty <- list_anomalies(igraph::make_empty_graph(vertex_count, directed))
        expect_output(print(empty), "^0 suspect links")
        full <- list_anomalies(igraph::make_full_graph(vertex_count, directed))
        expect_named(full, names(empty))
        expect_true(all(full$support < 0.5))
      }
    }
  }
  fit <- make_fit_with_flips(make_karate_graph())
  expect_snapshot(error = TRUE, {
    scheno_anomalies(make_karate_graph())
    scheno_anomalies(fit, n = -1)
    scheno_anomalies(fit, food_web = "yes")
    scheno_anomalies(fit, food_web = TRUE)
  })
})
