#include "core/search/repair/automorphism_repair.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/runtime/random.h"
#include "core/search/repair/frontier_update.h"

namespace scheno {
namespace {

// The vertices that every automorphism fixes, except isolated ones.
std::vector<Vertex> find_fixed_vertices(const ScoreModel& model) {
  std::vector<Vertex> orbit_sizes(model.get_graph().get_vertex_count());
  for (const Vertex orbit : model.get_group().orbits) ++orbit_sizes[orbit];
  std::vector<Vertex> vertices;
  for (Vertex vertex = 0; vertex < orbit_sizes.size(); ++vertex) {
    if (orbit_sizes[vertex] == 1 && model.get_graph().get_degree(vertex) > 0) {
      vertices.push_back(vertex);
    }
  }
  return vertices;
}

// Seed i is the vertex of highest degree in a tournament of i + 1, since high degrees have the most
// distinctive features. Its image is one of its `batch_index` + 1 most similar vertices.
std::vector<Pair> select_seeds(const SearchProblem& problem, const VertexSimilarity& similarity,
                               std::size_t batch_index, const AutomorphismRepairOptions& options) {
  const Graph& graph = problem.get_graph();
  const std::vector<Vertex> fixed_vertices = find_fixed_vertices(problem.model);
  // By negative log-odds. A vertex without an image leaves a self-loop.
  std::vector<std::pair<double, Pair>> ranking(options.sampled_seed_count, {0, Pair{0, 0}});
  problem.runtime.parallel_for(ranking.size(), [&](std::size_t i, int) {
    RandomStream random(mix_hash(problem.seed, batch_index), i);
    const auto sample_vertex = [&] {
      return fixed_vertices.empty() || i % options.degree_sampling_interval == 0
                 ? random.sample_element(graph.get_all_entries()).get_vertex()
                 : random.sample_element(fixed_vertices);
    };
    Vertex vertex = sample_vertex();
    for (std::size_t round = 0; round < i; ++round) {
      const Vertex other = sample_vertex();
      if (graph.get_degree(other) > graph.get_degree(vertex)) vertex = other;
    }
    const std::vector<Vertex> images =
        similarity.find_most_similar(vertex, 1 + random.sample_index(1 + batch_index));
    if (images.empty()) return;
    ranking[i] = {-similarity.compute_log_odds(vertex, images.back()), Pair{vertex, images.back()}};
  });
  std::sort(ranking.begin(), ranking.end());
  const std::size_t batch_size = compute_pass_work(graph) > options.large_graph_pass_work
                                     ? options.large_graph_batch_size
                                     : options.batch_size;
  std::vector<Pair> seeds;
  for (const auto& [negative_log_odds, seed] : ranking) {
    const bool is_duplicate = !seeds.empty() && seeds.back() == seed;
    if (seed.from != seed.to && !is_duplicate && seeds.size() < batch_size) seeds.push_back(seed);
  }
  return seeds;
}

// Distinct permutations that violate some edge, best first.
std::vector<ApproximateAutomorphism> find_approximate_automorphisms(
    const SearchProblem& problem, const VertexSimilarity& similarity,
    const AutomorphismRepairOptions& options) {
  const Graph& graph = problem.get_graph();
  const double work_limit =
      options.matching_work_limit * compute_work_scale(problem, options.work_model);
  const double stall_batch_count = options.max_batches_without_improvement * problem.effort;
  const double stall_work =
      (options.stall_pass_count * compute_pass_work(graph) + options.stall_work) * problem.effort;
  double stall_batch_limit = stall_batch_count;
  double stall_work_limit = stall_work;
  double work = 0;
  const auto can_start_batch = [&](std::size_t batch_index) {
    return static_cast<double>(batch_index) <
               std::min(stall_batch_limit, options.max_batch_count * problem.effort) &&
           work < std::min(stall_work_limit, work_limit * options.batch_work_share) &&
           !problem.runtime.is_stop_requested();
  };

  std::vector<ApproximateAutomorphism> permutations;
  for (std::size_t batch_index = 0; can_start_batch(batch_index); ++batch_index) {
    const std::vector<Pair> seeds = select_seeds(problem, similarity, batch_index, options);
    std::vector<std::optional<ApproximateAutomorphism>> results(seeds.size());
    std::vector<double> work_by_seed(seeds.size());
    problem.runtime.parallel_for(seeds.size(), [&](std::size_t i, int) {
      PercolationMatcherOptions matcher_options = options.matcher;
      matcher_options.is_involution = (batch_index + i) % 2 == 0;
      matcher_options.work_limit = work_limit;
      const RandomStream random(mix_hash(problem.seed, batch_index), seeds[i].get_key());
      PercolationMatcher matcher(problem, similarity, random, matcher_options);
      results[i] = matcher.expand_seed(seeds[i]);
      work_by_seed[i] = matcher.get_work();
    });
    work += std::accumulate(work_by_seed.begin(), work_by_seed.end(),
                            options.sampling_work_per_vertex * graph.get_vertex_count());
    for (std::optional<ApproximateAutomorphism>& result : results) {
      if (!result || result->violated_edges.empty()) continue;
      const auto is_equal = [&](const ApproximateAutomorphism& other) {
        return other.images == result->images;
      };
      if (std::any_of(permutations.begin(), permutations.end(), is_equal)) continue;
      if (result->is_global(graph)) {
        stall_batch_limit = static_cast<double>(batch_index) + stall_batch_count;
        stall_work_limit = 2 * work + stall_work;
      }
      permutations.push_back(std::move(*result));
    }
  }
  std::stable_sort(permutations.begin(), permutations.end(), [&](const auto& a, const auto& b) {
    return a.conserved_edge_count + options.violation_weight * b.violated_edges.size() >
           b.conserved_edge_count + options.violation_weight * a.violated_edges.size();
  });
  return permutations;
}

// Greedily builds a generating set: permutations[first_index], and each other permutation that
// raises the score. Then tries the other solution of each tied orbital.
void grow_group(const SearchProblem& problem, Scorer& scorer,
                const std::vector<ApproximateAutomorphism>& permutations, std::size_t first_index,
                ParetoFrontier& frontier, const AutomorphismRepairOptions& options) {
  double remaining_score_count = options.scoring_work_limit * problem.effort /
                                 static_cast<double>(options.group_count) /
                                 compute_score_work(problem.get_graph(), options.work_model);
  if (!permutations[first_index].is_global(problem.get_graph())) {
    remaining_score_count =
        std::min(remaining_score_count, options.max_local_score_count * problem.effort);
  }
  const auto try_reserve_score = [&] {
    return remaining_score_count-- > 0 && !problem.runtime.is_stop_requested();
  };
  double best_score = kNoScore;
  const auto try_improve_score = [&](const Noise& noise) {
    const double score = score_and_insert_noise(problem, scorer, noise, best_score, frontier);
    if (score <= best_score + kScoreTolerance) return false;
    best_score = score;
    return true;
  };

  std::vector<const ApproximateAutomorphism*> generators;
  OrbitalMajorityResults incumbent;
  for (std::size_t i = 0; i < permutations.size() && try_reserve_score(); ++i) {
    generators.push_back(&permutations[(first_index + i) % permutations.size()]);
    std::optional<OrbitalMajorityResults> majority =
        compute_orbital_majority(problem, generators, options.orbital_majority);
    if (majority && majority->noise != incumbent.noise && try_improve_score(majority->noise)) {
      incumbent = std::move(*majority);
    } else if (i == 0) {
      return;
    } else {
      generators.pop_back();
    }
  }
  for (const Noise& orbital : incumbent.tied_orbitals) {
    if (!try_reserve_score()) break;
    Noise noise = compute_symmetric_difference(incumbent.noise, orbital);
    if (try_improve_score(noise)) incumbent.noise = std::move(noise);
  }
}

}  // namespace

void repair_approximate_automorphisms(const SearchProblem& problem,
                                      const VertexSimilarity& similarity, ParetoFrontier& frontier,
                                      const AutomorphismRepairOptions& options) {
  const std::vector<ApproximateAutomorphism> permutations =
      find_approximate_automorphisms(problem, similarity, options);
  std::vector<ParetoFrontier> task_frontiers(std::min(permutations.size(), options.group_count),
                                             frontier);
  problem.runtime.parallel_for(task_frontiers.size(), [&](std::size_t i, int worker_index) {
    grow_group(problem, problem.scorers[worker_index], permutations, i, task_frontiers[i], options);
  });
  merge_frontiers(problem, task_frontiers, frontier);
}

}  // namespace scheno
