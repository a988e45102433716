#include "graph/Regions.h"

#include "support/Partition.h"

#include <set>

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

/// What feeds a box would otherwise stand beside it, and make the graph twice as wide.
void putBelowFeeders(Graph &graph, size_t head) {
  const Node &heading = graph.nodes[head];
  std::set<size_t> feeders;
  for (const Edge &edge : graph.edges)
    if (edge.kind == Edge::Kind::Value && !isWithin(graph, edge.from, heading.cluster) &&
        (heading.kind == Node::Kind::Repeat ? isWithin(graph, edge.to, heading.cluster)
                                            : edge.to == head + 1))
      feeders.insert(edge.exit.value_or(edge.from));
  for (const size_t feeder : feeders)
    graph.edges.push_back({Edge::Kind::Order, feeder, head});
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
  for (size_t node = 0; node < graph.nodes.size(); ++node)
    if (graph.nodes[node].isCollapsed == false && graph.nodes[node].kind != Node::Kind::Op)
      putBelowFeeders(graph, node);
}

void stackIslands(Graph &graph) {
  Partition joined(graph.nodes.size());
  for (const Edge &edge : graph.edges)
    joined.join(edge.from, edge.to);
  std::map<size_t, std::vector<size_t>> islands;
  for (size_t node = 0; node < graph.nodes.size(); ++node)
    if (graph.nodes[node].kind != Node::Kind::Argument)
      islands[joined.find(node)].push_back(node);
  if (islands.size() < 3)
    return;
  islands.erase(
      std::ranges::max_element(islands, {}, [](const auto &each) { return each.second.size(); }));
  std::optional<size_t> above;
  for (const auto &[first, nodes] : islands) {
    for (const size_t node : nodes)
      if (above && (node == first || !isFedWithin(graph, node, -1)))
        graph.edges.push_back({Edge::Kind::Order, *above, node});
    above = nodes.back();
  }
}

} // namespace irscope::graph
