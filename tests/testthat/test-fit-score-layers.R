test_that("layered group orders agree with enumeration of all permutations", {
  withr::local_seed(1)
  permutations <- lapply(1:5, enumerate_permutations)
  cases <- replicate(150, simplify = FALSE, {
    directed <- stats::runif(1) < 0.5
    vertex_count <- sample(2:5, 1)
    layer_count <- sample_element(c(1, 2, 3, 5, 16))
    adjacency <- sample_adjacency(vertex_count, directed)
    schema <- sample_structured_layers(adjacency, layer_count, directed)
    types <- sample(sample_element(c(1, 1, 2)), vertex_count, TRUE)
    sample_layered_case(schema, directed, has_unobserved = stats::runif(1) < 0.4, types)
  })
  expected <- sapply(cases, function(case) {
    enumerate_layered_orders(case, permutations[[length(case$types)]])
  })
  expect_gt(mean(expected[1, ] > expected[2, ]), 0.2)
  run_with_each_engine(function() expect_equal(sapply(cases, compute_case_orders), expected))
})

test_that("layered group orders agree with BLISS on subdivided graphs", {
  withr::local_seed(2)
  cases <- replicate(100, simplify = FALSE, {
    base <- sample_structured_case()
    directed <- igraph::is_directed(base$graph)
    layer_count <- sample_element(c(2, 2, 3, 3, 5, 10))
    adjacency <- get_adjacency(base$graph)
    # Larger graphs make the oracle slow.
    adjacency <- adjacency[seq_len(min(40, nrow(adjacency))), seq_len(min(40, nrow(adjacency)))]
    schema <- sample_structured_layers(as.matrix(adjacency), layer_count, directed)
    sample_layered_case(schema, directed, has_unobserved = stats::runif(1) < 0.4)
  })
  expected <- sapply(cases, compute_layered_bliss_orders)
  run_with_each_engine(function() {
    expect_equal(sapply(cases, compute_case_orders), expected, tolerance = 1e-12)
  })
})

test_that("layers that need the engine give the order of BLISS", {
  withr::local_seed(3)
  rook <- make_rook_adjacency(4)
  first <- bind_block_diagonal(rook, make_shrikhande_adjacency()) > 0
  second <- !first & kronecker(diag(2), matrix(1, 16, 16)) > 0 & !diag(32)
  cases <- replicate(4, sample_layered_case(list(first, second, first), FALSE, FALSE), FALSE)
  expected <- sapply(cases, compute_layered_bliss_orders)
  run_with_each_engine(function() expect_equal(sapply(cases, compute_case_orders), expected))
})

test_that("one layer gives exactly the score without layers", {
  withr::local_seed(4)
  for (case in replicate(20, sample_structured_case(), simplify = FALSE)) {
    graph <- igraph::set_edge_attr(igraph::add_edges(case$graph, c(1, 1)), "kind", value = "only")
    noise <- data.frame(case$flips, layer = rep("only", nrow(case$flips)))
    expect_identical(
      scheno_score(graph, noise, types = case$types, layers = "kind"),
      scheno_score(case$graph, case$flips, types = case$types)
    )
  }
})

test_that("the default rate solves equation 11 over all layered graphs", {
  # The sum of |Aut| over the unlabelled graphs is the mean, over two permutations, of the number of
  # graphs that both preserve, times their count.
  compute_rate <- function(vertex_count, layer_count, directed) {
    permutations <- enumerate_permutations(vertex_count)
    pairs <- which(if (directed) !diag(vertex_count) else upper.tri(diag(vertex_count)), TRUE)
    codes <- as.matrix(expand.grid(rep(list(seq_len(2^layer_count)), nrow(pairs))))
    keys <- encode_pairs(pairs, vertex_count, directed)
    orders <- rowSums(apply(permutations, 1, function(image) {
      images <- match(encode_pairs(matrix(image[pairs], ncol = 2), vertex_count, directed), keys)
      rowSums(codes != codes[, images]) == 0
    }))
    1 - (nrow(permutations)^2 / sum(orders^2))^(1 / (layer_count * nrow(pairs)))
  }
  for (size in list(c(3, 2, 0), c(4, 2, 0), c(3, 4, 0), c(3, 2, 1), c(2, 5, 1), c(4, 1, 0))) {
    rate <- core_compute_default_noise_rate(size[1], size[3] == 1, size[2])
    expect_equal(rate, compute_rate(size[1], size[2], size[3] == 1))
  }
  # Beyond enumeration, the rate rises towards 1/2 with the vertices and with the layers.
  rates <- outer(5:12, 2:5, Vectorize(function(n, k) core_compute_default_noise_rate(n, FALSE, k)))
  expect_true(all(diff(rates) > 0) && all(diff(t(rates)) > 0) && all(rates < 0.5))
})

