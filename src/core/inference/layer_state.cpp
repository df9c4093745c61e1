#include "core/inference/layer_state.h"

#include <algorithm>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

std::size_t select_cache_size(const Graph& graph, const LayerStateOptions& options) {
  std::size_t slot_count = options.min_cache_slot_count;
  while (slot_count < std::min(options.max_cache_slot_count,
                               options.cache_slots_per_edge * graph.get_edges().size()))
    slot_count *= 2;
  return slot_count;
}

std::pair<std::int64_t, std::int64_t> get_size_key(ObservedSize size) {
  return {size.row_count, size.column_count};
}

}  // namespace

LayerState::LayerState(const LayerModel& model, const std::vector<ClassId>& assignment,
                       const LayerParameters& parameters, const LayerStateOptions& options)
    : model_(model),
      graph_(model.get_graph()),
      options_(options),
      partition_(graph_, assignment, graph_.get_vertex_count() + 1),
      parameters_(parameters),
      cache_(parameters, select_cache_size(graph_, options)),
      moved_arcs_(graph_.get_vertex_count()),
      is_moved_(graph_.get_vertex_count(), 0) {
  if (!graph_.get_unobserved().is_empty())
    mask_.emplace(graph_.get_unobserved(), assignment, partition_.get_class_count());
  for (ClassId id = 0; id < graph_.get_vertex_count(); ++id) update_histogram(id, 1);
}

void LayerState::set_parameters(const LayerParameters& parameters) {
  parameters_ = parameters;
  cache_.set_parameters(parameters);
}

ObservedSize LayerState::get_size(ClassId id) const {
  return mask_ ? mask_->get_size(id) : ObservedSize::make_whole(partition_.get_class_size(id));
}

std::size_t LayerState::find_bin(const SizeHistogram& histogram, ObservedSize size) {
  const auto is_smaller = [&](const SizeBin& bin) {
    return get_size_key(bin.size) < get_size_key(size);
  };
  return static_cast<std::size_t>(
      std::partition_point(histogram.begin(), histogram.end(), is_smaller) - histogram.begin());
}

void LayerState::update_histogram(ClassId id, int change) {
  if (partition_.get_class_size(id) == 0) return;
  const ObservedSize size = get_size(id);
  SizeHistogram& histogram = size_histograms_[graph_.get_side(partition_.get_members(id)[0])];
  auto bin = histogram.begin() + static_cast<std::ptrdiff_t>(find_bin(histogram, size));
  if (bin == histogram.end() || get_size_key(bin->size) != get_size_key(size))
    bin = histogram.emplace(bin);
  bin->size = size;
  bin->role_count += change;
  if (bin->role_count == 0) histogram.erase(bin);
}

// Fills `moved_arcs_`, except for the arcs among `vertices`, whose number it returns.
std::int64_t LayerState::count_moved_arcs(Span<Vertex> vertices) {
  std::int64_t inner_arc_count = 0;
  const auto add_arcs = [&](AdjacencyEntry entry) {
    const ClassId other = partition_.get_class(entry.get_vertex());
    ArcCounts& arcs = moved_arcs_[other];
    if (arcs[0] + arcs[1] == 0) adjacent_classes_.push_back(other);
    arcs = {arcs[0] + static_cast<std::int32_t>(entry.get_relation() & kOut),
            arcs[1] + static_cast<std::int32_t>(entry.get_relation() >> 1U)};
  };
  for (const Vertex vertex : vertices) work_ += graph_.get_degree(vertex);
  if (vertices.size() == 1) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertices[0])) add_arcs(entry);
    return 0;
  }
  for (const Vertex vertex : vertices) is_moved_[vertex] = 1;
  for (const Vertex vertex : vertices) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
      if (is_moved_[entry.get_vertex()] != 0) {
        inner_arc_count += entry.get_relation() & kOut;
      } else {
        add_arcs(entry);
      }
    }
  }
  for (const Vertex vertex : vertices) is_moved_[vertex] = 0;
  return inner_arc_count;
}

