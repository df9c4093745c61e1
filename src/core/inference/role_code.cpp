#include "core/inference/role_code.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/inference/code_lengths.h"
#include "core/inference/dependence.h"
#include "core/inference/description_length.h"
#include "core/partition/nearest_schema.h"

namespace scheno {
namespace {

// Each parameter takes half the log2 of the number of its observations: the edges for the rates and
// the two free weights between roles, and the roles for the other three.
double compute_parameter_code_length(const LayerModel& layer, std::size_t role_count) {
  return (layer.get_options().fixed_rates ? 1 : 2) * std::log2(layer.get_edge_count()) +
         1.5 * std::log2(static_cast<double>(role_count));
}

// What a code by the role model in every layer needs beside -log2 P(graph, partition | parameters).
double compute_role_code_overhead(const RoleModel& model, std::size_t role_count) {
  double length =
      compute_isolation_code_length(model) + std::log2(static_cast<double>(role_count)) / 2;
  for (const LayerModel& layer : model.get_layers())
    length += compute_parameter_code_length(layer, role_count);
  return length;
}

// The codes of one partition.
class PartitionCoder {
 public:
  // `assignment` is from RoleModel::make_assignment().
  PartitionCoder(const RoleModel& model, const RandomCode& random_code,
                 std::vector<ClassId> assignment)
      : model_(model),
        layers_(model.get_layers()),
        random_code_(random_code),
        assignment_(std::move(assignment)),
        classes_(separate_isolated_vertices(assignment_)),
        twin_code_(model, classes_),
        lengths_(layers_.size(), HUGE_VAL) {}
  PartitionCoder(const PartitionCoder&) = delete;
  PartitionCoder& operator=(const PartitionCoder&) = delete;

  // `sample` has this partition.
  void try_role_model(const RoleSample& sample) {
    for (std::size_t i = 0; i < layers_.size(); ++i)
      lengths_[i] =
          std::min(lengths_[i], compute_parameter_code_length(layers_[i], sample.role_count) -
                                    sample.log_likelihoods[i] / kNatsPerBit);
  }

  void try_nearest_schema() {
    const Noise noise = find_nearest_schema_noise(model_.get_graph(), classes_);
    const Graph schema = build_schema(model_.get_graph(), noise);
    for (std::size_t i = 0; i < layers_.size(); ++i)
      lengths_[i] = std::min(lengths_[i], twin_code_.compute_block_length(layers_[i], schema) +
                                              compute_noise_code_length(model_, layers_[i], noise));
  }

  // Roles seldom leave more for a dependence between pairs to save than there is without them.
  double estimate_min_length() const {
    return build_code([&](std::size_t i) { return random_code_.savings[i]; }).length;
  }

  // Replaces `best_code` by a shorter one.
  void improve_code(RoleCode& best_code) const {
    if (estimate_min_length() > best_code.length) return;
    RoleCode code = build_code(
        [&](std::size_t i) { return compute_dependence_saving(model_, layers_[i], assignment_); });
    code.assignment = assignment_;
    if (code.length < best_code.length) best_code = std::move(code);
  }

 private:
  static std::vector<ClassId> separate_isolated_vertices(std::vector<ClassId> classes) {
    for (Vertex vertex = 0; vertex < classes.size(); ++vertex)
      classes[vertex] = std::min(classes[vertex], vertex);
    return classes;
  }

  template <typename GetSaving>
  RoleCode build_code(const GetSaving& get_saving) const {
    RoleCode code;
    // One bit for each of several layers says whether it uses the roles.
    code.length = twin_code_.get_partition_length() +
                  (layers_.size() > 1 ? static_cast<double>(layers_.size()) : 0);
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      const double length = lengths_[i] - get_saving(i);
      code.uses_roles.push_back(layers_.size() == 1 || length < random_code_.layer_lengths[i]);
      code.length += code.uses_roles.back() ? length : random_code_.layer_lengths[i];
    }
    return code;
  }

