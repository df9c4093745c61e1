test_that("each representation of a web converts to the same graph", {
  web <- igraph::delete_edge_attr(benguela, "weight")
  dense <- igraph::as_adjacency_matrix(web, sparse = FALSE)
  links <- igraph::as_data_frame(web)
  representations <- list(
    dense, dense > 0, as.data.frame(dense), data.frame(dense), links, igraph::as_edgelist(web),
    data.frame(species = rownames(dense), dense, row.names = NULL), table(links),
    data.frame(predator = factor(links$to), prey = factor(links$from)), as.data.frame(table(links))
  )
  for (representation in representations) {
    expect_identical(sub(" 1$", "", format_links(check_graph(representation))), format_links(web))
  }
  expect_identical(format_links(as_web(t(dense), consumers_first = TRUE)), format_links(web))
  skip_if_not_installed("Matrix")
  expect_identical(format_links(as_web(igraph::as_adjacency_matrix(web))), format_links(web))
})

test_that("a symmetric matrix is undirected, also when stored as one triangle", {
  ring <- igraph::as_adjacency_matrix(igraph::make_ring(3), sparse = FALSE) * 2
  expect_identical(format_links(as_web(ring)), c("1-2 2", "1-3 2", "2-3 2"))
  expect_length(format_links(as_web(ring, directed = TRUE)), 6)
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(ring, sparse = TRUE)
  expect_identical(format_links(as_web(sparse)), format_links(as_web(ring)))
})

test_that("the sides of a bipartite input are separate vertices", {
  expect_identical(igraph::V(as_web(matrix(1, 2, 3)))$type, rep(c(FALSE, TRUE), 2:3))
  visits <- as_web(data.frame(pollinator = "bee", plant = c("clover", "thistle")))
  expect_identical(format_links(visits), c("clover>bee", "thistle>bee"))
  expect_identical(igraph::V(visits)$type, c(FALSE, FALSE, TRUE))
  expect_equal(igraph::vcount(as_web(data.frame(a = 1:2, b = 1:2), bipartite = TRUE)), 4)
})

test_that("empty input, repeated names and large ids are preserved", {
  expect_equal(igraph::vcount(as_web(matrix(0, 0, 0))), 0)
  expect_equal(igraph::vcount(as_web(matrix(0, 3, 3))), 3)
  expect_equal(igraph::vcount(as_web(data.frame(from = character(), to = character()))), 0)
  expect_equal(igraph::vcount(as_web(matrix(1, 2, 2, dimnames = rep(list(c("a", "a")), 2)))), 2)
  expect_identical(format_links(as_web(data.frame(from = 1e5, to = 100001L))), "100000>100001")
})

test_that("tidygraph, statnet and cheddar objects keep their attributes", {
  community <- structure(class = c("Community", "list"), list(
    nodes = data.frame(node = c("a", "b", "c"), M = 1:3), properties = list(title = "Pond"),
    trophic.links = data.frame(resource = "a", consumer = "b", diet.fraction = 0.5)
  ))
  expect_identical(format_links(as_web(community)), "a>b 0.5")
  expect_identical(igraph::V(as_web(community))$M, 1:3)

  skip_if_not_installed("network")
  statnet_graph <- network::network.initialize(3, directed = FALSE, bipartite = 1)
  statnet_graph <- network::add.edges(statnet_graph, c(1, 1), 2:3)
  statnet_graph <- network::set.edge.attribute(statnet_graph, "weight", c(2, 5))
  statnet_graph <- network::set.vertex.attribute(statnet_graph, "age", 4:6)
  expect_identical(format_links(as_web(statnet_graph)), c("1-2 2", "1-3 5"))
  expect_identical(igraph::V(as_web(statnet_graph))$age, 4:6)
  expect_identical(igraph::V(as_web(statnet_graph))$type, c(FALSE, TRUE, TRUE))

  skip_if_not_installed("tidygraph")
  converted <- check_graph(tidygraph::as_tbl_graph(benguela))
  expect_s3_class(converted, "igraph", exact = TRUE)
  expect_identical(format_links(converted), format_links(benguela))
})

test_that("errors name the argument", {
  use_graph <- function(graph) check_graph(graph)
  expect_snapshot(error = TRUE, {
    use_graph(1)
    use_graph(matrix("?"))
    as_web(cbind(1:2, 2:3))
    as_web(benguela, directed = "no")
    as_web(data.frame(a = 1, b = 2), columns = c("a", "z"))
  })
})

test_that("columns whose names only partly match an endpoint or weight name stay attributes", {
  links <- data.frame(
    from = c("a", "b"), to = c("b", "c"), prey_mass = 1:2, predator_mass = 3:4, eats_young = 1:0
  )
  expect_identical(igraph::as_data_frame(as_web(links)), links)
})

test_that("merging parallel links ignores missing weights", {
  links <- data.frame(from = "a", to = c("b", "b", "c", "c"), weight = c(NA, 5, NA, NA))
  expect_identical(igraph::E(as_web(links))$weight, c(5, NA))
})

test_that("the `type` column of `nodes` is kept in a bipartite web", {
  links <- data.frame(plant = c("a", "b"), pollinator = c("x", "y"))
  nodes <- data.frame(name = c("a", "b", "x", "y", "moth"), type = 1:5 > 2)
  expect_identical(igraph::V(as_web(links, nodes = nodes))$type, nodes$type)
  nodes$type <- c("tree", "herb", "bee", "fly", "moth")
  expect_identical(igraph::V(as_web(links, nodes = nodes))$node_type, nodes$type)
})

test_that("a matrix with a symmetric pattern and asymmetric weights is directed", {
  expect_identical(format_links(as_web(rbind(c(0, 2), c(3, 0)))), c("1>2 2", "2>1 3"))
})

test_that("`type` is TRUE for the rows of a bipartite matrix with `consumers_first = TRUE`", {
  web <- as_web(matrix(1, 2, 3), consumers_first = TRUE)
  expect_identical(igraph::V(web)$type, rep(c(TRUE, FALSE), 2:3))
})
