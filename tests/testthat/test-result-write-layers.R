write_fit_files <- function(fit, frame = parent.frame()) {
  output_directory <- withr::local_tempdir(.local_envir = frame)
  write_scheno(fit, output_directory)
  function(file) file.path(output_directory, file)
}

# The sorted columns `from`, `to`, the attribute `layers` and any `weight` of the edges of `graph`.
list_layered_links <- function(graph, layers) {
  links <- igraph::as_data_frame(graph)
  links <- links[intersect(c("from", "to", layers, "weight"), names(links))]
  `row.names<-`(links[do.call(order, unname(links)), ], NULL)
}

# Reads the files of `fit` in both formats, and rebuilds its observed graph and score from them.
expect_round_trip <- function(fit, layers = NULL) {
  get_path <- write_fit_files(fit)
  unobserved <- if (!is.null(fit$filled)) get_path("unobserved.csv")
  read_csv_graph <- function(part, ...) {
    read_web(get_path(paste0(part, ".csv")), nodes = get_path("nodes.csv"), quiet = TRUE, ...)
  }
  readers <- list(
    function(part, ...) read_csv_graph(part, layers = layers, ...),
    function(part, ...) read_web(get_path(paste0(part, ".graphml")), quiet = TRUE, ...)
  )
  for (read_graph in readers) {
    schema <- read_graph("schema", unobserved = unobserved)
    noise <- read_graph("noise")
    expect_equal(list_layered_links(schema, layers), list_layered_links(fit$schema, layers))
    expect_equal(list_layered_links(noise, layers), list_layered_links(fit$noise, layers))
    expect_identical(igraph::graph_attr(schema, "layers"), layers)
    expect_equal(schema$unobserved, fit$graph$unobserved, ignore_attr = "row.names")
    changes <- igraph::as_data_frame(noise)[c("from", "to", layers)]
    if (!is.null(unobserved)) {
      filled <- igraph::as_data_frame(read_csv_graph("filled"))
      expect_equal(filled, fit$filled)
      changes <- rbind(changes, stats::setNames(filled[seq_along(changes)], names(changes)))
    }
    links <- rbind(igraph::as_data_frame(schema)[names(changes)], changes)
    graph <- igraph::graph_from_data_frame(
      links[!has_duplicate(links), ], igraph::is_directed(schema), igraph::V(schema)$name
    )
    igraph::graph_attr(graph) <- igraph::graph_attr(schema)
    expect_equal(igraph::ecount(graph), igraph::ecount(fit$graph))
    expect_equal(scheno_score(graph, changes)$score, fit$score)
  }
}

test_that("layers and unobserved pairs read back from CSV and GraphML", {
  set.seed(1)
  for (layer_names in list(c("trophic", "shelter"), c("=1+1", "007"), c("NA", "a, \"\u00e9\""))) {
    graph <- igraph::add_edges(make_layered_pond(layer_names), 1:2, kind = layer_names[1])
    graph <- igraph::add_edges(graph, 1:2, kind = layer_names[2])
    unobserved <- data.frame(
      from = c("alga 1", "grazer 2", NA), to = c("grazer 1", NA, "fish 2"),
      layer = c(NA, layer_names[c(2, 2)])
    )
    fit <- scheno(graph, max_flips = 3, layers = "kind", unobserved = unobserved, effort = 0.1)
    expect_round_trip(fit, "kind")
  }
})

test_that("signed graphs and graphs with non-respondents read back", {
  set.seed(1)
  expect_round_trip(scheno(make_signed_factions(), effort = 0.1), "layer")
  expect_round_trip(scheno(make_signed_factions(FALSE), effort = 0.1), "layer")
  expect_round_trip(scheno(make_survey_graph(), unobserved = c("a", "p"), effort = 0.1))
})

test_that("score.csv has the rates of each layer", {
  set.seed(1)
  fit <- scheno(make_signed_factions(), effort = 0.1)
  score <- utils::read.csv(write_fit_files(fit)("score.csv"), fileEncoding = "UTF-8-BOM")
  expect_equal(nrow(score), 1)
  for (layer in c("positive", "negative")) {
    columns <- paste0(c("missing_", "spurious_"), layer)
    expect_equal(unlist(score[columns]), fit$rates[layer, ], ignore_attr = TRUE)
  }
})

test_that("unobserved.csv has one entry for a whole row or column, escaped text and unique ids", {
  graph <- igraph::make_graph(c(1, 2, 2, 3, 3, 4), directed = TRUE)
  igraph::V(graph)$name <- c("x", "y", "z", "x")
  igraph::E(graph)$kind <- c("=A1", "b", "b")
  unobserved <- rbind(c(4, NA, NA), c(NA, 3, 1))
  get_path <- write_fit_files(scheno(graph, 0, layers = "kind", unobserved = unobserved))
  expect_equal(readLines(get_path("unobserved.csv"))[-1], c('"x #1",,', ',"z","\'=A1"'))
})

test_that("overwriting deletes the files on unobserved pairs only if a fit wrote them", {
  graph <- make_survey_graph()
  get_path <- write_fit_files(scheno(graph, max_flips = 0, unobserved = "a"))
  paths <- get_path(c("unobserved.csv", "filled.csv"))
  expect_true(all(file.exists(paths)))
  fit <- scheno(graph, max_flips = 0)
  write_scheno(fit, get_path("."), overwrite = TRUE)
  expect_false(any(file.exists(paths)))
  writeLines("from,to", paths[1])
  write_scheno(fit, get_path("."), overwrite = TRUE)
  expect_true(file.exists(paths[1]))
})
