# The planted errors and the measures that the benchmarks of link prediction share. They use no
# internal function, so that they run with any version of the package.
source("bench/common.R")
source("bench/links-networks-common.R")

# Every pair that can be a link, as a matrix of vertex indices.
list_pairs <- function(graph) {
  vertices <- seq_len(igraph::vcount(graph))
  sides <- igraph::vertex_attr(graph, "type")
  is_pair <- if (!is.null(sides)) {
    outer(!sides, sides, `&`)
  } else {
    outer(vertices, vertices, if (igraph::is_directed(graph)) `!=` else `<`)
  }
  unname(which(is_pair, arr.ind = TRUE))
}

get_adjacency <- function(graph) {
  as.matrix(igraph::as_adjacency_matrix(graph, names = FALSE))
}

# `graph` with only the edges `links`.
replace_links <- function(graph, links, edge_attributes = list()) {
  result <- igraph::make_graph(t(links), igraph::vcount(graph), igraph::is_directed(graph))
  igraph::vertex_attr(result) <- igraph::vertex_attr(graph)
  igraph::edge_attr(result) <- edge_attributes
  result
}

# Removes the share `missing` of the links, and adds the share `spurious` as random links.
plant_errors <- function(graph, missing, spurious = 0) {
  pairs <- list_pairs(graph)
  is_link <- get_adjacency(graph)[pairs] > 0
  sample_rows <- function(rows, share) {
    rows[sample.int(length(rows), min(length(rows), round(share * sum(is_link))))]
  }
  error_rows <- c(sample_rows(which(is_link), missing), sample_rows(which(!is_link), spurious))
  is_error <- seq_along(is_link) %in% error_rows
  is_observed <- xor(is_link, is_error)
  list(
    graph = replace_links(graph, pairs[is_observed, , drop = FALSE]), pairs = pairs,
    is_observed = is_observed, is_error = is_error
  )
}

# Drops each visit with probability 1 - `share`.
thin_visits <- function(graph, share) {
  visits <- stats::rbinom(igraph::ecount(graph), igraph::E(graph)$visits, share)
  links <- igraph::as_edgelist(graph, names = FALSE)[visits > 0, , drop = FALSE]
  replace_links(graph, links, list(visits = visits[visits > 0]))
}

# The log odds that each pair is an error, up to a constant, from its log odds of a link given the
# other pairs. As many links are spurious as are missing.
as_error_scores <- function(log_odds, is_observed) {
  ifelse(is_observed, -1, 1) * (log_odds - stats::qlogis(mean(is_observed)) / 2)
}

compute_auc <- function(scores, is_positive) {
  (mean(rank(scores)[is_positive]) - (sum(is_positive) + 1) / 2) / sum(!is_positive)
}

# Tied scores enter together.
compute_average_precision <- function(scores, is_positive) {
  count_at_least <- function(x) rank(-x, ties.method = "max")
  mean(count_at_least(scores[is_positive]) / count_at_least(scores)[is_positive])
}

# The precision of as many top scores as there are positives. Ties at the threshold are averaged.
compute_top_precision <- function(scores, is_positive) {
  count <- sum(is_positive)
  threshold <- sort(scores, decreasing = TRUE)[count]
  is_above <- scores > threshold
  tied_count <- (count - sum(is_above)) * mean(is_positive[scores == threshold])
  (sum(is_positive[is_above]) + tied_count) / count
}

# The value of `code`, with its CPU seconds as an attribute unless it has that already.
time_cpu <- function(code) {
  seconds <- sum(system.time(value <- code, gcFirst = FALSE)[1:2])
  structure(value, seconds = attr(value, "seconds") %||% seconds)
}

`%||%` <- rlang::`%||%`
