#include "core/search/repair/surprisal_descent.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <queue>
#include <set>

#include "core/runtime/assertion.h"
#include "core/search/repair/frontier_update.h"
#include "core/search/repair/mutable_flip_set.h"
#include "core/search/repair/path_histogram.h"
#include "core/search/repair/work_model.h"

namespace scheno {
namespace {

struct FlipProposal {
  double gain;
  Pair pair;

  bool operator<(const FlipProposal& other) const {
    return gain < other.gain || (gain == other.gain && pair < other.pair);
  }
};

// Each sweep recounts the histograms, collects proposals from the vertices of high surprisal, and
// applies the best of them.
class SurprisalDescent {
 public:
  SurprisalDescent(const SearchProblem& problem, Scorer& scorer, RandomStream random,
                   ParetoFrontier& frontier, const SurprisalDescentOptions& options)
      : problem_(problem),
        scorer_(scorer),
        frontier_(frontier),
        options_(options),
        pass_work_(compute_pass_work(problem.get_graph())),
        random_(random),
        schema_(problem.get_graph()),
        flips_(problem),
        degrees_(problem.get_graph(), options.degree_histogram),
        paths_(schema_, options.path_length, random_),
        vertex_order_(schema_.get_vertex_count()),
        source_relations_(schema_.get_vertex_count()),
        jitter_salt_(random_.sample_uint64()) {
    std::iota(vertex_order_.begin(), vertex_order_.end(), Vertex{0});
  }

  SurprisalDescentResults run_sweeps() {
    const double max_flip_count =
        options_.max_flip_ratio * static_cast<double>(problem_.budget) + options_.max_flip_slack;
    for (int sweep = 0; sweep < options_.max_sweep_count; ++sweep) {
      if (static_cast<double>(flips_.get_flip_count()) > max_flip_count || should_stop()) break;
      collect_proposals();
      if (apply_best_proposals()) continue;
      // Two flips at one vertex can cancel in its degree, so that neither gains alone.
      if (tabu_pairs_.size() == options_.max_uphill_flip_count || !uphill_pair_ ||
          degrees_.count_outliers() == 0)
        break;
      flip_pair(*uphill_pair_);
      tabu_pairs_.push_back(*uphill_pair_);
      score_schema();
    }
    SurprisalDescentResults results;
    results.work = get_work();
    results.repaired_score = repaired_score_;
    results.is_nearly_regular = static_cast<double>(degrees_.count_outliers()) <=
                                options_.max_outlier_share * schema_.get_vertex_count();
    return results;
  }

 private:
  double get_work() const { return paths_.get_work() + non_path_work_; }
  bool should_stop() const {
    return get_work() > options_.work_limit || problem_.runtime.is_stop_requested();
  }

  void collect_proposals() {
    SCHENO_ASSERT(degrees_.has_degrees_of(schema_));
    non_path_work_ += options_.setup_pass_count * pass_work_;
    random_.shuffle_items(vertex_order_);
    const double work_per_source = std::pow(pass_work_ / schema_.get_vertex_count(), 2);
    const auto source_limit =
        static_cast<std::size_t>(options_.work_limit / options_.sweep_work_divisor /
                                 work_per_source) +
        1;
    const std::size_t sample_size =
        std::min({vertex_order_.size(), options_.max_sample_size, source_limit});
    const Span<Vertex> sample(vertex_order_.data(), vertex_order_.data() + sample_size);
    degrees_.recount_bins();
    paths_.recount_bins(sample);
    deficient_sources_ = degrees_.find_deficient_vertices(kOut);
    deficient_targets_ = degrees_.find_deficient_vertices(kIn);
    proposals_ = {};

    std::vector<std::pair<double, Vertex>> ranking;
    for (const Vertex vertex : sample) {
      if (degrees_.is_degree_outlier(vertex)) continue;
      paths_.count_paths_from(vertex);
      ranking.emplace_back(-paths_.compute_total_surprisal(), vertex);
    }
    std::sort(ranking.begin(), ranking.end());
    ranking.resize(std::min(ranking.size(), options_.high_surprisal_count));
    for (const auto& [negative_surprisal, vertex] : ranking) propose_flips_at(vertex);
    const double work_limit = get_work() + options_.work_limit * options_.outlier_work_share;
    for (const Vertex vertex : vertex_order_) {
      if (get_work() > work_limit || should_stop()) break;
      if (degrees_.is_degree_outlier(vertex)) propose_flips_at(vertex);
    }
  }

