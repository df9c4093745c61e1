#include "core/inference/partner_index.h"

#include <algorithm>

#include "core/graph/nearest_neighbour_index.h"

namespace scheno {

PartnerIndex::PartnerIndex(const RoleModel& model, Runtime& runtime, const PartnerOptions& options)
    : model_(model),
      neighbour_share_(options.neighbour_share),
      neighbours_(model.get_graph().get_vertex_count()) {
  NearestNeighbourOptions index_options;
  index_options.max_list_size = options.neighbour_count;
  index_options.hub_window_size = options.hub_window_size;
  const NearestNeighbourIndex index(model.get_graph(), model.get_graph().get_types(), runtime,
                                    index_options);
  for (const Vertex vertex : model.get_linked_vertices()) {
    std::vector<Vertex>& neighbours = neighbours_[vertex];
    for (const Relation direction : {kOut, kIn}) {
      for (const NearestNeighbour& neighbour : index.get_nearest_neighbours(vertex, direction))
        neighbours.push_back(neighbour.vertex);
    }
    std::sort(neighbours.begin(), neighbours.end());
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
}

}  // namespace scheno
