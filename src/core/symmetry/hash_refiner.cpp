#include "core/symmetry/hash_refiner.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/graph/log2_factorial.h"
#include "core/runtime/random.h"
#include "core/symmetry/flip_marks.h"

namespace scheno {
namespace {

// A hash is linear in the neighbours' hashes and in the arcs, so each flip is one addition.
constexpr std::uint64_t sum_bit_weights(Relation relation) {
  std::uint64_t weight = 0;
  for (std::uint64_t bit = 1; relation != 0; relation >>= 1U, ++bit) {
    if ((relation & 1U) != 0) weight += (mix_hash(bit) & ~std::uint64_t{1}) | (bit & 1U);
  }
  return weight;
}

// The weights of the relations of this many layers, and of their reverses.
constexpr Layer kTabulatedLayerCount = 4;
constexpr auto kRelationWeights = [] {
  std::array<std::array<std::uint64_t, shift_to_layer(1, kTabulatedLayerCount)>, 2> weights{};
  for (Relation relation = 0; relation < weights[0].size(); ++relation) {
    weights[0][relation] = sum_bit_weights(relation);
    weights[1][relation] = sum_bit_weights(reverse_relation(relation));
  }
  return weights;
}();

// Horner's rule over the groups of tabulated layers, which is linear too.
std::uint64_t combine_weights(Relation relation, std::size_t is_reversed) {
  const auto& weights = kRelationWeights[is_reversed];
  std::uint64_t weight = 0;
  for (Layer layer = 0; layer < kMaxLayerCount; layer += kTabulatedLayerCount)
    weight = weight * kGoldenGamma + weights[(relation >> 2 * layer) % weights.size()];
  return weight;
}

// Calls run(get_weight, get_reverse_weight) with the fastest functions that cover the layers of
// `graph`.
template <typename Run>
void dispatch_on_weights(const Graph& graph, const Run& run) {
  if (graph.get_layer_count() <= kTabulatedLayerCount) {
    run([](Relation relation) { return kRelationWeights[0][relation]; },
        [](Relation relation) { return kRelationWeights[1][relation]; });
  } else {
    run([](Relation relation) { return combine_weights(relation, 0); },
        [](Relation relation) { return combine_weights(relation, 1); });
  }
}

// Set in `cell_sizes_` for a cell that is not a twin class.
constexpr Vertex kNonTwinFlag = Vertex{1} << 31U;

// `slot_vertex`, or `vertex` if `slot_vertex` is kNoVertex. A conditional expression compiles to an
// unpredictable branch.
constexpr Vertex select_slot_vertex(Vertex slot_vertex, Vertex vertex) {
  return slot_vertex ^ (~vertex & (0 - (slot_vertex >> 31U)));
}

}  // namespace

HashRefiner::HashRefiner(FlippedGraph& graph, Span<Vertex> types, const HashRefinerOptions& options)
    : graph_(graph),
      types_(types),
      options_(options),
      all_vertices_(types.size()),
      representatives_(types.size()),
      cell_sizes_(types.size()),
      residual_indices_(types.size(), kNoVertex) {
  std::iota(all_vertices_.begin(), all_vertices_.end(), Vertex{0});
  for (const Vertex vertex : all_vertices_)
    base_degree_hashes_.push_back(compute_degree_hash(vertex));
  hash_buffer_ = base_hashes_ = base_degree_hashes_;
  dispatch_on_weights(graph.get_base_graph(), [&](auto get_weight, auto) {
    for (const Vertex vertex : all_vertices_) {
      for (const AdjacencyEntry entry : graph.get_neighbours(vertex))
        base_hashes_[vertex] +=
            get_weight(entry.get_relation()) * base_degree_hashes_[entry.get_vertex()];
    }
  });
}

inline std::uint64_t HashRefiner::compute_degree_hash(Vertex vertex) const {
  return mix_hash(graph_.get_packed_degrees(vertex) + kGoldenGamma * (types_[vertex] + 1));
}

double HashRefiner::initialise_cells() {
  hashes_ = base_hashes_;
  const Graph& base = graph_.get_base_graph();
  dispatch_on_weights(base, [&](auto get_weight, auto get_reverse_weight) {
    std::uint64_t* const hashes = hashes_.data();
    for (const Vertex vertex : graph_.get_touched_vertices()) {
      hash_buffer_[vertex] = compute_degree_hash(vertex);
      const std::uint64_t hash_delta = hash_buffer_[vertex] - base_degree_hashes_[vertex];
      hashes[vertex] += hash_delta;
      for (const AdjacencyEntry entry : base.get_neighbours(vertex)) {
        hashes[entry.get_vertex()] += get_reverse_weight(entry.get_relation()) * hash_delta;
      }
    }
    for (std::size_t flip_index = 0; flip_index < graph_.get_noise().size(); ++flip_index) {
      const Pair pair = graph_.get_noise()[flip_index];
      const Relation relation = base.get_edge_relation(pair.layer);
      const std::uint64_t sign = graph_.is_removal(flip_index) ? ~std::uint64_t{0} : 1;
      hashes[pair.from] += sign * get_weight(relation) * hash_buffer_[pair.to];
      hashes[pair.to] += sign * get_reverse_weight(relation) * hash_buffer_[pair.from];
    }
  });
  log2_twin_order_ = 0;
  const double log2_bound = partition_by_hash(
      has_few_active_vertices_ ? filter_singletons() : Span<Vertex>(all_vertices_));
  has_few_active_vertices_ =
      static_cast<double>(active_vertices_.size()) <
      options_.max_filtered_share * static_cast<double>(all_vertices_.size());
  return log2_bound;
}

// Makes a singleton cell of each vertex that is alone in its bit of a filter, and returns the
// others.
Span<Vertex> HashRefiner::filter_singletons() {
  unsigned log2_bit_count = 6;
  while (std::size_t{1} << log2_bit_count < options_.filter_bits_per_vertex * hashes_.size())
    ++log2_bit_count;
  filter_.resize(std::size_t{1} << (log2_bit_count - 6));
  std::memset(filter_.data(), 0, filter_.size() * sizeof(filter_[0]));
  const unsigned shift = 64 - log2_bit_count;
  for (const std::uint64_t hash : hashes_) {
    auto& [used_bits, shared_bits] = filter_[(hash >> shift) / 64];
    const std::uint64_t bit = std::uint64_t{1} << (hash >> shift) % 64;
    shared_bits |= used_bits & bit;
    used_bits |= bit;
  }
  representatives_ = all_vertices_;
  std::fill(cell_sizes_.begin(), cell_sizes_.end(), 1);
  filtered_vertices_.resize(hashes_.size());
  Vertex* output = filtered_vertices_.data();
  Vertex vertex = 0;
  for (const std::uint64_t hash : hashes_) {
    *output = vertex++;
    output += filter_[(hash >> shift) / 64][1] >> (hash >> shift) % 64 & 1U;
  }
  return {filtered_vertices_.data(), output};
}

// Partitions `vertices` into cells, of which the non-singletons become the active vertices. Returns
// log2 of the product of the factorials of the cell sizes.
double HashRefiner::partition_by_hash(Span<Vertex> vertices) {
  unsigned log2_slot_count = options_.min_log2_slot_count;
  while (std::size_t{1} << log2_slot_count < options_.slots_per_vertex * vertices.size())
    ++log2_slot_count;
  hash_table_.resize(std::size_t{1} << log2_slot_count);
  std::memset(hash_table_.data(), 0xFF, hash_table_.size() * sizeof(Vertex));  // All kNoVertex.
  const std::size_t slot_mask = hash_table_.size() - 1;
  for (const Vertex vertex : vertices) {
    const std::uint64_t hash = hashes_[vertex];
    std::size_t slot = hash >> (64 - log2_slot_count);
    Vertex representative = select_slot_vertex(hash_table_[slot], vertex);
    while (hashes_[representative] != hash) {
      slot = (slot + 1) & slot_mask;
      representative = select_slot_vertex(hash_table_[slot], vertex);
    }
    hash_table_[slot] = representatives_[vertex] = representative;
    cell_sizes_[vertex] = 0;
  }
  // A separate pass is faster, as the increments then do not depend on the probes in flight.
  for (const Vertex vertex : vertices) ++cell_sizes_[representatives_[vertex]];

  // `vertices` may alias `active_vertices_`, which then does not reallocate.
  active_vertices_.resize(vertices.size());
  std::size_t active_count = 0;
  for (const Vertex vertex : vertices) {
    active_vertices_[active_count] = vertex;
    active_count += cell_sizes_[vertex] != 1 ? 1 : 0;
  }
  active_vertices_.resize(active_count);
  double log2_bound = 0;
  for (const Vertex vertex : active_vertices_)
    log2_bound += compute_log2_factorial(cell_sizes_[vertex]);
  return log2_active_bound_ = log2_bound;
}

void HashRefiner::deactivate_twin_classes() {
  // A cell is a twin class if each other member is a twin of the representative.
  non_representatives_.resize(active_vertices_.size());
  std::size_t non_representative_count = 0;
  for (const Vertex vertex : active_vertices_) {
    non_representatives_[non_representative_count] = vertex;
    non_representative_count += representatives_[vertex] != vertex ? 1 : 0;
  }
  non_representatives_.resize(non_representative_count);
  for (const Vertex vertex : non_representatives_) {
    const Vertex representative = representatives_[vertex];
    if ((cell_sizes_[representative] & kNonTwinFlag) != 0) continue;
    if (types_[representative] != types_[vertex] ||
        !are_twins(representative, graph_.get_neighbours(representative), vertex,
                   graph_.get_neighbours(vertex))) {
      cell_sizes_[representative] |= kNonTwinFlag;
    }
  }
  std::size_t active_count = 0;
  double log2_order = log2_twin_order_;
  for (const Vertex vertex : active_vertices_) {
    const Vertex is_active = cell_sizes_[representatives_[vertex]] / kNonTwinFlag;
    active_vertices_[active_count] = vertex;
    active_count += is_active;
    log2_order += compute_log2_factorial(cell_sizes_[vertex] & (is_active - 1));
  }
  log2_twin_order_ = log2_order;
  active_vertices_.resize(active_count);
}

void HashRefiner::rehash_vertices(Span<Vertex> vertices) {
  dispatch_on_weights(graph_.get_base_graph(), [&](auto get_weight, auto) {
    for (const Vertex vertex : vertices) {
      std::uint64_t hash = hashes_[vertex];
      for (const AdjacencyEntry entry : graph_.get_neighbours(vertex))
        hash += get_weight(entry.get_relation()) * hashes_[entry.get_vertex()];
      hash_buffer_[vertex] = mix_hash(hash);
    }
  });
  for (const Vertex vertex : vertices) hashes_[vertex] = hash_buffer_[vertex];
}

// Breadth-first search through the cell that holds the majority of the active vertices, from the
// other active vertices. False if there is no such cell, or if it holds all of them.
bool HashRefiner::find_bfs_layers() {
  const auto is_in_majority_cell = [&](Vertex vertex) {
    return std::size_t{2} * (cell_sizes_[representatives_[vertex]] & ~kNonTwinFlag) >
           active_vertices_.size();
  };
  bfs_queue_.resize(active_vertices_.size() + 1);
  Vertex* layer_begin = bfs_queue_.data();
  Vertex* queue_end = std::remove_copy_if(active_vertices_.begin(), active_vertices_.end(),
                                          layer_begin, is_in_majority_cell);
  if (queue_end == layer_begin || queue_end == layer_begin + active_vertices_.size()) return false;

  is_unvisited_.assign(all_vertices_.size(), 0);
  for (const Vertex vertex : active_vertices_)
    is_unvisited_[vertex] = is_in_majority_cell(vertex) ? 1 : 0;
  bfs_layers_.clear();
  while (layer_begin != queue_end) {
    bfs_layers_.emplace_back(layer_begin, queue_end);
    layer_begin = queue_end;
    for (const Vertex vertex : bfs_layers_.back()) {
      for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
        *queue_end = entry.get_vertex();
        queue_end += std::exchange(is_unvisited_[entry.get_vertex()], 0);
      }
    }
  }
  return true;
}

