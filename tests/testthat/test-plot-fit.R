test_that("each view draws its own links and marks the flips", {
  fit <- make_meadow_fit()
  views <- sapply(network_types, autoplot, object = fit, simplify = FALSE)
  expect_setequal(get_plotted_links(views$data, fit), get_link_names(fit$graph))
  expect_setequal(get_plotted_links(views$schema, fit), get_link_names(fit$schema))
  kept_links <- setdiff(get_link_names(fit$graph), "grass fox")
  expect_setequal(get_plotted_links(views$overlay, fit), kept_links)
  expect_length(get_plotted_links(views$noise, fit), 0)
  for (view in views[c("overlay", "noise")]) {
    expect_equal(get_plotted_links(view, fit, "added"), "clover hare")
    expect_equal(get_plotted_links(view, fit, "removed"), "grass fox")
  }
})

test_that("added and removed links differ in line type or shape", {
  flips <- get_layer_data(autoplot(make_meadow_fit(), "noise"), "GeomPath")[[1]]
  expect_length(unique(flips$linetype), 2)
  markers <- get_layer_data(autoplot(make_meadow_fit(), "matrix"), "GeomPoint")[[1]]
  expect_length(unique(stats::na.omit(markers$shape)), 2)
})

test_that("views share a layout, for any seed, and preserve the random number state", {
  fit <- make_fit_with_flips(igraph::make_graph("Zachary"), rbind(c(1, 32), c(12, 2)))
  positions <- lapply(seq_along(network_types), function(seed) {
    set.seed(seed)
    initial_seed <- .Random.seed
    plot <- autoplot(fit, network_types[seed])
    get_page_text(plot)
    expect_identical(.Random.seed, initial_seed)
    get_layer_data(plot, "GeomPoint")[[1]][c("x", "y")]
  })
  expect_length(unique(positions), 1)
  panels <- get_layer_data(autoplot(fit, "panels"), "GeomPoint")[[1]]
  expect_equal(panels$x, rep(positions[[1]]$x, 4))
})

test_that("chosen labels are drawn in every panel", {
  fit <- make_meadow_fit()
  for (layout in c("trophic", "force")) {
    plot <- autoplot(fit, "panels", labels = c("vole", "fox", "hare"), layout = layout)
    labels <- get_layer_data(plot, "GeomTextRepel")[[1]]
    expect_equal(as.vector(table(labels$PANEL)), rep(3, 4))
    expect_equal(nrow(unique(labels[c("label", "x", "y")])), 3)
    expect_true(all(c("vole", "fox", "hare") %in% get_page_text(plot)))
  }
})

test_that("plot() draws inside a loop, once, and returns the ggplot invisibly", {
  output_directory <- withr::local_tempdir()
  fit <- make_meadow_fit()
  withr::with_pdf(file.path(output_directory, "%d.pdf"), onefile = FALSE, {
    for (type in c("overlay", "matrix")) result <- withVisible(plot(fit, type))
  })
  expect_length(list.files(output_directory), 2)
  expect_false(result$visible)
  expect_s3_class(result$value, "ggplot")
})

test_that("all 56 species of a web are labelled, unless `labels` selects some or none", {
  fit <- make_fit_with_flips(tuesday_lake_1984)
  names <- get_vertex_labels(fit$graph)
  expect_setequal(intersect(get_page_text(autoplot(fit)), names), names)
  labels <- c("Umbra limi", "Nostoc sp.")
  for (type in c("overlay", "matrix")) {
    expect_setequal(intersect(get_page_text(autoplot(fit, type, labels = labels)), names), labels)
    expect_length(intersect(get_page_text(autoplot(fit, type, labels = FALSE)), names), 0)
  }
})

test_that("on a large graph the flipped vertices are among the few that are labelled", {
  graph <- igraph::make_lattice(c(25, 25))
  graph <- igraph::set_vertex_attr(graph, "name", value = paste0("v", 1:625))
  fit <- make_fit_with_flips(graph, rbind(c(1, 625), c(300, 301 + 24)))
  for (type in c("overlay", "matrix")) {
    labels <- grep("^v[0-9]+$", get_page_text(autoplot(fit, type)), value = TRUE)
    expect_lt(length(labels), 125)
    expect_true(all(c("v1", "v625") %in% labels))
  }
})

test_that("the matrix has a cell for each link, and the members of a role are adjacent", {
  fit <- make_meadow_fit()
  cells <- autoplot(fit, "matrix")$data
  names <- get_vertex_labels(fit$graph)
  pairs <- paste(names[cells$from], names[cells$to])
  expect_setequal(pairs, c(get_link_names(fit$graph), "clover hare"))
  rows <- unique(names[cells$from[order(cells$y)]])
  expect_setequal(rows[1:2], c("grass", "clover"))
  expect_setequal(rows[3:5], c("vole", "rabbit", "hare"))

  expect_equal(nrow(autoplot(make_fit_with_flips(igraph::make_ring(5)), "matrix")$data), 10)
  cells <- autoplot(make_fit_with_flips(igraph::make_full_bipartite_graph(2, 3)), "matrix")$data
  expect_equal(c(nrow(cells), max(cells$y), max(cells$x)), c(6, 2, 3))
})

test_that("the matrix of a food web has resources in rows and consumers in columns", {
  scales <- autoplot(make_meadow_fit(), "matrix")$scales
  expect_equal(scales$get_scales("y")$name, "Resource")
  expect_equal(scales$get_scales("x")$name, "Consumer")
})

