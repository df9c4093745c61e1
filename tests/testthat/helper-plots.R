autoplot <- ggplot2::autoplot

# A food web with one missing link (clover to hare) and one spurious link (grass to fox).
make_meadow_fit <- function() {
  web <- igraph::make_graph(c(
    "grass", "vole", "grass", "rabbit", "grass", "hare", "clover", "vole", "clover", "rabbit",
    "vole", "fox", "rabbit", "fox", "hare", "fox", "vole", "owl", "rabbit", "owl", "hare", "owl",
    "grass", "fox", "fox", "fox"
  ))
  make_fit_with_flips(web, rbind(c("clover", "hare"), c("grass", "fox")), keep_linked = FALSE)
}

# The meadow web with three sampled roles. `...` replaces fields, as in make_inferred_fit().
make_inferred_meadow_fit <- function(...) {
  make_inferred_fit(
    make_meadow_fit(), c(2L, 1L, 1L, 1L, 2L, 3L, 3L), c(1, 0.9, 0.9, 0.6, 1, 1, 1),
    flip_probabilities = c(0.7, 0.95),
    blocks = data.frame(from = 2:1, to = c(1L, 3L), state = "full"), ...
  )
}

# A ring of 12 vertices, restored by one added and one removed link.
make_restored_ring_fit <- function() {
  graph <- igraph::add_edges(igraph::make_ring(12, circular = FALSE), c(3, 8))
  make_inferred_fit(
    make_fit_with_flips(graph, rbind(c(1, 12), c(3, 8))), 1:12,
    model = "repair", samples = NULL, diagnostics = NULL
  )
}

make_unstructured_fit <- function() {
  make_inferred_fit(
    make_fit_with_flips(igraph::make_graph("Frucht")), rep(NA_integer_, 12), NA_real_,
    model = "none", bits_saved = 0, samples = NULL, diagnostics = NULL
  )
}

network_types <- c("overlay", "data", "schema", "noise")
plot_types <- c(network_types, "panels", "matrix", "roles", "species")

# The built data of each layer of `plot` whose geom has the class `geom`.
get_layer_data <- function(plot, geom) {
  layer_data <- ggplot2::ggplot_build(plot)$data
  layer_data[vapply(plot$layers, function(layer) class(layer$geom)[1] == geom, NA)]
}

# The distinct strings that `plot` draws, read from an uncompressed PDF.
get_page_text <- function(plot) {
  file <- withr::local_tempfile()
  withr::with_pdf(file, print(plot), compress = FALSE, useKerning = FALSE)
  text_operators <- grep(") Tj$", readLines(file, warn = FALSE), value = TRUE, useBytes = TRUE)
  unique(gsub("\\\\(.)", "\\1", sub("^[^(]*[(](.*)[)] Tj$", "\\1", text_operators)))
}

# The curves in the colour of `change`, by default the unflipped ones, as "from to" vertex names.
get_plotted_links <- function(plot, fit, change = NULL) {
  points <- get_layer_data(plot, "GeomPoint")[[1]]
  curves <- bind_layer_data(plot, "GeomPath", c("x", "y", "colour"))
  is_flip <- curves$colour %in% change_colours[-1]
  curves <- curves[if (is.null(change)) !is_flip else curves$colour == change_colours[[change]], ]
  vertices <- match(paste(curves$x, curves$y), paste(points$x, points$y))
  names <- matrix(get_vertex_labels(fit$graph)[vertices], nrow = 13)
  paste(names[1, ], names[13, ])
}

get_link_names <- function(graph) {
  endpoints <- matrix(get_vertex_labels(graph)[get_simple_pairs(graph)], ncol = 2)
  paste(endpoints[, 1], endpoints[, 2])
}

get_plot_titles <- function(plot) {
  gsub("\n", " ", paste(plot$labels$title, plot$labels$subtitle, plot$labels$caption))
}

# A data frame of `from`, `to` and `layer`, from strings "from to layer".
parse_layered_links <- function(...) {
  utils::read.table(text = c(...), col.names = c("from", "to", "layer"))
}

# Like make_fit_with_flips(), for a graph with unobserved pairs, of which `fills` are filled in.
make_fit_with_fills <- function(graph, flips, fills, ...) {
  fit <- unclass(scheno(graph, max_flips = 0, ...))
  record <- fit[setdiff(names(fit), c("graph", "schema", "noise", "score", "filled"))]
  record$flips <- list(as_pair_matrix(flips, fit$graph))
  record$fills <- list(as_pair_matrix(fills, fit$graph))
  record$terms <- scheno_score(fit$graph, record$flips)
  new_fit(fit$graph, record)
}

# A web with three layers, of which "shelter" is empty. The diet of crab is unobserved, and so is
# one pair of "competition". The vertices are alga, kelp, snail, limpet and crab.
make_shore_fit <- function() {
  links <- parse_layered_links(
    "alga snail feeding", "kelp snail feeding", "alga limpet feeding", "snail limpet feeding",
    "alga kelp competition", "kelp alga competition", "crab alga competition"
  )
  links$layer <- factor(links$layer, c("feeding", "competition", "shelter"))
  vertices <- data.frame(name = c("alga", "kelp", "snail", "limpet", "crab"))
  graph <- igraph::graph_from_data_frame(links, vertices = vertices)
  igraph::graph_attr(graph) <- list(layers = "layer", layer_names = levels(links$layer))
  make_fit_with_fills(
    graph,
    flips = parse_layered_links("kelp limpet feeding", "crab alga competition"),
    fills = parse_layered_links("snail crab feeding"),
    unobserved = parse_layered_links("NA crab feeding", "limpet snail competition")
  )
}

# The rows of all layers of `plot` with the geom class `geom`, in `columns`.
bind_layer_data <- function(plot, geom, columns) {
  do.call(rbind, lapply(get_layer_data(plot, geom), `[`, columns))
}

# The curves of `plot` as "from to panel style", where the style is a `change` or "plain".
get_panel_links <- function(plot, names) {
  points <- get_layer_data(plot, "GeomPoint")[[1]]
  curves <- bind_layer_data(plot, "GeomPath", c("x", "y", "colour", "PANEL"))
  vertices <- matrix(names[match(paste(curves$x, curves$y), paste(points$x, points$y))], nrow = 13)
  starts <- curves[seq(1, nrow(curves), 13), ]
  styles <- c(names(change_colours), "plain")[match(starts$colour, change_colours, nomatch = 5)]
  paste(vertices[1, ], vertices[13, ], starts$PANEL, styles)
}
