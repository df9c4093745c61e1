#include "core/search/twins/annealer.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/runtime/assertion.h"
#include "core/runtime/random.h"
#include "core/search/local/component_extractor.h"
#include "core/search/twins/budget_penalty.h"
#include "core/search/twins/move_planner.h"
#include "core/search/twins/noise_log.h"
#include "core/search/twins/twin_score_tracker.h"
#include "core/symmetry/twins.h"

namespace scheno {
namespace {

constexpr std::size_t kProposalBatchSize = 32;

// The target class of a proposal: a new singleton, the isolated class, or the class of `partner`.
// A type that does not apply falls back to kTwoHopNeighbour.
enum class MoveType {
  kSingleton,
  kIsolate,
  kNeighbour,
  kRandomVertex,
  kSchemaTwoHopNeighbour,
  kTwoHopNeighbour
};

struct Proposal {
  Vertex vertex;
  Vertex partner;
  // While the partner is sampled.
  const AdjacencyEntry* next_hop;
  MoveType type;
  Vertex target_size;
  // An optimistic estimate of the change in flips that makes `vertex` a twin of `partner`.
  std::int64_t estimated_flips;
  // The Metropolis threshold: the largest loss that is accepted.
  double max_loss;
};

// Quantiles of the exponential distribution, for `max_loss` at temperature 1.
constexpr unsigned kQuantileBits = 10;
const std::array<float, 1U << kQuantileBits> kExponentialQuantiles = []() noexcept {
  std::array<float, 1U << kQuantileBits> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    table[i] = -std::log((static_cast<float>(i) + 0.5F) / static_cast<float>(table.size()));
  }
  return table;
}();

class Annealer {
 public:
  Annealer(const SearchProblem& problem, const TwinIndex& twin_index, const Noise& start,
           const AnnealerOptions& options)
      : problem_(problem),
        graph_(problem.get_graph()),
        has_unobserved_pairs_(!graph_.get_unobserved().is_empty()),
        types_(graph_.get_types()),
        noise_model_(problem.model.get_noise_model()),
        twin_index_(twin_index),
        options_(options),
        partitions_(TwinPartition::build_layers(
            graph_, build_schema(graph_, start),
            options.freeze_small_components ? kMaxExtractedComponentSize : 0)),
        partition_(partitions_[0]),
        twin_score_(partition_, twin_index, graph_.get_vertex_count()),
        log_(start),
        random_(options.seed),
        vertex_flip_counts_(graph_.get_vertex_count(), 0),
        flip_count_(static_cast<std::int64_t>(graph_.count_observed(start))) {
    for (Layer layer = 0; layer < graph_.get_layer_count(); ++layer)
      planners_.emplace_back(graph_, layer, problem.constraints, partitions_[layer], start);
    penalty_.budget = static_cast<double>(flip_count_);
    penalty_.multiplier = options.initial_multiplier;
    for (const Pair pair : start) {
      ++vertex_flip_counts_[pair.from];
      ++vertex_flip_counts_[pair.to];
    }
    if (graph_.count_observed(start) <= problem.budget) best_objective_ = 0;
  }

  AnnealerResults run_schedule() {
    const auto initial_flip_count = static_cast<double>(flip_count_);
    const double initial_objective = kAssertionsEnabled ? recompute_objective() : 0;
    for (int step = 1; step <= options_.step_count && !problem_.runtime.is_stop_requested();
         ++step) {
      const double progress = static_cast<double>(step) / options_.step_count;
      temperature_ = compute_temperature(progress);
      penalty_ = compute_penalty(initial_flip_count, progress);
      while (get_work() < progress * options_.work_limit && !problem_.runtime.is_stop_requested())
        propose_batch();
      problem_.runtime.advance_progress(options_.progress_share / options_.step_count);
    }
    SCHENO_ASSERT(
        std::all_of(partitions_.begin(), partitions_.end(), [&](const TwinPartition& partition) {
          return partition.is_consistent() &&
                 partition.get_assignment() == partition_.get_assignment();
        }));
    SCHENO_ASSERT(is_noise_consistent());
    SCHENO_ASSERT(std::abs(recompute_objective() - initial_objective - objective_) <
                  1e-6 * (1 + std::abs(initial_objective)));

    AnnealerResults results;
    if (best_objective_ != kNoScore) results.noise = log_.get_best_noise();
    results.marginal_gain = get_marginal_gain();
    return results;
  }

