compare_labels <- function(g, h) outer(igraph::V(g)$label, igraph::V(h)$label, `==`)
compare_points <- function(g, h, f) outer(igraph::V(g)$point, igraph::V(h)$point, Vectorize(f))
compute_gaussian <- function(g, h) compare_points(g, h, function(x, y) exp(-sum((x - y)^2) / 2))
compute_linear <- function(g, h) compare_points(g, h, function(x, y) sum(x * y))
make_path_graph <- function(vertex_count) igraph::make_ring(vertex_count, circular = FALSE)

test_that("GraphHopper agrees with path enumeration", {
  withr::local_seed(1)
  variants <- list(
    list(compare_labels),
    list(compute_gaussian, labels = FALSE, features = "point"),
    list(compute_linear, labels = FALSE, features = "point", feature_kernel = "linear"),
    list(function(g, h) compare_labels(g, h) * compute_gaussian(g, h), features = "point"),
    list(
      function(g, h) compare_labels(g, h) * compute_linear(g, h),
      features = "point", feature_kernel = "linear"
    )
  )
  cases <- expand.grid(
    is_directed = c(FALSE, TRUE), is_weighted = c(FALSE, TRUE), gap = c(0, 1, 2, 9)
  )
  for (case in split(cases, seq_len(nrow(cases)))) {
    for (variant in variants) {
      graphs <- lapply(c(1, 5, 9), sample_labelled_graph, is_directed = case$is_directed)
      lengths <- if (case$is_weighted) "length"
      arguments <- list(graphs, case$gap, lengths = lengths, normalize = FALSE)
      expect_equal(
        do.call(kernel_hopper, c(arguments, variant[-1])),
        compute_reference_hopper(graphs, case$gap, case$is_weighted, variant[[1]]),
        tolerance = 1e-12
      )
    }
  }
})

test_that("gaps agree with enumeration where paths are long and not unique", {
  ladder <- igraph::make_lattice(c(2, 6))
  graphs <- lapply(list(ladder, igraph::make_ring(12), make_path_graph(8)), function(graph) {
    igraph::set_vertex_attr(graph, "label", value = seq_len(igraph::vcount(graph)) %% 3)
  })
  for (gap in 0:3) {
    expected <- compute_reference_hopper(graphs, gap, FALSE, compare_labels)
    expect_identical(kernel_hopper(graphs, gap, normalize = FALSE), expected)
  }
})

test_that("path lengths compare as decimals at any scale, and weights are not lengths", {
  make_triangle <- function(...) {
    list(igraph::set_edge_attr(igraph::make_ring(3), "weight", value = c(...)))
  }
  compute_entry <- function(graphs, lengths = "weight") {
    kernel_hopper(graphs, lengths = lengths, normalize = FALSE)[1]
  }
  # Three paths of one vertex, six of two, and two of three.
  expected <- 3^2 + 2 * 6^2 + 3 * 2^2
  expect_identical(compute_entry(make_triangle(0.1, 0.2, 0.3)), expected)
  expect_identical(compute_entry(make_triangle(1e-301, 2e-301, 3e-301)), expected)
  expect_identical(compute_entry(make_triangle(0.1, 0.2, 0.3000001)), 3^2 + 2 * 4^2 + 3 * 2^2)
  expect_identical(compute_entry(make_triangle(1e308, 1e308, 1e308)), 3^2 + 2 * 6^2)
  expect_identical(compute_entry(make_triangle(0.1, 0.2, 0.3), lengths = NULL), 3^2 + 2 * 6^2)

  triangle <- make_triangle(0.1, 0.2, 0.3)[[1]]
  multigraph <- igraph::add_edges(triangle, c(1, 2, 3, 3), weight = c(5, 1))
  expect_identical(compute_entry(list(multigraph)), expected)
})

test_that("Weisfeiler-Lehman agrees with relabelling by strings", {
  withr::local_seed(2)
  for (is_directed in c(FALSE, TRUE)) {
    graphs <- replicate(15, sample_labelled_graph(is_directed), simplify = FALSE)
    for (iterations in 0:3) {
      expected <- compute_reference_wl(graphs, iterations)
      expect_identical(kernel_wl(graphs, iterations, normalize = FALSE), expected)
    }
  }
  rings <- list(igraph::make_ring(3), igraph::make_ring(4))
  expect_identical(kernel_wl(rings, 1e9, normalize = FALSE), outer(3:4, 3:4) * (1e9 + 1))
})

