#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/runtime/random.h"
#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

struct OffspringOptions {
  // The numbers of offspring by mutation and by crossover, as multiples of the population size.
  std::size_t mutation_ratio = 6;
  std::size_t crossover_ratio = 3;
  // A mutation replaces a flip, inserts one or, with the remaining probability, deletes one.
  double replacement_probability = 0.6;
  double insertion_probability = 0.2;

  // Pairs are sampled from a list if the graph has at most this many, and otherwise by rejection.
  std::size_t max_listed_pair_count = 1'000'000;
  int max_rejection_count = 100;

  // This many consecutive attempts share their first parent, for cache locality.
  std::size_t sibling_count = 4;
  // The grain size of the parallel attempts. Each task has its own random stream.
  std::size_t attempts_per_task = 256;
  // A round makes this many times the attempts that the last round's acceptance rate requires.
  double oversampling_factor = 1.05;
  // A small graph has few noise sets, so no round follows one with this acceptance rate or less.
  double min_acceptance_rate = 0.05;
};

// One generation's parents and their distinct offspring. A child is delta-encoded against its
// parents, so the pool takes little more memory than the parents alone.
class OffspringPool {
 public:
  // Buffers for build_noise(), one for each thread. The alignment avoids false sharing.
  struct alignas(64) Workspace {
    Noise first_parent;
    Noise second_parent;
    Noise child;
  };

  explicit OffspringPool(const SearchProblem& problem, const OffspringOptions& options = {});

  // Replaces the pool with `parents`, which is not copied, their mutants, and crossover children.
  void generate_offspring(const std::vector<Candidate>& parents, std::size_t population_size,
                          std::uint64_t seed);

  // The parents have the lowest indices.
  std::size_t get_individual_count() const { return individuals_.size(); }
  std::uint64_t get_hash(std::size_t index) const { return individuals_[index].hash; }
  std::size_t get_pair_count(std::size_t index) const { return individuals_[index].pair_count; }
  // Valid until `workspace` is used again.
  Span<Pair> build_noise(std::size_t index, Workspace& workspace) const;

 private:
  static constexpr std::uint32_t kNoIndex = ~std::uint32_t{0};

  // A parent is encoded as a mutant of itself with no insertion or deletion.
  struct OffspringDelta {
    // Zero marks a failed attempt.
    std::uint64_t hash = 0;
    std::uint64_t crossover_seed = 0;
    Pair inserted_pair{};
    // Indices into the noise of the first parent.
    std::uint32_t insertion_index = kNoIndex;
    std::uint32_t deletion_index = kNoIndex;
    // Indices into `individuals_`. Only a crossover child has a second parent.
    std::uint32_t first_parent_index = kNoIndex;
    std::uint32_t second_parent_index = kNoIndex;
    // Flips and fills.
    std::uint32_t pair_count = 0;
  };

  template <typename Operator>
  void add_distinct_offspring(std::size_t count, RandomStream& seed_stream,
                              const Operator& make_child);
  bool insert_hash(std::uint64_t hash);
  std::optional<Pair> sample_flippable_pair(RandomStream& random) const;
  OffspringDelta make_mutant(std::size_t parent_index, RandomStream& random) const;
  OffspringDelta make_crossover_child(std::uint32_t first_parent_index,
                                      std::uint32_t second_parent_index, RandomStream& random,
                                      Workspace& workspace) const;
  Span<Pair> decode_mutant(const OffspringDelta& delta, Noise& buffer) const;
  Span<Pair> decode_delta(const OffspringDelta& delta, Workspace& workspace) const;

  const SearchProblem& problem_;
  OffspringOptions options_;
  std::optional<Noise> flippable_pairs_;
  const std::vector<Candidate>* parents_ = nullptr;
  std::vector<OffspringDelta> individuals_;
  std::vector<OffspringDelta> attempts_;
  // The hashes of `individuals_`, with linear probing. Zero marks an empty slot.
  std::vector<std::uint64_t> hash_table_;
  std::vector<Workspace> workspaces_;
};

}  // namespace scheno