// The change in the edge terms of the blocks with third roles. Clears `moved_arcs_`.
template <std::size_t kDirectionCount>
double LayerState::compute_edge_gain(ClassId source, ClassId target, std::int64_t moved_count,
                                     ArcCounts& between_arcs) {
  double gain = 0;
  const auto add_block_gain = [&](ClassId other, ArcCounts arcs, std::int64_t size,
                                  std::int64_t sign) {
    const std::int64_t other_size = partition_.get_class_size(other);
    for (std::size_t direction = 0; direction < kDirectionCount; ++direction) {
      gain += cache_.get_edge_term(arcs[direction] + sign * moved_arcs_[other][direction],
                                   (size + sign * moved_count) * other_size) -
              cache_.get_edge_term(arcs[direction], size * other_size);
    }
  };
  const std::int64_t source_size = partition_.get_class_size(source);
  for (const BlockState::Block& block : partition_.get_blocks(source)) {
    if (block.other == target) {
      between_arcs = block.arcs;
    } else {
      add_block_gain(block.other, block.arcs, source_size, -1);
    }
  }
  const std::int64_t target_size = partition_.get_class_size(target);
  moved_arcs_[source] = moved_arcs_[target] = {};
  for (const BlockState::Block& block : partition_.get_blocks(target)) {
    if (block.other == source) continue;
    add_block_gain(block.other, block.arcs, target_size, 1);
    moved_arcs_[block.other] = {};
  }
  for (const ClassId other : adjacent_classes_) {
    if (moved_arcs_[other][0] + moved_arcs_[other][1] == 0) continue;
    add_block_gain(other, {}, target_size, 1);
    moved_arcs_[other] = {};
  }
  work_ += 2 * kDirectionCount *
               (partition_.get_blocks(source).size() + partition_.get_blocks(target).size()) +
           adjacent_classes_.size();
  adjacent_classes_.clear();
  return gain;
}

// The change in the edgeless terms of the blocks with third roles, in one direction.
inline double LayerState::compute_edgeless_gain(std::size_t side, const SideSizes& old_sizes,
                                                const SideSizes& new_sizes, std::size_t direction) {
  const SizeHistogram& histogram = size_histograms_[model_.is_bipartite() ? 1 - side : 0];
  // The two roles are in the histogram, except in a bipartite graph.
  const std::int64_t own_count = model_.is_bipartite() ? 0 : 1;
  const auto get_lines = [&](ObservedSize size) {
    return direction == 0 ? size.row_count : size.column_count;
  };
  const std::array<std::int64_t, 4> lines = {get_lines(new_sizes[0]), get_lines(old_sizes[0]),
                                             get_lines(new_sizes[1]), get_lines(old_sizes[1])};
  double gain = 0;
  for (const SizeBin& bin : histogram) {
    std::int64_t role_count = bin.role_count;
    for (const ObservedSize size : old_sizes)
      role_count -= get_size_key(size) == get_size_key(bin.size) ? own_count : 0;
    if (role_count == 0) continue;
    const std::int64_t other_lines = direction == 0 ? bin.size.column_count : bin.size.row_count;
    gain += static_cast<double>(role_count) * (cache_.get_edgeless_term(lines[0] * other_lines) -
                                               cache_.get_edgeless_term(lines[1] * other_lines) +
                                               cache_.get_edgeless_term(lines[2] * other_lines) -
                                               cache_.get_edgeless_term(lines[3] * other_lines));
  }
  work_ += 4 * histogram.size();
  return gain;
}

// The terms of the blocks within and between two roles of one side.
double LayerState::compute_local_term(std::array<std::int64_t, 2> sizes,
                                      std::array<std::int64_t, 2> inner_arcs,
                                      ArcCounts between_arcs) {
  if (model_.is_bipartite()) return 0;
  double term = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    term += get_log_ratio(model_.make_inner_counts(inner_arcs[i], sizes[i] * (sizes[i] - 1)));
    if (i == 0 || graph_.is_directed())
      term += get_log_ratio({between_arcs[i], sizes[0] * sizes[1], /*is_within_role=*/false});
  }
  return term;
}

