expect_valid_fit <- function(fit) {
  expect_true(is_inferred(fit))
  settings <- fit$settings
  terms <- scheno_score(fit$graph, noise = fit$noise, p = settings$p, types = settings$types)
  expect_equal(fit$terms, terms)
  expect_equal(fit$score, terms$score)
  expect_equal(get_adjacency(fit$schema), get_flipped_adjacency(fit$graph, fit$flips))
  expect_length(fit$flip_probabilities, nrow(fit$flips))
  probabilities <- c(fit$flip_probabilities, fit$rates, stats::na.omit(fit$roles$probability))
  expect_true(all(probabilities >= 0 & probabilities <= 1))
  expect_equal(nrow(fit$roles), igraph::vcount(fit$graph))
  expect_equal(fit$model, names(which.min(fit$description_lengths)))
  expect_gte(fit$bits_saved, 0)
  expect_output(print(summary(fit)), "Roles and noise of")
}

expect_same_partition <- function(actual, expected) {
  expect_equal(match(actual, actual), match(expected, expected))
}

# A block with unusually much noise may be irregular, and then keeps it.
expect_noise_recovered <- function(fit, case, min_recall = 0.7) {
  is_noise <- get_adjacency(case$graph) != get_adjacency(case$schema)
  is_flip <- get_adjacency(fit$noise)
  expect_gte(mean(is_noise[is_flip]), 0.98, label = "precision")
  expect_gte(mean(is_flip[is_noise]), min_recall, label = "recall")
}

# `schema` has a role of `role_size` exact twins for each row of `blocks`. `graph` lacks the share
# `missing` of its links, and has false links that number the share `spurious` of them.
sample_planted_case <- function(blocks, directed, missing, spurious, role_size) {
  if (!directed) blocks <- blocks | t(blocks)
  roles <- sample(rep(seq_len(nrow(blocks)), role_size))
  schema <- convert_adjacency_to_graph(blocks[roles, roles], directed)
  flip_counts <- round(c(missing, spurious) * igraph::ecount(schema))
  list(graph = add_noise(schema, flip_counts[1], flip_counts[2]), schema = schema, roles = roles)
}

sample_five_role_case <- function(directed = TRUE, missing = 0.1, spurious = 0.05, role_size = 10) {
  blocks <- matrix(FALSE, 5, 5)
  blocks[rbind(c(1, 2), c(2, 3), c(3, 4), c(4, 5), c(1, 3), c(5, 5))] <- TRUE
  sample_planted_case(blocks, directed, missing, spurious, role_size)
}

# Three roles on each side, with noise on the pairs from the first side to the second.
sample_bipartite_case <- function(directed) {
  roles <- rep(1:6, each = 10)
  blocks <- matrix(FALSE, 6, 6)
  blocks[rbind(c(1, 4), c(1, 5), c(2, 5), c(3, 6))] <- TRUE
  if (!directed) blocks <- blocks | t(blocks)
  schema <- convert_adjacency_to_graph(blocks[roles, roles], directed)
  igraph::V(schema)$type <- roles > 3
  list(graph = add_noise(schema, missing = 30, spurious = 15), schema = schema, roles = roles)
}

make_hypercube <- function(dimension) igraph::make_lattice(rep(2, dimension))

test_that("exact twin classes have no flip, and are the roles", {
  withr::local_seed(1)
  for (directed in c(FALSE, TRUE)) {
    for (role_size in c(3, 10)) {
      case <- sample_five_role_case(directed, missing = 0, spurious = 0, role_size)
      fit <- scheno(case$graph)
      expect_valid_fit(fit)
      expect_equal(nrow(fit$flips), 0)
      expect_same_partition(find_fit_classes(fit), case$roles)
    }
    roles <- sample(15, 60, replace = TRUE)
    adjacency <- sample_adjacency(15, directed, 0.25)[roles, roles]
    expect_equal(nrow(scheno(convert_adjacency_to_graph(adjacency, directed))$flips), 0)
  }
})

