# A link that was seen so often is not spurious, and no search removes it.
min_certain_count <- 10

# The values of the edge attribute `counts`, with 1 for NA. Empty if `counts` is NULL.
get_visit_counts <- function(graph, counts, call = caller_env()) {
  if (is.null(counts) || igraph::ecount(graph) == 0) {
    return(double())
  }
  if (!rlang::is_string(counts)) {
    abort_argument(counts, "the name of an edge attribute", "counts", call)
  }
  attribute_names <- igraph::edge_attr_names(graph)
  if (!counts %in% attribute_names) {
    cli::cli_abort(c(
      "{.arg counts} names {.val {counts}}, which is not an edge attribute of {.arg graph}.",
      i = if (length(attribute_names) > 0) "It has {.val {attribute_names}}."
    ), call = call)
  }
  values <- igraph::edge_attr(graph)[[counts]]
  if (!is.numeric(values)) {
    cli::cli_abort(
      "{.arg counts} must name numbers, but {.field {counts}} is {.obj_type_friendly {values}}.",
      call = call
    )
  }
  is_valid <- is.na(values) | is.finite(values) & values >= 1 & values == round(values)
  if (!all(is_valid)) {
    edge_index <- which(!is_valid)[1]
    link <- build_pair_table(graph, get_link_matrix(graph)[edge_index, , drop = FALSE])
    link <- format_pairs(link, igraph::is_directed(graph))
    cli::cli_abort(c(
      "{.arg counts} must name whole numbers of at least 1, or {.code NA}.",
      x = "{.field {counts}} is {.val {values[[edge_index]]}} for the link {link}.",
      i = "A count is how often a link was seen, not a rate or a share. Delete a link never seen."
    ), call = call)
  }
  replace(as.double(values), is.na(values), 1)
}

# The pair matrix `removable`, or NULL for all links, without the links that were seen often.
exclude_certain_links <- function(removable, graph, visit_counts) {
  if (length(visit_counts) == 0) {
    return(removable)
  }
  removable <- removable %||% get_simple_pairs(graph)
  totals <- sum_by_key(visit_counts, get_pair_keys(graph), get_pair_keys(graph, removable))
  removable[which(totals < min_certain_count), , drop = FALSE]
}