double LayerState::compute_move_gain(Span<Vertex> vertices, ClassId target) {
  const ClassId source = partition_.get_class(vertices[0]);
  SCHENO_ASSERT(source != target);
  if (mask_) return compute_masked_gain(vertices, target);
  const std::int64_t source_size = partition_.get_class_size(source);
  const std::int64_t target_size = partition_.get_class_size(target);
  const auto moved_count = static_cast<std::int64_t>(vertices.size());
  work_ += options_.work_per_gain;

  const std::int64_t moved_inner_arcs = count_moved_arcs(vertices);
  const ArcCounts source_arcs = moved_arcs_[source];
  const ArcCounts target_arcs = moved_arcs_[target];
  ArcCounts between_arcs{};
  double gain = graph_.is_directed()
                    ? compute_edge_gain<2>(source, target, moved_count, between_arcs)
                    : compute_edge_gain<1>(source, target, moved_count, between_arcs);
  gain += model_.get_direction_count() *
          compute_edgeless_gain(
              graph_.get_side(vertices[0]),
              {ObservedSize::make_whole(source_size), ObservedSize::make_whole(target_size)},
              {ObservedSize::make_whole(source_size - moved_count),
               ObservedSize::make_whole(target_size + moved_count)},
              0);

  const std::int64_t source_inner_arcs = partition_.get_inner_block(source).arc_count;
  const std::int64_t target_inner_arcs = partition_.get_inner_block(target).arc_count;
  return gain -
         compute_local_term({source_size, target_size}, {source_inner_arcs, target_inner_arcs},
                            between_arcs) +
         compute_local_term(
             {source_size - moved_count, target_size + moved_count},
             {source_inner_arcs - moved_inner_arcs - source_arcs[0] - source_arcs[1],
              target_inner_arcs + moved_inner_arcs + target_arcs[0] + target_arcs[1]},
             {between_arcs[0] - target_arcs[0] + source_arcs[1],
              between_arcs[1] - target_arcs[1] + source_arcs[0]});
}

double LayerState::compute_masked_gain(Span<Vertex> vertices, ClassId target) {
  // `vertices` may be a class's members, which prepare_move() reorders.
  moved_vertices_.assign(vertices.begin(), vertices.end());
  partition_.prepare_move(moved_vertices_, target, move_);
  mask_->prepare_move(move_);
  for (const Vertex vertex : moved_vertices_)
    work_ +=
        graph_.get_degree(vertex) + graph_.get_unobserved().get_listed_pairs().get_degree(vertex);
  work_ += options_.work_per_gain + options_.work_per_masked_row * move_.rows.size();

  const std::size_t side = graph_.get_side(moved_vertices_[0]);
  const auto get_sizes = [&](bool is_applied) {
    return SideSizes{mask_->get_side_size(0, is_applied), mask_->get_side_size(1, is_applied)};
  };
  double gain = compute_masked_term(side, /*is_applied=*/true) -
                compute_masked_term(side, /*is_applied=*/false);
  for (std::size_t direction = 0; direction < 2; ++direction) {
    if (model_.has_direction(side, direction))
      gain += compute_edgeless_gain(side, get_sizes(false), get_sizes(true), direction);
  }
  return gain;
}

// The terms of the blocks of `move_`, less the edgeless ones that the histogram counts for them.
double LayerState::compute_masked_term(std::size_t side, bool is_applied) {
  double term = 0;
  for (unsigned move_side = 0; move_side < 2; ++move_side) {
    const ObservedSize size = mask_->get_side_size(move_side, is_applied);
    const auto get_counts = [&](std::size_t row_index, unsigned direction) {
      const BlockMove::Row& row = move_.rows[row_index];
      return BlockCounts(
          is_applied ? row.get_new_arcs(move_side, direction) : row.old_arcs[move_side][direction],
          mask_->count_move_pairs(move_, row_index, move_side, direction, is_applied),
          /*is_within_role=*/false);
    };
    const BlockCounts inner_block = get_counts(move_side, 0);
    term += get_log_ratio(model_.make_inner_counts(inner_block.edge_count, inner_block.pair_count));
    for (unsigned direction = 0; direction < 2; ++direction) {
      if (!model_.has_direction(side, direction)) continue;
      if (move_side == 0 && !model_.is_bipartite()) term += get_log_ratio(get_counts(1, direction));
      for (std::size_t row_index = 2; row_index < move_.rows.size(); ++row_index) {
        const BlockCounts block = get_counts(row_index, direction);
        const std::int64_t pair_count =
            size.count_pairs_with(mask_->get_size(move_.rows[row_index].other), direction);
        term += cache_.get_edge_term(block.edge_count, block.pair_count);
        if (block.pair_count != pair_count)
          term += cache_.get_edgeless_term(block.pair_count) - cache_.get_edgeless_term(pair_count);
      }
    }
  }
  return term;
}

void LayerState::move_vertices(Span<Vertex> vertices, ClassId target) {
  const ClassId source = partition_.get_class(vertices[0]);
  for (const Vertex vertex : vertices) work_ += graph_.get_degree(vertex);
  for (const ClassId id : {source, target}) update_histogram(id, -1);
  partition_.prepare_move(vertices, target, move_);
  if (mask_) {
    mask_->prepare_move(move_);
    mask_->apply_move();
  }
  partition_.apply_move(move_);
  for (const ClassId id : {source, target}) update_histogram(id, 1);
  work_ += options_.work_per_gain + options_.work_per_applied_row * move_.rows.size();
}

