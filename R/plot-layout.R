# A layout has `x`, `y` and `row` for each vertex, and a `type`: "trophic", "bipartite" or "force".
# Unless `type` is "force", `x` is in [0, 1]. `row` is "bottom" or "top" for a vertex that is
# labelled on that axis, and otherwise NA.
new_layout <- function(x, y, type, row = rep(NA_character_, length(x))) {
  list(x = unname(x), y = unname(y), type = type, row = row)
}

# `layout_spec` is the `layout` argument of autoplot(). Removed links have the low `removed_weight`,
# so that the layout separates the groups of the schema.
compute_fit_layout <- function(fit, layout_spec, call = caller_env(), removed_weight = 0.25) {
  if (is.matrix(layout_spec) || is.data.frame(layout_spec)) {
    return(as_layout(as.matrix(layout_spec), igraph::vcount(fit$graph), call))
  }
  type <- resolve_layout_type(fit$graph, layout_spec, call)
  links <- build_link_table(fit)
  weights <- ifelse(links$change == "removed", removed_weight, 1) *
    compute_layer_attractions(fit$graph, type)[links$layer]
  y <- compute_vertex_levels(fit, type)
  compute_layout(type, y, links, weights, as_role_groups(find_fit_classes(fit)))
}

# Whether each layer has negative ties: negative weights, or a name such as "dislike".
is_negative_layer <- function(graph) {
  if (!is_layered(graph)) {
    return(FALSE)
  }
  weights <- get_edge_weights(graph)
  negative_indices <- if (is.numeric(weights)) get_link_matrix(graph)[which(weights < 0), 3]
  pattern <- "negative|dislik|distrust|disesteem|enem|enmit|hostil|conflict|antagon|avoid"
  grepl(pattern, get_layer_names(graph), ignore.case = TRUE) |
    seq_len(count_layers(graph)) %in% negative_indices
}

# The weight of each layer's links in a layout. Non-trophic links in a trophic layout, and negative
# ties in any other, have `weak_weight`, unless there is no other layer.
compute_layer_attractions <- function(graph, layout_type, weak_weight = 0.05) {
  is_weak <- if (layout_type == "trophic") {
    !seq_len(count_layers(graph)) %in% find_trophic_layers(graph)
  } else {
    is_negative_layer(graph)
  }
  ifelse(is_weak & !all(is_weak), weak_weight, 1)
}

as_layout <- function(points, vertex_count, call) {
  if (!is.numeric(points) || any(dim(points) != c(vertex_count, 2)) || !all(is.finite(points))) {
    expected <- paste(
      "a matrix of finite numbers with", format_quantity(vertex_count, "row"), "and 2 columns"
    )
    abort_argument(points, expected, "layout", call)
  }
  new_layout(points[, 1], points[, 2], "force")
}

# The width and height of the bounding box, both positive.
get_layout_extent <- function(layout) {
  pmax(c(diff(range(layout$x)), diff(range(layout$y))), 1e-9)
}

# The positions as complex numbers, scaled to a unit square so that distances are as drawn.
normalise_positions <- function(layout) {
  extent <- get_layout_extent(layout)
  complex(real = layout$x / extent[1], imaginary = layout$y / extent[2])
}

resolve_layout_type <- function(graph, layout_spec, call = caller_env()) {
  types <- c("auto", "trophic", "bipartite", "force")
  type <- rlang::arg_match0(check_string(layout_spec, "layout", call), types, "layout", call)
  is_bipartite <- !is.null(get_bipartite_sides(graph))
  if (type == "trophic" && !igraph::is_directed(graph)) {
    cli::cli_abort(
      "{.code layout = \"trophic\"} requires a directed graph; {.code object$graph} is undirected.",
      call = call
    )
  }
  if (type == "bipartite" && !is_bipartite) {
    cli::cli_abort(c(
      "{.code layout = \"bipartite\"} requires a bipartite graph; {.code object$graph} is not one.",
      i = "Set a logical vertex attribute {.field type} that differs at the two ends of every link."
    ), call = call)
  }
  if (type != "auto") {
    type
  } else if (is_bipartite) {
    "bipartite"
  } else if (has_food_web_structure(graph)) {
    "trophic"
  } else {
    "force"
  }
}

# The y coordinates of a layout in rows, or zeros for a force layout. Filled links count, so that a
# consumer with an unobserved diet is not basal.
compute_vertex_levels <- function(fit, layout_type) {
  graph <- fit$graph
  fills <- fit[["fills"]]
  switch(layout_type,
    trophic = compute_trophic_levels(if (is.null(fills)) graph else apply_flips(graph, fills)),
    bipartite = 1 + get_bipartite_sides(graph),
    force = double(igraph::vcount(graph))
  )
}

# `weights` has the attraction between the endpoints of each of `links`. A layout in rows keeps `y`
# and makes the members of each of `groups` adjacent; a force layout ignores both.
compute_layout <- function(type, y, links, weights, groups = seq_along(y), base_width = 3) {
  pairs <- cbind(links$from, links$to)
  if (type == "force") {
    points <- compute_force_positions(length(y), pairs, weights)
    return(new_layout(points[, 1], points[, 2], type))
  }
  row <- ifelse(y == 1, "bottom", if (type == "bipartite") "top" else NA_character_)
  # Rows with axis labels are evenly spaced. Elsewhere a vertex has `base_width` plus its degree.
  widths <- ifelse(is.na(row), base_width + tabulate(pairs, length(y)), 1)
  x <- compute_barycentre_positions(assign_layers(y), widths, pairs, weights, groups)
  new_layout(x, y, type, row)
}

# Rounds `levels` to multiples of 0.5, and numbers the distinct values from 1.
assign_layers <- function(levels) {
  layer <- ceiling(2 * levels - 0.5)
  match(layer, sort(unique(layer)))
}

sum_by_group <- function(values, groups, group_count) {
  as.vector(rowsum(c(values, double(group_count)), c(groups, seq_len(group_count))))
}

# The x coordinates by the barycentre heuristic. Each sweep sorts the even layers, then the odd
# ones, by the weighted mean x of each group's neighbours. A layer divides [0, 1] by `widths`.
compute_barycentre_positions <- function(layer, widths, pairs, weights, groups, sweep_count = 12) {
  vertex_count <- length(layer)
  endpoints <- c(pairs[, 1], pairs[, 2])
  neighbours <- c(pairs[, 2], pairs[, 1])
  weights <- rep(weights, 2)
  group_weight <- sum_by_group(weights, groups[endpoints], vertex_count)[groups]
  widths <- widths / sum_by_group(widths, layer, vertex_count)[layer]
  compute_positions <- function(sort_key) {
    vertex_order <- order(layer, sort_key, groups)
    cumsum(widths[vertex_order])[order(vertex_order)] - widths / 2 - (layer - 1)
  }
  x <- compute_positions(-group_weight)
  for (parity in rep(0:1, sweep_count)) {
    weighted_sum <- sum_by_group(weights * x[neighbours], groups[endpoints], vertex_count)[groups]
    x <- ifelse(layer %% 2 == parity, compute_positions(weighted_sum / group_weight), x)
  }
  x
}
