#include "core/search/genetic/offspring_pool.h"

#include <algorithm>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// A sum over the pairs, so that a mutation updates it in constant time.
std::uint64_t compute_noise_hash(Span<Pair> noise) {
  std::uint64_t hash = kGoldenGamma;
  for (const Pair pair : noise) hash += mix_hash(pair.get_key());
  return hash;
}

// A branchless binary search in the sorted `noise`.
std::uint32_t count_smaller_pairs(Span<Pair> noise, Pair pair) {
  if (noise.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = noise.size(); count > 1; count -= count / 2)
    first += noise[first + count / 2] < pair ? count / 2 : 0;
  return static_cast<std::uint32_t>(first + (noise[first] < pair ? 1 : 0));
}

// The pairs common to both parents, and each other pair with probability 1/2. They are in `buffer`.
Span<Pair> apply_uniform_crossover(Span<Pair> first_parent, Span<Pair> second_parent,
                                   RandomStream random, Noise& buffer) {
  buffer.resize(std::max(buffer.size(), first_parent.size() + second_parent.size() + 1));
  const Pair* first = first_parent.begin();
  const Pair* second = second_parent.begin();
  Pair* output = buffer.data();
  while (first != first_parent.end() && second != second_parent.end()) {
    const std::uint64_t first_key = first->get_key();
    const std::uint64_t second_key = second->get_key();
    if (first_key == second_key) {
      *output++ = *first++;
      ++second;
    } else {
      *output = first_key < second_key ? *first++ : *second++;
      output += random.sample_uint64() & 1U;
    }
  }
  const Span<Pair> remainder = first != first_parent.end()
                                   ? Span<Pair>(first, first_parent.end())
                                   : Span<Pair>(second, second_parent.end());
  for (const Pair pair : remainder) {
    *output = pair;
    output += random.sample_uint64() & 1U;
  }
  return {buffer.data(), output};
}

}  // namespace

OffspringPool::OffspringPool(const SearchProblem& problem, const OffspringOptions& options)
    : problem_(problem),
      options_(options),
      flippable_pairs_(problem.constraints.list_flippable_pairs(options.max_listed_pair_count)),
      workspaces_(static_cast<std::size_t>(problem.runtime.get_thread_count())) {}

void OffspringPool::generate_offspring(const std::vector<Candidate>& parents,
                                       std::size_t population_size, std::uint64_t seed) {
  parents_ = &parents;
  const std::size_t mutant_count = options_.mutation_ratio * population_size;
  const std::size_t crossover_count = options_.crossover_ratio * population_size;
  // A power of 2, with a load factor of at most 1/2.
  std::size_t slot_count = 1;
  while (slot_count < 2 * (population_size + mutant_count + crossover_count)) slot_count *= 2;
  hash_table_.assign(slot_count, 0);
  individuals_.assign(parents.size(), {});
  for (std::uint32_t i = 0; i < parents.size(); ++i) {
    individuals_[i].hash = compute_noise_hash(parents[i].noise);
    individuals_[i].first_parent_index = i;
    individuals_[i].pair_count = static_cast<std::uint32_t>(parents[i].noise.size());
    insert_hash(individuals_[i].hash);
  }

  RandomStream seed_stream(seed);
  add_distinct_offspring(mutant_count, seed_stream,
                         [&](RandomStream& sibling_random, RandomStream& random, Workspace&) {
                           return make_mutant(sibling_random.sample_index(parents.size()), random);
                         });
  // Most mutants are worse than their parents, so they are in the mating pool only until the
  // population is full.
  const auto mating_pool_size = static_cast<std::uint32_t>(
      parents.size() < population_size ? individuals_.size() : parents.size());
  add_distinct_offspring(
      crossover_count, seed_stream,
      [&](RandomStream& sibling_random, RandomStream& random, Workspace& workspace) {
        const std::uint32_t first_index = sibling_random.sample_index(mating_pool_size);
        const std::uint32_t second_index = random.sample_index(mating_pool_size);
        return make_crossover_child(first_index, second_index, random, workspace);
      });
}

// Adds up to `count` results of make_child(sibling_random, random, workspace). Siblings get equal
// streams as `sibling_random`. Attempts run in parallel and are accepted in index order.
template <typename Operator>
void OffspringPool::add_distinct_offspring(std::size_t count, RandomStream& seed_stream,
                                           const Operator& make_child) {
  const std::size_t target_size = individuals_.size() + count;
  const std::size_t task_size = options_.attempts_per_task;
  double acceptance_rate = 1;
  while (individuals_.size() < target_size && acceptance_rate > options_.min_acceptance_rate &&
         !problem_.runtime.is_stop_requested()) {
    const std::size_t initial_size = individuals_.size();
    const double attempt_count =
        std::min(options_.oversampling_factor * static_cast<double>(target_size - initial_size) /
                     acceptance_rate,
                 static_cast<double>(count));
    const std::size_t task_count = static_cast<std::size_t>(attempt_count) / task_size + 1;
    attempts_.assign(task_count * task_size, {});
    const std::uint64_t seed = seed_stream.sample_uint64();
    problem_.runtime.parallel_for(task_count, [&](std::size_t task_index, int worker_index) {
      if (problem_.runtime.is_stop_requested()) return;
      RandomStream random(seed, task_index);
      Workspace& workspace = workspaces_[static_cast<std::size_t>(worker_index)];
      for (std::size_t i = task_index * task_size; i < (task_index + 1) * task_size; ++i) {
        RandomStream sibling_random(~seed, i / options_.sibling_count);
        attempts_[i] = make_child(sibling_random, random, workspace);
      }
    });
    for (const OffspringDelta& delta : attempts_) {
      if (individuals_.size() < target_size && delta.hash != 0 && insert_hash(delta.hash)) {
        individuals_.push_back(delta);
      }
    }
    acceptance_rate = static_cast<double>(individuals_.size() - initial_size) /
                      static_cast<double>(attempts_.size());
  }
}

