# Null models. Each make_*_sampler(graph, call) returns a function that samples the links of a
# random graph, as a two-column matrix of vertex indices. `graph` has one layer.

# The parallel method of Besag and Clifford (1989, Biometrika 76, 633-642): one chain of swaps leads
# from `graph` to a hub state, and each null graph is one chain from that state. The data and the
# null graphs are then exchangeable at any mixing time, unlike with chains that start at `graph`.
make_degree_sampler <- function(graph, call) {
  links <- get_simple_pairs(graph)
  sides <- get_bipartite_sides(graph, links)
  observed <- new_observed_graph(graph)
  directed <- igraph::is_directed(graph)
  blocks <- list(links)
  if (!is.null(sides)) {
    # Swaps among arcs whose sources are on the same side preserve the bipartition.
    is_reversed <- sides[links[, 1]]
    blocks <- list(links[!is_reversed, , drop = FALSE], links[is_reversed, , drop = FALSE])
    if (!directed) {
      blocks <- list(rbind(blocks[[1]], blocks[[2]][, 2:1, drop = FALSE]))
    }
    directed <- TRUE
  }
  hub_states <- lapply(blocks, swap_links, observed, directed)
  function() do.call(rbind, lapply(hub_states, swap_links, observed, directed))
}

# Attempts `swaps_per_link * nrow(links) + base_swaps` degree-preserving swaps, of 4 vertices each.
swap_links <- function(links, observed, directed, swaps_per_link = 20, base_swaps = 1000) {
  swap_count <- swaps_per_link * nrow(links) + base_swaps
  core_swap_links(observed, links, directed, swap_count, sample_seed(), new_runtime("Swapping", 1))
}

make_erdos_renyi_sampler <- function(graph, call) {
  link_count <- count_links(graph)
  space <- new_pair_space(graph)
  entries <- get_unobserved_entries(graph)
  function() sample_observed_pairs(graph, link_count, space$count, space$unrank_pairs, entries)
}

make_niche_sampler <- function(graph, call) {
  links <- get_simple_pairs(graph)
  is_bipartite <- !is.null(get_bipartite_sides(graph, links))
  if (!igraph::is_directed(graph) || is_bipartite) {
    cli::cli_abort(
      '{.code null = "niche"} requires a directed graph that is not bipartite;
       {.code fit$graph} is {if (is_bipartite) "bipartite" else "undirected"}.',
      call = call
    )
  }
  species <- sort(unique(c(links)))
  entries <- get_unobserved_entries(graph)
  pair_count <- length(species) * (length(species) - 1)
  if (nrow(links) >= pair_count / 2) {
    cli::cli_abort(
      '{.code null = "niche"} requires connectance in (0, 0.5) among the linked species;
       {.code fit$graph} has {signif(nrow(links) / max(1, pair_count), 3)}.',
      call = call
    )
  }
  # Ties are broken at random.
  sort_by_prey_count <- function(links, vertices) {
    vertices[order(tabulate(links[, 2], max(vertices))[vertices], stats::runif(length(vertices)))]
  }
  sample_links <- function(link_count) {
    model_links <- sample_niche_web(length(species), link_count)
    # Attributes and constraints belong to the vertices, so basal species should remain basal.
    vertex_indices <- integer(length(species))
    vertex_indices[sort_by_prey_count(model_links, seq_along(species))] <-
      sort_by_prey_count(links, species)
    pairs <- matrix(vertex_indices[model_links], ncol = 2)
    pairs[!is_unobserved(graph, pairs, entries), , drop = FALSE]
  }
  if (nrow(entries) == 0) {
    return(function() sample_links(nrow(links)))
  }
  function() match_link_count(sample_links, nrow(links), ceiling(pair_count / 2) - 1)
}

# `sample_links(count)` loses the links in unobserved pairs. This adjusts `count`, up to
# `max_count`, until `link_count` links remain to within the relative `tolerance`.
match_link_count <- function(sample_links, link_count, max_count, tolerance = 0.03,
                             max_attempt_count = 1000) {
  count <- link_count
  for (attempt in seq_len(max_attempt_count)) {
    links <- sample_links(round(count))
    shortfall <- link_count - nrow(links)
    if (abs(shortfall) <= tolerance * link_count) {
      return(links)
    }
    count <- min(max_count, max(link_count, count + shortfall / sqrt(attempt)))
  }
  cli::cli_abort(c(
    '{.code null = "niche"} sampled no web with about the {link_count} links of {.code fit$graph} in
     its observed pairs.',
    i = "Choose another {.arg null}."
  ), call = NULL)
}

sample_niche_web <- function(species_count, link_count) {
  core_sample_niche_web(species_count, link_count) %||% cli::cli_abort(c(
    '{.code null = "niche"} sampled no web with the {species_count} linked species and about the
     {link_count} links of {.code fit$graph}.',
    i = "Choose another {.arg null}."
  ), call = NULL)
}

null_models <- list(
  degree = list(make_sampler = make_degree_sampler, label = "with the same degrees"),
  erdos_renyi = list(
    make_sampler = make_erdos_renyi_sampler, label = "with as many links placed at random"
  ),
  niche = list(make_sampler = make_niche_sampler, label = "from the niche model")
)

