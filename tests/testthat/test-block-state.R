# Random moves from `classes`, with the partition after each one. Class ids are arbitrary.
sample_block_moves <- function(classes, count) {
  result <- list(moves = list(), partners = integer(), partitions = list(classes))
  while (length(result$moves) < count) {
    members <- which(classes == sample_element(classes))
    vertices <- members[sample.int(length(members), sample.int(length(members), 1))]
    partner <- sample_element(c(setdiff(seq_along(classes), members), if (length(members) > 1) NA))
    classes[vertices] <- if (is.na(partner)) max(classes) + 1 else classes[partner]
    result$moves <- c(result$moves, list(vertices))
    result$partners <- c(result$partners, partner)
    result$partitions <- c(result$partitions, list(classes))
  }
  result
}

test_that("block counts equal a recount after any moves are applied and undone", {
  withr::local_seed(1)
  for (trial in 1:20) {
    directed <- trial %% 2 == 0
    adjacency <- sample_adjacency(12, directed)
    graph <- as_core_graph(convert_adjacency_to_graph(adjacency, directed))
    initial_classes <- sample(5, 12, TRUE)
    history <- sample_block_moves(initial_classes, 30)
    for (undo_count in c(0, 1, 17, 30)) {
      state <- core_replay_block_moves(
        graph, initial_classes, history$moves, history$partners, undo_count
      )
      expected <- history$partitions[[31 - undo_count]]
      expect_equal(match(state$classes, state$classes), match(expected, expected))
      indicator <- outer(state$classes, 1:12, "==")
      expect_equal(state$arcs, t(indicator) %*% adjacency %*% indicator)
      expect_true(state$is_consistent)
    }
    expect_equal(state$classes, initial_classes)
  }
})
