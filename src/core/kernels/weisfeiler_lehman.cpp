#include "core/kernels/weisfeiler_lehman.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "core/kernels/gram.h"
#include "core/runtime/assertion.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

// Numbers distinct signatures from 0, in order of first occurrence. It is a hash table with linear
// probing that compares whole signatures, so hash collisions do not affect the result.
class SignatureInterner {
 public:
  explicit SignatureInterner(std::size_t capacity) {
    std::size_t slot_count = 2;
    while (slot_count < 2 * capacity) slot_count *= 2;
    slots_.assign(slot_count, kNoVertex);
  }

  std::size_t get_signature_count() const { return offsets_.size() - 1; }

  Label intern_signature(const std::vector<Label>& signature) {
    SCHENO_ASSERT(2 * get_signature_count() < slots_.size());
    std::uint64_t hash = 0;
    for (const Label label : signature) hash = (hash + label + 1) * kGoldenGamma;
    for (std::uint64_t probe = mix_hash(hash);; ++probe) {
      Label& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == kNoVertex) {
        slot = static_cast<Label>(get_signature_count());
        signatures_.insert(signatures_.end(), signature.begin(), signature.end());
        offsets_.push_back(signatures_.size());
        return slot;
      }
      if (std::equal(signature.begin(), signature.end(), signatures_.data() + offsets_[slot],
                     signatures_.data() + offsets_[slot + 1])) {
        return slot;
      }
    }
  }

 private:
  std::vector<Label> slots_;
  std::vector<Label> signatures_;  // Concatenated, each from its entry of `offsets_`.
  std::vector<std::size_t> offsets_{0};
};

// The vertex colours of all graphs of a collection, concatenated.
struct CollectionColouring {
  std::vector<Label> colours;
  std::size_t colour_count = 0;
};

// Gives equal colours to the vertices for which build_signature(graph, offset, vertex, signature)
// appends equal sequences to `signature`. `offset` is the graph's first index in `colours`.
template <typename BuildSignature>
CollectionColouring colour_vertices(const GraphCollection& collection, const Runtime& runtime,
                                    const BuildSignature& build_signature) {
  std::size_t vertex_count = 0;
  for (const LabelledGraph& graph : collection.graphs) {
    vertex_count += graph.graph.get_vertex_count();
  }
  SignatureInterner interner(vertex_count);
  CollectionColouring result;
  result.colours.reserve(vertex_count);
  std::vector<Label> signature;
  for (const LabelledGraph& graph : collection.graphs) {
    const std::size_t offset = result.colours.size();
    for (Vertex vertex = 0; vertex < graph.graph.get_vertex_count(); ++vertex) {
      runtime.throw_if_aborted();
      signature.clear();
      build_signature(graph, offset, vertex, signature);
      result.colours.push_back(interner.intern_signature(signature));
    }
  }
  result.colour_count = interner.get_signature_count();
  return result;
}

// One round of colour refinement. A signature has 2c for each out-neighbour of colour c and, in a
// directed graph, 2c + 1 for each in-neighbour, sorted, and then the colour of the vertex.
// OrderedPartition has no synchronous rounds, and hashed colours can collide and alter the kernel.
CollectionColouring refine_colouring(const GraphCollection& collection,
                                     const CollectionColouring& colouring, const Runtime& runtime) {
  const auto build_signature = [&](const LabelledGraph& graph, std::size_t offset, Vertex vertex,
                                   std::vector<Label>& signature) {
    const Label* colours = colouring.colours.data() + offset;
    for (const AdjacencyEntry entry : graph.graph.get_neighbours(vertex)) {
      const Label code = 2 * colours[entry.get_vertex()];
      if ((entry.get_relation() & kOut) != 0) signature.push_back(code);
      if (graph.graph.is_directed() && (entry.get_relation() & kIn) != 0) {
        signature.push_back(code + 1);
      }
    }
    std::sort(signature.begin(), signature.end());
    signature.push_back(colours[vertex]);
  };
  return colour_vertices(collection, runtime, build_signature);
}

// An inverted index from each colour to the graphs that have it, with their vertex counts.
class ColourIndex {
 public:
  explicit ColourIndex(const GraphCollection& collection)
      : collection_(collection),
        column_ranges_(collection.column_count),
        self_kernels_(collection.graphs.size(), 0) {}

  const std::vector<double>& get_self_kernels() const { return self_kernels_; }