// Returns whether `hash` was absent.
bool OffspringPool::insert_hash(std::uint64_t hash) {
  const std::size_t mask = hash_table_.size() - 1;
  std::size_t slot = hash & mask;
  while (hash_table_[slot] != 0 && hash_table_[slot] != hash) slot = (slot + 1) & mask;
  return std::exchange(hash_table_[slot], hash) == 0;
}

std::optional<Pair> OffspringPool::sample_flippable_pair(RandomStream& random) const {
  if (flippable_pairs_) {
    if (flippable_pairs_->empty()) return std::nullopt;
    return random.sample_element(*flippable_pairs_);
  }
  const Graph& graph = problem_.get_graph();
  for (int attempt = 0; attempt < options_.max_rejection_count; ++attempt) {
    const Vertex from = random.sample_index(graph.get_vertex_count());
    const Vertex to = random.sample_index(graph.get_vertex_count());
    const Layer layer =
        graph.get_layer_count() == 1 ? 0 : random.sample_index(graph.get_layer_count());
    const Pair pair = graph.normalise_pair(from, to, layer);
    if (pair.from != pair.to && problem_.constraints.can_flip(pair)) return pair;
  }
  return std::nullopt;
}

OffspringPool::OffspringDelta OffspringPool::make_mutant(std::size_t parent_index,
                                                         RandomStream& random) const {
  OffspringDelta delta = individuals_[parent_index];
  const Noise& noise = (*parents_)[delta.first_parent_index].noise;
  std::size_t flip_count = (*parents_)[delta.first_parent_index].flip_count;
  const UnobservedPairs& unobserved = problem_.get_graph().get_unobserved();
  const double uniform = random.sample_uniform();
  const bool is_replacement = uniform < options_.replacement_probability;
  const bool is_deletion =
      uniform >= options_.replacement_probability + options_.insertion_probability;
  if (!noise.empty() && (is_replacement || is_deletion)) {
    delta.deletion_index = random.sample_index(delta.pair_count--);
    delta.hash -= mix_hash(noise[delta.deletion_index].get_key());
    flip_count -= unobserved.contains(noise[delta.deletion_index]) ? 0 : 1;
  }
  if (noise.empty() || !is_deletion) {
    const std::optional<Pair> pair = sample_flippable_pair(random);
    if (!pair) return {};
    delta.insertion_index = count_smaller_pairs(noise, *pair);
    if (delta.insertion_index < noise.size() && noise[delta.insertion_index] == *pair) return {};
    delta.inserted_pair = *pair;
    delta.hash += mix_hash(pair->get_key());
    ++delta.pair_count;
    flip_count += unobserved.contains(*pair) ? 0 : 1;
  }
  return flip_count <= problem_.budget ? delta : OffspringDelta{};
}

OffspringPool::OffspringDelta OffspringPool::make_crossover_child(std::uint32_t first_parent_index,
                                                                  std::uint32_t second_parent_index,
                                                                  RandomStream& random,
                                                                  Workspace& workspace) const {
  OffspringDelta delta;
  delta.first_parent_index = first_parent_index;
  delta.second_parent_index = second_parent_index;
  delta.crossover_seed = random.sample_uint64();
  const Span<Pair> child = decode_delta(delta, workspace);
  delta.hash = compute_noise_hash(child);
  delta.pair_count = static_cast<std::uint32_t>(child.size());
  return problem_.get_graph().count_observed(child) <= problem_.budget ? delta : OffspringDelta{};
}

// Branchless: every pair is written, and `output` advances only past those that are kept.
Span<Pair> OffspringPool::decode_mutant(const OffspringDelta& delta, Noise& buffer) const {
  const Noise& parent = (*parents_)[delta.first_parent_index].noise;
  if (delta.deletion_index == kNoIndex && delta.insertion_index == kNoIndex) return parent;
  if (buffer.size() < parent.size() + 2) buffer.resize(parent.size() + 2);
  Pair* output = buffer.data();
  for (std::uint32_t i = 0; i < parent.size(); ++i) {
    *output = delta.inserted_pair;
    output += i == delta.insertion_index ? 1 : 0;
    *output = parent[i];
    output += i == delta.deletion_index ? 0 : 1;
  }
  *output = delta.inserted_pair;
  return {buffer.data(), buffer.data() + delta.pair_count};
}

Span<Pair> OffspringPool::decode_delta(const OffspringDelta& delta, Workspace& workspace) const {
  if (delta.second_parent_index == kNoIndex) return decode_mutant(delta, workspace.first_parent);
  return apply_uniform_crossover(
      decode_mutant(individuals_[delta.first_parent_index], workspace.first_parent),
      decode_mutant(individuals_[delta.second_parent_index], workspace.second_parent),
      RandomStream(delta.crossover_seed), workspace.child);
}

Span<Pair> OffspringPool::build_noise(std::size_t index, Workspace& workspace) const {
  const Span<Pair> noise = decode_delta(individuals_[index], workspace);
  SCHENO_ASSERT(compute_noise_hash(noise) == get_hash(index));
  SCHENO_ASSERT(noise.size() == get_pair_count(index));
  SCHENO_ASSERT(std::is_sorted(noise.begin(), noise.end()));
  return noise;
}

}  // namespace scheno