  // Estimates the path gain of the other endpoint as equal to that of `source`.
  void propose_flips_at(Vertex source) {
    paths_.count_paths_from(source);
    for (const AdjacencyEntry entry : schema_.get_neighbours(source)) {
      source_relations_[entry.get_vertex()] = entry.get_relation();
    }
    std::vector<FlipProposal> heap;
    for (const Relation direction : {kOut, kIn}) {
      if (direction == kIn && !schema_.is_directed()) break;
      for (const Vertex target : select_targets(direction)) {
        if (target == source || should_stop()) continue;
        const Pair pair = direction == kOut ? problem_.get_graph().normalise_pair(source, target)
                                            : Pair{target, source};
        const Relation old_relation = source_relations_[target];
        const Relation new_relation = old_relation ^ (schema_.is_directed() ? direction : kMutual);
        const double gain = 2 * paths_.compute_gain(target, old_relation, new_relation) +
                            compute_degree_gain(pair, (old_relation & direction) == 0);
        heap.push_back(FlipProposal{gain, pair});
      }
    }
    for (const AdjacencyEntry entry : schema_.get_neighbours(source)) {
      source_relations_[entry.get_vertex()] = 0;
    }
    non_path_work_ += options_.work_per_proposal * static_cast<double>(heap.size());
    std::make_heap(heap.begin(), heap.end());
    for (std::size_t count = 0; count < options_.proposals_per_vertex && !heap.empty();
         heap.pop_back()) {
      std::pop_heap(heap.begin(), heap.end());
      if (!is_admissible(heap.back().pair)) continue;
      proposals_.push(heap.back());
      ++count;
    }
  }

  // The vertices that the source's paths reach, and a sample of the deficient ones that they do
  // not.
  const std::vector<Vertex>& select_targets(Relation direction) {
    targets_.assign(paths_.get_reached_vertices().begin(), paths_.get_reached_vertices().end());
    const std::vector<Vertex>& deficient =
        direction == kOut ? deficient_targets_ : deficient_sources_;
    const std::size_t offset = random_.sample_index(deficient.size());
    for (std::size_t i = 0; i < std::min(deficient.size(), options_.distant_target_count); ++i) {
      const Vertex vertex = deficient[(offset + i) % deficient.size()];
      if (!paths_.is_reached(vertex)) targets_.push_back(vertex);
    }
    return targets_;
  }

  bool is_admissible(Pair pair) const {
    return flips_.can_flip(pair) &&
           std::find(tabu_pairs_.begin(), tabu_pairs_.end(), pair) == tabu_pairs_.end();
  }

  // Includes the jitter, which is constant for each pair.
  double compute_degree_gain(Pair pair, bool is_addition) const {
    const double uniform =
        static_cast<double>(mix_hash(jitter_salt_ + pair.get_key()) >> 11U) * 0x1p-53;
    return options_.degree_weight * degrees_.compute_gain(pair, is_addition) +
           options_.jitter * uniform;
  }

  // From both endpoints, on the current schema.
  double compute_flip_gain(Pair pair) {
    const Relation old_relation = schema_.get_relation(pair.from, pair.to);
    const Relation new_relation = old_relation ^ problem_.get_graph().get_edge_relation();
    paths_.count_paths_from(pair.from);
    double gain = paths_.compute_gain(pair.to, old_relation, new_relation);
    paths_.count_paths_from(pair.to);
    gain += paths_.compute_gain(pair.from, reverse_relation(old_relation),
                                reverse_relation(new_relation));
    return gain + compute_degree_gain(pair, (old_relation & kOut) == 0) +
           (flips_.contains(pair) ? options_.flip_penalty : -options_.flip_penalty);
  }

