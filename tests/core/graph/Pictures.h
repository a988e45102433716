#pragma once

#include "graph/Graph.h"
#include "support/InProcess.h"

// Graphs as text, to compare.

namespace irscope::test {

inline QStringList labelsOf(const graph::Graph &graph) {
  QStringList labels;
  for (const graph::Node &node : graph.nodes)
    labels << qt(node.label);
  return labels;
}

/// "from > to" for each edge that carries a value after the step, sorted.
inline QStringList flowsOf(const graph::Graph &graph) {
  QStringList flows;
  for (const graph::Edge &edge : graph.edges)
    if (edge.kind == graph::Edge::Kind::Value && edge.presence.after)
      flows << qt(graph.nodes[edge.from].label + " > " + graph.nodes[edge.to].label);
  flows.sort();
  return flows;
}

} // namespace irscope::test
