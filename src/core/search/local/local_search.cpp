#include "core/search/local/local_search.h"

#include <algorithm>
#include <numeric>

#include "core/graph/components.h"
#include "core/graph/disjoint_sets.h"
#include "core/runtime/assertion.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

// Rounds down.
std::size_t scale_count(std::size_t count, double share) {
  return static_cast<std::size_t>(static_cast<double>(count) * share);
}

bool has_common_endpoint(Pair a, Pair b) {
  return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

// Whether each vertex lies on a pendant tree, outside the 2-core.
std::vector<bool> mark_pendant_vertices(const Graph& schema) {
  std::vector<bool> is_pendant(schema.get_vertex_count(), false);
  std::vector<Vertex> degrees(schema.get_vertex_count());
  std::vector<Vertex> leaves;
  for (Vertex vertex = 0; vertex < schema.get_vertex_count(); ++vertex) {
    degrees[vertex] = schema.get_degree(vertex);
    if (degrees[vertex] == 1) leaves.push_back(vertex);
  }
  while (!leaves.empty()) {
    const Vertex leaf = leaves.back();
    leaves.pop_back();
    is_pendant[leaf] = true;
    for (const AdjacencyEntry entry : schema.get_neighbours(leaf)) {
      if (--degrees[entry.get_vertex()] == 1) leaves.push_back(entry.get_vertex());
    }
  }
  return is_pendant;
}

// The vertex sets of the small components and, in a large one, of each vertex with its pendant
// trees.
std::vector<std::vector<Vertex>> find_local_subgraphs(const Graph& schema,
                                                      const LocalSearchOptions& options) {
  const std::vector<Vertex> component_sizes = compute_component_sizes(schema);
  const std::vector<bool> is_pendant = mark_pendant_vertices(schema);
  DisjointSets sets(schema.get_vertex_count());
  for (const Pair edge : schema.get_edges()) {
    if (is_pendant[edge.from] || is_pendant[edge.to] ||
        component_sizes[edge.from] <= options.max_subgraph_size) {
      sets.unite_sets(edge.from, edge.to);
    }
  }
  std::vector<std::vector<Vertex>> subgraphs(schema.get_vertex_count());
  for (Vertex vertex = 0; vertex < schema.get_vertex_count(); ++vertex) {
    subgraphs[sets.find_representative(vertex)].push_back(vertex);
  }
  const auto is_out_of_range = [&](const std::vector<Vertex>& vertices) {
    return vertices.size() < options.min_subgraph_size ||
           vertices.size() > options.max_subgraph_size;
  };
  subgraphs.erase(std::remove_if(subgraphs.begin(), subgraphs.end(), is_out_of_range),
                  subgraphs.end());
  return subgraphs;
}

// A move is a set of pairs, which is applied to the noise by symmetric difference.
class LocalSearch {
 public:
  LocalSearch(const SearchProblem& problem, double work_limit, Candidate start,
              const LocalSearchOptions& options)
      : problem_(problem),
        graph_(problem.get_graph()),
        options_(options),
        random_(problem.seed, problem.budget),
        incumbent_(std::move(start)) {
    const double work_per_score =
        options.score_overhead + options.work_per_vertex * graph_.get_vertex_count() +
        options.work_per_edge * static_cast<double>(graph_.get_edges().size()) +
        options.work_per_flip * static_cast<double>(incumbent_.noise.size());
    remaining_score_count_ = static_cast<std::size_t>(work_limit / work_per_score);
  }

  Candidate find_local_optimum() {
    while (remaining_score_count_ > options_.min_score_count &&
           !problem_.runtime.is_stop_requested()) {
      const Noise pairs =
          select_pairs(scale_count(remaining_score_count_, options_.single_flip_share));
      std::vector<Noise> moves;
      for (const Pair pair : pairs) moves.push_back({pair});
      if (apply_improving_moves(moves)) continue;
      moves = sample_double_flips(pairs,
                                  scale_count(remaining_score_count_, options_.double_flip_share));
      if (!apply_improving_moves(moves)) break;
    }
    return incumbent_;
  }

 private:
  bool is_flipped(Pair pair) const {
    return std::binary_search(incumbent_.noise.begin(), incumbent_.noise.end(), pair);
  }

  // Up to `max_count` pairs, in order of priority: those within local subgraphs, the current flips,
  // and then all flippable pairs or, if those are too many, the edges.
  Noise select_pairs(std::size_t max_count) {
    Noise local_pairs;
    for (const std::vector<Vertex>& vertices :
         find_local_subgraphs(build_schema(graph_, incumbent_.noise), options_)) {
      for (const Vertex from : vertices) {
        for (const Vertex to : vertices) {
          for (Layer layer = 0; layer < graph_.get_layer_count(); ++layer)
            local_pairs.emplace_back(from, to, layer);
        }
      }
    }
    normalise_pairs(graph_, local_pairs);
    Noise pairs;
    const auto append_shuffled = [&](Noise new_pairs, std::size_t max_size) {
      random_.shuffle_items(new_pairs);
      for (const Pair pair : new_pairs) {
        if (pairs.size() < max_size && problem_.constraints.can_flip(pair)) pairs.push_back(pair);
      }
    };
    append_shuffled(local_pairs, scale_count(max_count, options_.local_pair_share));
    local_pair_count_ = pairs.size();
    append_shuffled(incumbent_.noise, max_count);
    append_shuffled(
        problem_.constraints.list_flippable_pairs(max_count).value_or(graph_.get_edges()),
        max_count);
    return pairs;
  }

  // Up to `max_count` moves of two of `pairs`, which are local pairs if there are at least two.
  std::vector<Noise> sample_double_flips(const Noise& pairs, std::size_t max_count) {
    const std::size_t pair_count = local_pair_count_ > 1 ? local_pair_count_ : pairs.size();
    std::vector<Noise> moves;
    while (moves.size() < std::min(max_count, pair_count * pair_count)) {
      const Pair first = pairs[random_.sample_index(pair_count)];
      Pair second = first;
      const std::uint64_t attempt_count =
          random_.sample_uint64() % 2 == 0 ? 1 : options_.max_adjacent_pair_attempts;
      for (std::uint64_t attempt = 0; attempt < attempt_count; ++attempt) {
        second = pairs[random_.sample_index(pair_count)];
        if (has_common_endpoint(first, second)) break;
      }
      // With `first`, the same pair in another layer changes the type of a link.
      if (graph_.get_layer_count() > 1 && random_.sample_uniform() < options_.layer_change_share) {
        const Pair other = first.move_to_layer(random_.sample_index(graph_.get_layer_count()));
        if (other != first && problem_.constraints.can_flip(other)) second = other;
      }
      normalise_pairs(graph_, moves.emplace_back(Noise{first, second}));
    }
    return moves;
  }

  // The score after each move. It may be kNoScore if the move lowers the score and not the flip
  // count.
  std::vector<double> score_moves(const std::vector<Noise>& moves) {
    remaining_score_count_ -= std::min(remaining_score_count_, moves.size() + 1);
    std::vector<double> scores(moves.size(), kNoScore);
    const std::size_t task_size = options_.moves_per_task;
    const std::size_t task_count = moves.size() / task_size + 1;
    problem_.runtime.parallel_for(task_count, [&](std::size_t task_index, int worker_index) {
      const std::size_t end = std::min(moves.size(), (task_index + 1) * task_size);
      for (std::size_t i = task_index * task_size; i < end; ++i) {
        if (problem_.runtime.is_stop_requested()) return;
        const Noise noise = compute_symmetric_difference(incumbent_.noise, moves[i]);
        const double min_score =
            graph_.count_observed(noise) < incumbent_.flip_count ? kNoScore : incumbent_.score;
        scores[i] = problem_.scorers[worker_index].compute_score(noise, min_score);
      }
    });
    return scores;
  }

  // Makes `noise` the incumbent if it is feasible and better.
  bool try_accept_noise(Noise noise) {
    if (remaining_score_count_ == 0 || graph_.count_observed(noise) > problem_.budget) return false;
    --remaining_score_count_;
    const double score = problem_.scorers[0].compute_score(noise, incumbent_.score);
    Candidate candidate(graph_, std::move(noise), score);
    if (!candidate.is_better_than(incumbent_) || !problem_.is_feasible(candidate.noise))
      return false;
    incumbent_ = std::move(candidate);
    return true;
  }

  // Tries the moves that do not lower the score, best first. Returns whether any was accepted.
  bool apply_improving_moves(const std::vector<Noise>& moves) {
    const std::vector<double> scores = score_moves(moves);
    std::vector<std::size_t> order(moves.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return scores[a] > scores[b]; });
    if (!moves.empty() && moves[0].size() == 1) {
      flips_by_gain_.clear();
      for (const std::size_t i : order) {
        if (is_flipped(moves[i][0]) && !graph_.get_unobserved().contains(moves[i][0]))
          flips_by_gain_.push_back(moves[i][0]);
      }
    }

    const double initial_score = incumbent_.score;
    bool is_improved = false;
    for (const std::size_t i : order) {
      if (scores[i] < initial_score - kScoreTolerance || problem_.runtime.is_stop_requested())
        break;
      const Noise noise = compute_symmetric_difference(incumbent_.noise, moves[i]);
      if (graph_.count_observed(noise) <= problem_.budget ? try_accept_noise(noise)
                                                          : try_exchange_flips(noise)) {
        is_improved = true;
      }
    }
    return is_improved;
  }

  // Brings `noise` within the budget by undoing flips of low gain, and tries to accept it.
  bool try_exchange_flips(const Noise& noise) {
    const std::size_t excess_count = graph_.count_observed(noise) - problem_.budget;
    for (std::size_t i = 0;
         i < options_.max_exchange_attempts && i + excess_count <= flips_by_gain_.size(); ++i) {
      const auto begin = flips_by_gain_.begin() + static_cast<std::ptrdiff_t>(i);
      const auto end = begin + static_cast<std::ptrdiff_t>(excess_count);
      Noise undone_flips(begin, end);
      std::sort(undone_flips.begin(), undone_flips.end());
      if (try_accept_noise(compute_symmetric_difference(noise, undone_flips))) {
        flips_by_gain_.erase(begin, end);
        return true;
      }
    }
    return false;
  }

  const SearchProblem& problem_;
  const ObservedGraph& graph_;
  const LocalSearchOptions& options_;
  RandomStream random_;
  Candidate incumbent_;
  std::size_t remaining_score_count_;
  // The number of leading pairs from select_pairs() that lie within local subgraphs.
  std::size_t local_pair_count_ = 0;
  // The current flips, in increasing order of their contribution to the score.
  Noise flips_by_gain_;
};

}  // namespace

void run_local_search(const SearchProblem& problem, double work_limit, ParetoFrontier& frontier,
                      const LocalSearchOptions& options) {
  Candidate candidate =
      LocalSearch(problem, work_limit, frontier.get_best_within(problem.budget), options)
          .find_local_optimum();
  SCHENO_ASSERT(problem.is_feasible(candidate.noise));
  frontier.insert_candidate(std::move(candidate));
}

}  // namespace scheno
