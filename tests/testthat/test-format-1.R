# Results and files that version 0.1.0 wrote with igraph 1.3.5; fixtures/format-1/make.R has the
# calls. Every later version must accept them, so the fixtures are never regenerated.

get_fixture_path <- function(...) {
  test_path("fixtures", "format-1", ...)
}

# Each call deserialises again, because igraph 2 modifies an old graph in place on first use.
read_stored_result <- function(name) {
  readRDS(get_fixture_path("results.rds"))[[name]]
}

get_graph_tables <- function(graph) {
  igraph::as_data_frame(igraph::upgrade_graph(graph), "both")
}

stored_tables <- readRDS(get_fixture_path("tables.rds"))

test_that("each stored result prints, and converts to its stored table", {
  expect_named(stored_tables, names(readRDS(get_fixture_path("results.rds"))))
  for (name in names(stored_tables)) {
    output <- expect_silent(utils::capture.output(print(read_stored_result(name))))
    expect_gt(length(output), 1)
    expect_identical(expect_silent(as.data.frame(read_stored_result(name))), stored_tables[[name]])
  }
})

test_that("a stored table of roles prints without probabilities", {
  output <- utils::capture.output(print(read_stored_result("roles")))
  expect_match(output[1], paste0("^", max(stored_tables$roles$role), " roles among"))
  expect_no_match(output, "probability|Nothing found|NA")
})

test_that("each stored result that has a plot method plots", {
  withr::local_pdf(NULL)
  for (name in c("fit", "ga", "path", "test", "compare")) {
    expect_silent(plot(read_stored_result(name)))
  }
})

test_that("a stored fit has the same score, roles and anomalies", {
  fit <- read_stored_result("fit")
  expect_equal(expect_silent(scheno_score(fit$graph, fit)), fit$terms)
  fit <- read_stored_result("fit")
  expect_equal(expect_silent(scheno_score(fit$graph, schema = fit$schema)), fit$terms)

  roles <- expect_silent(scheno_roles(read_stored_result("fit")))
  # `orbit` has what version 0.1.0 called `role`.
  expected <- stored_tables$roles
  expect_identical(roles$orbit, expected$role)
  expect_identical(tabulate(roles$orbit)[roles$orbit], expected$role_size)
  expect_identical(roles$role, expected$twin_class)
  unchanged_names <- setdiff(names(expected), c("role", "role_size"))
  expect_identical(roles[unchanged_names], expected[unchanged_names])
  expect_equal(
    igraph::vcount(expect_silent(role_graph(read_stored_result("fit")))), max(roles$role)
  )
  anomalies <- expect_silent(scheno_anomalies(read_stored_result("fit")))
  # The supports are those of the current model; the columns and the flips are the stored ones.
  expected <- stored_tables$anomalies
  expect_named(anomalies, names(expected))
  list_flips <- function(rows) do.call(paste, rows[rows$flipped, names(rows) != "support"])
  expect_setequal(list_flips(as.data.frame(anomalies)), list_flips(expected))
  predictions <- expect_silent(predict(read_stored_result("fit")))
  expect_equal(sum(predictions$observed), count_links(fit$graph))
  expect_gt(compute_auc(predictions$probability, predictions$observed), 0.95)
})

test_that("a stored fit can be summarised, resampled, tested and reported", {
  withr::local_seed(1)
  fit_summary <- expect_silent(summary(read_stored_result("fit")))
  expect_output(print(fit_summary), "160.51 bits")

  stability <- expect_silent(scheno_stability(read_stored_result("fit"), times = 1, effort = 0.05))
  expect_named(as.data.frame(stability), names(stored_tables$stability))

  fit <- read_stored_result("fit")
  # scheno_test() repeats the search with the fit's `effort`.
  fit$settings$effort <- 0.05
  null_test <- expect_silent(scheno_test(fit, times = 1))
  expect_named(as.data.frame(null_test), names(stored_tables$test))

  file <- withr::local_tempfile(fileext = ".html")
  expect_silent(scheno_report(
    read_stored_result("fit"), file,
    test = read_stored_result("test"), stability = read_stored_result("stability")
  ))
  expect_match(readLines(file), "160.51", fixed = TRUE, all = FALSE)
})

