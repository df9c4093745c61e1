# The data and phrases that several plots of a fit share.

# One row for each link of the graph or the schema. Flips come last, so that they are drawn on top.
build_link_table <- function(fit) {
  observed <- get_simple_pairs(fit$graph)
  is_flipped <- get_pair_keys(fit$graph, observed) %in% get_pair_keys(fit$graph, fit$flips)
  fills <- fit[["fills"]]
  pairs <- rbind(observed[!is_flipped, , drop = FALSE], fills, fit$flips)
  change <- c(rep(c(1, 4), c(sum(!is_flipped), NROW(fills))), 2 + is_observed(fit$graph, fit$flips))
  cbind(build_facet_table(fit$graph, pairs), change = factor(change, 1:4, names(change_labels)))
}

# A link that is filled in is not a flip.
is_flip_change <- function(change) {
  change %in% c("added", "removed")
}

# `role` with a unique index for each vertex that has none.
as_role_groups <- function(role) {
  replace(role, is.na(role), max(0, role, na.rm = TRUE) + seq_len(sum(is.na(role))))
}

is_role_shared <- function(role) {
  has_duplicate(role) & !is.na(role)
}

# The classes of exact twins in the observed graph, which are its roles without any noise.
find_observed_twins <- function(fit) {
  fit$flips <- fit$flips[0, , drop = FALSE]
  fit$fills <- NULL
  fit$schema <- fit$graph
  find_fit_classes(fit, "twin_class")
}

# Unlike duplicated(), also TRUE for the first occurrence of a repeated value.
has_duplicate <- function(x) {
  duplicated(x) | duplicated(x, fromLast = TRUE)
}

# Whether the text of a plot of `graph` uses the terms "species", "resource" and "consumer". Not
# every layer has feeding links, so a layered graph does not.
has_species_terms <- function(graph, layout_type) {
  igraph::is_directed(graph) && layout_type != "force" && !is_layered(graph)
}

# The singular and the plural.
get_vertex_nouns <- function(graph, layout_type) {
  has_species <- layout_type == "trophic" || has_species_terms(graph, layout_type)
  if (has_species) c("species", "species") else c("vertex", "vertices")
}

# Headings for the source and the target of a link, or NULL if `graph` is undirected.
get_endpoint_headings <- function(graph, layout_type) {
  if (has_species_terms(graph, layout_type)) {
    c("Resource", "Consumer")
  } else if (igraph::is_directed(graph)) {
    c("From", "To")
  }
}

# The subtitle of a plot that shows the flips, and for an inferred fit also the roles.
format_fit_summary <- function(fit, role, layout_type) {
  c(
    if (is_inferred(fit)) format_role_summary(fit, role, layout_type),
    if (!is_inferred(fit) || !all(is.na(role))) format_flip_summary(fit),
    format_fit_fills(fit)
  )
}

# `role` is from find_fit_classes().
format_role_summary <- function(fit, role, layout_type) {
  if (all(is.na(role))) {
    return("Nothing found: no roles or symmetry describe the graph better than chance.")
  }
  nouns <- get_vertex_nouns(fit$graph, layout_type)
  if (is_inferred(fit) && is.null(fit$samples) && !any(is_role_shared(role))) {
    return(paste("The schema is symmetric, but no two", nouns[2], "share a role."))
  }
  if (anyNA(role)) {
    nouns <- paste("linked", nouns)
  }
  paste0(
    format_quantity(max(role, na.rm = TRUE), "role"), " among ",
    format_quantity(sum(!is.na(role)), nouns[1], nouns[2]),
    if (!is.null(fit$settings$role_count)) ", as requested",
    if (has_unsupported_roles(fit)) "; the data favour another explanation", "."
  )
}

# An inferred fit does not maximise the score, so its gain is omitted.
format_flip_summary <- function(fit) {
  if (is_inferred(fit) && nrow(fit$flips) == 0) {
    return("No link is added or removed.")
  }
  sprintf(
    "%s added and %s of %s removed%s.",
    format_quantity(fit$terms$added, "link"), format_count(fit$terms$removed),
    format_count(count_links(fit$graph)),
    if (is_inferred(fit)) "" else sprintf(", for a gain of %s bits", format_bits(fit$terms$gain))
  )
}

# Two decimals. An estimate from samples is never shown as certain.
format_probability <- function(probability) {
  ifelse(probability > 0.99, ">0.99", sprintf("%.2f", probability))
}