  // Lazy greedy selection: the top proposal is re-evaluated, and applied if it is still the best.
  // Returns whether any pair was flipped.
  bool apply_best_proposals() {
    const bool should_score_each_flip = pass_work_ * static_cast<double>(proposals_.size()) <
                                        options_.work_limit / options_.sweep_work_divisor;
    std::set<Pair> flipped_pairs;
    double min_gain = 0;
    uphill_pair_.reset();
    while (!proposals_.empty() && !should_stop()) {
      FlipProposal proposal = proposals_.top();
      if (proposal.gain <= min_gain && (uphill_pair_ || !flipped_pairs.empty())) break;
      proposals_.pop();
      if (flipped_pairs.count(proposal.pair) != 0 || !is_admissible(proposal.pair)) continue;
      proposal.gain = compute_flip_gain(proposal.pair);
      if (!proposals_.empty() && proposal.gain < proposals_.top().gain) {
        proposals_.push(proposal);
      } else if (proposal.gain > min_gain) {
        min_gain = std::max(min_gain, proposal.gain * options_.min_gain_share);
        flip_pair(proposal.pair);
        flipped_pairs.insert(proposal.pair);
        if (should_score_each_flip || flips_.get_flip_count() == problem_.budget) score_schema();
      } else {
        uphill_pair_ = proposal.pair;
      }
    }
    if (!flipped_pairs.empty() && !should_score_each_flip) score_schema();
    return !flipped_pairs.empty();
  }

  void flip_pair(Pair pair) {
    const Relation old_relation = schema_.get_relation(pair.from, pair.to);
    const Relation new_relation = old_relation ^ problem_.get_graph().get_edge_relation();
    const std::uint64_t expected_checksum =
        kAssertionsEnabled ? paths_.compute_checksum(pair, old_relation, new_relation) : 0;
    degrees_.update_degrees(pair, (old_relation & kOut) == 0);
    schema_.flip_pair(pair);
    flips_.flip_pair(pair);
    SCHENO_ASSERT(paths_.compute_checksum(pair, new_relation, new_relation) == expected_checksum);
  }

  void score_schema() {
    const std::size_t flip_count = flips_.get_flip_count();
    if (flip_count > problem_.budget) return;
    non_path_work_ += options_.score_pass_count * pass_work_;
    const double score =
        score_and_insert_noise(problem_, scorer_, flips_.get_noise(),
                               frontier_.get_best_within(flip_count).score, frontier_);
    const double min_noise_cost =
        static_cast<double>(flip_count) * problem_.model.get_noise_model().get_min_flip_cost();
    const bool is_repair = score + min_noise_cost >=
                           problem_.model.get_group().log2_order + options_.min_symmetry_gain;
    if (is_repair && score > repaired_score_ && degrees_.count_outliers() == 0)
      repaired_score_ = score;
  }

  const SearchProblem& problem_;
  Scorer& scorer_;
  ParetoFrontier& frontier_;
  SurprisalDescentOptions options_;
  double pass_work_;
  RandomStream random_;
  MutableGraph schema_;
  MutableFlipSet flips_;
  DegreeHistogram degrees_;
  PathHistogram paths_;
  std::vector<Vertex> vertex_order_;
  // The relation of the source to each vertex during propose_flips_at(), and otherwise 0.
  std::vector<Relation> source_relations_;
  std::uint64_t jitter_salt_;
  // The vertices that are deficient in out-degree, and in in-degree.
  std::vector<Vertex> deficient_sources_;
  std::vector<Vertex> deficient_targets_;
  std::vector<Vertex> targets_;
  std::priority_queue<FlipProposal> proposals_;
  // The best flip of a sweep in which none had a positive gain.
  std::optional<Pair> uphill_pair_;
  // The uphill flips so far, which may not be undone.
  std::vector<Pair> tabu_pairs_;
  double non_path_work_ = 0;
  double repaired_score_ = kNoScore;
};

}  // namespace

SurprisalDescentResults run_surprisal_descent(const SearchProblem& problem, Scorer& scorer,
                                              RandomStream random, ParetoFrontier& frontier,
                                              const SurprisalDescentOptions& options) {
  return SurprisalDescent(problem, scorer, random, frontier, options).run_sweeps();
}

}  // namespace scheno