test_that("rings, grids, tori, trees and Johnson graphs have no flip", {
  withr::local_seed(2)
  for (directed in c(FALSE, TRUE)) {
    johnson <- get_adjacency(make_johnson(7, 3))
    graphs <- list(
      ring = igraph::make_ring(60, directed),
      grid = igraph::make_lattice(c(7, if (directed) 7 else 9), directed = directed),
      torus = igraph::graph_from_adjacency_matrix(
        make_circulant_adjacency(8, 1) %x% diag(8) + diag(8) %x% make_circulant_adjacency(8, 1),
        if (directed) "directed" else "max"
      ),
      random_tree = igraph::sample_tree(80, directed),
      balanced_tree = igraph::make_tree(121, 3, if (directed) "out" else "undirected"),
      path = igraph::make_ring(50, directed, circular = FALSE),
      johnson = convert_adjacency_to_graph(johnson, directed)
    )
    for (name in names(graphs)) {
      fit <- scheno(permute_vertices(graphs[[name]]))
      expect_equal(nrow(fit$flips), 0, label = paste(name, "with directed =", directed))
    }
  }
})

test_that("G(n, m) has no flip and no roles", {
  withr::local_seed(3)
  for (directed in c(FALSE, TRUE)) {
    for (size in list(c(30, 200), c(100, 250), c(100, 90))) {
      fit <- scheno(igraph::sample_gnm(size[1], size[2], directed))
      expect_valid_fit(fit)
      expect_equal(fit$model, "none")
      expect_equal(nrow(fit$flips), 0)
      expect_true(all(is.na(find_fit_classes(fit))))
    }
  }
})

test_that("a noisy ring, torus, hypercube and Johnson graph are restored", {
  withr::local_seed(4)
  schemas <- list(
    ring = igraph::make_ring(100), hypercube = make_hypercube(6), johnson = make_johnson(8, 3),
    torus = convert_adjacency_to_graph(make_torus_adjacency(10), FALSE)
  )
  for (name in names(schemas)) {
    schema <- permute_vertices(schemas[[name]])
    flip_count <- round(0.01 * igraph::ecount(schema))
    fit <- scheno(add_noise(schema, flip_count, flip_count))
    expect_valid_fit(fit)
    expect_equal(fit$model, "repair", label = name)
    expect_equal(get_adjacency(fit$schema), get_adjacency(schema), label = name)
  }
})

test_that("planted roles, their noise and its rates are recovered", {
  withr::local_seed(5)
  blocks <- make_circulant_adjacency(12, c(1, 4))
  diag(blocks) <- 1:12 %% 3 == 0
  for (directed in c(FALSE, TRUE)) {
    for (missing in c(0.1, 0.25)) {
      case <- sample_planted_case(blocks, directed, missing, 0.05, role_size = 10)
      fit <- scheno(case$graph, keep_linked = FALSE)
      expect_valid_fit(fit)
      expect_equal(fit$model, "roles")
      expect_same_partition(find_fit_classes(fit), case$roles)
      expect_noise_recovered(fit, case, min_recall = 0.95)
      expect_gt(min(fit$flip_probabilities), 0.5)
      link_count <- igraph::ecount(case$schema)
      spurious <- 0.05 * link_count / (count_pairs(case$schema) - link_count)
      expect_lt(abs(fit$rates[["missing"]] / missing - 1), 0.2)
      expect_lt(abs(fit$rates[["spurious"]] / spurious - 1), 0.2)
    }
  }
})

test_that("an isolated vertex has no role and no flip", {
  withr::local_seed(6)
  case <- sample_five_role_case()
  fit <- scheno(igraph::add_vertices(case$graph, 3), keep_linked = FALSE)
  expect_valid_fit(fit)
  expect_same_partition(find_fit_classes(fit)[1:50], case$roles)
  expect_true(all(is.na(fit$roles[51:53, ])) && all(is.na(fit$samples$roles[51:53, ])))
  expect_lte(max(fit$flips), 50)
})

test_that("`types` splits a role, in the result and in every sample", {
  withr::local_seed(7)
  case <- sample_five_role_case(role_size = 14)
  types <- replace(rep("a", 70), which(case$roles == 3)[1:7], NA)
  fit <- scheno(igraph::set_vertex_attr(case$graph, "guild", value = types), types = "guild")
  expect_valid_fit(fit)
  expect_same_partition(find_fit_classes(fit), paste(case$roles, types))
  is_mixed <- apply(fit$samples$roles, 2, function(x) any(x[is.na(types)] %in% x[!is.na(types)]))
  expect_false(any(is_mixed))
})