test_that("a link of the wrong type is two flips", {
  ring <- igraph::make_ring(6)
  igraph::E(ring)$kind <- c("b", "a", "a", "a", "a", "a")
  noise <- data.frame(from = 1, to = 2, layer = c("a", "b"))
  terms <- scheno_score(ring, noise, layers = "kind", p = 0.2)
  expect_equal(unlist(terms[c("added", "removed", "noise_cost")]), c(1, 1, 4), ignore_attr = TRUE)
  expect_equal(c(terms$log2_aut, terms$log2_orbit), log2(c(12, 6)))
  schema <- igraph::set_edge_attr(ring, "kind", value = "a")
  expect_equal(scheno_score(ring, schema = schema, layers = "kind", p = 0.2), terms)
  expect_equal(scheno_score(ring, cbind(1L, 2L, 1:2), layers = "kind", p = 0.2), terms)
  expect_equal(scheno_score(ring, cbind(1, 2), layers = "kind")$removed, 1)
})

test_that("signs are layers, within each link type too, unless `layers` is FALSE", {
  ring <- igraph::make_ring(6)
  igraph::E(ring)$weight <- c(1, -2, 3, -1, 2, -5)
  expect_equal(scheno_score(ring)$log2_aut, log2(6))
  expect_equal(scheno_score(ring, layers = FALSE)$log2_aut, log2(12))
  igraph::E(ring)$kind <- c("x", "x", "x", "y", "x", "y")
  expect_equal(
    get_layer_names(prepare_graph(ring, "kind")), c("x (positive)", "x (negative)", "y")
  )
  igraph::E(ring)$weight <- -(1:6)
  expect_false(is_layered(prepare_graph(ring)))
})

test_that("fills cost nothing, and the score is that of the completed graph", {
  withr::local_seed(5)
  for (directed in rep(c(FALSE, TRUE), 5)) {
    schema <- sample_structured_layers(sample_adjacency(7, directed), 2, directed)
    case <- sample_layered_case(schema, directed, has_unobserved = TRUE)
    terms <- scheno_score(case$graph, case$noise, unobserved = case$unobserved, p = 0.2)
    completed <- make_layered_graph(Map(xor, schema, case$flips), directed)
    expected <- scheno_score(completed, list_layer_cells(case$flips, directed), p = 0.2)
    columns <- c("score", "noise_cost", "added", "removed")
    expect_equal(terms[columns], expected[columns])
    expect_equal(terms$filled, nrow(list_layer_cells(Map(`&`, schema, case$mask), directed)))
    unobserved_count <- nrow(list_layer_cells(case$mask, directed))
    expect_equal(terms$log2_probability - expected$log2_probability, -unobserved_count * log2(0.8))
    graph <- prepare_graph(case$graph, unobserved = case$unobserved)
    expect_equal(count_unobserved_pairs(graph), unobserved_count)
  }
})

test_that("every form of `unobserved` gives one table, with an entry for a whole row", {
  graph <- igraph::make_graph(c(1, 2, 1, 3, 3, 4))
  igraph::V(graph)$name <- letters[1:4]
  mask <- matrix(1:4 == 2, 4, 4)
  forms <- list(
    "b", 2, 1:4 == 2, mask, which(mask, TRUE), data.frame(from = "b", to = NA),
    data.frame(from = "b", to = c("a", "c", "d")), igraph::make_graph(c(2, 1, 2, 3, 2, 4))
  )
  for (unobserved in forms) {
    table <- get_unobserved_table(prepare_graph(graph, unobserved = unobserved))
    expect_equal(table, new_unobserved_table(2, NA))
  }
})

test_that("a link in an unobserved pair is left out, with a warning", {
  ring <- igraph::make_ring(5)
  expect_warning(terms <- scheno_score(ring, unobserved = cbind(1, 2)), "1 link in unobserved")
  expect_equal(terms, scheno_score(igraph::delete_edges(ring, 1), unobserved = cbind(1, 2)))
})

test_that("a partition's nearest schema counts only observed pairs, in each layer", {
  role <- rep(1:2, each = 4)
  schema <- list(outer(role == 1, role == 2), outer(role == 2, role == 2) & !diag(8))
  layers <- lapply(schema, function(layer) layer & !row(layer) %in% c(1:3, 5))
  terms <- scheno_score(make_layered_graph(layers, TRUE), partition = role, unobserved = c(1:3, 5))
  expect_equal(unlist(terms[c("added", "removed", "filled")]), c(0, 0, 15), ignore_attr = TRUE)
  expect_equal(terms$log2_aut, log2(24^2))
})

test_that("bad layers and unobserved pairs are errors that name the cause", {
  ring <- igraph::make_ring(20)
  igraph::edge_attr(ring) <- list(kind = rep(c("a", "b"), 10), id = 1:20, gap = c(NA, 2:20 %% 2))
  expect_snapshot(error = TRUE, {
    scheno_score(ring, layers = "knd")
    scheno_score(ring, layers = TRUE)
    scheno_score(ring, layers = "id")
    scheno_score(ring, layers = "gap")
    scheno_score(ring, cbind(1, 3), layers = "kind")
    scheno_score(ring, data.frame(from = 1, to = 3, layer = "c"), layers = "kind")
    scheno_score(ring, cbind(1, 3, 3), layers = "kind")
    scheno_score(ring, unobserved = data.frame(from = 1, to = 3, layer = "a"))
    scheno_score(ring, unobserved = 21)
    scheno_score(ring, unobserved = TRUE)
    scheno_score(ring, unobserved = cbind(NA, NA))
  })
})

