path <- igraph::make_ring(7, circular = FALSE)

test_that("scores equal the paper's values", {
  cycle <- scheno_score(path, noise = cbind(1, 7))
  expect_equal(round(cycle$score, 5), 2.75669)
  expect_equal(cycle$gain, cycle$score - 1)
  expect_equal(cycle$log2_aut, log2(14))
  expect_equal(cycle$log2_orbit, log2(7))
  p <- attr(cycle, "p")
  expect_equal(cycle$log2_probability, log2(14 * 7 * p * (1 - p)^20))
  expect_equal(c(cycle$added, cycle$removed), c(1, 0))

  graph <- igraph::make_graph(c(1, 3, 1, 4, 2, 4), directed = FALSE)
  noise <- rbind(c(3, 4), c(1, 2), c(2, 3), c(1, 4))
  expect_equal(scheno_score(graph, noise, p = 0.25)$score, -3.33985, tolerance = 1e-6)

  terms <- scheno_score(make_karate_graph(), list(none = NULL, all = make_karate_graph()))
  expect_equal(terms[c("none", "all"), "score"], c(8.9069, 158.9123), tolerance = 1e-6)
  expect_equal(terms$isolate_bits, c(0, 2 * sum(log2(1:34))))
})

test_that("p follows Algorithm 1", {
  undirected_rates <- c(
    0.5, 0.27887521, 0.19771602, 0.12573651, 0.09203401, 0.06451435, 0.05019453, 0.04264391,
    0.04623368, 0.05914934
  )
  directed_rates <- c(0.36754447, 0.25106282, 0.20899492, 0.20657438, 0.22746929, 0.2500097)
  compute_rates <- function(...) mapply(core_compute_default_noise_rate, ..., layer_count = 1)
  expect_equal(compute_rates(2:11, FALSE), undirected_rates, tolerance = 1e-7)
  expect_equal(compute_rates(2:7, TRUE), directed_rates, tolerance = 1e-7)
  expect_lt(core_compute_default_noise_rate(1e8, TRUE, 1), 0.5)
})

test_that("with separate rates the probabilities of all graphs given one schema sum to 1", {
  schema <- igraph::make_graph(c(1, 2, 2, 3))
  pairs <- unname(which(diag(3) == 0, arr.ind = TRUE))
  probabilities <- sapply(0:63, function(edge_mask) {
    graph <- igraph::make_graph(t(pairs[bitwAnd(edge_mask, 2^(0:5)) > 0, , drop = FALSE]), n = 3)
    terms <- scheno_score(graph, schema = schema, p = c(spurious = 0.1, missing = 0.3))
    2^(terms$log2_probability - terms$log2_aut - terms$log2_orbit)
  })
  expect_equal(sum(probabilities), 1)
})

test_that("pairs may be indices, names, a data frame or a graph, in any order", {
  named_path <- igraph::set_vertex_attr(path, "name", value = letters[7:1])
  noise_formats <- list(
    cbind(7L, 1L), cbind("a", "g"), data.frame(x = factor("g"), y = "a"),
    data.frame(to = "a", note = "", from = "g"), igraph::make_graph(c("a", "g")),
    rbind(c(1, 7), c(7, 1), c(3, 3))
  )
  expected <- scheno_score(path, schema = igraph::make_ring(7))$score
  expect_equal(scheno_score(named_path, noise_formats)$score, rep(expected, 6))
  expect_equal(nrow(scheno_score(path, list())), 0)
})

test_that("self-loops, parallel edges and weights are not scored", {
  multigraph <- igraph::add_edges(path, c(1, 1, 2, 3, 3, 2), weight = 5)
  expect_equal(scheno_score(multigraph, cbind(2, 3)), scheno_score(path, cbind(2, 3)))
})

test_that("only vertices of one type are interchangeable", {
  star <- igraph::make_star(6, "undirected")
  igraph::V(star)$name <- letters[1:6]
  igraph::V(star)$kind <- c("hub", "a", "a", "a", NA, NA)
  expect_equal(scheno_score(star, types = "kind")$log2_aut, log2(12))
  types_by_name <- c(b = 1, c = 1, d = 1, e = 1, f = 1, a = 2)
  expect_equal(scheno_score(star, types = types_by_name)$log2_aut, log2(120))
  expect_equal(scheno_score(igraph::make_full_bipartite_graph(3, 3))$log2_aut, log2(36))
})

test_that("trivial, empty and complete graphs have a score", {
  for (vertex_count in 0:1) {
    terms <- scheno_score(igraph::make_empty_graph(vertex_count))
    expect_equal(c(terms$score, terms$log2_probability, attr(terms, "p")), c(0, 0, NA))
  }
  expect_equal(scheno_score(igraph::make_empty_graph(2, FALSE), cbind(1, 2))$score, 1)
  expect_equal(scheno_score(igraph::make_full_graph(300))$score, sum(log2(1:300)))
})

test_that("an error names the invalid argument", {
  named_path <- igraph::set_vertex_attr(path, "name", value = c("Daphnia pulex", "x", "x", 4:7))
  expect_snapshot(error = TRUE, {
    scheno_score(named_path, cbind("Daphnia pulx", "Perca"))
    scheno_score(named_path, cbind("x", "4"))
    scheno_score(path, list(cbind(1L, 2L), cbind(1L, 8L)))
    scheno_score(path, cbind(1.5, NA))
    scheno_score(path, 1:2)
    scheno_score(path, cbind(1, 2), schema = path)
    scheno_score(path, p = 1)
    scheno_score(path, p = c(0.1, 0.2))
    scheno_score(named_path, types = "kind")
    scheno_score(path, types = 1:2)
    scheno_score(path, approximate = NA)
    scheno_score(path, threads = 0)
  })
})

test_that("pairs are parsed like the graph's edge list, or rejected", {
  edges <- data.frame(predator = c("fox", "fox", "hare"), prey = c("hare", "vole", "grass"))
  expect_equal(scheno_score(edges, schema = edges)$noise_cost, 0)
  expect_equal(scheno_score(edges, as.matrix(edges[1, ]))$removed, 1)
  numeric_edges <- data.frame(from = c(0, 1, 2), to = c(1, 2, 5))
  expect_error(scheno_score(numeric_edges, numeric_edges[2, ]), "names or vertex indices")
  expect_equal(scheno_score(numeric_edges, cbind("2", "5"))$removed, 1)
  karate <- make_karate_graph()
  subgraph <- igraph::induced_subgraph(karate, igraph::degree(karate) >= 4)
  expect_error(scheno_score(karate, schema = subgraph), "the 34 vertices of `graph`, not 16")
  expect_equal(scheno_score(karate, igraph::make_graph(~ 33 - 34))$removed, 1)
})
