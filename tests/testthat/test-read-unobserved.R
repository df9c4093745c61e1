# Each entry as "from to layer".
format_unobserved <- function(graph) {
  sort(do.call(paste, as.list(igraph::graph_attr(graph, "unobserved"))), method = "radix")
}

# Whether each cell of the adjacency matrix is unobserved.
expand_unobserved <- function(graph) {
  names <- igraph::V(graph)$name
  is_unobserved <- matrix(FALSE, length(names), length(names), dimnames = list(names, names))
  for (entry in asplit(as.matrix(graph$unobserved), 1)) {
    is_unobserved[is.na(entry[1]) | names == entry[1], is.na(entry[2]) | names == entry[2]] <- TRUE
  }
  is_unobserved & !diag(length(names))
}

read_saved_matrix <- function(x, ..., save = utils::write.csv) {
  file <- withr::local_tempfile(fileext = ".csv")
  save(x, file)
  read_web(file, ..., quiet = TRUE)
}

new_path_matrix <- function() {
  matrix(as.numeric(abs(outer(1:4, 1:4, "-")) == 1), 4, dimnames = rep(list(letters[1:4]), 2))
}

test_that("NA cells are unobserved in each representation of a matrix", {
  withr::local_seed(1)
  for (row_index in c(1, 3, 6)) {
    x <- matrix(sample(c(0, 0, 1, NA), 36, TRUE), 6, dimnames = rep(list(letters[1:6]), 2))
    x[row_index, ] <- NA
    nodes <- data.frame(name = sample(letters[1:6]))
    graphs <- list(
      as_web(x), as_web(x > 0), as_web(as.data.frame(x)), as_web(x, nodes = nodes),
      as_web(Matrix::Matrix(x, sparse = TRUE)), as_web(t(x), consumers_first = TRUE),
      as_web(x[, 6:1]), as_web(as_web(t(x)), consumers_first = TRUE), as_web(as_web(x)),
      read_saved_matrix(x), read_saved_matrix(x > 0), read_saved_matrix(x, nodes = nodes),
      read_saved_matrix(t(x), consumers_first = TRUE),
      read_saved_matrix(x, save = utils::write.csv2),
      read_saved_matrix(x, save = utils::write.table),
      read_saved_matrix(x, save = function(...) utils::write.csv(..., row.names = FALSE))
    )
    for (graph in graphs) {
      expect_identical(expand_unobserved(graph)[rownames(x), rownames(x)], is.na(x) & !diag(6))
      adjacency <- igraph::as_adjacency_matrix(graph, sparse = FALSE)
      expect_equal(adjacency[rownames(x), rownames(x)], replace(x, is.na(x), 0))
    }
  }
})

test_that("a file without names keeps a row and a column of NA", {
  lines <- c("NA NA NA NA", "NA 0 1 0", "NA 1 0 1", "NA 0 1 0")
  graph <- read_web(write_web_file(lines), quiet = TRUE)
  expect_identical(format_links(graph), c("2-3", "3-4"))
  expect_identical(format_unobserved(graph), "1 NA NA")
})

test_that("a bipartite matrix keeps its rows and columns of NA", {
  x <- rbind(p = c(u = 2, v = 0, w = NA), q = c(NA, 1, NA), "site 3: lost" = NA)
  for (graph in list(as_web(x), as_web(x, directed = TRUE), read_saved_matrix(x))) {
    expect_identical(format_unobserved(graph), c("NA w NA", "q u NA", "site 3: lost NA NA"))
  }
  expect_identical(
    format_unobserved(as_web(x, consumers_first = TRUE)),
    c("NA site 3: lost NA", "u q NA", "w NA NA")
  )
  expect_identical(
    format_unobserved(as_web(x, directed = FALSE)), c("q u NA", "site 3: lost NA NA", "w NA NA")
  )
})

test_that("NA on the diagonal, in a triangle or without zeros, and blanks, mean no link", {
  x <- new_path_matrix()
  matrices <- list(
    replace(x, row(x) == col(x), NA), replace(x, lower.tri(x), NA), replace(x, x == 0, NA),
    replace(x, upper.tri(x, TRUE), NA), replace(x, x == 0 & row(x) != col(x), NA)
  )
  for (x in matrices) {
    for (directed in list(NULL, FALSE)) {
      expected <- format_links(as_web(replace(x, is.na(x), 0), directed = directed))
      for (convert in list(as_web, read_saved_matrix)) {
        expect_null(convert(x, directed = directed)$unobserved)
        expect_identical(format_links(convert(x, directed = directed)), expected)
      }
    }
  }
  file <- write_web_file("Title,NA,NA,NA", ",a,b,c", "a,0,,1", "NA,NA,NA,NA", "b,0,0,NA", "c,0,0,0")
  expect_identical(format_unobserved(read_web(file, quiet = TRUE)), "b c NA")
  expect_null(read_web(file, unobserved = FALSE, quiet = TRUE)$unobserved)
  expect_identical(read_links(c("0,1,2", "NA,NA,NA", "1,2,NA")), c("0>1 2", "1>2 NA"))
})

