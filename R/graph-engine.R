#' The program that counts hard symmetries
#'
#' scheno's own reductions solve most graphs. A graph that they leave, such as a fullerene or a
#' strongly regular graph, goes to Traces if nauty was found when the package was installed, and to
#' igraph's BLISS otherwise. Both give the same numbers. Traces runs on all threads and can be
#' interrupted; BLISS runs on the main thread and finishes its call before Ctrl-C takes effect.
#'
#' `options(scheno.engine = "bliss")` chooses BLISS where both are present.
#'
#' @return `"traces"` or `"bliss"`.
#' @export
#' @examples
#' scheno_engine()
scheno_engine <- function() {
  if (core_has_traces()) get_preferred_engine() else "bliss"
}

get_preferred_engine <- function(call = caller_env()) {
  engine <- getOption("scheno.engine", "traces")
  rlang::arg_match0(engine, c("traces", "bliss"), "options(scheno.engine)", call)
}

# The entries of a model that as_engine() in src/glue_score.h reads.
get_engine_settings <- function(approximate = FALSE, call = caller_env()) {
  list(
    approximate = check_flag(approximate, call = call),
    prefers_traces = get_preferred_engine(call) == "traces",
    bliss = compute_bliss_group
  )
}

# The core calls this on the main thread; see make_bliss_engine() in src/glue_score.cpp.
compute_bliss_group <- function(edges, colours, needs_orbits, needs_canonical_order) {
  vertex_count <- length(colours)
  graph <- igraph::make_graph(t(edges), n = vertex_count, directed = FALSE)
  # An interrupt inside BLISS corrupts memory in igraph 2.
  suspendInterrupts({
    canonical <- if (needs_canonical_order) igraph::canonical_permutation(graph, colors = colours)
    group <- if (needs_orbits || !needs_canonical_order) {
      igraph::automorphism_group(graph, colors = colours, details = TRUE)
    }
  })
  orbits <- if (needs_orbits) compute_generated_orbits(group$generators, vertex_count)
  list(
    log2_order = parse_log2_decimal((group %||% canonical)$info$group_size),
    orbits = as.integer(orbits),
    canonical_order = order(as.integer(canonical$labeling))
  )
}

# For each vertex, the first vertex of its orbit under the permutations `generators`.
compute_generated_orbits <- function(generators, vertex_count) {
  mappings <- lapply(generators, function(image) {
    image <- as.integer(image)
    support <- which(image != seq_len(vertex_count))
    rbind(support, image[support])
  })
  graph <- igraph::make_graph(as.integer(unlist(mappings)), n = vertex_count, directed = FALSE)
  orbits <- igraph::components(graph)$membership
  match(orbits, orbits)
}

# log2 of a decimal string that may overflow a double.
parse_log2_decimal <- function(digits) {
  leading_digits <- substr(digits, 1, 18)
  log2(as.double(leading_digits)) + (nchar(digits) - nchar(leading_digits)) * log2(10)
}
