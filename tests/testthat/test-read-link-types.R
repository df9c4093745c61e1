format_typed_links <- function(graph, name) {
  links <- igraph::as_data_frame(graph)
  sort(trimws(paste(links$from, links$to, links[[name]], links[["weight"]])), method = "radix")
}

read_typed_links <- function(lines, name, ...) {
  format_typed_links(read_web(write_web_file(lines), ..., quiet = TRUE), name)
}

test_that("rows merge only within a link type and a sign", {
  withr::local_seed(1)
  for (directed in c(TRUE, FALSE)) {
    links <- data.frame(
      from = sample(6, 150, TRUE), to = sample(6, 150, TRUE),
      context = sample(c("work", "home", "club"), 150, TRUE), weight = sample(c(-2, 1), 150, TRUE)
    )
    sum_by_type <- function(links) {
      pairs <- with(links, paste(pmin(from, to), pmax(from, to), directed & from < to))
      c(tapply(links$weight, paste(pairs, links$context, links$weight > 0), sum))
    }
    actual <- igraph::as_data_frame(as_web(links, directed = directed))
    expect_identical(sum_by_type(actual), sum_by_type(links))
    expect_identical(nrow(actual), length(sum_by_type(links)))
  }
})

test_that("each link type of an undirected list may have both directions or one", {
  lines <- c("from,to,type,n", "a,b,x,2", "b,a,x,2", "b,a,y,3", "a,c,y,1", "c,a,y,4")
  expect_identical(
    read_typed_links(lines, "type", directed = FALSE), c("a b x 2", "a b y 3", "a c y 5")
  )
  lines <- c("from,to,type", "a,b,x", "b,a,y")
  expect_identical(read_typed_links(lines, "type", directed = FALSE), c("a b x", "a b y"))
  lines <- c("from,to,weight", "a,b,2", "a,b,-1", "b,a,-1", "b,a,2")
  expect_identical(read_links(lines, directed = FALSE), c("a-b -1", "a-b 2"))
})

test_that("a column of link types is not an endpoint, a weight or a matrix column", {
  columns <- list(i = c(1, 1, 2), j = c(2, 2, 3))
  types <- list(type = c("x", "y", "x"), layer = c(0, 1, 0), tie = c(1, 2, 1), sign = c(1, -1, 1))
  types <- c(types, list(sign = c("+", "-", "+")))
  for (index in seq_along(types)) {
    name <- names(types)[index]
    expected <- sort(paste(columns$i, columns$j, types[[index]]), method = "radix")
    for (position in 0:2) {
      links <- data.frame(append(columns, types[index], position))
      lines <- c(toString(names(links)), do.call(paste, c(links, sep = ",")))
      expect_identical(format_typed_links(as_web(links), name), expected)
      expect_identical(read_typed_links(lines, name), expected)
    }
  }
  lines <- c("a,b,x", "a,b,y", "b,c,x")
  expect_identical(read_typed_links(lines, "type"), chartr(",", " ", lines))
  expect_identical(read_typed_links(c("p,q,Kind", lines), "Kind"), chartr(",", " ", lines))
  expect_identical(read_links(c("Interactions,p,q,r", "a,1,0,0", "b,0,1,0")), c("a>p", "b>q"))
  expect_identical(format_links(as_web(data.frame(person = "a", relation = "b"))), "a>b")
})

test_that("`layers` names any column, and becomes a graph attribute", {
  links <- data.frame(from = "a", to = "b", value = c(0:19, 0))
  graph <- as_web(links, layers = "value")
  expect_identical(igraph::edge_attr(graph), list(value = as.numeric(0:19)))
  expect_identical(igraph::graph_attr(graph), list(layers = "value"))
  links <- data.frame(from = "a", to = "b", weight = c(1, 2, 1))
  expect_identical(format_links(as_web(links, layers = "weight")), c("a>b 1", "a>b 2"))
  expect_null(as_web(links)$layers)
  expect_error(as_web(links, layers = "wave"), 'not "wave".*attributes are "weight"')
  expect_error(as_web(links, layers = 3), "single string")
})

test_that("`layers` applies to igraph, GraphML and network input", {
  graph <- igraph::set_edge_attr(igraph::make_graph(c(1, 2, 1, 2)), "wave", value = c(1, 2))
  file <- withr::local_tempfile(fileext = ".graphml")
  igraph::write_graph(graph, file, "graphml")
  statnet_graph <- network::network.initialize(2, multiple = TRUE)
  statnet_graph <- network::add.edges(statnet_graph, c(1, 1), c(2, 2))
  statnet_graph <- network::set.edge.attribute(statnet_graph, "wave", c(1, 2))
  results <- list(
    as_web(graph, layers = "wave"), as_web(statnet_graph, layers = "wave"),
    read_web(file, layers = "wave", quiet = TRUE)
  )
  for (result in results) {
    expect_identical(result$layers, "wave")
    expect_identical(igraph::E(result)$wave, c(1, 2))
  }
  expect_error(as_web(graph, layers = "type"), 'attributes are "wave"')
})

test_that("a matrix keeps its negative cells", {
  expect_identical(read_links(c(",a,b", "a,0,-1", "b,1,0")), c("a>b -1", "b>a 1"))
  expect_identical(format_links(as_web(rbind(c(0, -2), c(-2, 0)))), "1-2 -2")
})

test_that("a weight may have a Unicode minus sign", {
  lines <- c("from,to,weight", "a,b,\u22121.5", "a,b,2")
  expect_identical(read_links(lines), c("a>b -1.5", "a>b 2"))
})

test_that("the summary line names the column of link types", {
  file <- write_web_file("from,to,relation,weight", "a,b,x,1", "a,b,y,-1", "a,b,x,1")
  expect_snapshot({
    web <- read_web(file)
    web <- read_web(file, layers = "relation")
  })
})

test_that("a layered edge list from build_edge_list_columns() reads back with every edge", {
  for (directed in c(TRUE, FALSE)) {
    links <- data.frame(
      from = c("a", "a", "a", "b"), to = c("b", "b", "b", "c"), layer = c("+", "-", "NA", "-"),
      weight = c(NA, -2, NA, -1)
    )
    graph <- igraph::graph_from_data_frame(links, directed, data.frame(name = letters[1:5]))
    file <- withr::local_tempfile(fileext = ".csv")
    write_csv_columns(build_edge_list_columns(graph, letters[1:5], igraph::edge_attr(graph)), file)
    actual <- read_web(file, quiet = TRUE)
    expect_identical(igraph::as_data_frame(actual), links)
    expect_identical(igraph::is_directed(actual), directed)
    expect_setequal(igraph::V(actual)$name, letters[1:5])
  }
})