// Calls visit(other, arcs) for each class with which `id` has an edge or a listed pair.
template <typename Visit>
void LayerState::for_each_stored_block(ClassId id, const Visit& visit) {
  for (const BlockState::Block& block : partition_.get_blocks(id)) visit(block.other, block.arcs);
  if (!mask_) return;
  for (const BlockState::Block& block : partition_.get_blocks(id)) is_moved_[block.other] = 1;
  for (const BlockState::Block& block : mask_->get_listed_blocks().get_blocks(id)) {
    if (is_moved_[block.other] == 0) visit(block.other, ArcCounts{});
  }
  for (const BlockState::Block& block : partition_.get_blocks(id)) is_moved_[block.other] = 0;
}

void LayerState::visit_blocks(const BlockVisitor& visit) {
  const SizeHistogram& rows = size_histograms_[0];
  const SizeHistogram& columns = size_histograms_[model_.is_bipartite() ? 1 : 0];
  const auto visit_observed = [&](BlockCounts block, std::int64_t block_count) {
    SCHENO_ASSERT(block_count >= 0);
    if (block.pair_count > 0 && block_count > 0) visit(block, block_count);
  };
  // The blocks that were visited singly, for each pair of sizes and direction. Within one
  // histogram, row <= column.
  std::vector<std::array<std::int64_t, 2>> visited_counts(rows.size() * columns.size());
  for (ClassId id = 0; id < graph_.get_vertex_count(); ++id) {
    if (partition_.get_class_size(id) == 0 || graph_.get_side(partition_.get_members(id)[0]) == 1)
      continue;
    const ObservedSize size = get_size(id);
    visit_observed(
        model_.make_inner_counts(partition_.get_inner_block(id).arc_count,
                                 mask_ ? mask_->count_pairs(id, id) : size.count_inner_pairs()),
        1);
    const std::size_t row = find_bin(rows, size);
    for_each_stored_block(id, [&](ClassId other, ArcCounts arcs) {
      const ObservedSize other_size = get_size(other);
      if (!model_.is_bipartite() &&
          std::pair(get_size_key(other_size), other) < std::pair(get_size_key(size), id))
        return;
      const std::size_t column = find_bin(columns, other_size);
      for (std::size_t direction = 0; direction < 2; ++direction) {
        const std::int64_t full_count = size.count_pairs_with(other_size, direction);
        const std::int64_t pair_count =
            mask_ ? mask_->count_pairs(id, other, direction) : full_count;
        if (!model_.has_direction(0, direction) ||
            (arcs[direction] == 0 && pair_count == full_count))
          continue;
        visit_observed({arcs[direction], pair_count, /*is_within_role=*/false}, 1);
        ++visited_counts[row * columns.size() + column][direction];
        work_ += options_.work_per_cache_miss;
      }
    });
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = model_.is_bipartite() ? 0 : row; column < columns.size(); ++column) {
      const std::int64_t role_count = rows[row].role_count;
      const std::int64_t role_pair_count = &rows[row] == &columns[column]
                                               ? role_count * (role_count - 1) / 2
                                               : role_count * columns[column].role_count;
      std::array<std::int64_t, 2> block_counts{};
      std::array<std::int64_t, 2> pair_counts{};
      for (std::size_t direction = 0; direction < 2; ++direction) {
        pair_counts[direction] = rows[row].size.count_pairs_with(columns[column].size, direction);
        // Both directions are one visit if their blocks are alike.
        if (model_.has_direction(0, direction))
          block_counts[pair_counts[direction] == pair_counts[0] ? 0 : 1] +=
              role_pair_count - visited_counts[row * columns.size() + column][direction];
      }
      for (std::size_t i = 0; i < 2; ++i)
        visit_observed({0, pair_counts[i], /*is_within_role=*/false}, block_counts[i]);
      work_ += options_.work_per_cache_miss;
    }
  }
  work_ += graph_.get_vertex_count();
}

double LayerState::compute_log_likelihood() {
  double log_likelihood = get_likelihood().compute_empty_log_likelihood(model_.get_edge_count(),
                                                                        model_.get_pair_count());
  visit_blocks([&](BlockCounts block, std::int64_t block_count) {
    log_likelihood += static_cast<double>(block_count) * get_log_ratio(block);
  });
  return log_likelihood;
}

}  // namespace scheno