 private:
  double compute_temperature(double progress) const {
    const double gain = get_marginal_gain();
    const double initial_temperature =
        options_.initial_temperature * std::max(1.0, gain / options_.reference_marginal_gain);
    const double final_temperature =
        std::min(options_.max_final_temperature, gain / options_.final_gain_ratio);
    return initial_temperature * std::pow(final_temperature / initial_temperature, progress);
  }

  BudgetPenalty compute_penalty(double initial_flip_count, double progress) const {
    const auto budget = static_cast<double>(problem_.budget);
    BudgetPenalty penalty;
    if (options_.use_hard_budget) {
      penalty.budget = budget;
      penalty.penalty_coefficient = options_.hard_penalty_coefficient;
      return penalty;
    }
    const double gain = get_marginal_gain();
    const double initial_width = std::sqrt(budget + options_.final_width * options_.final_width);
    const double width = initial_width * std::pow(options_.final_width / initial_width,
                                                  progress * progress * progress);
    const double multiplier_error = penalty_.compute_derivative(flip_count_) - penalty_.multiplier;
    penalty.budget = initial_flip_count + (budget - initial_flip_count) *
                                              std::min(1.0, progress / options_.budget_ramp_share);
    penalty.multiplier = penalty_.multiplier + options_.multiplier_learning_rate *
                                                   std::clamp(multiplier_error, -gain, gain);
    penalty.penalty_coefficient = std::sqrt(gain * temperature_) / (2 * width);
    return penalty;
  }

  double get_work() const {
    std::uint64_t work = options_.work_per_proposal * proposal_count_;
    for (const MovePlanner& planner : planners_) work += planner.get_work();
    return static_cast<double>(work);
  }

  double get_marginal_gain() const {
    return std::max(options_.min_marginal_gain,
                    penalty_.multiplier + noise_model_.get_min_flip_cost());
  }

  MoveType select_move_type(std::uint64_t random_bits) const {
    int type = 0;
    for (const std::uint64_t threshold : options_.move_type_thresholds)
      type += random_bits % 32 >= threshold ? 1 : 0;
    return static_cast<MoveType>(type);
  }

  // A random adjacency entry of `vertex`, which starts to load, or null if there is none.
  const AdjacencyEntry* sample_entry(Vertex vertex) {
    const Span<AdjacencyEntry> entries = graph_.get_neighbours(vertex);
    if (entries.empty()) return nullptr;
    const AdjacencyEntry* entry = &entries[random_.sample_index(entries.size())];
    __builtin_prefetch(entry);
    return entry;
  }

  // In the schema, where flips may have made new near-twins.
  Vertex sample_two_hop_neighbour(Vertex vertex) {
    ClassId id = partition_.get_class(vertex);
    const TwinPartition& layer = partitions_.size() == 1
                                     ? partition_
                                     : partitions_[random_.sample_index(partitions_.size())];
    for (int hop = 0; hop < 2 && !layer.get_blocks(id).empty(); ++hop) {
      id = random_.sample_element(layer.get_blocks(id)).other;
    }
    return random_.sample_element(partition_.get_members(id));
  }

  // Selects `vertex` alone, its whole class `source`, or its observed twins in that class.
  void sample_moved_vertices(Vertex vertex, ClassId source) {
    moved_vertices_.assign(1, vertex);
    if (partition_.get_class_size(source) == 1) return;
    const Span<Vertex> twins = twin_index_.get_twins(vertex);
    const double uniform = random_.sample_uniform();
    if (uniform * partition_.get_class_size(source) < options_.class_move_rate &&
        !partition_.is_isolated_class(source)) {
      moved_vertices_.assign(partition_.get_members(source).begin(),
                             partition_.get_members(source).end());
    } else if (twins.size() > 1 &&
               (1 - uniform) * static_cast<double>(twins.size()) < options_.twin_move_rate) {
      moved_vertices_.clear();
      std::copy_if(twins.begin(), twins.end(), std::back_inserter(moved_vertices_),
                   [&](Vertex twin) { return partition_.get_class(twin) == source; });
    }
  }

  // Each hop is sampled in a pass of its own, so that the cache misses of a large graph overlap.
  void propose_batch() {
    std::array<Proposal, kProposalBatchSize> batch;
    for (Proposal& proposal : batch) {
      const std::uint64_t random_bits = random_.sample_uint64();
      proposal.vertex = next_vertex_;
      proposal.type = select_move_type(random_bits);
      proposal.max_loss = temperature_ * kExponentialQuantiles[random_bits >> (64 - kQuantileBits)];
      proposal.next_hop = sample_entry(next_vertex_);
      if (++next_vertex_ == graph_.get_vertex_count()) next_vertex_ = 0;
    }
    for (Proposal& proposal : batch) {
      proposal.partner =
          proposal.next_hop == nullptr ? proposal.vertex : proposal.next_hop->get_vertex();
      const AdjacencyEntry* second_hop = sample_entry(proposal.partner);
      proposal.next_hop = proposal.type == MoveType::kNeighbour ? proposal.next_hop : second_hop;
    }
    for (Proposal& proposal : batch) {
      if (proposal.next_hop != nullptr) proposal.partner = proposal.next_hop->get_vertex();
      estimate_proposal(proposal);
    }
    for (Proposal& proposal : batch) evaluate_proposal(proposal);
    proposal_count_ += kProposalBatchSize;
  }

