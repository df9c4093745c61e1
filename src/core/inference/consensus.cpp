#include "core/inference/consensus.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace scheno {
namespace {

// The sparse contingency tables between a partition and each sample.
class ContingencyTables {
 public:
  struct Cell {
    ClassId id;
    std::int32_t count;
  };

  ContingencyTables(const RoleModel& model, Span<RoleSample> samples, Span<ClassId> assignment)
      : sample_count_(samples.size()),
        assignment_(assignment.begin(), assignment.end()),
        sizes_(assignment.size() + 1, 0),
        row_indices_(assignment.size() * samples.size()) {
    std::vector<std::uint32_t> class_rows;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      class_rows.assign(assignment.size(), 0);
      for (const Vertex vertex : model.get_linked_vertices()) {
        std::uint32_t& row = class_rows[samples[i].assignment[vertex]];
        if (row == 0) {
          rows_.emplace_back();
          row = static_cast<std::uint32_t>(rows_.size());
        }
        row_indices_[vertex * sample_count_ + i] = row - 1;
      }
    }
    for (const Vertex vertex : model.get_linked_vertices()) update_counts(vertex, 1);
  }

  const std::vector<ClassId>& get_assignment() const { return assignment_; }
  std::int64_t get_class_size(ClassId id) const { return sizes_[id]; }

  // The classes that intersect the class of `vertex` in sample `sample_index`.
  Span<Cell> get_row(Vertex vertex, std::size_t sample_index) const {
    return rows_[row_indices_[vertex * sample_count_ + sample_index]];
  }

  void move_vertex(Vertex vertex, ClassId target) {
    update_counts(vertex, -1);
    assignment_[vertex] = target;
    update_counts(vertex, 1);
  }

  // The pairs in one class, as shares of `pair_count` and averaged over the samples: in both the
  // partition and a sample, in the partition, and in a sample.
  std::array<double, 3> compute_pair_shares(double pair_count) const {
    const auto count_within = [](double size) { return size * (size - 1) / 2; };
    std::array<double, 3> shares{};
    for (const std::vector<Cell>& row : rows_) {
      double row_size = 0;
      for (const Cell cell : row) {
        shares[0] += count_within(cell.count);
        row_size += cell.count;
      }
      shares[2] += count_within(row_size);
    }
    for (const std::int32_t size : sizes_) shares[1] += count_within(size);
    const auto sample_count = static_cast<double>(sample_count_);
    return {shares[0] / sample_count / pair_count, shares[1] / pair_count,
            shares[2] / sample_count / pair_count};
  }

 private:
  void update_counts(Vertex vertex, std::int32_t change) {
    const ClassId id = assignment_[vertex];
    sizes_[id] += change;
    for (std::size_t i = 0; i < sample_count_; ++i) {
      std::vector<Cell>& row = rows_[row_indices_[vertex * sample_count_ + i]];
      const auto cell =
          std::find_if(row.begin(), row.end(), [&](Cell other) { return other.id == id; });
      if (cell == row.end()) {
        row.push_back({id, change});
      } else if ((cell->count += change) == 0) {
        *cell = row.back();
        row.pop_back();
      }
    }
  }

  std::size_t sample_count_;
  std::vector<ClassId> assignment_;
  std::vector<std::int32_t> sizes_;
  // Indexed by vertex, then sample.
  std::vector<std::uint32_t> row_indices_;
  std::vector<std::vector<Cell>> rows_;
};

// The pairs of vertices that have equal classes in both `a` and `b`.
double count_equal_pairs(const RoleModel& model, Span<ClassId> a, Span<ClassId> b) {
  std::vector<Pair> keys;
  for (const Vertex vertex : model.get_linked_vertices()) keys.emplace_back(a[vertex], b[vertex]);
  std::sort(keys.begin(), keys.end());
  double count = 0;
  for (std::size_t i = 0, run_start = 0; i < keys.size(); ++i) {
    if (keys[i] != keys[run_start]) run_start = i;
    count += static_cast<double>(i - run_start);
  }
  return count;
}

// The arguments are the shares of all pairs that are in one class: in both partitions, and in each.
double adjust_rand_index(double shared_share, double first_share, double second_share) {
  const double range = (first_share + second_share) / 2 - first_share * second_share;
  return range <= 0 ? 1 : (shared_share - first_share * second_share) / range;
}

