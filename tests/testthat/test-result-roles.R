test_that("with a budget, roles are the schema's twins, and observed roles the graph's orbits", {
  web <- igraph::add_vertices(make_pond_web(), 2, name = c("stone", "stick"))
  roles <- scheno_roles(make_fit_with_flips(web, pond_errors))
  expect_equal(roles$role, rep(c(2, 1, 3, NA), c(5, 6, 2, 2)))
  expect_equal(roles$role_size, rep(c(5, 6, 2, NA), c(5, 6, 2, 2)))
  expect_equal(roles$twin_class, roles$role)
  expect_equal(roles$orbit, roles$role)
  expect_identical(roles$probability, rep(NA_real_, 15))
  expect_equal(roles$observed_role, c(3, 2, 2, 2, 4, 5, 1, 1, 1, 1, 1, 6, 7, NA, NA))
  expect_equal(roles$links_kept, c(1, 1, 1, 1, 6 / 7, rep(1, 7), 6 / 7, NA, NA))
  expect_equal(roles$name[roles$added == 1], pond_errors[1, ])
  expect_equal(roles$name[roles$removed == 1], pond_errors[2, ])
  expect_s3_class(head(roles), "data.frame", exact = TRUE)
  expect_snapshot(print(roles))
  expect_snapshot(print(roles, n = 1))
  roles$role <- NULL
  expect_output(print(roles), "role_size")
})

test_that("a vertex has a role only in the graphs in which it has links", {
  graph <- igraph::make_graph(c(1, 2, 2, 3), n = 4, directed = FALSE)
  roles <- scheno_roles(make_fit_with_flips(graph, rbind(c(2, 3), c(2, 4))))
  expect_equal(roles$role, c(1, 2, NA, 1))
  expect_equal(roles$observed_role, c(1, 2, 1, NA))
})

test_that("an orbit can hold several classes of twins, but only one type and side", {
  path <- igraph::make_ring(4, circular = FALSE)
  roles <- scheno_roles(make_fit_with_flips(path))
  expect_equal(roles$orbit, c(1, 2, 2, 1))
  expect_equal(roles$role, 1:4)
  expect_output(print(roles), "4 roles among 4 linked vertices (2 orbits as", fixed = TRUE)
  expect_equal(roles$twin_class, 1:4)
  expect_equal(scheno_roles(make_fit_with_flips(path, types = c(1, 1, 1, 2)))$orbit, 1:4)
  square <- igraph::make_full_bipartite_graph(2, 2)
  expect_equal(scheno_roles(make_fit_with_flips(square))$orbit, c(1, 1, 2, 2))
  expect_equal(scheno_roles(make_fit_with_flips(square))$role, c(1, 1, 2, 2))
  expect_equal(igraph::V(role_graph(make_fit_with_flips(square)))$type, c(FALSE, TRUE))
  # The data are not bipartite, so `type` is ignored, although all schema edges cross it.
  non_bipartite_fit <- make_fit_with_flips(igraph::add_edges(square, 1:2), cbind(1, 2))
  expect_equal(scheno_roles(non_bipartite_fit)$orbit, rep(1, 4))
})

test_that("unlinked twins are the species with the same resources and consumers", {
  for (web in list(tuesday_lake_1984, ythan_estuary, skipwith_pond)) {
    links <- get_adjacency(igraph::simplify(web))
    niches <- apply(cbind(links, t(links)), 1, paste, collapse = "")
    class <- scheno_roles(make_fit_with_flips(web))$twin_class
    has_edge <- !is.na(class)
    are_twins <- outer(class, class, "==") & !links
    expect_equal(are_twins[has_edge, has_edge], outer(niches, niches, "==")[has_edge, has_edge],
      ignore_attr = TRUE
    )
  }
})

test_that("the graph of roles counts the links that each of its edges represents", {
  quotient_graph <- role_graph(make_fit_with_flips(make_pond_web(), pond_errors))
  expect_equal(igraph::V(quotient_graph)$size, c(6, 5, 2))
  expect_equal(igraph::V(quotient_graph)$members[[3]], c("fish 1", "fish 2"))
  expect_equal(igraph::as_data_frame(quotient_graph), data.frame(
    from = c("alga 1 and 4 more", "grazer 1 and 5 more"),
    to = c("grazer 1 and 5 more", "fish 1 and 1 more"), links = c(30, 12), observed = c(29, 12),
    pairs = c(30, 12), density = c(29 / 30, 1), state = "full"
  ))
  clique <- role_graph(make_fit_with_flips(igraph::make_full_graph(4, loops = TRUE)))
  expect_equal(get_edge_matrix(clique), cbind(1, 1))
  expect_equal(igraph::E(clique)$links, 6)
  same_name_graph <- igraph::set_vertex_attr(igraph::make_graph(1:2), "name", value = c("a", "a"))
  expect_equal(igraph::V(role_graph(make_fit_with_flips(same_name_graph)))$name, c("a", "a #1"))
})

test_that("graphs without links have no roles, and other input is rejected", {
  for (vertex_count in 0:2) {
    fit <- scheno(igraph::make_empty_graph(vertex_count))
    expect_equal(scheno_roles(fit)$role, rep(NA_integer_, vertex_count))
    expect_output(print(scheno_roles(fit)), "^0 roles")
    expect_equal(igraph::vcount(role_graph(fit)), 0)
  }
  expect_error(scheno_roles(make_karate_graph()), "`fit` must be a result of scheno")
  expect_error(role_graph(1), "`fit` must be a result of scheno")
})