test_that("`p` fixes the rates", {
  withr::local_seed(8)
  case <- sample_five_role_case()
  for (p in list(0.05, c(spurious = 0.02, missing = 0.1))) {
    fit <- scheno(case$graph, p = p, keep_linked = FALSE)
    expected_rates <- if (length(p) == 1) c(missing = p, spurious = p) else rev(p)
    expect_valid_fit(fit)
    expect_equal(fit$rates, expected_rates)
    expect_equal(unlist(unique(fit$samples$parameters[c("missing", "spurious")])), expected_rates)
    expect_output(print(fit), "as\\s+given")
  }
  # The last `p` is near the planted rates.
  expect_noise_recovered(fit, case)
})

test_that("an error names rates of `p` that are out of range", {
  expect_error(scheno(benguela, p = 0.9), "must sum to less than 1, not 1.8")
  expect_error(scheno(benguela, p = c(missing = 0.3, spurious = 0)), "spurious.*not 0")
})

test_that("chains at 50% missing links find the rate, or report that they differ", {
  withr::local_seed(31)
  for (i in 1:4) {
    blocks <- sample_adjacency(10, directed = TRUE, 0.25)
    fit <- scheno(sample_planted_case(blocks, TRUE, 0.5, 0.1, role_size = 12)$graph)
    expect_true(abs(fit$rates[["missing"]] - 0.5) < 0.05 || !fit$diagnostics$converged)
  }
})

test_that("`start` may be noise, a budgeted fit or an inferred fit", {
  withr::local_seed(9)
  case <- sample_five_role_case()
  inferred <- scheno(case$graph, keep_linked = FALSE)
  budgeted <- scheno(case$graph, max_flips = 20, effort = 0.1, keep_linked = FALSE)
  for (start in list(inferred$flips, as.data.frame(inferred), budgeted, inferred)) {
    fit <- scheno(case$graph, max_flips = NULL, effort = 1, start = start, keep_linked = FALSE)
    expect_valid_fit(fit)
    expect_same_partition(find_fit_classes(fit), case$roles)
    expect_noise_recovered(fit, case)
  }
  expect_equal(scheno(case$graph, start = budgeted)$settings, budgeted$settings)
})

test_that("`start` does not impose its flips", {
  withr::local_seed(10)
  fit <- scheno(igraph::make_ring(40), start = rbind(c(1, 20), c(5, 9)))
  expect_equal(nrow(fit$flips), 0)
})

test_that("an inferred fit as `start` supplies the settings that are missing", {
  withr::local_seed(11)
  graph <- sample_five_role_case()$graph
  first <- scheno(
    graph, effort = 0.5, keep_linked = FALSE, can_add = FALSE, p = 0.05, types = rep(1:2, 25),
    role_count = 10
  )
  expect_identical(scheno(graph, start = first)$settings, first$settings)
  expect_null(scheno(graph, start = first, role_count = NULL)$settings$role_count)
  expect_equal(max(find_fit_classes(scheno(graph, start = first, role_count = 4))), 4)

  budgeted <- scheno(graph, max_flips = nrow(first$flips), effort = 0.05, start = first)
  expect_false(is_inferred(budgeted))
  expect_gte(budgeted$score, first$score - 1e-9)
  problem_names <- c("keep_linked", "can_add", "p", "types")
  expect_identical(budgeted$settings[problem_names], first$settings[problem_names])
  expect_equal(max(find_fit_classes(scheno(graph, start = budgeted, role_count = 6))), 6)
})

test_that("`role_count` gives exactly that many roles, in the result and in every sample", {
  withr::local_seed(12)
  case <- sample_five_role_case(role_size = 6)
  expect_role_count <- function(graph, role_count, ...) {
    fit <- scheno(graph, role_count = role_count, effort = 0.3, ...)
    expect_valid_fit(fit)
    expect_setequal(stats::na.omit(find_fit_classes(fit)), seq_len(role_count))
    expect_setequal(fit$samples$parameters$role_count, role_count)
    fit
  }
  expect_same_partition(find_fit_classes(expect_role_count(case$graph, 5)), case$roles)
  for (role_count in c(1, 2, 9, 30)) expect_role_count(case$graph, role_count)
  expect_role_count(case$graph, 3, types = rep(1:3, 10))
  expect_role_count(sample_bipartite_case(TRUE)$graph, 2)
  expect_role_count(igraph::make_full_graph(2), 1)
  expect_role_count(igraph::add_vertices(igraph::make_full_graph(2), 2), 2)
  for (graph in list(igraph::make_ring(20), igraph::make_tree(20), igraph::make_full_graph(8))) {
    expect_equal(nrow(expect_role_count(graph, 3)$flips), 0)
  }
})

