// The only file that includes Eigen, which is slow to compile.
#include "core/models/gin.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/runtime/assertion.h"
#include "core/runtime/eigen.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

using Eigen::Index;
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr std::size_t kLinearLayerCount = 4;

// W1 to W4, each with its bias as the last row.
using Weights = std::array<Matrix, kLinearLayerCount>;

Weights build_zero_weights(Index vertex_count, const GinOptions& options) {
  const auto hidden_width = static_cast<Index>(options.hidden_width);
  const auto output_width = static_cast<Index>(options.output_width);
  return {
      Matrix::Zero(vertex_count + 1, hidden_width), Matrix::Zero(hidden_width + 1, hidden_width),
      Matrix::Zero(hidden_width + 1, output_width), Matrix::Zero(output_width + 1, output_width)};
}

// Consecutive rows of a matrix.
struct RowBlock {
  std::size_t index = 0;
  Index first_row = 0;
  Index row_count = 0;

  template <typename MatrixType>
  auto get_rows(MatrixType& matrix) const {
    return matrix.middleRows(first_row, row_count);
  }
};

std::size_t count_row_blocks(Index row_count, const GinOptions& options) {
  return (row_count + options.rows_per_block - 1) / options.rows_per_block;
}

template <typename Task>
void for_each_row_block(Index row_count, const GinOptions& options, Runtime& runtime,
                        const Task& task) {
  runtime.parallel_for(count_row_blocks(row_count, options), [&](std::size_t index, int) {
    RowBlock block;
    block.index = index;
    block.first_row = static_cast<Index>(index) * options.rows_per_block;
    block.row_count = std::min(options.rows_per_block, row_count - block.first_row);
    task(block);
  });
}

class GinNetwork {
 public:
  GinNetwork(const Graph& graph, const GinOptions& options, Runtime& runtime)
      : weights(build_zero_weights(graph.get_vertex_count(), options)),
        gradient(weights),
        graph_(graph),
        options_(options),
        runtime_(runtime),
        vertex_count_(graph.get_vertex_count()),
        block_gradients_(count_row_blocks(vertex_count_, options), build_zero_weights(0, options)),
        messages_(vertex_count_, weights[2].cols()) {
    for (std::size_t layer = 0; layer < kLinearLayerCount; ++layer) {
      activations_[layer].resize(vertex_count_, weights[layer].cols());
      deltas_[layer].resize(vertex_count_, weights[layer].cols());
    }
  }

  Weights weights;
  Weights gradient;

  // The forward pass. Returns Z.
  const Matrix& compute_embedding() {
    for_each_row_block(vertex_count_, options_, runtime_, [&](const RowBlock& block) {
      sum_neighbours(weights[0], activations_[0], block);
      apply_activation(0, block);
      apply_weights(1, activations_[1], block);
      apply_activation(1, block);
      // S (H W3) sums narrower rows along the edges than (S H) W3.
      apply_weights(2, messages_, block);
    });
    for_each_row_block(vertex_count_, options_, runtime_, [&](const RowBlock& block) {
      sum_neighbours(messages_, activations_[2], block);
      apply_activation(2, block);
      apply_weights(3, activations_[3], block);
      apply_activation(3, block);
    });
    return activations_[3];
  }

  // Sets `gradient` and returns the loss.
  double compute_gradient(const std::vector<Pair>& non_edges) {
    compute_embedding();
    deltas_[3].setZero();
    double loss = accumulate_loss(graph_.get_edges(), 1);
    loss += accumulate_loss(non_edges, -1);
    for_each_row_block(vertex_count_, options_, runtime_,
                       [&](const RowBlock& block) { backpropagate_layer(3, deltas_[3], block); });
    for_each_row_block(vertex_count_, options_, runtime_, [&](const RowBlock& block) {
      sum_neighbours(deltas_[2], messages_, block);
      backpropagate_layer(2, messages_, block);
      backpropagate_layer(1, deltas_[1], block);
    });
    for_each_row_block(vertex_count_, options_, runtime_, [&](const RowBlock& block) {
      sum_neighbours(deltas_[0], gradient[0], block);
      for (std::size_t layer = 0; layer < kLinearLayerCount; ++layer) {
        auto bias = block_gradients_[block.index][layer].bottomRows<1>();
        bias.setZero();
        for (Index row = block.first_row; row < block.first_row + block.row_count; ++row) {
          bias += deltas_[layer].row(row);
        }
      }
    });
    for (std::size_t layer = 0; layer < kLinearLayerCount; ++layer) {
      auto sum = gradient[layer].bottomRows(block_gradients_[0][layer].rows());
      sum.setZero();
      for (const Weights& block_gradient : block_gradients_) sum += block_gradient[layer];
    }
    return loss;
  }