# Returns a function that samples a null graph on the vertices of `graph`, with their attributes.
make_null_sampler <- function(graph, null, call = caller_env()) {
  if (is.function(null)) {
    return(function() align_null_graph(null(graph), graph))
  }
  samplers <- lapply(seq_len(count_layers(graph)), function(layer_index) {
    rlang::try_fetch(
      make_layer_sampler(extract_graph_layer(graph, layer_index), null, is_layered(graph), call),
      error = function(error) {
        if (!is_layered(graph)) {
          return(rlang::zap())
        }
        cli::cli_abort(
          "{.arg null} does not apply to the layer {.val {get_layer_names(graph)[layer_index]}}.",
          parent = error, call = call
        )
      }
    )
  })
  function() {
    layers <- lapply(samplers, rlang::exec)
    links <- lapply(seq_along(layers), function(i) repeat_in_layers(layers[[i]]$links, graph, i))
    weights <- unlist(lapply(layers, `[[`, "weights"))
    replace_links(graph, do.call(rbind, links), if (length(weights) > 0) list(weight = weights))
  }
}

# Returns a function that samples the `links` of one layer and their `weights`. If `keeps_mutual`,
# a layer whose arcs are all mutual stays so.
make_layer_sampler <- function(graph, null, keeps_mutual, call) {
  links <- get_simple_pairs(graph)
  # Under `keep_linked`, weights constrain the search, so the null graphs need them too.
  weights <- get_edge_weights(graph)[!igraph::which_loop(graph)]
  is_mutual <- keeps_mutual && igraph::is_directed(graph) &&
    all(is_observed(graph, links[, 2:1, drop = FALSE]))
  if (is_mutual) {
    # The niche model has no undirected form.
    null <- if (null == "niche") "degree" else null
    graph <- new_graph(
      links, igraph::vcount(graph), FALSE, igraph::vertex_attr(graph),
      graph_attributes = igraph::graph_attr(graph)
    )
  }
  make_sampler <- null_models[[null]]$make_sampler
  sample_links <- if (nrow(links) > 0 || !keeps_mutual) make_sampler(graph, call)
  function() {
    null_links <- if (is.null(sample_links)) links else sample_links()
    rows <- rep(seq_len(nrow(null_links)), 1 + is_mutual)
    list(
      links = rbind(null_links, if (is_mutual) null_links[, 2:1, drop = FALSE]),
      weights = weights[rep_len(sample.int(length(weights)), nrow(null_links))[rows]]
    )
  }
}

# The result has the vertices, layers and unobserved pairs of `graph`.
replace_links <- function(graph, links, edge_attributes) {
  graph_attributes <- igraph::graph_attr(graph)
  kept_names <- c(if (is_layered(graph)) c("layers", "layer_names"), "unobserved")
  if (is_layered(graph)) {
    edge_attributes[[graph_attributes[["layers"]]]] <- get_layer_names(graph)[links[, 3]]
  }
  new_graph(
    get_endpoints(links), igraph::vcount(graph), igraph::is_directed(graph),
    igraph::vertex_attr(graph), edge_attributes,
    graph_attributes[intersect(kept_names, names(graph_attributes))]
  )
}

# Maps `null_graph`, the result of the user's function, to the vertices of `graph`: by name if both
# have the same names, and otherwise by index.
align_null_graph <- function(null_graph, graph) {
  null_graph <- check_graph(null_graph, "null(graph)", call = NULL)
  vertex_count <- igraph::vcount(graph)
  directed <- igraph::is_directed(graph)
  if (igraph::vcount(null_graph) != vertex_count || igraph::is_directed(null_graph) != directed) {
    cli::cli_abort(
      "{.arg null} must return {if (directed) 'a directed' else 'an undirected'} graph of
       {vertex_count} vertices, like {.code fit$graph}; its result is
       {if (igraph::is_directed(null_graph)) 'directed' else 'undirected'} and has
       {igraph::vcount(null_graph)}.",
      call = NULL
    )
  }
  links <- get_edge_matrix(null_graph)
  vertex_names <- igraph::vertex_attr(graph, "name")
  vertex_indices <- match(igraph::vertex_attr(null_graph, "name"), vertex_names)
  if (setequal(vertex_indices, seq_len(vertex_count))) {
    links[] <- vertex_indices[links]
  }
  if (!is.null(get_bipartite_sides(graph)) && is.null(get_bipartite_sides(graph, links))) {
    cli::cli_abort(
      "{.arg null} must not return a link within one of the two sides of {.code fit$graph}, which
       is bipartite.",
      call = NULL
    )
  }
  if (is_layered(graph)) {
    links <- cbind(links, match_null_layers(null_graph, graph))
  }
  is_kept <- !is_unobserved(graph, links)
  edge_attributes <- lapply(igraph::edge_attr(null_graph), `[`, is_kept)
  replace_links(graph, links[is_kept, , drop = FALSE], edge_attributes)
}

match_null_layers <- function(null_graph, graph) {
  attribute <- igraph::graph_attr(graph)[["layers"]]
  values <- igraph::edge_attr(null_graph)[[attribute]] %||% rep(NA, igraph::ecount(null_graph))
  if (anyNA(values)) {
    cli::cli_abort(
      "{.arg null} must return a graph whose edge attribute {.field {attribute}} has each link's
       layer.",
      call = NULL
    )
  }
  match_layers(values, graph, "null(graph)", call = NULL)
}
