#' Plot a decomposition
#'
#' `plot()` draws, and [ggplot2::autoplot()] returns the ggplot for you to change or to save with
#' [ggplot2::ggsave()]. Text is sized for a figure about 7 inches wide and 5 to 7 high.
#'
#' | `type` | Shows |
#' |---|---|
#' | `"overlay"` | The graph, with its roles and its added and removed links marked |
#' | `"data"`, `"schema"`, `"noise"` | One of the three, with each vertex at the same position |
#' | `"panels"` | Those four side by side, without labels |
#' | `"matrix"` | The matrix of links, ordered by role, with the flips marked |
#' | `"roles"` | The roles, and the full and irregular blocks between them, from [role_graph()] |
#' | `"species"` | One `species`, its neighbours and its links |
#' | `"history"` | The score over the generations of [scheno_ga()] |
#'
#' Without a budget, each of the eight largest shared roles has its own colour and shape, in every
#' view of the graph. With one, a filled vertex has an exact twin: in the observed graph for
#' `"data"`, and otherwise in the schema.
#'
#' A food web is drawn by its observed trophic levels: one more than the mean level of a species'
#' resources. Cycles are allowed, and one without incoming links counts as basal. A bipartite graph
#' is drawn in two rows, and any other by Fruchterman and Reingold's method. A layout is
#' deterministic and does not change the random number state. Self-links are not drawn.
#'
#' A fit with layers has a panel for each, and all share one layout or one order of the matrix.
#' `"panels"` and `"species"` have a row for each layer, and in `"roles"` a ring marks the links
#' within a role. Three or more layers need a figure 7 to 9 inches high. The trophic levels come
#' from the layers with a name such as "trophic", "feeding", "predation" or "TI". Without one,
#' several layers are drawn as a food web only with `layout = "trophic"`, which then uses them all.
#' A layer with negative weights, or a name such as "negative" or "dislike", hardly affects the
#' other layouts.
#'
#' Unobserved pairs are shaded in `"matrix"`, a whole row or column as a band. The links that the
#' schema fills in among them have their own colour. They count for the trophic levels, and are not
#' part of `"data"` or `"noise"`.
#'
#' Where not all labels fit, those of the vertices with the most flips, and then the most links, are
#' shown. Above a million vertices and links in total, `type` must be `"species"` or `"history"`.
#'
#' @param object,x A [scheno object][scheno-class].
#' @param type The plot type; see the table.
#' @param species For `type = "species"`, the name or index of a vertex. By default the one with the
#'   most flips.
#' @param layout `"trophic"`, `"bipartite"`, `"force"`, or a matrix with `x` and `y` for each
#'   vertex. `"auto"` treats a directed graph as a food web if it has basal species, at most 10
#'   trophic levels, and under a quarter of its links are mutual. With `"force"`, the plot's text
#'   does not use food web terms.
#' @param labels `TRUE` for as many labels as fit, `FALSE` for none, or the names or indices of the
#'   vertices to label.
#' @param ... For `plot()`, the arguments of `autoplot()`. Otherwise must be empty.
#' @return A ggplot, which `plot()` returns invisibly.
#' @examples
#' set.seed(1)
#' fit <- scheno(benguela)
#' plot(fit)
#' plot(fit, species = "Hakes")
#' ggplot2::autoplot(fit, "matrix") + ggplot2::labs(title = "Benguela")
#' @exportS3Method ggplot2::autoplot
autoplot.scheno <- function(object, # nolint: object_name. A method for ggplot2.
                            type = if (is.null(species)) "overlay" else "species", ...,
                            species = NULL, layout = "auto", labels = TRUE) {
  rlang::check_dots_empty()
  types <- c(names(network_views), "panels", "matrix", "roles", "species", "history")
  type <- rlang::arg_match0(check_string(type), types, "type")
  if (!is.null(species) && type != "species") {
    cli::cli_abort(
      "{.arg species} requires {.code type = \"species\"}; {.arg type} is {.val {type}}."
    )
  }
  if (!rlang::is_bool(labels)) {
    labels <- unique(match_vertices(labels, object$graph, "labels", rlang::current_env()))
  }
  if (!type %in% c("species", "history")) {
    check_plot_size(object$graph, "object")
    if (has_unobserved_pairs(object$graph)) check_plot_size(object$schema, "object")
  }
  if (type != "history" && igraph::vcount(object$graph) == 0) {
    return(build_blank_plot("The graph has no vertices"))
  }
  switch(type,
    matrix = plot_matrix(object, layout, labels),
    roles = plot_roles(object, layout, labels),
    species = plot_species(object, species, layout),
    history = plot_history(object),
    plot_network(object, type, layout, labels)
  )
}

#' @rdname autoplot.scheno
#' @export
plot.scheno <- function(x, ...) {
  draw_plot(x, ...)
}

# `max_elements` limits the sum of the vertex and link counts of `graph`, over all layers.
check_plot_size <- function(graph, arg, call = caller_env(), max_elements = 1e6) {
  element_count <- count_layers(graph) * as.double(igraph::vcount(graph)) + igraph::ecount(graph)
  if (element_count > max_elements) {
    cli::cli_abort(c(
      "{.arg {arg}} is too large to draw: it has {format_count(element_count)} vertices and links.",
      i = "The limit is {format_count(max_elements)}, except for {.code type = \"species\"} and
           {.code type = \"history\"} in {.fn plot}."
    ), call = call)
  }
}
