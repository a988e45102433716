#pragma once

#include "graph/Graph.h"

namespace irscope::graph {

/// Makes each op with open regions head its box and its results leave at the foot, and keeps a
/// terminator that uses nothing below the ops before it.
void arrangeRegions(Graph &graph);

} // namespace irscope::graph