 private:
  auto get_weights_without_bias(std::size_t layer) const {
    return weights[layer].topRows(weights[layer].rows() - 1);
  }

  // Sets the rows `block` of `output` to those of S `input`.
  void sum_neighbours(const Matrix& input, Matrix& output, RowBlock block) const {
    for (Index row = block.first_row; row < block.first_row + block.row_count; ++row) {
      output.row(row) = input.row(row);
      for (const AdjacencyEntry entry : graph_.get_neighbours(static_cast<Vertex>(row))) {
        output.row(row) += input.row(entry.get_vertex());
      }
    }
  }

  void apply_weights(std::size_t layer, Matrix& output, RowBlock block) const {
    block.get_rows(output).noalias() =
        block.get_rows(activations_[layer - 1]) * get_weights_without_bias(layer);
  }

  // Adds the bias and, except in the last layer, applies relu.
  void apply_activation(std::size_t layer, RowBlock block) {
    auto rows = block.get_rows(activations_[layer]);
    rows.rowwise() += weights[layer].bottomRows<1>();
    if (layer + 1 < kLinearLayerCount) rows = rows.cwiseMax(0.0F);
  }

  // `delta` is the gradient with respect to the product with the weights of `layer`. Sets the
  // block's gradient of those weights, and the delta of the previous layer.
  void backpropagate_layer(std::size_t layer, const Matrix& delta, RowBlock block) {
    const auto input = block.get_rows(activations_[layer - 1]);
    auto input_delta = block.get_rows(deltas_[layer - 1]);
    block_gradients_[block.index][layer].topRows(input.cols()).noalias() =
        input.transpose() * block.get_rows(delta);
    input_delta.noalias() = block.get_rows(delta) * get_weights_without_bias(layer).transpose();
    // The derivative of relu is the sign of its output, here in a form that Eigen vectorises.
    constexpr float kSaturatingScale = 1e30F;
    input_delta.array() *= (input.array() * kSaturatingScale).min(1.0F);
  }

  // Returns the mean cross-entropy of `pairs`, which are all edges (`sign` 1) or all non-edges
  // (`sign` -1), and adds its gradient to the last delta.
  double accumulate_loss(const std::vector<Pair>& pairs, float sign) {
    const Matrix& z = activations_[3];
    const float pair_weight = 1 / static_cast<float>(pairs.size());
    double loss = 0;
    for (const Pair pair : pairs) {
      runtime_.throw_if_aborted();
      const float margin = sign * z.row(pair.from).dot(z.row(pair.to));
      const float odds = std::exp(-std::min(std::abs(margin), options_.max_log_odds));
      loss += pair_weight * (std::log1p(odds) + std::max(-margin, 0.0F));
      const float derivative = -sign * pair_weight * (margin > 0 ? odds : 1) / (1 + odds);
      deltas_[3].row(pair.from) += derivative * z.row(pair.to);
      deltas_[3].row(pair.to) += derivative * z.row(pair.from);
    }
    return loss;
  }

  const Graph& graph_;
  const GinOptions& options_;
  Runtime& runtime_;
  Index vertex_count_;
  // Each row block's term of the gradient. Of W1, whose rows are per vertex, only the bias.
  std::vector<Weights> block_gradients_;
  // H W3 in the forward pass, and the gradient with respect to it in the backward pass.
  Matrix messages_;
  std::array<Matrix, kLinearLayerCount> activations_;
  // The gradient of the loss with respect to each layer's pre-activation.
  std::array<Matrix, kLinearLayerCount> deltas_;
};