test_that("errors name an invalid `role_count`", {
  graph <- igraph::add_vertices(igraph::make_ring(6), 2)
  expect_snapshot(error = TRUE, {
    scheno(graph, role_count = 0)
    scheno(graph, role_count = 2.5)
    scheno(graph, role_count = NA)
    scheno(graph, role_count = 7)
    scheno(igraph::make_empty_graph(3), role_count = 1)
    scheno(graph, role_count = 2, types = c(1, 1, 2, 2, 3, 3, 4, 4))
    scheno(igraph::make_full_bipartite_graph(2, 3), role_count = 1)
    scheno(graph, max_flips = 2, role_count = 2)
  })
})

test_that("`can_add` and `can_remove` restrict the flips, and not the roles", {
  withr::local_seed(13)
  case <- sample_five_role_case()
  graph <- igraph::set_vertex_attr(case$graph, "index", value = 1:50)
  run_fit <- function(...) withr::with_seed(1, scheno(graph, keep_linked = FALSE, ...))
  unrestricted <- run_fit()
  expect_noise_recovered(unrestricted, case)
  noise <- get_adjacency(unrestricted$noise)
  is_ascending <- function(from, to) from$index < to$index
  rules <- list(
    list(rule = FALSE, is_allowed = FALSE),
    list(rule = is_ascending, is_allowed = upper.tri(noise)),
    list(rule = which(lower.tri(noise), arr.ind = TRUE), is_allowed = lower.tri(noise))
  )
  for (item in rules) {
    for (argument in c("can_add", "can_remove")) {
      fit <- do.call(run_fit, stats::setNames(list(item$rule), argument))
      is_unrestricted <- get_adjacency(graph) == (argument == "can_add")
      expect_valid_fit(fit)
      expect_equal(get_adjacency(fit$noise), noise & (item$is_allowed | is_unrestricted))
      expect_same_partition(find_fit_classes(fit), case$roles)
    }
  }
})

test_that("the repair of a symmetric graph respects `can_add` and `can_remove`", {
  withr::local_seed(14)
  graph <- add_noise(make_johnson(8, 3), missing = 4, spurious = 4)
  expect_equal(scheno(graph, can_add = FALSE)$terms$added, 0)
  expect_equal(scheno(graph, can_remove = FALSE)$terms$removed, 0)
})

test_that("on a large graph a `can_add` function is evaluated only on the probable additions", {
  withr::local_seed(15)
  component <- igraph::make_full_bipartite_graph(6, max_rule_table_size / 2)
  schema <- igraph::disjoint_union(component, component)
  graph <- add_noise(schema, missing = 100)
  igraph::V(graph)$even <- seq_len(igraph::vcount(graph)) %% 2 == 0
  pair_count <- 0
  fit <- scheno(graph, effort = 0.05, can_add = function(from, to) {
    pair_count <<- pair_count + nrow(from)
    from$even & to$even
  })
  missing_pairs <- get_edge_matrix(igraph::difference(schema, graph))
  allowed_pairs <- missing_pairs[rowSums(missing_pairs %% 2) == 0, ]
  expect_lte(pair_count, 400)
  expect_setequal(get_pair_keys(graph, fit$flips), get_pair_keys(graph, allowed_pairs))
})

test_that("`keep_linked` binds the schema, and not the roles", {
  withr::local_seed(16)
  for (directed in c(FALSE, TRUE)) {
    case <- sample_five_role_case(directed)
    # Vertex 51 has only two false links. In `weighted_graph`, false links are the heaviest.
    graph <- igraph::add_vertices(case$graph, 1)
    graph <- igraph::add_edges(graph, rbind(match(c(2, 4), case$roles), 51))
    is_true_link <- get_adjacency(igraph::add_vertices(case$schema, 1))[get_edge_matrix(graph)]
    weighted_graph <- igraph::set_edge_attr(graph, "weight", value = 2 - is_true_link)
    for (input in list(graph, weighted_graph)) {
      fit <- scheno(input)
      expect_valid_fit(fit)
      expect_gt(fit$terms$removed, 0)
      expect_true(satisfies_keep_linked(input, fit$schema))
      expect_same_partition(find_fit_classes(fit)[1:50], case$roles)
      expect_false(satisfies_keep_linked(input, scheno(input, keep_linked = FALSE)$schema))
    }
  }
})

