test_that("trophic levels solve their linear equations, cycles included", {
  for (web in list(tuesday_lake_1984, ythan_estuary, benguela, skipwith_pond)) {
    vertex_count <- igraph::vcount(web)
    diet <- matrix(0, vertex_count, vertex_count)
    diet[get_simple_pairs(web)[, 2:1]] <- 1
    expected <- solve(diag(vertex_count) - diet / pmax(rowSums(diet), 1), rep(1, vertex_count))
    expect_equal(compute_trophic_levels(web), expected, tolerance = 1e-6)
  }
  expect_equal(compute_trophic_levels(igraph::make_ring(300, TRUE, circular = FALSE)), 1:300)
})

test_that("a cycle without incoming links is basal", {
  graph <- igraph::make_graph(c(1, 2, 2, 3, 3, 1, 3, 4, 4, 4))
  expect_equal(compute_trophic_levels(graph), c(1, 1, 1, 2))
})

test_that("a food web has a basal species, low reciprocity and short chains", {
  make_chain <- function(vertex_count) igraph::make_ring(vertex_count, TRUE, circular = FALSE)
  expect_true(has_food_web_structure(tuesday_lake_1984))
  expect_true(has_food_web_structure(make_chain(10)))
  expect_false(has_food_web_structure(make_chain(11)))
  expect_false(has_food_web_structure(igraph::make_ring(5, TRUE)))
  # Two of the arcs are mutual: of 9 arcs, and then of 8.
  make_star <- function(size) igraph::add_edges(igraph::make_star(size, "out"), c(2, 3, 3, 2))
  expect_true(has_food_web_structure(make_star(8)))
  expect_false(has_food_web_structure(make_star(7)))
})
