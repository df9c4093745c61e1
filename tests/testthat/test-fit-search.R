test_that("the exhaustive stage returns the optimum with the fewest flips", {
  withr::local_seed(1)
  for (trial in 1:12) {
    directed <- trial %% 2 == 0
    keep_linked <- trial %% 3 == 0
    adjacency <- sample_adjacency(if (directed) 5 else 7, directed, 0.35)
    graph <- convert_adjacency_to_graph(adjacency, directed)
    expected <- enumerate_best_noise(graph, 3, keep_linked)
    fit <- scheno(graph, max_flips = 3, keep_linked = keep_linked)
    expect_true(fit$optimal)
    expect_equal(list(score = fit$score, flip_count = nrow(fit$flips)), expected)
  }
})

test_that("the heuristic stages alone reach the optimum on most small graphs", {
  withr::local_seed(11)
  gaps <- vapply(1:40, function(trial) {
    directed <- trial %% 2 == 0
    keep_linked <- trial %% 4 < 2
    adjacency <- sample_adjacency(if (directed) 6 else 8, directed, 0.35)
    graph <- convert_adjacency_to_graph(adjacency, directed)
    enumerate_best_noise(graph, 3, keep_linked)$score -
      run_heuristic_search(graph, 3, keep_linked)$score
  }, numeric(1))
  expect_gte(min(gaps), -1e-9)
  expect_gte(sum(gaps < 1e-9), 38)
})

test_that("karate reaches its best known scores, and splits into its factions", {
  withr::local_seed(1)
  expect_equal(round(scheno(make_karate_graph(), max_flips = 8)$score, 4), 27.8593)
  fit <- scheno(make_karate_graph(), max_flips = 48, keep_linked = FALSE)
  expect_equal(round(fit$score, 4), 110.6924)
  component <- igraph::components(fit$schema)$membership
  is_instructor <- seq_len(34) %in% c(1:8, 11:14, 17, 18, 20, 22)
  expect_gte(sum((component == component[1]) == is_instructor), 32)
})

test_that("planted twins are found, and pure noise gives none", {
  withr::local_seed(2)
  classes <- rep(1:10, 8)
  truth <- convert_adjacency_to_graph(sample_adjacency(10, TRUE, 0.4)[classes, classes], TRUE)
  noisy <- add_noise(truth, missing = 30, spurious = 30)
  fit <- scheno(noisy, max_flips = 60, effort = 0.3, keep_linked = FALSE)
  expect_equal(get_adjacency(fit$schema), get_adjacency(truth))
  random_graph <- igraph::sample_gnp(60, 0.5)
  expect_equal(nrow(scheno(random_graph, compute_test_budget(random_graph), 0.2)$flips), 0)
})

test_that("small components become isomorphic in a graph with a large rigid component", {
  withr::local_seed(3)
  core <- igraph::sample_gnp(150, 0.2)
  component <- igraph::make_undirected_graph(c(1, 2, 2, 3, 3, 4, 4, 5, 5, 1, 1, 3, 4, 6, 6, 7))
  truth <- igraph::disjoint_union(c(list(core), rep(list(component), 12)))
  noisy <- apply_flips(truth, rbind(c(152, 155), c(158, 160), c(166, 171)))
  expect_gte(scheno(noisy, max_flips = 3)$score, scheno_score(noisy, schema = truth)$score - 1e-9)

  # Twenty arcs, each attached to the core by one more.
  core <- igraph::sample_gnp(60, 0.3, directed = TRUE)
  tails <- 60 + 1:20
  graph <- igraph::add_edges(igraph::add_vertices(core, 40), rbind(tails, tails + 20, tails, 1:20))
  expect_gte(scheno(graph, max_flips = 20, effort = 0.3)$terms$log2_aut, sum(log2(1:20)) - 1e-9)
})

test_that("every search satisfies the budget and every constraint", {
  withr::local_seed(4)
  searches <- list(
    function(...) scheno(..., effort = 0.1),
    function(...) scheno_at(scheno_path(..., effort = 0.03), 25),
    function(...) scheno_ga(..., generations = 12, population = 60)
  )
  for (trial in 1:24) {
    graph <- sample_near_twin_graph(directed = trial %% 2 == 0)
    if (trial %% 4 < 2) igraph::E(graph)$weight <- sample(3, igraph::ecount(graph), TRUE)
    pairs <- enumerate_pairs(graph)
    allowed <- pairs[stats::runif(nrow(pairs)) < sample_element(c(0.5, 0.9, 1)), ]
    types <- sample(sample_element(1:2), 40, TRUE)
    keep_linked <- trial > 8
    fit <- searches[[trial %% 3 + 1]](
      graph, max_flips = 25, keep_linked = keep_linked, can_add = allowed, can_remove = allowed,
      types = types
    )
    expect_lte(nrow(fit$flips), 25)
    expect_true(all(get_pair_keys(graph, fit$flips) %in% get_pair_keys(graph, allowed)))
    expect_true(!keep_linked || satisfies_keep_linked(graph, fit$schema))
    expect_equal(fit$score, scheno_score(graph, schema = fit$schema, types = types)$score)
  }
})