// Kingma and Ba (2015).
class AdamOptimiser {
 public:
  AdamOptimiser(const Weights& zeros, const GinOptions& options)
      : options_(options), first_moments_(zeros), second_moments_(zeros) {}

  void update_weights(Weights& weights, const Weights& gradient, double learning_rate,
                      Runtime& runtime) {
    ++step_count_;
    const double beta1 = options_.first_moment_decay;
    const double beta2 = options_.second_moment_decay;
    const auto step_size = static_cast<float>(learning_rate / (1 - std::pow(beta1, step_count_)));
    const auto bias_correction = static_cast<float>(1 / (1 - std::pow(beta2, step_count_)));
    for (std::size_t layer = 0; layer < kLinearLayerCount; ++layer) {
      for_each_row_block(weights[layer].rows(), options_, runtime, [&](const RowBlock& block) {
        const auto derivative = block.get_rows(gradient[layer]).array() + options_.gradient_offset;
        auto first_moment = block.get_rows(first_moments_[layer]).array();
        auto second_moment = block.get_rows(second_moments_[layer]).array();
        first_moment =
            static_cast<float>(beta1) * first_moment + static_cast<float>(1 - beta1) * derivative;
        second_moment = static_cast<float>(beta2) * second_moment +
                        static_cast<float>(1 - beta2) * derivative.square();
        block.get_rows(weights[layer]).array() -=
            step_size * first_moment /
            ((bias_correction * second_moment).sqrt() + options_.epsilon);
      });
    }
  }

 private:
  const GinOptions& options_;
  Weights first_moments_;
  Weights second_moments_;
  double step_count_ = 0;
};

// As many non-adjacent pairs as `graph` has edges, or fewer if the draws reach their limit.
std::vector<Pair> sample_non_edges(const Graph& graph, const GinOptions& options,
                                   RandomStream& random, const Runtime& runtime) {
  const std::size_t edge_count = graph.get_edges().size();
  const std::size_t max_draw_count = options.max_draws_per_edge * edge_count;
  std::vector<Pair> pairs;
  for (std::size_t draw = 0; draw < max_draw_count && pairs.size() < edge_count; ++draw) {
    runtime.throw_if_aborted();
    const Pair pair{random.sample_index(graph.get_vertex_count()),
                    random.sample_index(graph.get_vertex_count())};
    if (pair.from != pair.to && graph.get_relation(pair.from, pair.to) == 0) pairs.push_back(pair);
  }
  return pairs;
}

// Orders by descending log-odds, then by pair. It checks for an abort, as a sort can take long.
auto build_rank_comparator(const Runtime& runtime) {
  return [&runtime](const RankedPair& a, const RankedPair& b) {
    runtime.throw_if_aborted();
    return std::pair(b.log_odds, a.pair) < std::pair(a.log_odds, b.pair);
  };
}

// If there are over `count` pairs, keeps the top `count`, with the lowest-ranked of them last.
void truncate_to_top_pairs(std::vector<RankedPair>& pairs, std::size_t count,
                           const Runtime& runtime) {
  if (pairs.size() <= count) return;
  const auto end = pairs.begin() + static_cast<std::ptrdiff_t>(count);
  std::nth_element(pairs.begin(), end - 1, pairs.end(), build_rank_comparator(runtime));
  pairs.erase(end, pairs.end());
}