make_signed_ring <- function() {
  igraph::set_edge_attr(igraph::make_ring(6), "weight", value = c(1, -1, 1, -1, 1, 1))
}

test_that("a schema has its own signs and layers", {
  ring <- make_signed_ring()
  schema <- igraph::set_edge_attr(ring, "weight", 6, -1)
  typed_schema <- igraph::make_ring(6)
  igraph::E(typed_schema)$k <- rep(c("positive", "negative"), 3)
  schemas <- list(
    schema, igraph::as_data_frame(schema), igraph::set_graph_attr(typed_schema, "layers", "k"),
    igraph::set_edge_attr(prepare_graph(ring), "weight", 6, -1)
  )
  terms <- scheno_score(ring, schema = schemas)
  expect_equal(c(terms$added, terms$removed, terms$log2_aut), rep(c(1, 1, log2(6)), each = 4))
  expect_equal(scheno_score(schemas[[4]])$log2_aut, log2(6))
  ambivalent <- igraph::add_edges(ring, 1:2, weight = -1)
  expect_equal(scheno_score(ambivalent, schema = ambivalent)$gain, 0)
  terms <- withr::with_seed(1, scheno_score(ring, random_flips(ring, 1, 2)))
  expect_equal(c(terms$removed, terms$added), 1:2)
})

test_that("added links keep their sign, and pooled signs stay pooled", {
  fit <- scheno(igraph::delete_edges(make_signed_ring(), 6), max_flips = 1, can_remove = FALSE)
  paths <- write_scheno(fit, withr::local_tempfile())
  expect_equal(scheno_score(read_web(paths[1], quiet = TRUE))$log2_aut, log2(6))
  pooled <- scheno(make_signed_ring(), max_flips = 0, layers = FALSE)
  expect_equal(scheno_score(pooled$graph, pooled)$score, log2(12))
  expect_equal(scheno_score(pooled$schema)$score, log2(12))
})

test_that("a named column has the values of numeric layers, and an unnamed one their indices", {
  ring <- igraph::set_edge_attr(igraph::make_ring(6), "sign", value = c(1, -1, 1, -1, 1, 1))
  noise <- list(cbind(from = 1L, to = 2L, layer = 1L), cbind(1L, 2L, 1L))
  expect_equal(scheno_score(ring, noise, layers = "sign")$removed, 1:0)
})

test_that("link types that signs split keep their name for `start` and `unobserved`", {
  ring <- igraph::set_edge_attr(make_signed_ring(), "k", value = rep(c("a", "b"), c(4, 2)))
  unobserved <- data.frame(from = 1, to = 4, layer = "a")
  fit <- scheno(ring, 1, layers = "k", unobserved = unobserved)
  expect_equal(fit$graph$unobserved$layer, c("a (positive)", "a (negative)"))
  expect_equal(scheno(ring, start = fit)$graph$layer_names, c("a (positive)", "a (negative)", "b"))
  survey <- rbind(c(0, 1, -1), NA, c(1, 0, 0))
  expect_equal(count_unobserved_pairs(prepare_graph(list(like = survey, advice = abs(survey)))), 6)
})

test_that("a pooled pair is unobserved if it is in every layer, through any entry", {
  graph <- igraph::set_edge_attr(igraph::make_graph(c(2, 3, 3, 4)), "k", value = c("a", "b"))
  unobserved <- data.frame(from = 1, to = c(4, NA), layer = c("a", "b"))
  pooled <- prepare_graph(prepare_graph(graph, "k", unobserved), layers = FALSE)
  expect_equal(get_unobserved_table(pooled), new_unobserved_table(1, 4))
})

test_that("other attributes and inputs do not disturb layers or unobserved pairs", {
  ring <- igraph::set_graph_attr(igraph::make_ring(6), "layers", "three strata")
  expect_equal(scheno_score(ring)$score, log2(12))
  igraph::E(ring)$change <- c("b", rep("a", 5))
  fit <- scheno(ring, 1, can_add = FALSE, keep_linked = FALSE, layers = "change", p = 0.6)
  expect_equal(scheno_score(fit$graph, fit, p = 0.6), fit$terms)
  mask <- Matrix::sparseMatrix(1, 3, dims = c(6, 6))
  expect_equal(count_unobserved_pairs(prepare_graph(ring, unobserved = mask)), 1)
  links <- data.frame(from = c("a", "a", "b"), to = c("b", "b", "c"), year = c(1, 2, 1))
  expect_equal(count_links(prepare_graph(as_web(links), "year")), 3)
  signs <- rbind(NA, (1 - diag(5))[-1, ] * c(1, -1))
  expect_equal(get_unobserved_table(as_web(signs)), new_unobserved_table(1, NA))
})
