#include "core/partition/block_state.h"
#include "core/partition/nearest_schema.h"
#include "glue.h"

// For each of `partitions`, vectors of class numbers up to the vertex count, the flips to its
// nearest schema.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_find_partition_flips(const Rcpp::List& graph, const Rcpp::List& partitions) {
  using namespace scheno;
  const ObservedGraph input(as_observed_graph_input(graph));
  Rcpp::List flips(partitions.size());
  for (R_xlen_t i = 0; i < partitions.size(); ++i)
    flips[i] = as_r_pair_matrix(find_nearest_schema_noise(input, as_vertices(partitions[i])),
                                has_layer_column(graph));
  return flips;
}

// For the tests of BlockState. From the classes `assignment`, applies `moves` (vectors of vertices
// of one class) and undoes the last `undo_count` of them. Move i goes to the class of vertex
// partners[i], or to a new class if that is NA. Returns the classes and their matrix of arc counts.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_replay_block_moves(const Rcpp::List& graph, const Rcpp::IntegerVector& assignment,
                                   const Rcpp::List& moves, const Rcpp::IntegerVector& partners,
                                   int undo_count) {
  using namespace scheno;
  const Graph input = as_graph(graph);
  const Vertex vertex_count = input.get_vertex_count();
  BlockState state(input, as_vertices(assignment), vertex_count);
  std::vector<BlockMove> history;
  for (R_xlen_t i = 0; i < moves.size(); ++i) {
    const ClassId target = partners[i] == NA_INTEGER
                               ? state.get_unused_class()
                               : state.get_class(static_cast<Vertex>(partners[i] - 1));
    state.prepare_move(as_vertices(moves[i]), target, history.emplace_back());
    state.apply_move(history.back());
  }
  for (; undo_count > 0; --undo_count, history.pop_back()) state.undo_move(history.back());

  std::vector<ClassId> classes(vertex_count);
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
    classes[vertex] = state.get_class(vertex);
  Rcpp::IntegerMatrix arcs(static_cast<int>(vertex_count), static_cast<int>(vertex_count));
  for (ClassId id = 0; id < vertex_count; ++id) {
    arcs(id, id) = state.get_inner_block(id).arc_count;
    for (const BlockState::Block& block : state.get_blocks(id))
      arcs(id, block.other) = block.arcs[0];
  }
  return Rcpp::List::create(Rcpp::Named("classes") = as_r_indices(classes),
                            Rcpp::Named("arcs") = arcs,
                            Rcpp::Named("is_consistent") = state.is_consistent());
}