// A pass costs as much as one round, but propagates a hash difference through all layers.
void HashRefiner::rehash_bfs_layers() {
  for (int pass = 0; pass < options_.layer_pass_count; ++pass) {
    for (const Span<Vertex> layer : bfs_layers_) rehash_vertices(layer);
    std::reverse(bfs_layers_.begin(), bfs_layers_.end());
  }
}

double HashRefiner::refine_cells(double min_log2_order) {
  double log2_bound = log2_active_bound_;
  if (min_log2_order > 0 && log2_bound > options_.twin_deferral_ratio * min_log2_order) {
    rehash_vertices(active_vertices_);
    log2_bound = partition_by_hash(active_vertices_);
  }
  auto previous_active_count = static_cast<Vertex>(all_vertices_.size());
  bool has_tried_bfs = false;
  while (log2_bound >= min_log2_order) {
    deactivate_twin_classes();
    if (active_vertices_.empty()) break;
    // If a round deactivates few vertices, as in a regular graph, the BFS passes run once. After
    // that, exact refinement is faster.
    if (static_cast<Vertex>(active_vertices_.size()) <=
        options_.max_active_share * previous_active_count) {
      rehash_vertices(active_vertices_);
    } else if (!std::exchange(has_tried_bfs, true) && find_bfs_layers()) {
      rehash_bfs_layers();
    } else {
      break;
    }
    previous_active_count = static_cast<Vertex>(active_vertices_.size());
    log2_bound = log2_twin_order_ + partition_by_hash(active_vertices_);
  }
  return log2_bound;
}