test_that("a matrix is undirected only if its unobserved pairs are symmetric too", {
  x <- new_path_matrix()
  x["d", ] <- NA
  expect_true(igraph::is_directed(as_web(x)))
  expect_null(as_web(x, directed = FALSE)$unobserved)
  expect_null(as_web(as_web(x), directed = FALSE)$unobserved)
  x["a", ] <- NA
  expect_identical(format_unobserved(as_web(x, directed = FALSE)), "a d NA")
  expect_identical(format_unobserved(as_web(as_web(x), directed = FALSE)), "a d NA")
  x[, c("a", "d")] <- NA
  x["b", "c"] <- x["c", "b"] <- 1
  x <- rbind(cbind(x, e = c(NA, 0, 0, NA)), e = c(NA, 0, 0, NA, 0))
  for (graph in list(as_web(x), as_web(Matrix::Matrix(x, sparse = TRUE)))) {
    expect_identical(format_links(graph), "b-c")
    expect_identical(format_unobserved(graph), c("a NA NA", "d NA NA"))
  }
})

test_that("NA in the stored triangle of an undirected matrix is unobserved", {
  x <- new_path_matrix()
  x["a", "c"] <- NA
  for (filler in c(0, NA)) {
    graph <- as_web(replace(x, lower.tri(x), filler), directed = FALSE)
    expect_identical(format_unobserved(graph), "a c NA")
  }
})

test_that("a row of NA without a column is a vertex, unless it is a footnote", {
  file <- write_web_file(",a,b", "a,0,1", "b,0,0", "c,NA,NA", "Source: a survey,NA,NA")
  expect_identical(igraph::V(read_web(file, quiet = TRUE))$name, c("a", "b", "c"))
})

test_that("the missing ties of a network are unobserved and not links", {
  x <- network::add.edges(network::network.initialize(4), 1:3, 2:4)
  x <- network::set.edge.attribute(x, "na", c(FALSE, TRUE, TRUE))
  x <- network::set.edge.attribute(x, "type", c("p", "q"), 1:2)
  expect_identical(format_links(as_web(x)), "1>2")
  expect_identical(format_unobserved(as_web(x)), c("2 3 NA", "3 4 NA"))
  expect_identical(format_unobserved(as_web(x, layers = "type")), c("2 3 q", "3 4 NA"))
})

test_that("`unobserved` gives pairs, rows and columns by the ids of the links", {
  links <- write_web_file("from,to,type", "1,2,p", "2,3,q")
  nodes <- data.frame(id = 4:1, name = c("Di", "Cy", "Bo", "Al"))
  pairs <- data.frame(from = c(4, NA, 1), to = c(NA, 1, 3), layer = c(NA, "p", "q"))
  file <- withr::local_tempfile(fileext = ".csv")
  write_csv_columns(pairs, file)
  for (unobserved in list(pairs, file)) {
    expect_message(
      graph <- read_web(links, nodes = nodes, unobserved = unobserved),
      "unobserved: 1 whole row, 1 whole column, 1 pair"
    )
    expect_identical(format_unobserved(graph), c("Al Cy q", "Di NA NA", "NA Al p"))
  }
  expect_error(read_web(links, unobserved = pairs), 'Unknown: "4"')
  expect_error(read_web(links, unobserved = pairs[-1]), "must have the columns")
  expect_error(read_web(links, unobserved = data.frame(from = NA, to = "", layer = 1)), "Row 1")
  expect_error(read_web(links, unobserved = 1), "must be a data frame")
  write_csv_columns(pairs[0, ], file)
  expect_null(read_web(links, unobserved = file, quiet = TRUE)$unobserved)
})

test_that("`unobserved` applies to GraphML, with or without vertex names", {
  graph_file <- withr::local_tempfile(fileext = ".graphml")
  file <- withr::local_tempfile(fileext = ".csv")
  read_back <- function(vertex_attributes, ids) {
    write_graphml(igraph::make_ring(4), vertex_attributes, list(), graph_file)
    write_csv_columns(list(from = ids, to = c(NA, NA), layer = c(NA, NA)), file)
    format_unobserved(read_web(graph_file, unobserved = file, quiet = TRUE))
  }
  expect_identical(read_back(list(), c("1", "3")), c("n0 NA NA", "n2 NA NA"))
  expect_identical(
    read_back(list(name = c("a", "a", "007", "b")), c("a #1", "007")), c("007 NA NA", "a #1 NA NA")
  )
})