  [[gnu::always_inline]] void estimate_proposal(Proposal& proposal) const {
    proposal.estimated_flips = static_cast<std::int64_t>(twin_index_.bound_hamming_distance(
                                   proposal.vertex, proposal.partner)) -
                               vertex_flip_counts_[proposal.vertex] -
                               vertex_flip_counts_[proposal.partner];
    // Fills may make up for any difference.
    if (has_unobserved_pairs_ && (twin_index_.has_unobserved_pairs(proposal.vertex) ||
                                  twin_index_.has_unobserved_pairs(proposal.partner)))
      proposal.estimated_flips = std::min<std::int64_t>(proposal.estimated_flips, 0);
    proposal.target_size = partition_.get_class_size(partition_.get_class(proposal.partner));
  }

  void evaluate_proposal(Proposal& proposal) {
    const Vertex vertex = proposal.vertex;
    const ClassId source = partition_.get_class(vertex);
    const std::int64_t vertex_flips = vertex_flip_counts_[vertex];
    if (partition_.is_isolated_class(source) &&
        (proposal.type == MoveType::kSingleton || proposal.type == MoveType::kIsolate)) {
      return attempt_move(vertex, partition_.get_unused_class(), -vertex_flips, proposal.max_loss);
    }
    if (proposal.type == MoveType::kSingleton && partition_.get_class_size(source) > 1) {
      return attempt_move(vertex, partition_.get_unused_class(), -2 * vertex_flips,
                          proposal.max_loss);
    }
    if (proposal.type == MoveType::kIsolate && !problem_.constraints.is_keep_linked()) {
      return attempt_move(vertex, partition_.get_isolated_class(types_[vertex]),
                          twin_index_.get_total_degree(vertex) - vertex_flips, proposal.max_loss);
    }
    if (proposal.type == MoveType::kRandomVertex ||
        proposal.type == MoveType::kSchemaTwoHopNeighbour) {
      proposal.partner = proposal.type == MoveType::kRandomVertex
                             ? random_.sample_index(graph_.get_vertex_count())
                             : sample_two_hop_neighbour(vertex);
      estimate_proposal(proposal);
    }
    // The entries of adjacent twins for each other add to the Hamming distance, but need no flip.
    if (proposal.type == MoveType::kNeighbour)
      proposal.estimated_flips -=
          (graph_.is_directed() ? 4 : 2) * std::int64_t{graph_.get_layer_count()};
    if (partition_.get_class_size(source) == 1) {
      const double max_gain = 2 * (compute_log2_factorial(proposal.target_size + 1) -
                                   compute_log2_factorial(proposal.target_size));
      if (!is_estimate_accepted(max_gain + proposal.max_loss, proposal.estimated_flips)) return;
    }
    if (types_[proposal.partner] == types_[vertex] &&
        can_share_basal_status(vertex, proposal.partner)) {
      attempt_move(vertex, partition_.get_class(proposal.partner), proposal.estimated_flips,
                   proposal.max_loss);
    }
  }

  bool can_share_basal_status(Vertex a, Vertex b) const {
    const Relation difference =
        problem_.constraints.get_basal_layers(a) ^ problem_.constraints.get_basal_layers(b);
    const UnobservedPairs& unobserved = graph_.get_unobserved();
    return difference == 0 ||
           (difference & ~unobserved.get_whole_lines(a) & ~unobserved.get_whole_lines(b)) == 0;
  }

  FlipCount get_flip_change() const {
    FlipCount change;
    for (const MovePlanner& planner : planners_) {
      change.added += planner.get_flip_change().added;
      change.removed += planner.get_flip_change().removed;
    }
    return change;
  }

  // The Metropolis test. `slack` is the gain in the twin term plus the proposal's `max_loss`.
  bool is_move_accepted(double slack, double noise_cost, std::int64_t flip_change) const {
    return penalty_.is_change_within(flip_count_, flip_count_ + flip_change, slack - noise_cost);
  }

