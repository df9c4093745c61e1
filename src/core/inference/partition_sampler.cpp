#include "core/inference/partition_sampler.h"

#include <algorithm>
#include <cmath>

namespace scheno {

// The log-probability of a scan's choices, and the change in the log-posterior.
struct PartitionSampler::ScanResults {
  double log_probability = 0;
  double gain = 0;
};

PartitionSampler::PartitionSampler(RoleState& state, const PartnerIndex& partners,
                                   const TwinIndex& twins, RandomStream& random,
                                   const PartitionSamplerOptions& options)
    : state_(state),
      partition_(state.get_partition()),
      graph_(state.get_model().get_graph()),
      partners_(partners),
      twins_(twins),
      random_(random),
      options_(options),
      anchor_relations_(graph_.get_vertex_count()) {}

void PartitionSampler::set_role_count_penalty(std::size_t role_count, double penalty) {
  target_role_count_ = role_count;
  role_count_penalty_ = penalty;
}

double PartitionSampler::get_log_threshold() { return std::log(1 - random_.sample_uniform()); }

double PartitionSampler::compute_penalty_gain(int role_count_change) const {
  const double excess =
      static_cast<double>(state_.get_role_count()) - static_cast<double>(target_role_count_);
  return role_count_penalty_ * (std::abs(excess) - std::abs(excess + role_count_change));
}

void PartitionSampler::attempt_moves(Vertex vertex) {
  state_.add_work(options_.work_per_attempt);
  if (random_.sample_uniform() < options_.vertex_move_rate)
    attempt_group_move({&vertex, &vertex + 1});
  const Span<Vertex> twins = twins_.get_twins(vertex);
  if (twins.size() > 1 && vertex == twins[0] &&
      random_.sample_uniform() < options_.twin_move_rate) {
    const auto is_in_role = [&](Vertex twin) {
      return partition_.get_class(twin) == partition_.get_class(vertex);
    };
    if (std::all_of(twins.begin(), twins.end(), is_in_role)) attempt_group_move(twins);
  }
  const double uniform = random_.sample_uniform();
  if (uniform < options_.merge_split_rate / 2) {
    attempt_split(vertex);
  } else if (uniform < options_.merge_split_rate) {
    attempt_merge(vertex);
  } else if (uniform < options_.merge_split_rate + options_.resplit_rate) {
    attempt_resplit(vertex);
  }
}

// Moves `vertices` to a new role or to that of a partner of the first. They are one vertex or one
// twin class of the graph.
void PartitionSampler::attempt_group_move(Span<Vertex> vertices) {
  const Vertex vertex = vertices[0];
  const ClassId source = partition_.get_class(vertex);
  const std::size_t remaining_count = partition_.get_class_size(source) - vertices.size();
  const bool is_new_role = random_.sample_uniform() < options_.new_role_probability;
  if (is_new_role && remaining_count == 0) return;
  const ClassId target = is_new_role
                             ? partition_.get_unused_class()
                             : partition_.get_class(partners_.sample_partner(vertex, random_));
  if (target == source) return;

  const auto compute_proposal_probability = [&](ClassId id, std::size_t member_count) {
    if (member_count == 0) return options_.new_role_probability;
    return (1 - options_.new_role_probability) *
           partners_.compute_probability(vertex, member_count, [&](Vertex other) {
             return partition_.get_class(other) == id &&
                    (vertices.size() == 1 ||
                     twins_.get_representative(other) != twins_.get_representative(vertex));
           });
  };
  const double gain = state_.compute_move_gain(vertices, target) +
                      compute_penalty_gain((is_new_role ? 1 : 0) - (remaining_count == 0 ? 1 : 0));
  // No proposal ratio makes up for such a loss.
  if (gain < -60) return;
  const double threshold = random_.sample_uniform();
  const double posterior_ratio = std::exp(gain);
  // The reverse probability is at most 1, which rejects most moves without computing either.
  const Vertex target_size = partition_.get_class_size(target);
  const double min_probability = is_new_role
                                     ? options_.new_role_probability
                                     : (1 - options_.new_role_probability) *
                                           partners_.compute_min_probability(vertex, target_size);
  if (threshold * min_probability > posterior_ratio) return;
  const double proposal_ratio = compute_proposal_probability(source, remaining_count) /
                                compute_proposal_probability(target, target_size);
  if (threshold < posterior_ratio * proposal_ratio) state_.move_vertices(vertices, target);
}

bool PartitionSampler::should_attempt(std::size_t union_size) {
  return random_.sample_uniform() * static_cast<double>(union_size) < options_.max_union_size;
}

// The probability of selecting `partner` for a merge, over that for a split. Requires `members_`.
double PartitionSampler::compute_log_selection_ratio(Vertex anchor, Vertex partner) const {
  return std::log(
      static_cast<double>(members_.size() + 1) *
      partners_.compute_probability(anchor, 1, [&](Vertex other) { return other == partner; }));
}

// The merge-split move of Jain and Neal (2004), with a launch state from shared neighbours.
void PartitionSampler::attempt_split(Vertex anchor) {
  const ClassId source = partition_.get_class(anchor);
  const Vertex size = partition_.get_class_size(source);
  if (size == 1 || !should_attempt(size)) return;
  Vertex partner = anchor;
  while (partner == anchor) partner = random_.sample_element(partition_.get_members(source));
  collect_members(anchor, partner);
  const std::array<ClassId, 2> classes = {source, partition_.get_unused_class()};
  double log_ratio = compute_penalty_gain(1) + compute_log_selection_ratio(anchor, partner);
  log_ratio += launch_split(anchor, partner, classes);
  const ScanResults scan = scan_members(classes, nullptr);
  if (!is_accepted(log_ratio + scan.gain - scan.log_probability)) merge_roles(classes);
}

void PartitionSampler::attempt_merge(Vertex anchor) {
  const Vertex partner = partners_.sample_partner(anchor, random_);
  const std::array<ClassId, 2> classes = {partition_.get_class(anchor),
                                          partition_.get_class(partner)};
  if (classes[0] == classes[1] || !should_attempt(partition_.get_class_size(classes[0]) +
                                                  partition_.get_class_size(classes[1])))
    return;
  collect_members(anchor, partner);
  const double margin = compute_merge_gain(classes) - compute_log_selection_ratio(anchor, partner) -
                        get_log_threshold();
  // The probability of the reverse split is at most 1, so most merges need not compute it.
  if (margin < 0) return;
  launch_split(anchor, partner, classes);
  if (margin + scan_members(classes, &old_sides_).log_probability < 0) return;
  merge_roles(classes);
}

double PartitionSampler::compute_merge_gain(std::array<ClassId, 2> classes) {
  if (partition_.get_class_size(classes[0]) > partition_.get_class_size(classes[1]))
    std::swap(classes[0], classes[1]);
  return state_.compute_move_gain(partition_.get_members(classes[0]), classes[1]) +
         compute_penalty_gain(-1);
}

void PartitionSampler::merge_roles(std::array<ClassId, 2> classes) {
  if (partition_.get_class_size(classes[0]) > partition_.get_class_size(classes[1]))
    std::swap(classes[0], classes[1]);
  const Span<Vertex> members = partition_.get_members(classes[0]);
  moved_vertices_.assign(members.begin(), members.end());
  state_.move_vertices(moved_vertices_, classes[1]);
}

std::size_t PartitionSampler::merge_roles_greedily(double work_limit, const Runtime& runtime) {
  std::size_t merge_count = 0;
  std::vector<ClassId> candidates;
  for (ClassId id = 0; id < graph_.get_vertex_count() && !runtime.is_stop_requested(); ++id) {
    if (static_cast<double>(state_.get_work()) >= work_limit) break;
    if (partition_.get_class_size(id) == 0) continue;
    candidates.assign(1, id);
    ClassId best_class = id;
    double best_gain = 0;
    for (int i = 0; i < options_.merge_partner_count; ++i) {
      const Vertex member = random_.sample_element(partition_.get_members(id));
      const ClassId other = partition_.get_class(partners_.sample_partner(member, random_));
      if (std::find(candidates.begin(), candidates.end(), other) != candidates.end()) continue;
      candidates.push_back(other);
      const double gain = compute_merge_gain({id, other});
      if (gain <= best_gain) continue;
      best_class = other;
      best_gain = gain;
    }
    if (best_class == id) continue;
    merge_roles({id, best_class});
    ++merge_count;
  }
  return merge_count;
}

// Merges two roles and splits them again, which keeps the number of roles.
void PartitionSampler::attempt_resplit(Vertex anchor) {
  const Vertex partner = partners_.sample_partner(anchor, random_);
  const std::array<ClassId, 2> classes = {partition_.get_class(anchor),
                                          partition_.get_class(partner)};
  if (classes[0] == classes[1] || !should_attempt(partition_.get_class_size(classes[0]) +
                                                  partition_.get_class_size(classes[1])))
    return;
  collect_members(anchor, partner);
  if (members_.empty()) return;
  launch_split(anchor, partner, classes);
  const ScanResults reverse_scan = scan_members(classes, &old_sides_);
  assign_members(launch_sides_, classes);
  const ScanResults scan = scan_members(classes, nullptr);
  if (!is_accepted(scan.gain - reverse_scan.gain + reverse_scan.log_probability -
                   scan.log_probability))
    assign_members(old_sides_, classes);
}

void PartitionSampler::collect_members(Vertex anchor, Vertex partner) {
  const ClassId first = partition_.get_class(anchor);
  const ClassId second = partition_.get_class(partner);
  members_.clear();
  for (const ClassId id : {first, second}) {
    for (const Vertex member : partition_.get_members(id)) {
      if (member != anchor && member != partner) members_.push_back(member);
    }
    if (first == second) break;
  }
  random_.shuffle_items(members_);
  old_sides_.clear();
  for (const Vertex member : members_)
    old_sides_.push_back(partition_.get_class(member) == first ? 0 : 1);
}

// Puts `partner` in classes[1], and each member with the anchor whose neighbourhood is more
// similar. The result depends on the two roles only through their union. Returns the gain.
double PartitionSampler::launch_split(Vertex anchor, Vertex partner,
                                      std::array<ClassId, 2> classes) {
  const std::array<Vertex, 2> anchors = {anchor, partner};
  for (std::size_t side = 0; side < 2; ++side) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(anchors[side]))
      anchor_relations_[entry.get_vertex()][side] = entry.get_relation();
  }
  launch_sides_.clear();
  for (const Vertex member : members_) {
    std::array<double, 2> shared_counts = {0.5, 0.5};
    for (const AdjacencyEntry entry : graph_.get_neighbours(member)) {
      for (std::size_t side = 0; side < 2; ++side)
        shared_counts[side] +=
            (anchor_relations_[entry.get_vertex()][side] & entry.get_relation()) != 0 ? 1 : 0;
    }
    // A vertex whose row is unobserved may have no edge.
    const double degree = std::max(graph_.get_degree(member), Vertex{1});
    const double difference = shared_counts[1] / (degree + graph_.get_degree(partner)) -
                              shared_counts[0] / (degree + graph_.get_degree(anchor));
    launch_sides_.push_back(
        difference > 0 || (difference == 0 && random_.sample_uniform() < 0.5) ? 1 : 0);
    state_.add_work(graph_.get_degree(member));
  }
  for (const Vertex vertex : anchors) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertex))
      anchor_relations_[entry.get_vertex()] = {};
  }

  double gain = 0;
  if (partition_.get_class(partner) != classes[1]) {
    gain = state_.compute_move_gain({&partner, &partner + 1}, classes[1]);
    state_.move_vertices({&partner, &partner + 1}, classes[1]);
  }
  gain += assign_members(launch_sides_, classes);
  for (int scan = 0; scan < options_.launch_scan_count; ++scan)
    gain += scan_members(classes, nullptr).gain;
  for (std::size_t i = 0; i < members_.size(); ++i)
    launch_sides_[i] = partition_.get_class(members_[i]) == classes[1] ? 1 : 0;
  return gain;
}