// The top `count` pairs with from < to that `pair_space` contains in either direction, sorted.
std::vector<RankedPair> rank_unordered_pairs(const GinEmbedding& embedding,
                                             const PairSpace& pair_space, std::size_t count,
                                             const GinOptions& options, const Runtime& runtime) {
  const auto vertex_count = static_cast<Index>(embedding.values.size() / options.output_width);
  const Matrix z = Eigen::Map<const Matrix>(embedding.values.data(), vertex_count,
                                            static_cast<Index>(options.output_width));
  std::vector<RankedPair> top_pairs;
  float threshold = -HUGE_VALF;
  Matrix products;
  for (Index start = 0; start < vertex_count && count > 0; start += options.rows_per_block) {
    runtime.throw_if_aborted();
    products.noalias() =
        z.middleRows(start, std::min(options.rows_per_block, vertex_count - start)) *
        z.bottomRows(vertex_count - start).transpose();
    for (Index i = 0; i < products.rows(); ++i) {
      for (Index j = i + 1; j < products.cols(); ++j) {
        const Pair pair{static_cast<Vertex>(start + i), static_cast<Vertex>(start + j)};
        if (products(i, j) > threshold &&
            (pair_space.contains(pair) || pair_space.contains({pair.to, pair.from}))) {
          top_pairs.emplace_back(pair, products(i, j));
        }
      }
      // Truncating only at twice the size amortises the selection to constant time per pair.
      if (top_pairs.size() < 2 * count) continue;
      truncate_to_top_pairs(top_pairs, count, runtime);
      threshold = top_pairs.back().log_odds;
    }
  }
  truncate_to_top_pairs(top_pairs, count, runtime);
  std::sort(top_pairs.begin(), top_pairs.end(), build_rank_comparator(runtime));
  return top_pairs;
}

}  // namespace

GinEmbedding train_gin(const Graph& graph, const GinOptions& options, Runtime& runtime) {
  GinEmbedding embedding;
  if (graph.get_vertex_count() == 0) {
    embedding.losses.assign(options.epoch_count, 0);
    return embedding;
  }
  GinNetwork network(graph, options, runtime);
  AdamOptimiser optimiser(network.weights, options);
  RandomStream random(options.seed);
  for (Matrix& matrix : network.weights) {
    const double bound = 1 / std::sqrt(static_cast<double>(matrix.rows() - 1));
    std::generate_n(matrix.data(), matrix.size(),
                    [&] { return static_cast<float>(bound * (2 * random.sample_uniform() - 1)); });
  }
  double learning_rate = options.initial_learning_rate;
  for (std::size_t epoch = 1; epoch <= options.epoch_count; ++epoch) {
    embedding.losses.push_back(
        network.compute_gradient(sample_non_edges(graph, options, random, runtime)));
    optimiser.update_weights(network.weights, network.gradient, learning_rate, runtime);
    if (epoch % options.decay_interval == 0) learning_rate *= options.decay_factor;
    runtime.report_progress(options.training_progress_share * static_cast<double>(epoch) /
                            static_cast<double>(options.epoch_count));
  }
  const Matrix& z = network.compute_embedding();
  embedding.values.assign(z.data(), z.data() + z.size());
  return embedding;
}

GinGradient compute_gin_gradient(const Graph& graph, const std::vector<float>& weights,
                                 const std::vector<Pair>& non_edges, const GinOptions& options,
                                 Runtime& runtime) {
  GinNetwork network(graph, options, runtime);
  std::size_t weight_index = 0;
  for (Matrix& matrix : network.weights) {
    std::generate_n(matrix.data(), matrix.size(), [&] { return weights.at(weight_index++); });
  }
  SCHENO_ASSERT(weight_index == weights.size());
  GinGradient result;
  result.loss = network.compute_gradient(non_edges);
  for (const Matrix& matrix : network.gradient) {
    result.gradient.insert(result.gradient.end(), matrix.data(), matrix.data() + matrix.size());
  }
  return result;
}

std::vector<RankedPair> rank_gin_pairs(const GinEmbedding& embedding, const PairSpace& pair_space,
                                       bool is_directed, std::size_t count,
                                       const GinOptions& options, Runtime& runtime) {
  std::vector<RankedPair> unordered_pairs =
      rank_unordered_pairs(embedding, pair_space, count, options, runtime);
  if (!is_directed) return unordered_pairs;
  std::vector<RankedPair> arcs;
  for (const auto& [pair, log_odds] : unordered_pairs) {
    runtime.throw_if_aborted();
    for (const Pair arc : {pair, Pair{pair.to, pair.from}}) {
      if (arcs.size() < count && pair_space.contains(arc)) arcs.emplace_back(arc, log_odds);
    }
  }
  return arcs;
}

}  // namespace scheno
