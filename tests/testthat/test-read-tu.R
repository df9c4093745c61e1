toy_files <- list(
  A = c("1, 2", "5, 4", "2, 1", "4, 5", "5, 5"),
  graph_indicator = c(1, 1, 1, 2, 2, 3),
  graph_labels = c(10, -1, 2),
  graph_attributes = c(0.5, 1.5, 2.5),
  node_labels = c(0, 1, 2, 0, 0, 7),
  node_attributes = paste0(1:6, ".5, ", 1:6, "e-1"),
  edge_labels = c(3, 4, 3, 4, 5),
  edge_attributes = c(0.1, 0.2, 0.1, 0.2, 0.3)
)

# The toy data set, with the files in `...` replaced or, if NULL, omitted.
local_tu_dataset <- function(..., line_ending = "\n", frame = parent.frame()) {
  directory <- withr::local_tempdir(.local_envir = frame)
  files <- utils::modifyList(toy_files, list(...))
  for (suffix in names(files)) {
    text <- paste0(files[[suffix]], line_ending, collapse = "")
    writeBin(charToRaw(text), file.path(directory, paste0("TOY_", suffix, ".txt")))
  }
  directory
}

get_dataset_contents <- function(dataset) {
  list(dataset$classes, lapply(dataset$graphs, function(graph) {
    list(igraph::as_data_frame(graph), igraph::vertex_attr(graph), igraph::graph_attr(graph))
  }))
}

test_that("every file is read, and isolated vertices are kept", {
  dataset <- read_tu(local_tu_dataset())
  expect_identical(dataset$classes, factor(c(10, -1, 2)))
  expect_equal(vapply(dataset$graphs, igraph::vcount, 0), c(3, 2, 1))
  graph <- dataset$graphs[[2]]
  expect_false(igraph::is_directed(graph))
  expect_equal(
    igraph::as_data_frame(graph),
    data.frame(from = 1:2, to = 2, label = 4:5, features = c(0.2, 0.3))
  )
  expect_equal(
    igraph::vertex_attr(graph), list(label = c(0, 0), features = list(c(4.5, 0.4), c(5.5, 0.5)))
  )
  expect_equal(graph$features, 1.5)
})

test_that("only arcs and the indicator are required, in any order of vertices", {
  optional <- lapply(toy_files[-(1:2)], function(lines) NULL)
  files <- list(A = c("1,3", "3,1"), graph_indicator = c(2, 1, 2), frame = environment())
  dataset <- read_tu(do.call(local_tu_dataset, c(files, optional)))
  expect_null(dataset$classes)
  expect_equal(igraph::as_edgelist(dataset$graphs[[2]]), cbind(1, 2))
  edgeless <- read_tu(local_tu_dataset(A = "", edge_labels = "", edge_attributes = NULL))
  expect_equal(vapply(edgeless$graphs, igraph::ecount, 0), c(0, 0, 0))
})

test_that("an arc without its reverse makes the graphs directed", {
  directory <- local_tu_dataset(A = c("2, 1", "5, 4", "3, 1", "4, 5", "5, 5"))
  expect_equal(igraph::as_edgelist(read_tu(directory)$graphs[[1]]), cbind(2:3, 1))
  expect_equal(vapply(read_tu(directory, directed = FALSE)$graphs, igraph::ecount, 0), c(2, 2, 0))
})

test_that("labels of several columns are joined", {
  dataset <- read_tu(local_tu_dataset(node_labels = paste0(1:6, ", 0")))
  expect_identical(igraph::V(dataset$graphs[[2]])$label, c("4 0", "5 0"))
})

test_that("Windows line endings, a byte-order mark and blank lines change nothing", {
  labels <- c("\ufeff10", " -1", "2\t", "")
  directory <- local_tu_dataset(graph_labels = labels, line_ending = "\r\n")
  expected <- get_dataset_contents(read_tu(local_tu_dataset()))
  expect_identical(get_dataset_contents(read_tu(directory)), expected)
})

test_that("a zip file gives the same graphs as its directory", {
  skip_if_not(nzchar(Sys.which("zip")))
  directory <- local_tu_dataset()
  archive <- withr::local_tempfile(fileext = ".zip")
  withr::with_dir(dirname(directory), utils::zip(archive, basename(directory), "-rq", zip = "zip"))
  expected <- get_dataset_contents(read_tu(directory))
  expect_identical(get_dataset_contents(read_tu(archive)), expected)
})

test_that("errors name the file", {
  expect_snapshot(error = TRUE, {
    read_tu(local_tu_dataset(graph_indicator = NULL))
    read_tu(local_tu_dataset(graph_indicator = c(0, 0, 0, 1, 1, 2)))
    read_tu(local_tu_dataset(A = c("1, 2", "", "2, 7")))
    read_tu(local_tu_dataset(A = c("1, 2", "3, 4")))
    read_tu(local_tu_dataset(A = "1;2"))
    read_tu(local_tu_dataset(node_labels = 1:5))
    read_tu(local_tu_dataset(node_labels = c(1:5, "C")))
    read_tu(local_tu_dataset(graph_labels = 1:4))
    read_tu(local_tu_dataset(edge_labels = 1))
    read_tu(local_tu_dataset(node_attributes = c("1, 2", "1, 2, 3")))
  })
  expect_error(read_tu(local_tu_dataset(A = NULL)), "has\\s+none")
  expect_error(read_tu(local_tu_dataset(other_A = "1, 2")), "TOY_other_A.txt")
  expect_error(read_tu(file.path(local_tu_dataset(), "TOY_A.txt")), "cannot be\\s+unzipped")
  expect_error(read_tu(tempfile()), "does not\\s+exist")
})

test_that("a feature may be NaN, but not text", {
  dataset <- read_tu(local_tu_dataset(graph_attributes = c("NaN", 1, 2)))
  expect_identical(dataset$graphs[[1]]$features, NaN)
  expect_error(read_tu(local_tu_dataset(graph_attributes = c("x", 1, 2))), "Line 1 must contain")
})
