#' Vertices with the same role
#'
#' Vertices share a role if they have the same links up to noise. This is the noise-tolerant
#' counterpart of trophic species and of structural equivalence, which one missed link is enough to
#' split.
#'
#' Without a budget, the roles are the consensus of the sampled partitions, or the schema's classes
#' of twins if the fit's `model` is `"symmetry"` or `"repair"`. There are none if it is `"none"`,
#' unless `role_count` was given. With a budget, they are the schema's classes of twins, which have
#' the same links to all other vertices and may be linked to each other. Twins that are not linked
#' to each other are trophic species. Self-links are ignored, and only vertices of one of the fit's
#' `types` share a role.
#'
#' @param fit A [scheno object][scheno-class].
#' @return `scheno_roles()` returns a data frame with a row for each vertex, in the graph's order:
#' \describe{
#'   \item{`name`}{The vertex's name, or else its number.}
#'   \item{`role`, `role_size`}{Its role, numbered from the largest, and how many vertices that
#'     holds. Having no links is not a role, and gives `NA`, unless the vertex's row or column
#'     is unobserved.}
#'   \item{`probability`}{The posterior probability that it is with at least half of the other
#'     members of its role, or alone if there are none. It is 1 for the twins of a symmetric schema,
#'     and `NA` with a budget.}
#'   \item{`orbit`}{Its orbit in the schema (automorphic equivalence), numbered likewise. An orbit
#'     can hold several roles: two factions of equal size, or two specialists with a plant each.}
#'   \item{`twin_class`}{Its class of exact twins in the schema.}
#'   \item{`observed_role`}{Its orbit in the graph as observed.}
#'   \item{`links_kept`}{The share of its observed links that the schema keeps.}
#'   \item{`added`, `removed`}{How many links it gains and loses.}
#' }
#' The graph's other vertex attributes follow. One with the name of a column above gets the suffix
#' `_1`.
#'
#' `role_graph()` returns the schema reduced to one vertex for each role, an igraph graph in which
#' vertex `i` is role `i`. Its vertices have a unique `name`, `role`, `size`, `members` (a list of
#' names) and, in a bipartite graph, `type`. An edge is a block in which the schema has links, and a
#' self-link the block within a role. It has:
#' \describe{
#'   \item{`links`, `observed`}{The schema's links in the block, and how many were observed.}
#'   \item{`pairs`, `density`}{The block's observed pairs, and the share of them that are links.}
#'   \item{`layer`}{Only with layers, each of which has its own edges.}
#'   \item{`state`}{The most probable of `"full"`, `"irregular"` and `"empty"`. An empty block
#'     has links that the constraints keep, or that are less likely noise than not. A block with
#'     all its pairs linked is never irregular.}
#' }
#' @seealso [scheno_stability()] for the roles that can be relied on.
#' @export
#' @examples
#' set.seed(1)
#' fit <- scheno(tuesday_lake_1984)
#' scheno_roles(fit)
#' head(as.data.frame(scheno_roles(fit)))
#' role_graph(fit)
scheno_roles <- function(fit) {
  check_fit(fit)
  vertex_count <- igraph::vcount(fit$graph)
  is_removal <- is_observed(fit$graph, fit$flips)
  removed_counts <- tabulate(fit$flips[is_removal, 1:2], vertex_count)
  degrees <- tabulate(get_endpoints(get_simple_pairs(fit$graph)), vertex_count)
  classes <- find_fit_partitions(fit, c("role", "orbit", "twin_class", "observed_orbit"))
  roles <- data.frame(
    name = get_vertex_labels(fit$graph),
    role = classes$role,
    role_size = tabulate(classes$role, vertex_count)[classes$role],
    probability = fit[["roles"]]$probability %||% rep(NA_real_, vertex_count),
    orbit = classes$orbit,
    twin_class = classes$twin_class,
    observed_role = classes$observed_orbit,
    links_kept = 1 - removed_counts / replace(degrees, degrees == 0, NA),
    added = tabulate(fit$flips[!is_removal, 1:2], vertex_count),
    removed = removed_counts
  )
  vertex_attributes <- igraph::vertex_attr(fit$graph)
  vertex_attributes[["name"]] <- NULL
  column_names <- make.unique(c(names(roles), names(vertex_attributes)), sep = "_")
  roles[column_names[-seq_along(roles)]] <- vertex_attributes
  structure(roles, class = c("scheno_roles", class(roles)), model = fit[["model"]])
}

#' @rdname scheno_roles
#' @export
role_graph <- function(fit) {
  check_fit(fit)
  role <- find_fit_classes(fit)
  members <- unname(split(get_vertex_labels(fit$graph), role))
  blocks <- build_role_blocks(fit, role)
  graph <- igraph::make_empty_graph(length(members), igraph::is_directed(fit$graph))
  graph <- igraph::add_edges(graph, t(blocks$endpoints), attr = blocks$attributes)
  vertex_attributes <- list(
    name = make.unique(vapply(members, format_name_list, "", max_names = 1), sep = " #"),
    role = seq_along(members), size = lengths(members), members = members
  )
  vertex_attributes$type <- get_bipartite_sides(fit$graph)[match(seq_along(members), role)]
  igraph::vertex_attr(graph) <- vertex_attributes
  graph
}

# The `endpoints` and `attributes` of the edges of role_graph().
build_role_blocks <- function(fit, role) {
  graph <- fit$graph
  convert_to_blocks <- function(pairs) {
    pairs[, 1:2] <- role[c(get_endpoints(pairs))]
    pairs
  }
  schema_edges <- get_simple_pairs(fit$schema)
  keys <- get_pair_keys(graph, convert_to_blocks(schema_edges))
  is_first <- !duplicated(keys) & !is.na(keys)
  blocks <- convert_to_blocks(schema_edges[is_first, , drop = FALSE])
  count_by_block <- function(pair_keys) tabulate(match(pair_keys, keys[is_first]), nrow(blocks))
  pair_counts <- count_observed_pairs(graph, role, blocks)
  link_counts <- count_by_block(get_pair_keys(graph, convert_to_blocks(get_simple_pairs(graph))))
  attributes <- list(
    links = count_by_block(keys),
    observed = count_by_block(keys[is_observed(graph, schema_edges)]),
    pairs = pair_counts,
    density = link_counts / replace(pair_counts, pair_counts == 0, NA),
    state = get_block_states(fit, keys[is_first])
  )
  attributes$layer <- get_layer_names(graph)[get_layer_indices(blocks)]
  list(endpoints = get_endpoints(blocks), attributes = attributes)
}

# Twin classes have only full blocks. A sampled block without observed links is empty.
get_block_states <- function(fit, block_keys) {
  blocks <- fit[["blocks"]]
  if (is.null(blocks)) {
    return(rep("full", length(block_keys)))
  }
  layer_indices <- if (is_layered(fit$graph)) match(blocks$layer, get_layer_names(fit$graph))
  keys <- get_pair_keys(fit$graph, cbind(blocks$from, blocks$to, layer_indices))
  states <- blocks$state[match(block_keys, keys)]
  replace(states, is.na(states), "empty")
}

# The summary that print() gives is false for a subset, so a subset is a plain data frame.
#' @export
`[.scheno_roles` <- function(x, ...) {
  as.data.frame(x)[...]
}