test_that("a rule may be FALSE or a function of vertex attributes, where NA forbids", {
  withr::local_seed(5)
  web <- tuesday_lake_1984
  search_web <- function(...) scheno(web, compute_test_budget(web), effort = 0.2, ...)
  expect_equal(search_web(can_add = FALSE)$terms$added, 0)
  expect_equal(search_web(can_remove = FALSE)$terms$removed, 0)
  expect_equal(search_web(can_add = function(from, to) rep(NA, nrow(from)))$terms$added, 0)
  fit <- search_web(
    can_add = function(from, to) 1e4 * from$body_mass < to$body_mass,
    can_remove = function(from, to) from$category == "producer"
  )
  removed <- is_observed(web, fit$flips)
  mass <- matrix(igraph::V(web)$body_mass[fit$flips[!removed, ]], ncol = 2)
  expect_true(any(removed) && any(!removed))
  expect_true(all(1e4 * mass[, 1] < mass[, 2]))
  expect_setequal(igraph::V(web)$category[fit$flips[removed, 1]], "producer")
})

test_that("a rule allows an undirected pair that passes in either order", {
  path <- igraph::set_vertex_attr(igraph::make_ring(7, circular = FALSE), "rank", value = 1:7)
  for (compare in c(`<`, `>`)) {
    fit <- scheno(path, max_flips = 1, can_add = function(from, to) compare(from$rank, to$rank))
    expect_equal(fit$flips, cbind(1, 7))
  }
})

test_that("keep_linked sums the weights of parallel edges, and ranks an unknown weight last", {
  # Vertex 1 has two edges to vertex 2 and one to vertex 3, which both have a heavier edge.
  can_remove_edge <- function(weights, neighbour) {
    graph <- igraph::make_undirected_graph(c(1, 2, 1, 2, 1, 3, 2, 4, 3, 4))
    igraph::E(graph)$weight <- c(weights, 9, 9)
    tryCatch(
      inherits(scheno(graph, 1, start = cbind(1, neighbour)), "scheno"),
      error = function(error) if (grepl("protects", conditionMessage(error))) FALSE else stop(error)
    )
  }
  list_removable <- function(weights) Filter(function(x) can_remove_edge(weights, x), 2:3)
  expect_equal(list_removable(c(2, 2, 3)), 3)
  expect_equal(list_removable(c(1, 1, 3)), 2)
  expect_equal(list_removable(c(NA, NA, 1)), 2)
  expect_equal(list_removable(c(NA, 2, 1)), 3)
})

test_that("on a large graph a function is evaluated on few pairs, and still constrains the flips", {
  withr::local_seed(6)
  graph <- add_noise(igraph::make_full_bipartite_graph(6, max_rule_table_size), missing = 100)
  igraph::V(graph)$even <- seq_len(igraph::vcount(graph)) %% 2 == 0
  pair_count <- 0
  fit <- scheno(graph, max_flips = 100, effort = 0.01, can_add = function(from, to) {
    pair_count <<- pair_count + nrow(from)
    from$even & to$even
  })
  added <- fit$flips[!is_observed(graph, fit$flips), ]
  expect_lte(pair_count, 400)
  expect_true(length(added) > 0 && all(added %% 2 == 0))
})

test_that("in a bipartite graph only pairs across the sides flip, in the observed direction", {
  withr::local_seed(7)
  sides <- rep(c(FALSE, TRUE), c(8, 20))
  links <- outer(sides, sides, "<") & stats::runif(28^2) < 0.7
  graph <- igraph::set_vertex_attr(convert_adjacency_to_graph(links, TRUE), "type", value = sides)
  fit <- scheno(graph, max_flips = 20, effort = 0.2, keep_linked = FALSE)
  expect_gt(fit$terms$added, 0)
  expect_true(all(sides[fit$flips[, 1]] < sides[fit$flips[, 2]]))
})

