#pragma once

#include <cstddef>
#include <vector>

#include "core/models/subdue.h"
#include "core/models/subdue_compression.h"
#include "core/runtime/runtime.h"

namespace scheno {

// The steps of SUBDUE's beam search in one graph.
class SubdueBeam {
 public:
  // `label_count` is as in CompressionEvaluator.
  SubdueBeam(const Multigraph& graph, std::size_t label_count, const SubdueOptions& options,
             Runtime& runtime);

  // The best `beam_width` repeated substructures that add one edge to one of `parents`, by
  // descending compression.
  std::vector<Substructure> extend_substructures(const std::vector<Substructure>& parents);

 private:
  // An instance of the parent to which an Extension applies.
  struct Occurrence {
    std::size_t instance_index = 0;
    // kNoVertex if both endpoints of the new edge are in the instance.
    Vertex new_vertex = kNoVertex;
    // Whether `new_vertex` belongs to another instance of the parent.
    bool is_overlapping = false;
  };

  // The pattern of `parent` plus `edge`, which may end at a new, last vertex.
  struct Extension {
    const Substructure* parent = nullptr;
    Pair edge{};
    Label new_vertex_label = 0;
    std::vector<Occurrence> occurrences;
    // Maps the pattern of its IsomorphismClass to this one. Empty for the identity.
    std::vector<Vertex> isomorphism;

    Pattern build_pattern() const;
  };

  // Extensions with isomorphic patterns. The pattern of the class is that of the first.
  using IsomorphismClass = std::vector<Extension*>;

  // One for each thread.
  struct Workspace {
    Workspace(const Multigraph& graph, std::size_t label_count)
        : evaluator(graph, label_count), is_used(graph.get_vertex_count()) {}

    CompressionEvaluator evaluator;
    std::vector<bool> is_used;
  };

  std::vector<Extension> find_extensions(const Substructure& parent) const;
  std::vector<IsomorphismClass> group_by_isomorphism(
      std::vector<std::vector<Extension>>& extensions) const;
  std::vector<IsomorphismClass> split_hash_bucket(const std::vector<Extension*>& bucket) const;
  Substructure build_child(const IsomorphismClass& extensions, Workspace& workspace) const;

  const Multigraph& graph_;
  const SubdueOptions& options_;
  Runtime& runtime_;
  std::vector<Workspace> workspaces_;
};

}  // namespace scheno