test_that("Gram matrices are positive semi-definite and ignore order, threads and blocks", {
  withr::local_seed(3)
  kernels <- list(
    function(...) kernel_wl(...),
    function(...) kernel_hopper(..., gap = 2, lengths = "length"),
    function(...) kernel_hopper(..., gap = 1, features = "point"),
    function(...) kernel_hopper(..., features = "point", feature_kernel = "linear")
  )
  for (is_directed in c(FALSE, TRUE)) {
    graphs <- replicate(200, sample_labelled_graph(is_directed), simplify = FALSE)
    permuted_graphs <- lapply(graphs, function(g) igraph::permute(g, sample(igraph::vcount(g))))
    for (compute_gram in kernels) {
      gram <- compute_gram(graphs, threads = 1)
      unnormalised <- compute_gram(graphs, normalize = FALSE)
      expect_identical(gram, t(gram))
      expect_identical(compute_gram(graphs, threads = 2), gram)
      expect_gt(min(eigen(gram, only.values = TRUE)$values), -1e-10)
      norm_products <- sqrt(outer(diag(unnormalised), diag(unnormalised)))
      expect_equal(gram, unnormalised / pmax(norm_products, 1e-300))
      expect_equal(compute_gram(permuted_graphs), gram, tolerance = 1e-12)
      expect_equal(compute_gram(graphs[1:30], newdata = graphs[-(1:20)]), gram[-(1:20), 1:30])
      expect_equal(
        compute_gram(graphs, newdata = graphs[[7]], normalize = FALSE),
        unnormalised[7, , drop = FALSE]
      )
    }
  }
})

test_that("counts beyond the range of a double still normalise correctly", {
  # Layers of 8 vertices, each adjacent to all of the next: 8^j paths of j vertices from each layer.
  make_layered_graph <- function(layer_count) {
    arcs <- expand.grid(from = 1:8, to = 9:16, shift = 8 * (seq_len(layer_count - 1) - 1))
    igraph::make_graph(rbind(arcs$from + arcs$shift, arcs$to + arcs$shift))
  }
  compute_log_kernel <- function(a, b) {
    j <- seq_len(min(a, b))
    terms <- log(j * (a - j + 1) * (b - j + 1)) + 2 * j * log(8)
    max(terms) + log(sum(exp(terms - max(terms))))
  }
  graphs <- lapply(c(50, 175, 174), make_layered_graph)
  gram <- kernel_hopper(graphs, labels = FALSE)
  normalise_log_kernel <- function(a, b) {
    compute_log_kernel(a, b) - (compute_log_kernel(a, a) + compute_log_kernel(b, b)) / 2
  }
  expected <- c(normalise_log_kernel(175, 50), 0, normalise_log_kernel(175, 174))
  expect_equal(log(gram[2, ]), expected, tolerance = 1e-12)
  unnormalised <- kernel_hopper(graphs[1], labels = FALSE, normalize = FALSE)
  expect_equal(log(unnormalised[1]), compute_log_kernel(50, 50), tolerance = 1e-12)
  expect_snapshot(error = TRUE, kernel_hopper(graphs[1:2], normalize = FALSE))
})

test_that("with an unlimited gap, a path graph has each vertex subset in both directions", {
  count_paths <- function(vertex_count) c(1, rep(2, 149)) * choose(vertex_count, 1:150)
  counts <- cbind(count_paths(150), count_paths(20))
  graphs <- lapply(c(150, 20), make_path_graph)
  gram <- kernel_hopper(graphs, 1e9, labels = FALSE, normalize = FALSE)
  expect_equal(log(gram), log(crossprod(counts, 1:150 * counts)), tolerance = 1e-12)
})