  // The same test at the least cost per flip, which rejects most moves before they are planned.
  bool is_estimate_accepted(double slack, std::int64_t estimated_flips) const {
    return is_move_accepted(slack,
                            static_cast<double>(estimated_flips) * noise_model_.get_min_flip_cost(),
                            estimated_flips);
  }

  void attempt_move(Vertex vertex, ClassId target, std::int64_t estimated_flips, double max_loss) {
    const ClassId source = partition_.get_class(vertex);
    if (source == target || partition_.is_frozen_class(source) ||
        partition_.is_frozen_class(target))
      return;
    sample_moved_vertices(vertex, source);
    const double gain = twin_score_.compute_gain(moved_vertices_, target);
    if (estimated_flips < 0) estimated_flips *= static_cast<std::int64_t>(moved_vertices_.size());
    if (!is_estimate_accepted(gain + max_loss, estimated_flips)) return;

    const bool resets_repairs = random_.sample_uint64() % options_.repair_reset_interval == 0;
    for (MovePlanner& planner : planners_)
      planner.plan_move(moved_vertices_, target, resets_repairs);
    for (MovePlanner& planner : planners_) {
      auto status = MovePlanner::ConstraintStatus::kRepaired;
      while (status == MovePlanner::ConstraintStatus::kRepaired) {
        const FlipCount change = get_flip_change();
        if (!is_move_accepted(gain + max_loss, noise_model_.compute_cost(change),
                              change.get_total()))
          return;
        status = planner.enforce_constraints();
      }
      if (status == MovePlanner::ConstraintStatus::kInfeasible) return;
    }
    apply_move(target, gain);
  }

  void apply_move(ClassId target, double gain) {
    twin_score_.record_move(moved_vertices_, target);
    for (MovePlanner& planner : planners_) {
      planner.apply_move();
      for (const MovePlanner::Toggle& toggle : planner.get_toggles()) {
        const std::int32_t change = toggle.becomes_noise ? 1 : -1;
        vertex_flip_counts_[toggle.pair.from] += change;
        vertex_flip_counts_[toggle.pair.to] += change;
        log_.toggle_pair(toggle.pair);
      }
    }
    flip_count_ += get_flip_change().get_total();
    objective_ += gain - noise_model_.compute_cost(get_flip_change());
    const bool is_best = flip_count_ <= static_cast<std::int64_t>(problem_.budget) &&
                         objective_ > best_objective_ + options_.min_improvement;
    if (is_best) best_objective_ = objective_;
    log_.finish_move(is_best);
  }

  double recompute_objective() const {
    const FlipCount flips = count_flips(graph_, log_.compute_current_noise());
    return twin_score_.recompute_term() - noise_model_.compute_cost(flips);
  }

  // Whether the logged noise is feasible, has `flip_count_` flips, and makes each class twins.
  bool is_noise_consistent() const {
    const Noise noise = log_.compute_current_noise();
    const std::vector<Vertex> representatives =
        find_twin_representatives(build_schema(graph_, noise), types_);
    for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
      const ClassId id = partition_.get_class(vertex);
      if (!partition_.is_frozen_class(id) &&
          representatives[vertex] != representatives[partition_.get_members(id)[0]])
        return false;
    }
    return static_cast<std::int64_t>(graph_.count_observed(noise)) == flip_count_ &&
           problem_.constraints.is_feasible(noise);
  }

  const SearchProblem& problem_;
  const ObservedGraph& graph_;
  bool has_unobserved_pairs_;
  const std::vector<Vertex>& types_;
  NoiseModel noise_model_;
  const TwinIndex& twin_index_;
  AnnealerOptions options_;
  // One of each for each layer. The layers have the same classes, which `partition_` gives.
  std::vector<TwinPartition> partitions_;
  std::vector<MovePlanner> planners_;
  const TwinPartition& partition_;
  TwinScoreTracker twin_score_;
  NoiseLog log_;
  RandomStream random_;
  std::vector<std::int32_t> vertex_flip_counts_;
  std::vector<Vertex> moved_vertices_;
  std::int64_t flip_count_;
  BudgetPenalty penalty_;
  double temperature_ = 0;
  // The twin term less the noise cost, relative to the start.
  double objective_ = 0;
  double best_objective_ = kNoScore;
  Vertex next_vertex_ = 0;
  std::uint64_t proposal_count_ = 0;
};

}  // namespace

AnnealerResults anneal_twin_classes(const SearchProblem& problem, const TwinIndex& twin_index,
                                    const Noise& start, const AnnealerOptions& options) {
  return Annealer(problem, twin_index, start, options).run_schedule();
}

}  // namespace scheno