// Moves each vertex to the class that most raises the sum, over the pairs in one class, of their
// co-assignment probability less `threshold`. Returns whether any moved.
bool run_consensus_pass(const RoleModel& model, std::size_t sample_count, double threshold,
                        ContingencyTables& tables, const Runtime& runtime,
                        const ConsensusOptions& options) {
  const std::vector<ClassId>& assignment = tables.get_assignment();
  const double pair_cost = threshold * static_cast<double>(sample_count);
  std::vector<double> shared_counts(assignment.size(), 0);
  std::vector<ClassId> candidates;
  ClassId unused_class = 0;
  bool has_moved = false;
  for (const Vertex vertex : model.get_linked_vertices()) {
    runtime.throw_if_aborted();
    const ClassId source = assignment[vertex];
    if (options.keeps_role_count && tables.get_class_size(source) == 1) continue;
    for (std::size_t i = 0; i < sample_count; ++i) {
      for (const ContingencyTables::Cell cell : tables.get_row(vertex, i)) {
        if (shared_counts[cell.id] == 0) candidates.push_back(cell.id);
        shared_counts[cell.id] += cell.count;
      }
    }
    ClassId best_class = source;
    double best_gain = shared_counts[source] - static_cast<double>(sample_count) -
                       pair_cost * static_cast<double>(tables.get_class_size(source) - 1);
    for (const ClassId id : candidates) {
      const double gain = std::exchange(shared_counts[id], 0) -
                          pair_cost * static_cast<double>(tables.get_class_size(id));
      if (id == source || gain <= best_gain) continue;
      best_class = id;
      best_gain = gain;
    }
    candidates.clear();
    if (best_gain < 0 && !options.keeps_role_count) {
      while (tables.get_class_size(unused_class) > 0)
        unused_class = (unused_class + 1) % model.get_isolated_class();
      best_class = unused_class;
    }
    if (best_class == source) continue;
    tables.move_vertex(vertex, best_class);
    has_moved = true;
  }
  return has_moved;
}

}  // namespace

std::vector<ClassId> find_consensus(const RoleModel& model, Span<RoleSample> samples,
                                    const Runtime& runtime, const ConsensusOptions& options) {
  std::vector<ClassId> best_assignment;
  double best_index = std::numeric_limits<double>::lowest();
  const auto pair_count =
      static_cast<double>(count_pairs(model.get_linked_vertices().size(), false));
  const std::size_t start_count = std::min(options.start_count, samples.size());
  for (std::size_t start = 1; start <= start_count; ++start) {
    ContingencyTables tables(model, samples,
                             samples[start * samples.size() / start_count - 1].assignment);
    // Dinkelbach's method: a pass maximises the numerator less `index` times the denominator.
    for (int pass = 0; pass < options.max_pass_count; ++pass) {
      const auto [shared_share, own_share, sample_share] = tables.compute_pair_shares(pair_count);
      const double index = adjust_rand_index(shared_share, own_share, sample_share);
      if (index > best_index) {
        best_index = index;
        best_assignment = tables.get_assignment();
      }
      const double threshold = index / 2 + (1 - index) * sample_share;
      if (!run_consensus_pass(model, samples.size(), threshold, tables, runtime, options)) break;
    }
  }
  return best_assignment;
}

std::vector<double> compute_role_probabilities(const RoleModel& model, Span<RoleSample> samples,
                                               Span<ClassId> assignment) {
  const ContingencyTables tables(model, samples, assignment);
  std::vector<double> probabilities(assignment.size(), 0);
  for (const Vertex vertex : model.get_linked_vertices()) {
    const std::int64_t other_count = tables.get_class_size(assignment[vertex]) - 1;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Span<ContingencyTables::Cell> row = tables.get_row(vertex, i);
      const auto* cell = std::find_if(row.begin(), row.end(), [&](const auto& other) {
        return other.id == assignment[vertex];
      });
      if (other_count == 0 ? row.size() == 1 : 2 * (cell->count - std::int64_t{1}) >= other_count)
        ++probabilities[vertex];
    }
    probabilities[vertex] /= static_cast<double>(samples.size());
  }
  return probabilities;
}

double compute_adjusted_rand_index(const RoleModel& model, Span<ClassId> first,
                                   Span<ClassId> second) {
  const auto pair_count =
      static_cast<double>(count_pairs(model.get_linked_vertices().size(), false));
  return adjust_rand_index(count_equal_pairs(model, first, second) / pair_count,
                           count_equal_pairs(model, first, first) / pair_count,
                           count_equal_pairs(model, second, second) / pair_count);
}

}  // namespace scheno
