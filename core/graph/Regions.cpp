#include "graph/Regions.h"

namespace irscope::graph {
namespace {

/// Whether something in `cluster` stands above `node` already.
bool isFedWithin(const Graph &graph, size_t node, int cluster) {
  return std::ranges::any_of(graph.edges, [&](const Edge &edge) {
    return edge.to == node && !edge.isNote() && isWithin(graph, edge.from, cluster);
  });
}

void arrange(Graph &graph, size_t head) {
  const int cluster = graph.nodes[head].cluster;
  std::optional<size_t> last;
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    if (node == head || graph.nodes[node].kind == Node::Kind::Stub ||
        !isWithin(graph, node, cluster))
      continue;
    if (graph.nodes[node].kind == Node::Kind::Op || graph.nodes[node].kind == Node::Kind::Group)
      last = node;
    if (!isFedWithin(graph, node, cluster))
      graph.edges.push_back({Edge::Kind::Order, head, node});
  }
  for (Edge &edge : graph.edges)
    if (edge.kind == Edge::Kind::Value && edge.from == head && !isWithin(graph, edge.to, cluster))
      edge.exit = last;
}

} // namespace

bool isWithin(const Graph &graph, size_t node, int cluster) {
  int at = graph.nodes[node].cluster;
  while (at > cluster)
    at = graph.clusters[at].parent;
  return at == cluster;
}

void arrangeRegions(Graph &graph) {
  std::optional<size_t> previous;
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].kind != Node::Kind::Op)
      continue;
    if (previous && graph.nodes[node].isTerminator &&
        isWithin(graph, *previous, graph.nodes[node].cluster) && !isFedWithin(graph, node, -1))
      graph.edges.push_back({Edge::Kind::Order, *previous, node});
    previous = node;
  }
  // Inner regions first, so that an outer op need only stand above their heads.
  for (size_t node = graph.nodes.size(); node-- > 0;)
    if (graph.nodes[node].isCollapsed == false && graph.nodes[node].cluster >= 0)
      arrange(graph, node);
}

} // namespace irscope::graph