test_that("`keep_linked` adds no incoming link to a vertex without one", {
  withr::local_seed(17)
  case <- sample_five_role_case(spurious = 0)
  # Role 1 keeps one member, so `vertex` differs from its role by one incoming link.
  vertex <- match(2, case$roles)
  graph <- igraph::delete_edges(case$graph, igraph::incident(case$graph, vertex, "in"))
  graph <- igraph::delete_vertices(graph, which(case$roles == 1)[-1])
  expect_true(satisfies_keep_linked(graph, scheno(graph)$schema))
  expect_false(satisfies_keep_linked(graph, scheno(graph, keep_linked = FALSE)$schema))
})

test_that("the schemas of the example webs satisfy `keep_linked`", {
  withr::local_seed(18)
  for (web in list(tuesday_lake_1984, benguela, ythan_estuary)) {
    fit <- scheno(web, effort = 0.3)
    expect_valid_fit(fit)
    expect_true(satisfies_keep_linked(web, fit$schema))
  }
})

test_that("in a bipartite graph roles have one side, and flips cross in the observed direction", {
  withr::local_seed(19)
  for (directed in c(FALSE, TRUE)) {
    case <- sample_bipartite_case(directed)
    for (sides in list(case$roles > 3, case$roles <= 3)) {
      fit <- scheno(igraph::set_vertex_attr(case$graph, "type", value = sides), keep_linked = FALSE)
      expect_valid_fit(fit)
      expect_same_partition(find_fit_classes(fit), case$roles)
      expect_noise_recovered(fit, case)
      expect_true(all(case$roles[fit$flips[, 1]] <= 3 & case$roles[fit$flips[, 2]] > 3))
      # Of the 900 admissible pairs, 500 are in empty blocks.
      # The mean has the prior's tail, from samples in which those blocks are irregular.
      expect_lt(abs(stats::median(fit$samples$parameters$spurious) / (15 / 500) - 1), 0.4)
    }
  }
})

test_that("a seed gives the same fit on 1, 2 and 8 threads", {
  withr::local_seed(20)
  noisy_johnson <- add_noise(make_johnson(7, 3), 2, 2)
  thread_counts <- c(1, 2, if (identical(Sys.getenv("NOT_CRAN"), "true")) 8)
  for (run_fit in list(
    function(...) scheno(tuesday_lake_1986, effort = 0.3, ...),
    function(...) scheno(make_karate_graph(), role_count = 3, effort = 0.3, ...),
    function(...) scheno(noisy_johnson, ...)
  )) {
    fits <- lapply(thread_counts, function(threads) {
      fit <- unclass(withr::with_seed(1, run_fit(threads = threads)))
      fit[setdiff(names(fit), c("graph", "schema", "noise"))]
    })
    for (fit in fits[-1]) expect_identical(fit, fits[[1]])
  }
})

test_that("`time_limit` returns a valid fit, which can be continued", {
  withr::local_seed(21)
  graph <- sample_five_role_case()$graph
  for (role_count in list(NULL, 4)) {
    fit <- scheno(graph, effort = 1e5, time_limit = 0.1, role_count = role_count)
    expect_valid_fit(fit)
    expect_equal(fit$stopped, "time_limit")
    expect_true(satisfies_keep_linked(graph, fit$schema))
    expect_output(print(fit), "at the time limit")
    expect_equal(scheno(graph, effort = 0.3, start = fit)$stopped, NA_character_)
  }
  expect_equal(max(find_fit_classes(fit)), 4)

  # A tree has no repair stage, so its chains are running at the time limit.
  fit <- scheno(igraph::sample_tree(60), effort = 1e5, time_limit = 0.1, role_count = 4)
  expect_valid_fit(fit)
  expect_equal(fit$stopped, "time_limit")
  expect_equal(max(find_fit_classes(fit)), 4)
})

test_that("Ctrl-C returns a valid fit, which continues in another process", {
  skip_on_cran()
  skip_if_not_installed("callr")
  withr::local_seed(22)
  fit <- run_with_interrupt(scheno(tuesday_lake_1984, effort = 1e5))
  expect_valid_fit(fit)
  expect_equal(fit$stopped, "interrupt")
  expect_output(print(fit), "by an interrupt")
  expect_valid_fit(scheno(fit$graph, effort = 0.3, start = fit))
})

