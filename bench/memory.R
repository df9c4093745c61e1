# Peak memory after each tenth of a million scores, on each engine. It should not grow.
# Usage: Rscript bench/memory.R
source("bench/common.R")
attach_test_helpers()
set.seed(1)

# Every 50th candidate has no flip in the two strongly regular graphs, so it requires the engine.
adjacency <- bind_block_diagonal(make_rook_adjacency(4), make_shrikhande_adjacency())
graph <- igraph::disjoint_union(make_karate_graph(), convert_adjacency_to_graph(adjacency, FALSE))
noise <- lapply(seq_len(1000), function(i) {
  if (i %% 50 == 0) random_flips(make_karate_graph(), 2, 2) else random_flips(graph, 5, 5)
})
run_with_each_engine(function() {
  cat(scheno_engine(), "MB:", vapply(1:10, function(batch_index) {
    for (call_index in 1:100) scheno_score(graph, noise)
    get_peak_megabytes()
  }, numeric(1)), "\n")
})
