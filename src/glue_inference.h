#pragma once

#include "core/inference/role_sample.h"
#include "glue.h"

namespace scheno {

// A column for each parameter of the layer `index` of the model, with a row for each of `samples`.
inline Rcpp::List as_r_layer_parameters(Span<RoleSample> samples, std::size_t index) {
  const auto get_column = [&](auto getter) {
    return as_r_column(
        samples, [&](const RoleSample& sample) { return getter(sample.parameters.layers[index]); });
  };
  const auto get_weights = [&](std::size_t kind, std::size_t state) {
    return get_column([&](const LayerParameters& x) { return x.state_weights[kind][state]; });
  };
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("missing") = get_column([](const LayerParameters& x) { return x.rates.missing; }),
      Named("spurious") = get_column([](const LayerParameters& x) { return x.rates.spurious; }),
      Named("full") = get_weights(0, kFullBlock),
      Named("irregular") = get_weights(0, kIrregularBlock),
      Named("inner_full") = get_weights(1, kFullBlock),
      Named("inner_irregular") = get_weights(1, kIrregularBlock),
      Named("density_shape") =
          get_column([](const LayerParameters& x) { return x.density_shape; }));
}

// That list for each layer of the model.
inline Rcpp::List as_r_layers(Span<RoleSample> samples) {
  Rcpp::List layers;
  for (std::size_t i = 0; !samples.empty() && i < samples[0].parameters.layers.size(); ++i)
    layers.push_back(as_r_layer_parameters(samples, i));
  return layers;
}

// `values` has a row for each layer.
inline RoleParameters as_role_parameters(const Rcpp::List& values) {
  const auto read_column = [&](const char* name) {
    return Rcpp::as<std::vector<double>>(values[name]);
  };
  RoleParameters parameters;
  parameters.concentration = read_column("concentration")[0];
  for (std::size_t i = 0; i < read_column("missing").size(); ++i) {
    const auto read_weights = [&](const char* full_name, const char* irregular_name) {
      StateValues weights{};
      weights[kFullBlock] = read_column(full_name)[i];
      weights[kIrregularBlock] = read_column(irregular_name)[i];
      weights[kEmptyBlock] = 1 - weights[kFullBlock] - weights[kIrregularBlock];
      return weights;
    };
    LayerParameters& layer = parameters.layers.emplace_back();
    layer.rates.missing = read_column("missing")[i];
    layer.rates.spurious = read_column("spurious")[i];
    layer.state_weights = {read_weights("full", "irregular"),
                           read_weights("inner_full", "inner_irregular")};
    layer.density_shape = read_column("density_shape")[i];
  }
  return parameters;
}

}  // namespace scheno