test_that("labels default to `label`, then to the degree, and match across types", {
  graphs <- list(star = igraph::make_star(5, "undirected"), path = make_path_graph(4))
  set_labels <- function(graph, f) {
    igraph::vertex_attr(graph) <- list(label = f(igraph::degree(graph)))
    graph
  }
  expected <- kernel_hopper(graphs)
  expect_identical(dimnames(expected), list(names(graphs), names(graphs)))
  expect_identical(kernel_hopper(lapply(graphs, set_labels, function(x) x - 1)), expected)
  expect_identical(kernel_hopper(Map(set_labels, graphs, c(factor, as.character))), expected)
  expect_identical(
    kernel_wl(lapply(graphs, set_labels, function(x) 0 * x)), kernel_wl(graphs, labels = FALSE)
  )
})

test_that("features can be split across several attributes", {
  withr::local_seed(4)
  graphs <- lapply(3:5, function(vertex_count) {
    graph <- sample_labelled_graph(FALSE, vertex_count)
    points <- do.call(rbind, igraph::V(graph)$point)
    graph <- igraph::set_vertex_attr(graph, "x", value = points[, 1])
    igraph::set_vertex_attr(graph, "y", value = as.integer(points[, 2]))
  })
  expect_identical(
    kernel_hopper(graphs, features = c("x", "y")), kernel_hopper(graphs, features = "point")
  )
})

test_that("a graph without vertices has a kernel of 0 with every graph", {
  graphs <- list(igraph::make_empty_graph(0), sample_labelled_graph(TRUE, 1))
  expect_identical(kernel_wl(graphs), diag(c(0, 1)))
  expect_identical(kernel_hopper(graphs, features = "point", lengths = "length"), diag(c(0, 1)))
  expect_identical(kernel_hopper(graphs[1]), matrix(0))
})

test_that("errors name the graph", {
  valid_graph <- igraph::make_ring(3)
  igraph::vertex_attr(valid_graph) <- list(label = 1:3, point = list(1:2, 3:4, 5:6))
  valid_graph <- igraph::set_edge_attr(valid_graph, "length", value = 1)
  set_attribute <- function(...) list(valid_graph, lake = igraph::set_vertex_attr(valid_graph, ...))
  set_lengths <- function(lengths) {
    list(valid_graph, igraph::set_edge_attr(valid_graph, "length", value = lengths))
  }
  expect_snapshot(error = TRUE, {
    kernel_hopper(valid_graph)
    kernel_hopper(list(valid_graph), gap = -1)
    kernel_hopper(list(valid_graph, igraph::make_ring(3, directed = TRUE)))
    kernel_wl(list(valid_graph), newdata = igraph::make_ring(3))
    kernel_wl(list(valid_graph), labels = 1:3)
    kernel_wl(set_attribute("label", value = c(1, NA, 2)))
    kernel_hopper(list(valid_graph), features = "mass")
    kernel_hopper(set_attribute("point", value = list(1:2, 1:3, 1:2)), features = "point")
    kernel_hopper(set_attribute("point", value = c(1, Inf, 2)), features = "point")
    kernel_hopper(set_attribute("point", value = c("a", "b", "c")), features = "point")
    kernel_hopper(list(valid_graph), lengths = "weight")
    kernel_hopper(set_lengths(c(1, 0, 1)), lengths = "length")
    kernel_hopper(set_lengths(c(1, NA, 1)), lengths = "length")
    kernel_hopper(set_lengths(c(1, 1e-13, 1)), lengths = "length")
    kernel_hopper(list(long = make_path_graph(1e5)))
    kernel_wl(rep(list(valid_graph), 40000))
  })
  expect_error(kernel_wl(list(valid_graph, sum)), "graphs[[2]]", fixed = TRUE)
})

test_that("rounding does not make a normalised entry exceed 1", {
  graphs <- rep(lapply(2:40, make_path_graph), 2)
  expect_lte(max(kernel_hopper(graphs)), 1)
  expect_lte(max(kernel_wl(graphs)), 1)
})

test_that("the memory limit applies to the sum of the path tables of all graphs", {
  # The table of a triangle has 3 entries.
  input <- new_kernel_input(rep(list(igraph::make_ring(3)), 10), NULL, NULL)
  compute_gram <- function(max_entry_count) {
    core_compute_hopper_kernel(input, 0, TRUE, TRUE, max_entry_count, new_runtime("Comparing", 1))
  }
  expect_equal(compute_gram(30), matrix(1, 10, 10))
  expect_equal(compute_gram(29), list(graph_index = 10, is_overflow = FALSE))
})
