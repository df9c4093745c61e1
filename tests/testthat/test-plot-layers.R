get_panel_layout <- function(plot) ggplot2::ggplot_build(plot)$layout$layout

# Two factions of four, with positive weights within them and negative weights between them.
make_faction_graph <- function() {
  faction <- rep(1:2, 4)
  weights <- ifelse(outer(faction, faction, "=="), 1, -1)
  igraph::graph_from_adjacency_matrix(weights, "undirected", weighted = TRUE, diag = FALSE)
}

# A chain a -> b -> c in the first layer, and mutual links between a and c in the second.
make_named_layers <- function(layer_names) {
  links <- data.frame(from = c("a", "b", "a", "c"), to = c("b", "c", "c", "a"))
  links$layer <- rep(layer_names, each = 2)
  prepare_graph(igraph::graph_from_data_frame(links), "layer")
}

test_that("each link is in the panel of its layer, and filled links are not noise", {
  fit <- make_shore_fit()
  get_links <- function(type) get_panel_links(autoplot(fit, type), igraph::V(fit$graph)$name)
  kept <- paste(c(
    "alga snail 1", "kelp snail 1", "alga limpet 1", "snail limpet 1", "alga kelp 2", "kelp alga 2"
  ), "plain")
  flips <- c("kelp limpet 1 added", "crab alga 2 removed")
  expect_setequal(get_links("overlay"), c(kept, flips, "snail crab 1 filled"))
  expect_setequal(get_links("noise"), flips)
  expect_setequal(get_links("data"), c(kept, "crab alga 2 plain"))
  expect_setequal(get_links("schema"), c(kept, "kelp limpet 1 plain", "snail crab 1 plain"))
})

test_that("every panel has every vertex at the same position, with the same labels", {
  fit <- make_shore_fit()
  for (type in c("overlay", "panels")) {
    plot <- autoplot(fit, type, labels = c("snail", "crab"))
    panel_count <- if (type == "panels") 12 else 3
    for (geom in c("GeomPoint", "GeomTextRepel")) {
      points <- get_layer_data(plot, geom)[[1]]
      positions <- split(paste(points$x, points$y), points$PANEL)
      expect_equal(unname(lengths(positions)), rep(if (geom == "GeomPoint") 5 else 2, panel_count))
      expect_length(unique(positions), 1)
    }
  }
})

test_that("trophic levels come from the observed and filled links of the feeding layer", {
  fit <- make_shore_fit()
  expect_equal(compute_fit_layout(fit, "auto")$y, c(1, 1, 2, 2.5, 3))
  expect_match(get_plot_titles(autoplot(fit)), "Trophic levels are from the links of feeding[.]")
})

test_that("several layers are a food web only if one has a trophic name", {
  for (name in c("TI", "Trophic", "feeds_on", "predation", "herbivory")) {
    graph <- make_named_layers(c(name, "non-trophic"))
    expect_equal(resolve_layout_type(graph, "auto"), "trophic")
    expect_equal(compute_trophic_levels(graph), 1:3)
    expect_false(is_probable_food_web(graph))
  }
  for (name in c("advice", "NTIpos", "nontrophic", "feedback", "positive", "strong tie")) {
    expect_equal(resolve_layout_type(make_named_layers(c(name, "other")), "auto"), "force")
  }
  expect_equal(resolve_layout_type(make_named_layers(c("other", "trophic")), "auto"), "force")
})

test_that("no plot of a layered web uses feeding terms, and each names all layers", {
  fit <- make_shore_fit()
  for (type in c("overlay", "panels", "matrix", "roles", "species")) {
    text <- expect_silent(get_page_text(autoplot(fit, type)))
    expect_no_match(text, "resource|consumer", ignore.case = TRUE)
    expect_true(all(c("feeding", "competition", "shelter") %in% text))
  }
})

test_that("negative ties neither attract vertices nor join them in the matrix", {
  fit <- make_fit_with_flips(make_faction_graph())
  layout <- compute_fit_layout(fit, "auto")
  distances <- as.matrix(stats::dist(cbind(layout$x, layout$y)))
  is_within <- outer(1:8, 1:8, "-") %% 2 == 0
  expect_lt(max(distances[is_within]), min(distances[!is_within]))
  expect_equal(rle(order_matrix_vertices(fit, "force", 1:8) %% 2)$lengths, c(4, 4))
  expect_equal(is_negative_layer(make_named_layers(c("dislike", "like"))), c(TRUE, FALSE))
})

