special_names <- c(
  "=1+1", "@x", "-2", "007", "SEPT2", "1/2", "TRUE", "NA", "'=x", "'i'iwi", 'a "b", c; d',
  "Bero\u00eb <&>", "# 1", "12", "alone: truly"
)

make_special_name_fit <- function(directed) {
  graph <- igraph::make_ring(14, directed, circular = FALSE) + igraph::vertex(1)
  igraph::vertex_attr(graph) <- list(
    name = special_names, mass = c(NA, 2:15 / 8), note = rev(special_names)
  )
  igraph::E(graph)$weight <- 1:13 / 8
  scheno_ga(graph, start = cbind(14, 1), max_flips = 1, generations = 1, population = 4)
}

test_that("the written files read back as the same graphs", {
  for (directed in c(TRUE, FALSE)) {
    fit <- make_special_name_fit(directed)
    output_directory <- withr::local_tempdir()
    write_scheno(fit, output_directory)
    get_path <- function(...) file.path(output_directory, paste0(...))
    for (part in c("schema", "noise")) {
      expect_setequal(igraph::V(read_web(get_path(part, ".csv"), quiet = TRUE))$name, special_names)
      copies <- list(
        read_web(get_path(part, ".csv"), nodes = get_path("nodes.csv"), quiet = TRUE),
        read_web(get_path(part, ".graphml"), quiet = TRUE)
      )
      for (copy in copies) {
        expect_identical(igraph::is_directed(copy), directed)
        expect_equal(igraph::as_data_frame(copy), igraph::as_data_frame(fit[[part]]))
        expect_equal(igraph::vertex_attr(copy)[1:3], igraph::vertex_attr(fit$graph))
      }
    }
    expect_equal(
      utils::read.csv(get_path("score.csv"), fileEncoding = "UTF-8-BOM")$score, fit$score
    )
  }
})

test_that("names stay text in a spreadsheet", {
  output_directory <- withr::local_tempdir()
  write_scheno(make_special_name_fit(TRUE), output_directory)
  nodes <- utils::read.csv(file.path(output_directory, "nodes.csv"), encoding = "UTF-8")
  expect_identical(nodes[[1]], c(paste0("'", special_names[1:9]), special_names[-(1:9)]))
})

test_that("duplicate names stay distinct, and replacing a file requires `overwrite`", {
  graph <- igraph::set_vertex_attr(igraph::make_ring(3), "name", value = c("a", "a", "b"))
  fit <- scheno_ga(graph, max_flips = 0, generations = 1)
  output_directory <- withr::local_tempdir()
  paths <- write_scheno(fit, output_directory)
  schema <- read_web(paths[1], nodes = paths[3], quiet = TRUE)
  expect_identical(format_links(schema), format_links(graph))
  expect_error(write_scheno(fit, output_directory), "overwrite = TRUE")
  expect_identical(write_scheno(fit, output_directory, overwrite = TRUE), paths)
  expect_error(write_scheno(fit, paths[1]), "must be a writable directory")
})

# The CSV and GraphML copies of `part`, and the table of `score.csv`.
read_written_fit <- function(fit, part) {
  output_directory <- withr::local_tempdir()
  write_scheno(fit, output_directory)
  get_path <- function(...) file.path(output_directory, paste0(...))
  list(
    graphs = list(
      read_web(get_path(part, ".csv"), nodes = get_path("nodes.csv"), quiet = TRUE),
      read_web(get_path(part, ".graphml"), quiet = TRUE)
    ),
    score = utils::read.csv(get_path("score.csv"), fileEncoding = "UTF-8-BOM")
  )
}

test_that("a fit without a budget reads back with its roles, probabilities and model", {
  fits <- make_inferred_fits()
  expect_length(write_scheno(fits$no_vertex, withr::local_tempdir()), 6)
  for (fit in fits[names(fits) != "no_vertex"]) {
    roles <- scheno_roles(fit)
    expected <- list(role = roles$role, role_probability = roles$probability, orbit = roles$orbit)
    for (part in c("schema", "noise")) {
      written <- read_written_fit(fit, part)
      for (copy in written$graphs) {
        expect_identical(get_edge_matrix(copy), get_edge_matrix(fit[[part]]))
        expect_equal(lapply(igraph::vertex_attr(copy)[names(expected)], as.double), expected)
      }
    }
    for (copy in written$graphs) {
      indices <- match(get_pair_keys(copy, fit$flips), get_pair_keys(copy))
      expect_equal(as.double(igraph::E(copy)$probability[indices]), fit$flip_probabilities)
    }
    expect_equal(as.list(written$score), c(fit$terms, fit[c("model", "bits_saved")], fit$rates))
  }
})

test_that("attributes keep their names and their text, and parallel edges share a probability", {
  withr::local_seed(1)
  graph <- igraph::add_edges(make_irregular_graph(), c(21, 12))
  igraph::V(graph)$role <- rep(special_names, 2)
  igraph::E(graph)$probability <- "=1+1"
  fit <- scheno(graph, keep_linked = FALSE)
  expect_equal(fit$flips, rbind(c(1, 11), c(21, 12)))
  fit$flip_probabilities <- c(0.75, 0.875)
  copies <- read_written_fit(fit, "noise")$graphs
  for (copy in copies) {
    expect_identical(igraph::V(copy)$role, igraph::V(graph)$role)
    expect_equal(igraph::V(copy)$role_1, rep(1:3, each = 10))
  }
  expect_equal(igraph::E(copies[[1]])$probability, c("=1+1", NA))
  expect_equal(igraph::E(copies[[1]])$probability_1, c(0.875, 0.75))
  expect_equal(igraph::E(copies[[2]])$probability_1, c(0.875, 0.875, 0.75))
})