test_that("a stored path gives the fit at each of its steps", {
  steps <- stored_tables$path
  for (index in seq_len(nrow(steps))) {
    fit <- expect_silent(scheno_at(read_stored_result("path"), steps$flips[index]))
    expect_identical(fit$score, steps$score[index])
    expect_equal(scheno_score(fit$graph, schema = fit$schema)$score, fit$score)
  }
})

test_that("a stored fit continues as `start`, under its stored `can_add` rule", {
  withr::local_seed(1)
  continue_search <- function(...) {
    start <- read_stored_result("fit")
    expect_silent(scheno(start$graph, start = start, max_flips = 60, effort = 0.1, ...))
  }
  is_addition_allowed <- function(fit) {
    body_mass <- igraph::vertex_attr(fit$graph, "body_mass")
    added <- fit$flips[as.data.frame(fit)$change == "added", , drop = FALSE]
    (body_mass[added[, 1]] < body_mass[added[, 2]]) %in% TRUE
  }
  fit <- continue_search()
  expect_gte(fit$score, read_stored_result("fit")$score)
  expect_true(all(is_addition_allowed(fit)))
  # Control: without the rule, the search adds a link that the rule forbids.
  expect_false(all(is_addition_allowed(continue_search(can_add = TRUE))))
})

test_that("a stored result of the genetic algorithm continues as `start`", {
  withr::local_seed(1)
  start <- read_stored_result("ga")
  fit <- expect_silent(scheno_ga(start$graph, start = start, population = 20))
  expect_gte(fit$score, start$score)
  expect_identical(fit$settings$generations, start$settings$generations)
})

test_that("the written files read back as the stored fit", {
  fit <- read_stored_result("fit")
  for (part in c("schema", "noise")) {
    expected <- get_graph_tables(fit[[part]])
    paths <- get_fixture_path("written", c(paste0(part, c(".csv", ".graphml")), "nodes.csv"))
    expect_equal(get_graph_tables(read_web(paths[1], nodes = paths[3], quiet = TRUE)), expected)
    # The GraphML reader adds the vertex attribute `id`.
    graph <- igraph::delete_vertex_attr(read_web(paths[2], quiet = TRUE), "id")
    expect_equal(get_graph_tables(graph), expected)
    expect_identical(
      igraph::graph_attr(graph), igraph::graph_attr(igraph::upgrade_graph(fit[[part]]))
    )
  }
  terms <- utils::read.csv(get_fixture_path("written", "score.csv"), fileEncoding = "UTF-8-BOM")
  expect_equal(terms, fit$terms, ignore_attr = "p")
})

test_that("a stored fit is written with the same content, followed by its roles and orbits", {
  paths <- expect_silent(write_scheno(read_stored_result("fit"), withr::local_tempdir()))
  expect_setequal(basename(paths), list.files(get_fixture_path("written")))
  # The formatting of GraphML depends on the igraph version, so it is compared after parsing.
  read_content <- function(path) {
    if (endsWith(path, ".csv")) readLines(path) else get_graph_tables(read_web(path, quiet = TRUE))
  }
  roles <- scheno_roles(read_stored_result("fit"))[c("role", "orbit")]
  for (path in paths) {
    content <- read_content(path)
    expected <- read_content(get_fixture_path("written", basename(path)))
    if (basename(path) == "nodes.csv") {
      cells <- replace(as.matrix(roles), is.na(roles), "")
      expected <- paste(expected, c('"role"', cells[, 1]), c('"orbit"', cells[, 2]), sep = ",")
    } else if (endsWith(path, ".graphml")) {
      expect_equal(as.list(content$vertices[names(roles)]), as.list(roles))
      content$vertices[names(roles)] <- NULL
    }
    expect_identical(content, expected)
  }
})
