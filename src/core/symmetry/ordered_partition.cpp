#include "core/symmetry/ordered_partition.h"

#include <algorithm>
#include <numeric>

#include "core/runtime/assertion.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

// The narrowest bit field of `neighbour_counts`. At this width one word holds all ranked relations.
constexpr unsigned kMinFieldWidth = 4;

// An individualisation or an undo can cost far less than the O(n + m) assertions, so those follow
// it only in a graph with at most this many vertices.
constexpr std::size_t kMaxCheckedVertexCount = 64;

// Breaks ties by vertex index, so that every standard library gives the same order.
template <typename Iterator, typename Comparator>
void sort_vertices(Iterator begin, Iterator end, const Comparator& is_less) {
  if (std::is_sorted(begin, end, is_less)) return;
  std::sort(begin, end,
            [&](Vertex a, Vertex b) { return is_less(a, b) || (!is_less(b, a) && a < b); });
}

}  // namespace

void OrderedPartition::assign_equitable(const ColouredGraph& graph) {
  graph_ = &graph;
  unsigned relation_mask = 0;
  Relation relation_union = 0;
  for (const AdjacencyEntry entry : graph.get_all_entries()) {
    relation_mask |= 1U << entry.get_relation() % kRankedRelationCount;
    relation_union |= entry.get_relation();
  }
  has_unranked_relation_ = relation_union >= kRankedRelationCount;
  relation_count_ = 0;
  for (Relation relation = 0; relation < kRankedRelationCount; ++relation) {
    relation_ranks_[relation] = relation_count_;
    relation_count_ += relation_mask >> relation & 1U;
  }

  labelling_.resize(graph.get_vertex_count());
  std::iota(labelling_.begin(), labelling_.end(), Vertex{0});
  const auto has_lower_colour = [&](Vertex a, Vertex b) {
    return graph.colours[a] < graph.colours[b];
  };
  sort_vertices(labelling_.begin(), labelling_.end(), has_lower_colour);
  vertices_.resize(graph.get_vertex_count());
  cells_.assign(graph.get_vertex_count(), CellState());
  splitter_worklist_.clear();
  trail_.clear();
  Cell cell = 0;
  for (std::uint32_t position = 0; position < graph.get_vertex_count(); ++position) {
    if (has_lower_colour(labelling_[cell], labelling_[position])) cell = position;
    VertexState& state = vertices_[labelling_[position]];
    state.neighbour_counts = 0;
    state.cell = cell;
    state.position = position;
    ++cells_[cell].size;
    enqueue_splitter(cell);
  }
  cell_count_ = splitter_worklist_.size();
  refine_to_equitable();
  SCHENO_ASSERT(is_consistent() && is_equitable());
}

void OrderedPartition::enqueue_splitter(Cell cell) {
  if (cells_[cell].is_queued) return;
  cells_[cell].is_queued = true;
  splitter_worklist_.push_back(cell);
}

void OrderedPartition::refine_to_equitable() {
  while (!splitter_worklist_.empty()) {
    const Cell cell = splitter_worklist_.back();
    splitter_worklist_.pop_back();
    cells_[cell].is_queued = false;
    if (is_discrete()) continue;
    if (has_unranked_relation_) {
      split_by_sorting(get_members(cell));
    } else {
      split_by_bit_fields(get_members(cell));
    }
  }
}

// A field must hold the splitter's size. Each pass counts as many relations as fit in a word.
inline void OrderedPartition::split_by_bit_fields(Span<Vertex> splitter) {
  unsigned field_width = kMinFieldWidth;
  while (splitter.size() >> field_width != 0) ++field_width;
  const unsigned field_count =
      field_width == kMinFieldWidth ? 64 / kMinFieldWidth : 64 / field_width;
  for (unsigned first_rank = 0; first_rank < relation_count_; first_rank += field_count) {
    count_neighbours(splitter, first_rank, field_count, field_width);
    split_touched_cells();
  }
}

// Splits by one relation at a time, at a cost that does not depend on their number.
void OrderedPartition::split_by_sorting(Span<Vertex> splitter) {
  splitter_entries_.clear();
  for (const Vertex vertex : splitter) {
    for (const AdjacencyEntry entry : graph_->get_neighbours(vertex)) {
      if (get_cell_size(get_cell(entry.get_vertex())) > 1)
        splitter_entries_.push_back(pack_colour(entry.get_relation(), entry.get_vertex()));
    }
  }
  // The order within a relation decides that within a cell, so it must not depend on the library.
  std::stable_sort(splitter_entries_.begin(), splitter_entries_.end(),
                   [](std::uint64_t a, std::uint64_t b) { return a >> 32U < b >> 32U; });
  for (std::size_t i = 0; i < splitter_entries_.size(); ++i) {
    const auto neighbour = static_cast<Vertex>(splitter_entries_[i]);
    if (vertices_[neighbour].neighbour_counts++ == 0) touched_vertices_.push_back(neighbour);
    if (i + 1 < splitter_entries_.size() &&
        splitter_entries_[i + 1] >> 32U == splitter_entries_[i] >> 32U)
      continue;
    split_touched_cells();
  }
}

void OrderedPartition::count_neighbours(Span<Vertex> splitter, unsigned first_rank,
                                        unsigned field_count, unsigned field_width) {
  for (const Vertex vertex : splitter) {
    for (const AdjacencyEntry entry : graph_->get_neighbours(vertex)) {
      VertexState& neighbour = vertices_[entry.get_vertex()];
      const unsigned field_index = relation_ranks_[entry.get_relation()] - first_rank;
      if (field_index >= field_count || cells_[neighbour.cell].size == 1) continue;
      if (neighbour.neighbour_counts == 0) touched_vertices_.push_back(entry.get_vertex());
      neighbour.neighbour_counts += std::uint64_t{1} << (field_index * field_width);
    }
  }
}

