#include "core/models/subdue_beam.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/models/subdue_match.h"

namespace scheno {

SubdueBeam::SubdueBeam(const Multigraph& graph, std::size_t label_count,
                       const SubdueOptions& options, Runtime& runtime)
    : graph_(graph),
      options_(options),
      runtime_(runtime),
      workspaces_(runtime.get_thread_count(), Workspace(graph, label_count)) {}

Pattern SubdueBeam::Extension::build_pattern() const {
  Pattern pattern = parent->pattern;
  if (std::max(edge.from, edge.to) == pattern.get_vertex_count()) {
    pattern.labels.push_back(new_vertex_label);
  }
  pattern.edges.push_back(edge);
  return pattern;
}

std::vector<SubdueBeam::Extension> SubdueBeam::find_extensions(const Substructure& parent) const {
  const Multigraph pattern(parent.pattern, graph_.is_directed());
  const Vertex vertex_count = pattern.get_vertex_count();
  const std::size_t instance_count = parent.get_instance_count();
  // The index of each vertex of `graph_` in `parent.instance_vertices`.
  std::vector<Vertex> positions(graph_.get_vertex_count(), kNoVertex);
  for (Vertex position = 0; position < parent.instance_vertices.size(); ++position) {
    positions[parent.instance_vertices[position]] = position;
  }

  std::vector<Extension> extensions;
  for (Vertex source = 0; source < vertex_count; ++source) {
    // By the new edge and the label of its new vertex.
    std::map<std::pair<Pair, Label>, std::vector<Occurrence>> occurrences;
    for (std::size_t index = 0; index < instance_count; ++index) {
      runtime_.throw_if_aborted();
      for (const MultiEdge& edge : graph_.get_multi_edges(parent.get_instance(index)[source])) {
        Occurrence occurrence;
        occurrence.instance_index = index;
        const Vertex position = positions[edge.neighbour];
        if (position != kNoVertex && position / vertex_count == index) {
          const Vertex target = position % vertex_count;
          if ((graph_.is_directed() || source <= target) &&
              edge.out_count > pattern.find_multi_edge(source, target).out_count) {
            occurrences[{{source, target}, 0}].push_back(occurrence);
          }
          continue;
        }
        occurrence.new_vertex = edge.neighbour;
        occurrence.is_overlapping = position != kNoVertex;
        const Label label = graph_.get_label(edge.neighbour);
        if (edge.out_count > 0) occurrences[{{source, vertex_count}, label}].push_back(occurrence);
        if (edge.in_count > 0) occurrences[{{vertex_count, source}, label}].push_back(occurrence);
      }
    }
    for (auto& [key, key_occurrences] : occurrences) {
      Extension& extension = extensions.emplace_back();
      extension.parent = &parent;
      extension.edge = key.first;
      extension.new_vertex_label = key.second;
      extension.occurrences = std::move(key_occurrences);
    }
  }
  return extensions;
}

// `bucket` holds extensions with the same hash_pattern(). Sets the `isomorphism` of each.
std::vector<SubdueBeam::IsomorphismClass> SubdueBeam::split_hash_bucket(
    const std::vector<Extension*>& bucket) const {
  if (bucket.size() == 1) return {bucket};
  std::vector<IsomorphismClass> classes;
  std::vector<HeuristicCanonicalForm> forms;
  for (Extension* extension : bucket) {
    runtime_.throw_if_aborted();
    HeuristicCanonicalForm form(extension->build_pattern(), graph_.is_directed());
    const auto match = std::find(forms.begin(), forms.end(), form);
    if (match == forms.end()) {
      classes.push_back({extension});
      forms.push_back(std::move(form));
      continue;
    }
    extension->isomorphism.resize(form.order.size());
    for (std::size_t i = 0; i < form.order.size(); ++i) {
      extension->isomorphism[match->order[i]] = form.order[i];
    }
    classes[match - forms.begin()].push_back(extension);
  }
  return classes;
}

std::vector<SubdueBeam::IsomorphismClass> SubdueBeam::group_by_isomorphism(
    std::vector<std::vector<Extension>>& extensions) const {
  std::vector<std::vector<Extension*>> buckets;
  std::unordered_map<std::uint64_t, std::size_t> bucket_indices;
  for (std::vector<Extension>& parent_extensions : extensions) {
    for (Extension& extension : parent_extensions) {
      runtime_.throw_if_aborted();
      const std::uint64_t hash = hash_pattern(extension.build_pattern(), graph_.is_directed());
      const auto [entry, is_new] = bucket_indices.emplace(hash, buckets.size());
      if (is_new) buckets.emplace_back();
      buckets[entry->second].push_back(&extension);
    }
  }
  std::vector<std::vector<IsomorphismClass>> classes_by_bucket(buckets.size());
  runtime_.parallel_for(buckets.size(), [&](std::size_t index, int) {
    classes_by_bucket[index] = split_hash_bucket(buckets[index]);
  });
  std::vector<IsomorphismClass> classes;
  for (const std::vector<IsomorphismClass>& bucket_classes : classes_by_bucket) {
    classes.insert(classes.end(), bucket_classes.begin(), bucket_classes.end());
  }
  return classes;
}

// Selects vertex-disjoint instances greedily, with the overlapping occurrences last. The
// compression stays 0 unless the child is repeated.
Substructure SubdueBeam::build_child(const IsomorphismClass& extensions,
                                     Workspace& workspace) const {
  Substructure child;
  child.pattern = extensions.front()->build_pattern();
  const Vertex vertex_count = child.pattern.get_vertex_count();
  const auto is_used = [&](Vertex vertex) -> bool { return workspace.is_used[vertex]; };
  for (const bool is_overlapping : {false, true}) {
    for (const Extension* extension : extensions) {
      for (const Occurrence& occurrence : extension->occurrences) {
        if (occurrence.is_overlapping != is_overlapping) continue;
        const Span<Vertex> instance = extension->parent->get_instance(occurrence.instance_index);
        if (occurrence.new_vertex != kNoVertex && is_used(occurrence.new_vertex)) continue;
        if (std::any_of(instance.begin(), instance.end(), is_used)) continue;
        for (Vertex i = 0; i < vertex_count; ++i) {
          const Vertex index = extension->isomorphism.empty() ? i : extension->isomorphism[i];
          child.instance_vertices.push_back(index < instance.size() ? instance[index]
                                                                    : occurrence.new_vertex);
          workspace.is_used[child.instance_vertices.back()] = true;
        }
      }
    }
  }
  for (const Vertex vertex : child.instance_vertices) workspace.is_used[vertex] = false;
  if (child.is_repeated()) child.compression = workspace.evaluator.compute_compression(child);
  return child;
}

std::vector<Substructure> SubdueBeam::extend_substructures(
    const std::vector<Substructure>& parents) {
  std::vector<std::vector<Extension>> extensions(parents.size());
  runtime_.parallel_for(parents.size(), [&](std::size_t index, int) {
    extensions[index] = find_extensions(parents[index]);
  });
  const std::vector<IsomorphismClass> classes = group_by_isomorphism(extensions);

  // (-compression, class index). The instances of all children would take too much memory, so
  // those of the selected children are built again.
  std::vector<std::pair<double, std::size_t>> ranking(classes.size());
  runtime_.parallel_for(classes.size(), [&](std::size_t index, int worker_index) {
    ranking[index] = {-build_child(classes[index], workspaces_[worker_index]).compression, index};
  });
  std::sort(ranking.begin(), ranking.end());
  ranking.resize(std::min(options_.beam_width, ranking.size()));
  while (!ranking.empty() && ranking.back().first == 0) ranking.pop_back();

  std::vector<Substructure> children(ranking.size());
  runtime_.parallel_for(ranking.size(), [&](std::size_t rank, int worker_index) {
    Workspace& workspace = workspaces_[worker_index];
    children[rank] = build_child(classes[ranking[rank].second], workspace);
    Substructure augmented = children[rank];
    add_disjoint_instances(graph_, augmented, options_.match_steps_per_edge, runtime_);
    augmented.compression = workspace.evaluator.compute_compression(augmented);
    if (augmented.compression > children[rank].compression) children[rank] = std::move(augmented);
  });
  std::stable_sort(
      children.begin(), children.end(),
      [](const Substructure& a, const Substructure& b) { return a.compression > b.compression; });
  return children;
}

}  // namespace scheno
