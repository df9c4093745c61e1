chain_links <- c("grass>hare", "hare>red fox")
weighted_links <- c("grass>hare 1.5", "hare>red fox 2")

test_that("each format of an edge list gives the same graph", {
  formats <- list(
    c("prey,predator", "grass,hare", "hare,red fox"),
    c("PREDATOR;PREY", "hare;grass", "red fox;hare"),
    c("Predator_name\tPrey_name", "hare \t grass", "red\u00a0 fox\thare"),
    c("ref,con.taxonomy,res.taxonomy,site", '"A, B",hare,grass,x', '"A, B",red fox,hare,x'),
    c("Predator, prey etc", "", "Site:,Moor", "Prey,Predator", "grass,hare", "hare,red fox"),
    c("\ufeffconsumer,resource", "grass,", "hare,grass", "", "red fox,hare", "Source: a survey"),
    c('"","prey","predator"', '"1",NA,"grass"', '"2","grass","hare"', '"3","hare","red fox"'),
    c('"prey" "predator"', '"1" "grass" "hare"', '"2" "hare" "red fox"'),
    c("sep=;", "from;to", "grass;hare", "from;to", "hare;red fox", "grass;hare"),
    c("# a comment, with a comma", "grass,hare", "hare,red fox"),
    c("species,prey", "hare,grass", "red fox,hare"),
    c("Predator id,Predator (Latin),Predator name,Prey name", "1,L,hare,grass", "2,V,red fox,hare")
  )
  for (lines in formats) {
    expect_identical(read_links(lines), chain_links, info = lines[1])
  }
  for (line_ending in c("\r\n", "\r")) {
    file <- write_web_file(formats[[1]], line_ending = line_ending)
    expect_identical(format_links(read_web(file, quiet = TRUE)), chain_links)
  }
})

test_that("weights parse with either decimal mark, sum over duplicates, and 0 is no link", {
  expect_identical(
    read_links(c("res;con;Weight", "grass;hare;1,5", "hare;red fox;2")), weighted_links
  )
  expect_identical(
    read_links(c("grass,hare,1.5", "hare,red fox,2", "grass,red fox,0")), weighted_links
  )
  expect_identical(read_links(c("from,to,n", "a,b,1", 'a,b,"1,234.5"')), "a>b 1235.5")
  expect_identical(read_links(c("from,to,interaction", "a,b,1", "b,c,0")), "a>b 1")
  expect_identical(read_links(c("1\t2 3", "2\t3 4", "3\t1 5")), c("1>2 3", "2>3 4", "3>1 5"))
  expect_identical(read_links(c("from,to,year", "a,b,1999")), "a>b")
  expect_identical(read_links(c("1 2 0,5", "2 3 1,5")), c("1>2 0.5", "2>3 1.5"))
  expect_identical(read_links(c("from,to,n", "a,b,2", "b,a,2"), directed = FALSE), "a-b 2")
})

test_that("equivalent number formats and Unicode forms name the same vertex", {
  expect_identical(read_links(c("from,to", "1e+05,2", "2.0,100000")), c("100000>2", "2>100000"))
  expect_length(read_links(c("from,to", "Bero\u00eb,cod", "Beroe\u0308,cod")), 1)
})

test_that("each format of a matrix gives the same graph", {
  formats <- list(
    c(",grass,hare,red fox", "grass,0,1.5,0", "hare,0,0,2", "red fox,0,0,0"),
    c("A study (1967);;", "Moor;red fox;hare", "grass;;1,5", "hare;2;", ";;", "Total;2;1,5"),
    c("\t\t1\t2\t5", "1\tgrass\t0\t1.5\t0", "2\thare\t0\t0\t2", "5\tred fox\t0\t0\t0"),
    c('"grass" "hare" "red fox"', '"grass" 0 1.5 0', '"hare" 0 0 2', '"red fox" 0 0 0'),
    c(",hare,red fox", "Plants", "grass,1.5,0", "hare,0,2", "", "After Smith"),
    c("grass,0,1.5,0", "hare,0,0,2", "red fox,0,0,0"),
    c("X,grass,hare,red.fox,Total", "grass,-,1.5,NA,1.5", "hare,-,-,2,2", "red fox,-,-,-,0")
  )
  for (lines in formats) {
    expect_identical(read_links(lines), weighted_links, info = lines[1])
  }
  expect_identical(read_links(c("grass,hare,red fox", "0,1,0", "0,0,1", "0,0,0")), chain_links)
  expect_identical(read_links(c(",hare,red fox", "grass,x,", "hare,,X")), chain_links)
  transposed <- c(",grass,hare", "hare,1,0", "red fox,0,1")
  expect_identical(read_links(transposed, consumers_first = TRUE), chain_links)
  expect_identical(read_links(c(",V1,V2,V3", "1,0,4,0", "2,0,0,1", "3,0,0,0")), c("1>2 4", "2>3 1"))
  expect_identical(read_links(c(",V1,V2", "1,5,6", "2,6,7", "3,7,8")), c("5>6", "6>7", "7>8"))
  expect_identical(read_links(c("0 1 0", "0 0 1", "0 0 0")), c("1>2", "2>3"))
  expect_identical(read_links(c(",prey,predator", "prey,0,1", "predator,0,0")), "prey>predator")
})