test_that("graphs of 0 to 3 vertices, and empty and complete graphs, have no flip", {
  withr::local_seed(23)
  for (directed in c(FALSE, TRUE)) {
    edge_lists <- list(c(1, 2), c(1, 1), c(1, 2, 2, 3), c(1, 2, 1, 3), c(1, 2, 2, 3, 3, 1))
    graphs <- c(
      lapply(c(0:3, 40), igraph::make_empty_graph, directed),
      lapply(c(2, 3, 40), igraph::make_full_graph, directed),
      lapply(edge_lists, igraph::make_graph, n = 3, directed = directed),
      list(igraph::make_full_bipartite_graph(1, 1, directed, "out"))
    )
    for (graph in graphs) {
      fit <- scheno(graph)
      expect_valid_fit(fit)
      expect_equal(nrow(as.data.frame(fit)), 0)
    }
  }
})

test_that("self-loops and parallel edges do not change the roles or the flips", {
  withr::local_seed(24)
  for (directed in c(FALSE, TRUE)) {
    graph <- igraph::add_vertices(sample_five_role_case(directed)$graph, 1)
    multigraph <- igraph::add_edges(graph, c(t(get_edge_matrix(graph)), 1, 1, 51, 51))
    fits <- lapply(list(graph, multigraph), function(x) withr::with_seed(1, scheno(x)))
    fields <- c("flips", "flip_probabilities", "roles", "rates", "score", "description_lengths")
    expect_valid_fit(fits[[2]])
    expect_equal(fits[[2]][fields], fits[[1]][fields])
    expect_equal(sum(igraph::which_loop(fits[[2]]$schema)), 2)
  }
})

test_that("a fit is unchanged by saveRDS() and readRDS()", {
  withr::local_seed(25)
  fit <- scheno(sample_five_role_case()$graph)
  file <- withr::local_tempfile(fileext = ".rds")
  saveRDS(fit, file)
  restored <- readRDS(file)
  fields <- setdiff(names(fit), c("graph", "schema", "noise"))
  expect_identical(restored[fields], fit[fields])
  expect_valid_fit(restored)
  expect_identical(scheno_roles(restored), scheno_roles(fit))
  expect_identical(utils::capture.output(restored), utils::capture.output(fit))
  continue_fit <- function(start) withr::with_seed(1, scheno(start$graph, start = start))[fields]
  expect_identical(continue_fit(restored), continue_fit(fit))
})

test_that("print() states the roles, the noise and the support of each kind of fit", {
  withr::local_seed(26)
  expect_printed <- function(fit, model, ...) {
    expect_equal(fit$model, model)
    text <- gsub("\\s+", " ", paste(utils::capture.output(print(fit)), collapse = " "))
    for (pattern in c(...)) expect_match(text, pattern)
    expect_false(grepl("\\b(NA|NaN|Inf|NULL)\\b", text))
  }
  random_graph <- igraph::sample_gnm(40, 150)
  expect_printed(scheno(random_graph), "none", "Roles: nothing found", "Noise: no flip")
  expect_printed(
    scheno(random_graph, role_count = 2), "none", "Roles: 2, as requested",
    "these roles do not describe", "chains agree"
  )
  expect_printed(
    scheno(igraph::make_ring(40), role_count = 2), "symmetry", "these roles do not exceed"
  )
  expect_printed(
    scheno(igraph::make_ring(40)), "symmetry", "40, of one vertex each, in 1 orbit", "no flip",
    "own symmetry"
  )
  expect_printed(
    scheno(add_noise(make_johnson(8, 3), 3, 1)), "repair", "3 links added", "1 link removed",
    "symmetric schema"
  )
  graph <- sample_five_role_case()$graph
  fit <- scheno(graph)
  expect_printed(
    fit, "roles", "Roles: 5 \\(90% interval", paste(fit$terms$added, "links added"),
    paste(fit$terms$removed, "links removed"),
    "these roles save [0-9,]+ bits", "chains agree"
  )
  expect_printed(scheno(graph, role_count = 5), "roles", "Roles: 5, as requested")
})

test_that("a ring that lacks two links becomes one ring, not two", {
  withr::local_seed(1)
  ring <- igraph::make_ring(100)
  fit <- scheno(igraph::delete_edges(ring, c(10, 45)))
  expect_true(igraph::isomorphic(fit$schema, ring))
  # Two paths can be joined into a ring in two ways.
  expect_equal(fit$flip_probabilities, c(0.5, 0.5), tolerance = 0.01)
})

test_that("a high effort leaves the sampler most of a time limit", {
  withr::local_seed(1)
  fit <- scheno(sample_five_role_case()$graph, effort = 1e4, time_limit = 1)
  expect_equal(fit[c("model", "stopped")], list(model = "roles", stopped = "time_limit"))
})
