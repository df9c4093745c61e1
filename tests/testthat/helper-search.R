enumerate_pairs <- function(graph) {
  is_off_diagonal <- diag(igraph::vcount(graph)) == 0
  is_pair <- if (igraph::is_directed(graph)) is_off_diagonal else upper.tri(is_off_diagonal)
  unname(which(is_pair, arr.ind = TRUE))
}

# A value for `max_flips`: a tenth of the links, and at least 3.
compute_test_budget <- function(graph) max(3, ceiling(count_links(graph) / 10))

# The rules of keep_linked, as the help page of scheno() states them.
satisfies_keep_linked <- function(graph, schema) {
  weights <- get_adjacency(graph) + 0
  if (igraph::is_weighted(graph)) {
    weights <- weights * get_weight_matrix(graph)
  }
  links <- get_adjacency(schema)
  keeps_max_weight <- function(weights, is_kept) {
    all(apply(weights * is_kept, 1, max) == apply(weights, 1, max))
  }
  is_basal <- igraph::is_directed(graph) & colSums(weights) == 0
  keeps_max_weight(weights, links) && keeps_max_weight(t(weights), t(links)) &&
    !any(links[, is_basal])
}

get_weight_matrix <- function(graph) {
  weights <- diag(0, igraph::vcount(graph))
  weights[get_edge_matrix(graph)] <- igraph::E(graph)$weight
  if (igraph::is_directed(graph)) weights else weights + t(weights)
}

# Sparse, with near-twins, leaves and small components, so that every move type applies.
sample_near_twin_graph <- function(directed) {
  classes <- sample(12, 40, TRUE)
  adjacency <- sample_adjacency(12, directed, 0.12)[classes, classes]
  graph <- convert_adjacency_to_graph(adjacency, directed)
  add_noise(graph, missing = min(8, igraph::ecount(graph)), spurious = 8)
}

# The terms of the best noise that the heuristic stages find, with the exhaustive stage off.
run_heuristic_search <- function(graph, max_flips, keep_linked = FALSE) {
  model <- new_score_model(graph)
  settings <- list(max_flips = max_flips, keep_linked = keep_linked)
  task <- new_search_task(graph, model, settings, start = NULL, default_max_flips = 0)
  task$use_exhaustive_search <- FALSE
  output <- core_run_search(model, task, is_path = FALSE, new_runtime("Test", 2))
  stopifnot(!output$optimal)
  build_score_table(output$table, model)[1, ]
}

# The `score` and `flip_count` of the best feasible noise within `max_flips`, by enumeration.
enumerate_best_noise <- function(graph, max_flips, keep_linked = FALSE) {
  pairs <- enumerate_pairs(graph)
  subsets <- unlist(lapply(0:max_flips, utils::combn, x = nrow(pairs), simplify = FALSE), FALSE)
  noise <- lapply(subsets, function(rows) pairs[rows, , drop = FALSE])
  scores <- scheno_score(graph, noise)$score
  is_feasible <- function(i) {
    !keep_linked || satisfies_keep_linked(graph, apply_flips(graph, noise[[i]]))
  }
  best <- Find(is_feasible, order(-round(scores, 9)))
  list(score = scores[best], flip_count = length(subsets[[best]]))
}

# Evaluates `call` in a new R process, sends it SIGINT after a second, and returns its value.
run_with_interrupt <- function(call) {
  process <- callr::r_bg(function(call) {
    library(scheno)
    graph <- igraph::make_graph("Zachary")
    scheno_score(graph)
    cat("ready\n")
    tryCatch(eval(call), interrupt = function(condition) "interrupted")
  }, list(substitute(call)))
  withr::defer(process$kill())
  process$poll_io(60000)
  Sys.sleep(1)
  process$interrupt()
  process$wait(60000)
  process$get_result()
}