test_that("the caption mentions the label selection only if labels are omitted", {
  expect_equal(autoplot(make_meadow_fit())$labels$caption, "Links run from resource to consumer.")
  plot <- autoplot(make_fit_with_flips(igraph::make_ring(50)))
  expect_equal(plot$labels$caption, "The vertices with the most flips are named.")
})

test_that("only a label longer than `max_chars` is truncated, and it keeps its suffix", {
  labels <- truncate_labels(c("Daphnia sp 1", "Daphnia sp. 1"), max_chars = 12)
  expect_equal(labels, c("Daphnia sp 1", "Dap... sp. 1"))
})

test_that("the graph of roles has a point for each role", {
  plot <- autoplot(make_meadow_fit(), "roles")
  expect_equal(plot$data$members[order(plot$data$y)], c(2, 3, 2))
  expect_true(all(c("grass +1", "vole +2", "fox +1") %in% get_page_text(plot)))
})

test_that("the species plot has resources left and consumers right, and counts omitted links", {
  plot <- autoplot(make_meadow_fit(), species = "hare")
  expect_equal(plot$data$name, c("clover", "grass", "fox", "owl"))
  expect_equal(plot$data$x, c(-1, -1, 1, 1))
  expect_equal(as.character(plot$data$change), c("added", "kept", "kept", "kept"))
  expect_match(plot$labels$subtitle, "as vole, rabbit")

  star_fit <- make_fit_with_flips(igraph::make_star(101, "in"), cbind(101, 1), keep_linked = FALSE)
  hub <- autoplot(star_fit, species = 1)$data
  expect_equal(hub$name[c(1, nrow(hub))], c("101", "and 65 kept"))
})

test_that("the history shows the best and the mean of each generation", {
  set.seed(1)
  fit <- scheno_ga(igraph::make_ring(7, circular = FALSE), generations = 4, population = 20)
  lines <- get_layer_data(autoplot(fit, "history"), "GeomLine")[[1]]
  expect_equal(lines$y[lines$colour == series_colours[1]], fit$history$best)
  expect_equal(lines$y[lines$colour == series_colours[2]], fit$history$mean)
})

test_that("degenerate graphs draw without a warning", {
  multigraph <- igraph::make_graph(c(1, 2, 1, 3, 1, 3, 3, 3), n = 5)
  names <- c("a\nb", "x", "x", NA, strrep("y", 99))
  multigraph <- igraph::set_vertex_attr(multigraph, "name", value = names)
  fits <- list(
    make_fit_with_flips(igraph::make_empty_graph(0)),
    make_fit_with_flips(igraph::make_empty_graph(1)),
    make_fit_with_flips(igraph::make_empty_graph(2, FALSE), cbind(1, 2), keep_linked = FALSE),
    make_fit_with_flips(multigraph, cbind(4, 5), keep_linked = FALSE),
    make_fit_with_flips(igraph::make_ring(4), igraph::make_ring(4), keep_linked = FALSE),
    make_fit_with_flips(igraph::make_full_bipartite_graph(1, 2, directed = TRUE, mode = "out"))
  )
  withr::local_pdf(NULL)
  for (fit in fits) {
    for (type in c("overlay", "matrix", "roles", "species")) expect_silent(plot(fit, type))
  }
})

test_that("errors name the invalid argument", {
  fit <- make_meadow_fit()
  expect_snapshot(error = TRUE, {
    autoplot(fit, "matirx")
    autoplot(fit, "history")
    autoplot(fit, species = "hares")
    autoplot(fit, species = c("hare", "fox"))
    autoplot(fit, "roles", species = "hare")
    autoplot(fit, labels = "wolf")
    autoplot(fit, layout = "bipartite")
    autoplot(fit, layout = diag(2))
    autoplot(fit, "matrix", layout = cbind(1:7, 1:7))
    autoplot(make_fit_with_flips(igraph::make_ring(3)), layout = "trophic")
  })
  fit$graph <- igraph::make_empty_graph(2e6)
  expect_error(autoplot(fit), "too large to draw: it has 2,000,000 vertices")
  expect_error(autoplot(fit, lables = FALSE), "lables")
})

test_that("a path shows its scores, the gain from isolated vertices, and three baselines", {
  set.seed(1)
  karate <- igraph::make_graph("Zachary")
  path <- scheno_path(karate, effort = 0.02, keep_linked = FALSE)
  steps <- as.data.frame(path)
  initial_seed <- .Random.seed
  plot <- autoplot(path)
  expect_identical(.Random.seed, initial_seed)
  curves <- split(plot$data$y, plot$data$series)
  expect_equal(curves[[1]][seq_len(nrow(steps))], steps$score)
  expect_equal(curves[[2]][seq_len(nrow(steps))], steps$score - steps$isolate_bits)
  expect_equal(unique(curves$`No noise`), scheno_score(karate)$score)
  expect_equal(unique(curves$`All noise`), scheno_score(karate, karate)$score)
  expect_lt(curves$`Random noise`[6], curves$`No noise`[1])
  expect_true(all(names(path_styles) %in% get_page_text(plot)))

  short_plot <- autoplot(scheno_path(karate, max_flips = 1))
  expect_setequal(unique(short_plot$data$series), c("Best schema", "No noise", "Random noise"))
  expect_match(short_plot$labels$caption, format_bits(path$empty_score), fixed = TRUE)
  withr::local_pdf(NULL)
  expect_silent(plot(scheno_path(igraph::make_empty_graph(1))))
})
