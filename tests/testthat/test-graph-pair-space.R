# The pairs that can be edges, as help("scheno") defines them.
enumerate_admissible_pairs <- function(graph) {
  pairs <- enumerate_pairs(graph)
  sides <- igraph::V(graph)$type
  if (is.null(sides)) {
    return(pairs)
  }
  is_admissible <- sides[pairs[, 1]] != sides[pairs[, 2]]
  if (igraph::is_directed(graph)) {
    is_admissible <- is_admissible & sides[pairs[, 1]] %in% sides[get_simple_pairs(graph)[, 1]]
  }
  pairs[is_admissible, , drop = FALSE]
}

test_that("the ranks are a bijection to the admissible pairs", {
  sides <- c(TRUE, FALSE, FALSE, TRUE, FALSE, TRUE, TRUE)
  make_bipartite <- function(edges, directed = TRUE) {
    graph <- igraph::make_graph(edges, n = 7, directed = directed)
    igraph::set_vertex_attr(graph, "type", value = sides)
  }
  graphs <- list(
    igraph::make_empty_graph(1), igraph::make_ring(9), igraph::make_ring(9, directed = TRUE),
    make_bipartite(c(1, 2), FALSE), make_bipartite(c(1, 2, 3, 3)), make_bipartite(c(2, 1, 4, 4)),
    make_bipartite(c(1, 2, 3, 4)), make_bipartite(numeric())
  )
  for (graph in graphs) {
    space <- new_pair_space(graph)
    expected <- get_pair_keys(graph, enumerate_admissible_pairs(graph))
    expect_equal(space$count, length(expected))
    pairs <- space$unrank_pairs(seq_len(space$count))
    expect_setequal(get_pair_keys(graph, pairs), expected)
    expect_equal(space$rank_pairs(pairs), seq_len(space$count))
    all_pairs <- enumerate_pairs(graph)
    expect_equal(!is.na(space$rank_pairs(all_pairs)), get_pair_keys(graph, all_pairs) %in% expected)
  }
})

test_that("ranks beyond 32 bits are exact", {
  vertex_count <- 3e5
  pairs <- rbind(c(1, vertex_count), c(vertex_count - 2, vertex_count - 1), vertex_count - 1:0)
  for (directed in c(FALSE, TRUE)) {
    space <- new_pair_space(igraph::make_empty_graph(vertex_count, directed))
    expect_equal(space$unrank_pairs(space$rank_pairs(pairs)), pairs)
    expect_equal(space$count, choose(vertex_count, 2) * (1 + directed), tolerance = 0)
  }
})
