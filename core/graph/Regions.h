#pragma once

#include "graph/Graph.h"

namespace irscope::graph {

/// Whether a node is in `cluster`, or in one inside it. All are within -1.
bool isWithin(const Graph &graph, size_t node, int cluster);

/// Makes each op with open regions head its box and its results leave at the foot, and keeps a
/// terminator that uses nothing below the ops before it.
void arrangeRegions(Graph &graph);
/// Puts the parts that no edge joins to the largest into one column, in the order of the text.
void stackIslands(Graph &graph);

} // namespace irscope::graph