  // Adds `colouring` with weight `round_count`, the number of rounds that have this colouring.
  void add_colouring(const CollectionColouring& colouring, double round_count) {
    // A counting sort by colour, after which `ends` has the end of each colour in `graph_indices`.
    std::vector<std::size_t> ends(colouring.colour_count + 1, 0);
    for (const Label colour : colouring.colours) ++ends[colour + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> graph_indices(colouring.colours.size());
    const Label* colour = colouring.colours.data();
    for (std::uint32_t graph_index = 0; graph_index < collection_.graphs.size(); ++graph_index) {
      for (Vertex i = collection_.graphs[graph_index].graph.get_vertex_count(); i > 0; --i) {
        graph_indices[ends[*colour++]++] = graph_index;
      }
    }
    for (std::size_t i = 0; i < colouring.colour_count; ++i) {
      add_colour({graph_indices.data() + (i > 0 ? ends[i - 1] : 0), graph_indices.data() + ends[i]},
                 round_count);
    }
  }

  void fill_column(std::size_t graph_index, double* column) const {
    std::fill_n(column, collection_.is_square() ? graph_index : collection_.get_row_count(), 0);
    const std::size_t row_offset = collection_.get_row_offset();
    for (const PostingRange& range : column_ranges_[graph_index]) {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        column[postings_[i].graph_index - row_offset] += range.weight * postings_[i].vertex_count;
      }
    }
    if (collection_.is_square()) column[graph_index] = self_kernels_[graph_index];
  }

 private:
  // The number of vertices of one colour in one graph. This struct and the next have no default
  // values, so that they are trivial types and their vectors grow by memmove.
  struct Posting {
    std::uint32_t graph_index;
    std::uint32_t vertex_count;
  };

  // The postings of the rows that have one colour of a column's graph. `weight` is that graph's
  // vertex count for the colour, times the round count.
  struct PostingRange {
    std::size_t begin;
    std::size_t end;
    double weight;
  };

  // `graph_indices` has the graph of each vertex of one colour, sorted.
  void add_colour(Span<std::uint32_t> graph_indices, double round_count) {
    SCHENO_ASSERT(std::is_sorted(graph_indices.begin(), graph_indices.end()));
    const std::size_t begin = postings_.size();
    std::size_t rows_begin = begin;
    for (const std::uint32_t graph_index : graph_indices) {
      if (postings_.size() == begin || postings_.back().graph_index != graph_index) {
        Posting posting{};
        posting.graph_index = graph_index;
        postings_.push_back(posting);
        if (graph_index < collection_.get_row_offset()) ++rows_begin;
      }
      ++postings_.back().vertex_count;
    }
    for (std::size_t i = begin; i < postings_.size(); ++i) {
      const auto [graph_index, vertex_count] = postings_[i];
      self_kernels_[graph_index] += round_count * vertex_count * vertex_count;
      const std::size_t rows_end = collection_.is_square() ? i : postings_.size();
      if (graph_index < collection_.column_count && rows_begin < rows_end) {
        PostingRange range;
        range.begin = rows_begin;
        range.end = rows_end;
        range.weight = round_count * vertex_count;
        column_ranges_[graph_index].push_back(range);
      }
    }
    // In late rounds most colours occur in a single graph, and no range refers to their postings.
    if (postings_.size() == begin + 1) postings_.pop_back();
  }

  const GraphCollection& collection_;
  std::vector<Posting> postings_;
  std::vector<std::vector<PostingRange>> column_ranges_;
  std::vector<double> self_kernels_;
};

}  // namespace

void compute_weisfeiler_lehman_kernel(const GraphCollection& collection, double* values,
                                      Runtime& runtime, const WeisfeilerLehmanOptions& options) {
  ColourIndex colour_index(collection);
  CollectionColouring colouring = colour_vertices(
      collection, runtime,
      [](const LabelledGraph& graph, std::size_t, Vertex vertex, std::vector<Label>& signature) {
        signature.push_back(graph.labels[vertex]);
      });
  std::size_t round = 0;
  for (; round < options.iteration_count; ++round) {
    CollectionColouring next_colouring = refine_colouring(collection, colouring, runtime);
    SCHENO_ASSERT(next_colouring.colour_count >= colouring.colour_count);
    // If no colour class splits, the colouring is stable and all later rounds repeat it.
    if (next_colouring.colour_count == colouring.colour_count) break;
    colour_index.add_colouring(colouring, 1);
    colouring = std::move(next_colouring);
  }
  colour_index.add_colouring(colouring, static_cast<double>(options.iteration_count - round + 1));

  const GramMatrix gram(collection, values);
  runtime.parallel_for(collection.column_count, [&](std::size_t column, int) {
    runtime.report_progress(static_cast<double>(column) /
                            static_cast<double>(collection.column_count));
    colour_index.fill_column(column, gram.get_column(column));
  });
  if (options.should_normalise) {
    gram.normalise_entries(colour_index.get_self_kernels(), runtime);
  } else {
    gram.scale_entries(std::vector<double>(collection.graphs.size(), 1), runtime);
  }
}

}  // namespace scheno