test_that("a matrix whose sides share no name is bipartite", {
  file <- write_web_file(",bee,fly,moth", "clover,5,0,0", "thistle,2,7,0")
  expect_message(web <- read_web(file), "5 species \\(2 by 3\\) and 3 links; links run from rows")
  expect_identical(igraph::V(web)$type, rep(c(FALSE, TRUE), 2:3))
})

test_that("the summary line lists the counts and the parse notes", {
  file <- write_web_file(
    "My web", "Predator,Prey", "pike,pike", "pike,roach", "pike,roach", "alga,"
  )
  expect_snapshot(web <- read_web(file))
})

test_that("ambiguous or invalid input is an error, which the named argument resolves", {
  expect_parse_error <- function(lines, message, ..., expected = NULL) {
    expect_error(read_links(lines), message)
    if (!is.null(expected)) expect_identical(read_links(lines, ...), expected)
  }
  expect_parse_error(c("eaten,eater", "a,b"), "header", header = TRUE, expected = "a>b")
  expect_parse_error(
    c("site,x,y", "s,a,b"), "header|columns", header = TRUE, columns = 3:2, expected = "b>a"
  )
  expect_parse_error(c("consumer,weight", "a,2"), "which two", columns = 1:2, expected = "a>2")
  expect_parse_error(
    c("from;to;weight", "a;b;1.234"), "decimal", decimal = ",", expected = "a>b 1234"
  )
  expect_parse_error(
    c("from,to,weight", 'a,b,"1,234"'), "decimal", decimal = ",", expected = "a>b 1.234"
  )
  expect_parse_error(
    c("who,p,q", "a,1,0", "b,0,1"), "layout", layout = "matrix", expected = c("a>p", "b>q")
  )
  expect_parse_error(
    c("Predator,a,b", "a,0,1", "b,0,0"), "corner", consumers_first = TRUE, expected = "b>a"
  )
  expect_parse_error(
    c(",a,a", "a,0,1", "a,0,0"), "duplicate row", check_names = FALSE, expected = "a>a"
  )
  expect_parse_error(
    c("from,to", "Pike,pike"), "two spellings", check_names = FALSE, expected = "Pike>pike"
  )
  expect_parse_error(c(",cod,Wolfish", "cod,0,+", "Wolffish,-,0"), 'cells "\\+".*Wolffish')
  expect_parse_error(c("predator,prey", "fox,hare", ",vole"), "blank in line 3")
  expect_parse_error(
    c("predator,prey", "fox,hare", "owl,vole, bank", "owl,hare"), "Line 3 has more cells"
  )
  expect_parse_error(c("from,to,weight", "a,b,1", "b,c,2", "a,c,many"), '"many" in line 4')
  expect_parse_error(c("from,to", '"a,b', "b,c"), "unterminated quoted field at\\s+line\\s+2")
  expect_parse_error(
    c("predator,prey", "a,b", "b,none"), "missing value", na = "none", expected = "b>a"
  )
  expect_parse_error(c("Bos taurus", "fox", "hare"), "1 column")
  expect_parse_error(c("id,a,b,year", "1,5,6,1999"), "layout", columns = 2:3, expected = "5>6")
  numbered <- c("sp,1,2,3", "a,0,1,0", "b,0,0,1", "c,0,0,0")
  expect_parse_error(numbered, "bipartite", bipartite = FALSE, expected = c("a>b", "b>c"))
  abbreviated <- c(",Gr,Ha,Fo", "grass,0,1,0", "hare,0,0,0", "fox,0,0,0")
  expect_parse_error(abbreviated, "bipartite", bipartite = FALSE, expected = "grass>hare")
  expect_parse_error(
    c(",mass,a,b,c", "a,2,0,1,0", "b,3,0,0,1", "c,9,0,0,0"), '"mass" is linked to every'
  )
  expect_parse_error(c(",a,b,c", "a,0,1,0", "b,0,1", "c,0,0,0"), "too few cells in line 3")
  expect_parse_error(c("from,to,weight", "a,b,1,5", "b,c,2,5"), "Line 2 has more cells")
  expect_parse_error("", "empty")
  expect_error(read_links(c("prey,predator", "a,b"), consumers_first = TRUE), "contradicts")
  expect_error(read_web("no-such-file.csv"), "does not exist")
})