test_that("the layer index is not taken for a vertex", {
  graph <- make_named_layers(c("x", "y"))
  fit <- make_fit_with_flips(graph, parse_layered_links("c b x"))
  expect_setequal(get_layer_data(autoplot(fit, "noise"), "GeomTextRepel")[[1]]$label, c("b", "c"))
})

test_that("the matrix has one vertex order, and each cell in the panel of its layer", {
  cells <- autoplot(make_shore_fit(), "matrix")$data
  expect_setequal(paste(cells$from, cells$to, cells$layer, cells$change), c(
    paste(c("1 3", "2 3", "1 4", "3 4"), "feeding kept"), "2 4 feeding added", "3 5 feeding filled",
    "1 2 competition kept", "2 1 competition kept", "5 1 competition removed"
  ))
  expect_equal(nrow(unique(cells[c("from", "y")])), 4)
  expect_equal(nrow(unique(cells[c("to", "x")])), 5)
  cells <- autoplot(make_fit_with_flips(make_faction_graph()), "matrix")$data
  expect_equal(c(table(cells$layer)), c(positive = 24, negative = 32))
})

test_that("the graph of roles has each block in its layer, and a ring for one within a role", {
  plot <- autoplot(make_fit_with_flips(make_faction_graph()), "roles")
  curves <- bind_layer_data(plot, "GeomPath", c("group", "PANEL"))
  expect_equal(as.integer(unique(curves)$PANEL), 2)
  points <- bind_layer_data(plot, "GeomPoint", c("shape", "PANEL"))
  expect_equal(as.integer(points$PANEL[points$shape == 1]), c(1, 1))
  expect_equal(as.integer(points$PANEL[points$shape == 21]), c(1, 1, 2, 2))
})

test_that("the species plot lists the neighbours of each layer, and truncates only long columns", {
  rows <- autoplot(make_shore_fit(), species = "alga")$data
  expect_setequal(paste(rows$name, rows$x, rows$layer, rows$change), c(
    "snail 1 feeding kept", "limpet 1 feeding kept", "kelp 1 competition kept",
    "kelp -1 competition kept", "crab -1 competition removed"
  ))
  links <- data.frame(from = c(2:61, 2:61, 2:5), to = 1, layer = rep(1:3, c(60, 60, 4)))
  fit <- make_fit_with_flips(igraph::graph_from_data_frame(links), layers = "layer")
  rows <- autoplot(fit, species = "1")$data
  expect_equal(as.vector(table(rows$layer)), c(22, 22, 4))
  expect_equal(rows$name[is.na(rows$change)], rep("and 39 kept", 2))
})

test_that("inferred fits with 1 or 16 layers, or without structure, have a panel for each layer", {
  withr::local_seed(1)
  withr::local_pdf(NULL)
  for (layer_count in c(1, 16)) {
    images <- rep_len(list(diag(2) > 0, diag(2) == 0, diag(2) < 0), layer_count)
    fit <- scheno(make_layered_graph(sample_planted_layers(images, rep(1:2, 6)), TRUE))
    for (type in c("data", "matrix", "roles", "species")) {
      panels <- expect_silent(get_panel_layout(autoplot(fit, type, labels = FALSE)))
      expect_equal(as.character(panels$layer), letters[seq_len(layer_count)])
    }
  }
  fit <- make_fit_with_flips(make_named_layers(c("x", "y")))
  fit <- make_inferred_fit(fit, rep(NA_integer_, 3), model = "none", samples = NULL)
  for (type in c("overlay", "noise", "matrix", "roles", "species")) expect_silent(plot(fit, type))
})

test_that("a path is scored with the layers that it was searched with", {
  withr::local_seed(1)
  for (layers in list(NULL, FALSE)) {
    graph <- make_faction_graph()
    scores <- autoplot(scheno_path(graph, max_flips = 1, layers = layers))$data
    expected <- scheno_score(graph, layers = layers)$score
    expect_equal(scores$y[scores$series == "Random noise" & scores$x == 0], expected)
  }
})
