# Up to this vertex count, a rule that is a function is evaluated on every pair.
max_rule_table_size <- 4000

# `can_add` or `can_remove` for as_pair_rule() in src/glue_score.cpp: NULL for any pair, a matrix of
# the allowed pairs, or a bit for each ordered pair. With `candidates`, a function is evaluated only
# on those pairs, and allows no others.
as_pair_rule <- function(rule, graph, arg, call, candidates = NULL) {
  if (is.null(rule) || isTRUE(rule)) {
    return(NULL)
  }
  if (!is.function(rule)) {
    return(as_pair_matrix(if (!isFALSE(rule)) rule, graph, arg, call, in_all_layers = TRUE))
  }
  is_allowed <- make_rule_evaluator(rule, graph, arg, call)
  if (!is.null(candidates)) {
    return(candidates[is_allowed(candidates[, 1], candidates[, 2]), , drop = FALSE])
  }
  vertices <- seq_len(igraph::vcount(graph))
  # Blocks of rows bound the memory. A multiple of 8 rows fills whole bytes.
  blocks <- split(vertices, (vertices - 1) %/% 64)
  as.raw(unlist(lapply(blocks, function(rows) {
    bits <- is_allowed(rep(rows, each = length(vertices)), rep(vertices, length(rows)))
    packBits(c(bits, logical(-length(bits) %% 8)))
  }), use.names = FALSE))
}

# `rule` as a function of vertex indices. An undirected pair is allowed if either order is.
make_rule_evaluator <- function(rule, graph, arg, call) {
  columns <- igraph::vertex_attr(graph)
  columns$name <- columns[["name"]] %||% get_vertex_labels(graph)
  get_rows <- function(vertices) list2DF(lapply(columns, `[`, vertices))
  evaluate_rule <- function(from, to) {
    value <- rlang::try_fetch(rule(get_rows(from), get_rows(to)), error = function(error) {
      cli::cli_abort("{.arg {arg}} failed.", parent = error, call = call)
    })
    if (!is.logical(value) || length(value) != length(from)) {
      cli::cli_abort(c(
        "{.arg {arg}} must return one logical value for each pair.",
        x = "For {length(from)} pair{?s} it returned {.obj_type_friendly {value}}.",
        i = "Its two data frames have the column{?s} {.field {names(columns)}}."
      ), call = call)
    }
    value & !is.na(value)
  }
  function(from, to) {
    if (length(from) == 0) {
      return(logical())
    }
    is_allowed <- evaluate_rule(from, to)
    if (igraph::is_directed(graph)) is_allowed else is_allowed | evaluate_rule(to, from)
  }
}

# A `can_remove` list of only observed edges, or a `can_add` list of only absent pairs, does not
# cover the pairs in which `null_graph` differs. Those are allowed at random, in the same share.
adapt_rule_to_null <- function(rule, graph, null_graph, removes) {
  if (is.null(rule) || is.function(rule) || rlang::is_bool(rule)) {
    return(rule)
  }
  allowed_pairs <- get_simple_pairs(graph, as_pair_matrix(rule, graph, in_all_layers = TRUE))
  if (any(is_observed(graph, allowed_pairs) != removes)) {
    return(allowed_pairs)
  }
  edges <- get_simple_pairs(graph)
  pair_count <- count_layers(graph) * new_pair_space(graph, get_endpoints(edges))$count
  eligible_count <- if (removes) nrow(edges) else pair_count - nrow(edges)
  flips <- compute_schema_flips(get_link_matrix(null_graph), graph)
  new_pairs <- flips[is_observed(graph, flips) != removes, , drop = FALSE]
  is_allowed <- stats::runif(nrow(new_pairs)) * eligible_count < nrow(allowed_pairs)
  rbind(allowed_pairs, new_pairs[is_allowed, , drop = FALSE])
}