  const RoleModel& model_;
  const std::vector<LayerModel>& layers_;
  const RandomCode& random_code_;
  std::vector<ClassId> assignment_;
  std::vector<ClassId> classes_;
  TwinCode twin_code_;
  // The shortest code so far of each layer by the partition.
  std::vector<double> lengths_;
};

// The merge of two roles of one type whose nearest schema has the shortest code.
std::vector<ClassId> find_best_merge(const RoleModel& model, const RandomCode& random_code,
                                     const std::vector<ClassId>& assignment) {
  std::vector<ClassId> best_assignment;
  double best_length = HUGE_VAL;
  for (const std::vector<Vertex>& group : model.get_type_groups()) {
    for (const Vertex first : group) {
      for (std::size_t i = 0; assignment[first] == first && group[i] < first; ++i) {
        if (assignment[group[i]] != group[i]) continue;
        std::vector<ClassId> merged = assignment;
        std::replace(merged.begin(), merged.end(), first, group[i]);
        PartitionCoder coder(model, random_code, merged);
        coder.try_nearest_schema();
        if (coder.estimate_min_length() >= best_length) continue;
        best_length = coder.estimate_min_length();
        best_assignment = std::move(merged);
      }
    }
  }
  return best_assignment;
}

double sum_savings(const RandomCode& code) {
  return std::accumulate(code.savings.begin(), code.savings.end(), 0.0);
}

}  // namespace

RoleCode find_shortest_role_code(const RoleModel& model, const RandomCode& random_code,
                                 Span<RoleSample> samples,
                                 Span<const RoleSample*> other_candidates) {
  const auto has_structure = [&](const RoleSample& sample) {
    return sample.role_count > model.get_type_groups().size();
  };
  const auto estimate_length = [&](const RoleSample& sample) {
    return has_structure(sample) ? compute_role_code_overhead(model, sample.role_count) -
                                       sample.log_joint / kNatsPerBit
                                 : HUGE_VAL;
  };
  const RoleSample* best_sample = std::min_element(samples.begin(), samples.end(),
                                                   [&](const RoleSample& a, const RoleSample& b) {
                                                     return estimate_length(a) < estimate_length(b);
                                                   });
  RoleCode code;
  if (best_sample == samples.end() || !has_structure(*best_sample)) return code;
  const auto try_sample = [&](const RoleSample& sample) {
    PartitionCoder coder(model, random_code, model.make_assignment(sample.assignment));
    coder.try_role_model(sample);
    if (&sample == best_sample) coder.try_nearest_schema();
    coder.improve_code(code);
  };
  try_sample(*best_sample);
  if (sum_savings(random_code) == 0 && model.get_layers().size() == 1) return code;
  for (const RoleSample* sample : other_candidates) {
    if (has_structure(*sample)) try_sample(*sample);
  }
  return code;
}

std::size_t RoleCode::count_roles() const {
  std::size_t count = 0;
  for (Vertex vertex = 0; vertex < assignment.size(); ++vertex)
    count += assignment[vertex] == vertex ? 1 : 0;
  return count;
}

void try_merged_roles(const RoleModel& model, const RandomCode& random_code,
                      const RoleSample& sample, RoleCode& code) {
  std::vector<ClassId> assignment = model.make_assignment(sample.assignment);
  for (std::size_t role_count = sample.role_count; role_count > model.get_type_groups().size() + 1;
       --role_count) {
    assignment = find_best_merge(model, random_code, assignment);
    PartitionCoder coder(model, random_code, assignment);
    coder.try_nearest_schema();
    coder.improve_code(code);
  }
}

// Among several layers, roles may win in one although the log-joint of all is low.
double compute_min_useful_log_joint(const RoleModel& model, const RandomCode& random_code,
                                    double length) {
  if (model.get_layers().size() > 1) return std::numeric_limits<double>::lowest();
  return kNatsPerBit * (compute_role_code_overhead(model, 1) - length - sum_savings(random_code));
}

}  // namespace scheno
