# The edges of all schemas whose blocks under `classes` are each full or empty.
enumerate_block_schemas <- function(graph, classes) {
  directed <- igraph::is_directed(graph)
  pairs <- enumerate_pairs(graph)
  codes <- encode_blocks(classes, pairs, directed)
  block_indices <- match(codes, unique(codes))
  states <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), max(block_indices))))
  lapply(seq_len(nrow(states)), function(i) pairs[states[i, block_indices], , drop = FALSE])
}

test_that("a partition has the score of the nearest block schema, and a tie the sparsest", {
  withr::local_seed(1)
  for (trial in 1:30) {
    directed <- trial %% 2 == 0
    vertex_count <- sample(3:7, 1)
    graph <- convert_adjacency_to_graph(sample_adjacency(vertex_count, directed), directed)
    classes <- sample(if (directed) 3 else 4, vertex_count, replace = TRUE)
    classes <- match(classes, classes)
    types <- if (trial %% 3 == 0) classes %% 2
    p <- if (trial %% 5 == 0) c(missing = 0.2, spurious = 0.01)
    terms <- scheno_score(
      graph, schema = enumerate_block_schemas(graph, classes), types = types, p = p
    )
    expected <- terms[order(terms$added + terms$removed, terms$added)[1], ]
    row.names(expected) <- NULL
    expect_equal(scheno_score(graph, partition = classes, types = types, p = p), expected)
  }
})

test_that("a partition may be an attribute, a named vector, a fit or a list; NA is a singleton", {
  withr::local_seed(2)
  graph <- convert_adjacency_to_graph(sample_adjacency(7, TRUE, 0.5), TRUE)
  classes <- c("x", "y", "x", NA, "y", NA, "x")
  igraph::vertex_attr(graph) <- list(name = letters[1:7], class = classes)
  expected <- scheno_score(graph, partition = c(1, 2, 1, 3, 2, 4, 1))
  expect_gt(expected$added + expected$removed, 0)
  for (partition in list("class", factor(classes), rev(stats::setNames(classes, letters[1:7])))) {
    expect_equal(scheno_score(graph, partition = partition), expected)
  }
  terms <- scheno_score(graph, partition = list(classes = classes, singletons = 1:7))
  expect_equal(row.names(terms), c("classes", "singletons"))
  expect_equal(terms$score, c(expected$score, scheno_score(graph)$score))
  fit <- scheno(graph, role_count = 3)
  expect_equal(
    scheno_score(graph, partition = fit), scheno_score(graph, partition = find_fit_classes(fit))
  )
})

test_that("an invalid partition is an error that names it", {
  ring <- igraph::make_ring(4)
  expect_error(scheno_score(ring, partition = 1:3), "`partition` must be")
  expect_error(scheno_score(ring, partition = "class"), "not a vertex attribute")
  expect_error(scheno_score(ring, partition = list(1:4, 1:3)), "partition[[2]]", fixed = TRUE)
  expect_error(scheno_score(ring, cbind(1, 3), partition = 1:4), "not both")
})