test_that("`encoding` decodes the file, and invalid bytes are kept as codes", {
  file <- write_web_file("from,to", "Bero\xeb,cod")
  expect_warning(web <- read_web(file, quiet = TRUE), "windows-1252")
  expect_identical(format_links(web), "Bero<eb>>cod")
  web <- read_web(file, encoding = "windows-1252", quiet = TRUE)
  expect_identical(format_links(web), "Bero\u00eb>cod")
  writeBin(iconv("from\tto\r\na\tb\r\n", "UTF-8", "UTF-16", toRaw = TRUE)[[1]], file)
  expect_error(read_web(file), "UTF-16")
  expect_identical(format_links(read_web(file, encoding = "UTF-16", quiet = TRUE)), "a>b")
})

test_that("a list of nodes gives names, attributes, order and isolated vertices", {
  links <- write_web_file("% a comment", "0 1 ", "1 10 ", extension = ".txt")
  nodes <- write_web_file("0", "1", "2", "10")
  web <- read_web(links, nodes = nodes, directed = FALSE, quiet = TRUE)
  expect_identical(igraph::V(web)$name, c("0", "1", "2", "10"))
  expect_identical(format_links(web), c("0-1", "1-10"))
  nodes <- write_web_file("id,name,age", "10,Cy,3", "1,Bo,2.5", "0,Al,", "7,Di,4")
  web <- read_web(links, nodes = nodes, quiet = TRUE)
  expect_identical(format_links(web), c("Al>Bo", "Bo>Cy"))
  expect_identical(igraph::V(web)$age, c(3, 2.5, NA, 4))
  expect_error(read_web(links, nodes = write_web_file("0", "1")), 'no row for "10"')
})

test_that("a cheddar directory keeps its isolated species and its properties", {
  directory <- withr::local_tempdir()
  expect_error(read_web(directory), "nodes.csv")
  write_table <- function(name, ...) writeLines(c(...), file.path(directory, paste0(name, ".csv")))
  write_table("nodes", "node,M", "grass,1e-3", "hare,3", "red fox,6", "moss,NA")
  write_table("trophic.links", "resource,consumer", "grass,hare", "hare,red fox")
  write_table("properties", "title,M.units", "Moor,kg")
  web <- read_web(directory, quiet = TRUE)
  expect_identical(format_links(web), chain_links)
  expect_identical(igraph::V(web)$M, c(1e-3, 3, 6, NA))
  expect_identical(web$M.units, "kg")
})

test_that("a workbook with several sheets requires `sheet`", {
  skip_if_not_installed("readxl")
  file <- test_path("fixtures", "moor.xlsx")
  expect_error(read_web(file), '"notes", "links", and "matrix"')
  for (sheet in list("links", 3)) {
    expect_identical(format_links(read_web(file, sheet = sheet, quiet = TRUE)), weighted_links)
  }
})

test_that("graph files keep their names and direction", {
  pajek <- c("*Vertices 3", '1 "grass"', '2 "hare"', '3 "red fox"', "*Arcs", "1 2", "2 3")
  expect_identical(read_links(c(pajek, "*Edges"), extension = ".net"), chain_links)
  expect_error(read_links(c(pajek, "*Edges", "1 3"), extension = ".net"), "both arcs and edges")
  gml <- 'graph [ directed 1 node [ id 0 label "fox" ] node [ id 1 label "hare" ]
    edge [ source 0 target 1 ] ]'
  expect_identical(read_links(gml, consumers_first = TRUE, extension = ".gml"), "hare>fox")
  expect_error(read_links("graph [", extension = ".gml"), "Can't read")
})

test_that("the line of an unterminated quoted field counts line breaks in earlier fields", {
  lines <- c("from,to", "", '"x', 'y",z', 'a,"b', "b,c")
  expect_error(read_links(lines), "unterminated quoted field at\\s+line\\s+5")
})

test_that("codes with a leading zero or 16 digits stay text", {
  file <- write_web_file("from,to,plot,tag,year", "a,b,007,1234567890123456,1999")
  expect_identical(
    igraph::edge_attr(read_web(file, quiet = TRUE)),
    list(plot = "007", tag = "1234567890123456", year = 1999)
  )
})

test_that("11 links that all run one way suggest `directed = FALSE`, and 10 do not", {
  write_path_graph <- function(link_count) write_web_file(paste(1:link_count, 1:link_count + 1))
  expect_message(read_web(write_path_graph(11)), "directed = FALSE")
  expect_message(read_web(write_path_graph(10)), "\\(consumers\\)\\.")
})