test_that("two equal factions are two roles in one orbit", {
  withr::local_seed(1)
  roles <- scheno_roles(scheno(make_faction_graph()))
  expect_equal(roles$role, rep(1:2, each = 15))
  expect_equal(roles$role_size, rep(15, 30))
  expect_equal(roles$orbit, rep(1, 30))
  expect_true(all(roles$probability > 0.5 & roles$probability <= 1))
  expect_equal(c(sum(roles$added), sum(roles$removed)), 2 * c(10, 6))
})

test_that("a vertex between two roles has the lowest probability, which its samples give", {
  withr::local_seed(1)
  graph <- igraph::add_vertices(make_faction_graph(), 1)
  graph <- igraph::add_edges(graph, rbind(31, c(1:7, 16:22)))
  fit <- scheno(graph, role_count = 2)
  roles <- scheno_roles(fit)
  expect_equal(which.min(roles$probability), 31)
  samples <- fit$samples$roles
  other_members <- setdiff(which(roles$role == roles$role[31]), 31)
  shares <- colMeans(samples[other_members, ] == rep(samples[31, ], each = 15))
  expect_equal(roles$probability[31], mean(shares >= 0.5))
})

test_that("printed roles have their probabilities, and the least probable vertices", {
  roles <- scheno_roles(make_fit_with_flips(make_pond_web(), pond_errors))
  roles$probability <- c(0.7, rep(1, 10), 0.8, 0.4)
  expect_snapshot(print(roles))
})

test_that("printed roles distinguish a fit that found nothing from vertices without links", {
  withr::local_seed(1)
  roles <- scheno_roles(scheno(make_unstructured_graph()))
  expect_true(all(is.na(roles[c("role", "role_size", "probability")])))
  expect_snapshot(print(roles))
  expect_output(
    print(scheno_roles(scheno(make_unstructured_graph(), role_count = 2))),
    "^2 roles among 30 .*Nothing found: these roles exist only.*Without links: 31$"
  )
  empty_schema_fit <- make_fit_with_flips(igraph::make_graph(1:2), cbind(1, 2))
  expect_output(print(scheno_roles(empty_schema_fit)), "^0 roles.*Without links: 1, 2$")
})

test_that("vertex attributes follow the columns, with a suffix where their names clash", {
  for (vertex_count in c(1, 3)) {
    indices <- seq_len(vertex_count)
    graph <- igraph::make_full_graph(vertex_count)
    expected <- scheno_roles(make_fit_with_flips(graph))
    attributes <- list(
      role = letters[indices], role_1 = -indices, probability = indices / 4,
      `body mass` = indices + 0.5, diet = lapply(indices + 1, seq_len)
    )
    igraph::vertex_attr(graph) <- attributes
    roles <- scheno_roles(make_fit_with_flips(graph))
    expect_identical(roles[names(expected)], expected[names(expected)])
    names(attributes)[c(1, 3)] <- c("role_2", "probability_1")
    expect_identical(as.list(roles[-seq_along(expected)]), attributes)
    expect_output(print(roles), "among")
  }
})

test_that("a block with all its pairs linked is not irregular", {
  withr::local_seed(1)
  blocks <- igraph::edge_attr(role_graph(scheno(ythan_estuary, effort = 0.2)))
  expect_true(any(blocks$pairs == 1 & blocks$density == 1))
  expect_false(any(blocks$density == 1 & blocks$state == "irregular"))
})

test_that("blocks are full, irregular or empty as planted", {
  withr::local_seed(1)
  fit <- scheno(make_irregular_graph(), can_remove = FALSE)
  expect_equal(scheno_roles(fit)$role, rep(1:3, each = 10))
  quotient_graph <- role_graph(fit)
  endpoints <- get_edge_matrix(quotient_graph)
  blocks <- data.frame(from = endpoints[, 1], to = endpoints[, 2])
  blocks <- cbind(blocks, igraph::edge_attr(quotient_graph))
  expect_equal(blocks[order(blocks$from, blocks$to), ], ignore_attr = "row.names", data.frame(
    from = c(1, 1, 2, 3), to = c(2, 3, 3, 2), links = c(100, 50, 100, 1),
    observed = c(99, 50, 100, 1), pairs = 100, density = c(0.99, 0.5, 1, 0.01),
    state = c("full", "irregular", "full", "empty")
  ))
  factions <- role_graph(scheno(make_faction_graph(), role_count = 2))
  expect_equal(igraph::E(factions)$state[igraph::which_loop(factions)], c("full", "full"))
})

test_that("the blocks of each kind of fit match a direct count", {
  for (fit in c(make_inferred_fits(), list(make_fit_with_flips(benguela)))) {
    roles <- scheno_roles(fit)
    expect_output(print(roles), "among")
    quotient_graph <- role_graph(fit)
    role_count <- get_role_count(fit)
    expect_equal(as.integer(igraph::V(quotient_graph)$size), tabulate(roles$role, role_count))
    membership <- outer(roles$role, seq_len(role_count), "==")
    membership[is.na(membership)] <- FALSE
    count_by_block <- function(adjacency) {
      counts <- crossprod(membership, (adjacency & row(adjacency) != col(adjacency)) %*% membership)
      counts / (1 + diag(nrow(counts)) * !igraph::is_directed(fit$graph))
    }
    observed <- get_adjacency(fit$graph)
    schema <- get_adjacency(fit$schema)
    blocks <- get_edge_matrix(quotient_graph)
    pair_counts <- count_by_block(observed | TRUE)[blocks]
    expected <- list(
      links = count_by_block(schema)[blocks], observed = count_by_block(schema & observed)[blocks],
      pairs = pair_counts, density = count_by_block(observed)[blocks] / pair_counts
    )
    for (name in names(expected)) {
      expect_equal(as.double(igraph::edge_attr(quotient_graph, name)), expected[[name]])
    }
    expect_equal(sum(expected$links), count_links(fit$schema) * (role_count > 0))
  }
})