test_that("the schemas of the example webs satisfy `keep_linked`, with a positive gain", {
  withr::local_seed(8)
  for (web in list(tuesday_lake_1984, tuesday_lake_1986, ythan_estuary)) {
    fit <- scheno(web, compute_test_budget(web), effort = 0.3)
    expect_gt(fit$terms$gain, 0)
    expect_true(satisfies_keep_linked(web, fit$schema))
  }
})

test_that("a seed gives the same result on any number of threads", {
  for (search in list(
    function(...) scheno(tuesday_lake_1986, compute_test_budget(tuesday_lake_1986), 0.2, ...),
    function(...) scheno_path(make_karate_graph(), effort = 0.05, keep_linked = FALSE, ...),
    function(...) scheno_ga(make_karate_graph(), generations = 5, population = 300, ...)
  )) {
    flips <- lapply(c(1, 2, if (identical(Sys.getenv("NOT_CRAN"), "true")) 8), function(threads) {
      withr::with_seed(9, search(threads = threads))$flips
    })
    expect_length(unique(flips), 1)
  }
})

test_that("a search returns at least the score of `start`", {
  withr::local_seed(10)
  first <- scheno(make_karate_graph(), max_flips = 48, keep_linked = FALSE)
  second <- scheno(
    make_karate_graph(), nrow(first$flips), start = first$flips, effort = 1e-4, keep_linked = FALSE
  )
  expect_equal(second$settings$max_flips, nrow(first$flips))
  expect_gte(second$score, first$score)
  expect_gte(scheno_ga(make_karate_graph(), 1, 20, start = as.data.frame(first))$score, first$score)
})

test_that("trivial, empty and complete graphs give valid results", {
  graphs <- c(
    lapply(c(0:2, 40), igraph::make_empty_graph), lapply(c(2, 40), igraph::make_full_graph)
  )
  for (graph in graphs) {
    for (fit in list(
      scheno(graph, compute_test_budget(graph), effort = 0.01), scheno_ga(graph, 2, 10),
      scheno_at(scheno_path(graph, effort = 0.01), 0)
    )) {
      expect_equal(fit$score, sum(log2(seq_len(igraph::vcount(graph)))))
      expect_equal(nrow(as.data.frame(fit)), 0)
      expect_output(print(summary(fit)), "0 links added and 0 removed")
    }
  }
})

test_that("errors name the invalid argument", {
  path <- igraph::make_ring(7, circular = FALSE)
  expect_snapshot(error = TRUE, {
    scheno(path, max_flips = -1)
    scheno(path, effort = 0)
    scheno(path, keep_linked = "yes")
    scheno(path, time_limit = NA)
    scheno(path, max_flips = 0, start = cbind(1, 7))
    scheno(path, start = cbind(1, 7), can_add = FALSE)
    scheno(path, start = cbind(1, 2))
    scheno(path, start = cbind(3, 4), can_remove = FALSE)
    scheno(igraph::make_ring(3, TRUE, circular = FALSE), start = cbind(3, 1))
    scheno_ga(igraph::make_full_bipartite_graph(2, 2), start = cbind(1, 2))
    scheno(path, can_add = function(from, to) from$mass < to$mass)
    scheno(path, can_remove = "all")
    scheno_ga(path, population = 1e9)
    scheno_at(path, 1)
    scheno_at(scheno_path(path), 7)
  })
})

test_that("an earlier result supplies the settings that are missing", {
  withr::local_seed(1)
  is_lighter <- function(from, to) from$body_mass < to$body_mass
  first <- scheno(ythan_estuary, 100, 0.01, types = "category", can_add = is_lighter, p = 0.1)
  expect_identical(scheno(ythan_estuary, start = first)$settings, first$settings)
  expect_true(scheno(ythan_estuary, start = first, can_add = TRUE)$settings$can_add)
  genetic_settings <- scheno_ga(ythan_estuary, 1, 10, start = first)$settings
  expect_identical(
    genetic_settings[c("keep_linked", "types")], list(keep_linked = TRUE, types = "category")
  )
  expect_equal(genetic_settings$max_flips, count_links(ythan_estuary))
})

test_that("a rule in a result keeps the global variables that it used", {
  eval_global <- function(code) eval(substitute(code), globalenv())
  rule <- eval_global(function(from, to) is_edible(from$body_mass, to$body_mass))
  fit <- rlang::with_bindings(
    scheno(benguela, 3, can_add = rule),
    is_edible = eval_global(function(prey, predator) prey * mass_ratio < predator), mass_ratio = 10,
    .env = globalenv()
  )
  rule <- unserialize(serialize(fit, NULL))$settings$can_add
  expect_identical(rule(list(body_mass = 1), list(body_mass = c(5, 20))), c(FALSE, TRUE))
})