// Moves each member to classes[side]. Returns the gain.
double PartitionSampler::assign_members(const std::vector<std::uint8_t>& sides,
                                        std::array<ClassId, 2> classes) {
  double gain = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    moved_vertices_.clear();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (sides[i] == side && partition_.get_class(members_[i]) != classes[side])
        moved_vertices_.push_back(members_[i]);
    }
    if (moved_vertices_.empty()) continue;
    gain += state_.compute_move_gain(moved_vertices_, classes[side]);
    state_.move_vertices(moved_vertices_, classes[side]);
  }
  return gain;
}

// A Gibbs scan of the members, restricted to the two classes. `forced_sides` dictates its choices.
PartitionSampler::ScanResults PartitionSampler::scan_members(
    std::array<ClassId, 2> classes, const std::vector<std::uint8_t>* forced_sides) {
  ScanResults results;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Span<Vertex> member(&members_[i], &members_[i] + 1);
    const std::size_t other_side = partition_.get_class(members_[i]) == classes[0] ? 1 : 0;
    const double gain = state_.compute_move_gain(member, classes[other_side]);
    const double log_total = std::max(gain, 0.0) + std::log1p(std::exp(-std::abs(gain)));
    const bool should_move = forced_sides != nullptr
                                 ? (*forced_sides)[i] == other_side
                                 : random_.sample_uniform() < std::exp(gain - log_total);
    results.log_probability += (should_move ? gain : 0) - log_total;
    if (!should_move) continue;
    results.gain += gain;
    state_.move_vertices(member, classes[other_side]);
  }
  return results;
}

}  // namespace scheno