void OrderedPartition::split_touched_cells() {
  for (const Vertex vertex : touched_vertices_) mark_vertex(vertex);
  if (touched_cells_.size() > 1) std::sort(touched_cells_.begin(), touched_cells_.end());
  for (const Cell cell : touched_cells_) split_cell(cell);
  for (const Vertex vertex : touched_vertices_) vertices_[vertex].neighbour_counts = 0;
  touched_vertices_.clear();
  touched_cells_.clear();
}

// Moves `vertex` to the end of its cell, so that a split need not visit the unmarked vertices.
void OrderedPartition::mark_vertex(Vertex vertex) {
  VertexState& state = vertices_[vertex];
  CellState& cell = cells_[state.cell];
  if (cell.marked_count == 0) touched_cells_.push_back(state.cell);
  const std::uint32_t new_position = state.cell + cell.size - ++cell.marked_count;
  const Vertex swapped_vertex = labelling_[new_position];
  labelling_[state.position] = swapped_vertex;
  vertices_[swapped_vertex].position = state.position;
  labelling_[new_position] = vertex;
  state.position = new_position;
}

// Splits `cell` into fragments of equal `neighbour_counts`, in ascending order.
void OrderedPartition::split_cell(Cell cell) {
  const std::uint32_t cell_end = cell + cells_[cell].size;
  const std::uint32_t marked_begin = cell_end - cells_[cell].marked_count;
  cells_[cell].marked_count = 0;
  const auto has_lower_counts = [&](Vertex a, Vertex b) {
    return vertices_[a].neighbour_counts < vertices_[b].neighbour_counts;
  };
  sort_vertices(labelling_.begin() + marked_begin, labelling_.begin() + cell_end, has_lower_counts);

  Cell fragment = cell;
  for (std::uint32_t position = marked_begin; position < cell_end; ++position) {
    if (position > cell && has_lower_counts(labelling_[position - 1], labelling_[position])) {
      cells_[fragment].size = position - fragment;
      fragment = position;
      trail_.push_back(fragment);
      ++cell_count_;
    }
    vertices_[labelling_[position]].cell = fragment;
    vertices_[labelling_[position]].position = position;
  }
  if (fragment == cell) return;
  cells_[fragment].size = cell_end - fragment;

  // Hopcroft's rule: the largest fragment is a redundant splitter, unless `cell` is still queued.
  Cell skipped_fragment = cell;
  if (!cells_[cell].is_queued) {
    for (fragment = cell; fragment < cell_end; fragment += get_cell_size(fragment)) {
      if (get_cell_size(fragment) > get_cell_size(skipped_fragment)) skipped_fragment = fragment;
    }
  }
  for (fragment = cell; fragment < cell_end; fragment += get_cell_size(fragment)) {
    if (fragment != skipped_fragment) enqueue_splitter(fragment);
  }
}

void OrderedPartition::individualise_vertex(Vertex vertex) {
  vertices_[vertex].neighbour_counts = 1;
  touched_vertices_.push_back(vertex);
  split_touched_cells();
  refine_to_equitable();
  SCHENO_ASSERT(get_cell_size(get_cell(vertex)) == 1);
  SCHENO_ASSERT(labelling_.size() > kMaxCheckedVertexCount || (is_consistent() && is_equitable()));
}

void OrderedPartition::undo_splits(std::size_t trail_size) {
  SCHENO_ASSERT(trail_size <= trail_.size());
  for (; trail_.size() > trail_size; trail_.pop_back(), --cell_count_) {
    const Cell fragment = trail_.back();
    const Cell previous_cell = get_cell(labelling_[fragment - 1]);
    for (const Vertex vertex : get_members(fragment)) vertices_[vertex].cell = previous_cell;
    cells_[previous_cell].size += get_cell_size(fragment);
  }
  SCHENO_ASSERT(labelling_.size() > kMaxCheckedVertexCount || is_consistent());
}

bool OrderedPartition::is_consistent() const {
  std::size_t cell_count = 0;
  for (Cell cell = 0; cell < labelling_.size(); cell += get_cell_size(cell), ++cell_count) {
    const CellState& cell_state = cells_[cell];
    if (cell_state.size == 0 || cell_state.size > labelling_.size() - cell) return false;
    if (cell_state.marked_count != 0 || cell_state.is_queued) return false;
    for (std::uint32_t position = cell; position < cell + cell_state.size; ++position) {
      const VertexState& state = vertices_[labelling_[position]];
      if (state.position != position || state.cell != cell || state.neighbour_counts != 0)
        return false;
    }
  }
  return cell_count == cell_count_;
}

// Compares multiset hashes of (cell, relation), so a collision can only cause a missed violation.
bool OrderedPartition::is_equitable() const {
  std::uint64_t previous_hash = 0;
  for (const Vertex vertex : labelling_) {
    if (get_cell_size(get_cell(vertex)) == 1) continue;
    std::uint64_t hash = 0;
    for (const AdjacencyEntry entry : graph_->get_neighbours(vertex))
      hash += mix_hash(pack_colour(get_cell(entry.get_vertex()), entry.get_relation()));
    if (vertices_[vertex].position != get_cell(vertex) && hash != previous_hash) return false;
    previous_hash = hash;
  }
  return true;
}

}  // namespace scheno