// The active vertices, then their inactive neighbours and the endpoints of `flips`. Without flips,
// a unique colour fixes each inactive vertex.
double HashRefiner::write_residual_graph(ColouredGraph& residual_graph, Span<Pair> flips) {
  residual_graph.colours.clear();
  const std::size_t active_count = active_vertices_.size();
  for (const Vertex vertex : active_vertices_) {
    residual_indices_[vertex] = static_cast<Vertex>(residual_graph.colours.size());
    residual_graph.colours.push_back(pack_colour(representatives_[vertex], types_[vertex]));
  }
  double log2_order = log2_twin_order_;
  const auto get_or_add_index = [&](Vertex vertex) {
    Vertex& index = residual_indices_[vertex];
    if (index != kNoVertex) return index;
    index = static_cast<Vertex>(active_vertices_.size());
    active_vertices_.push_back(vertex);
    const Vertex representative = representatives_[vertex];
    residual_graph.colours.push_back(
        pack_colour(kNonTwinFlag, flips.empty() ? index : representative));
    // The twins that stay outside the residual graph still permute freely.
    if (!flips.empty()) log2_order -= std::log2(cell_sizes_[representative]--);
    return index;
  };
  residual_edges_.clear();
  for (Vertex i = 0; i < active_count; ++i) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(active_vertices_[i])) {
      const Vertex neighbour_index = get_or_add_index(entry.get_vertex());
      if (i < neighbour_index)
        residual_edges_.push_back({i, neighbour_index, entry.get_relation()});
    }
  }
  assign_with_flips(graph_.get_base_graph(), flips, get_or_add_index, residual_edges_,
                    residual_graph);
  for (const Vertex vertex : active_vertices_) residual_indices_[vertex] = kNoVertex;
  active_vertices_.resize(active_count);
  return log2_order;
}

}  // namespace scheno
