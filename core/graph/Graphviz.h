#pragma once

#include "graph/Layout.h"

#include <QString>
#include <chrono>
#include <stop_token>

namespace irscope::graph {

/// Has Graphviz lay out a graph. Null if that takes too long. Blocks, and throws UserError.
std::optional<Layout> layOutWithin(std::chrono::milliseconds timeout, const Graph &graph,
                                   const std::stop_token &stop);
/// The same for an export, where taking more than a minute is an error.
Layout layOut(const Graph &graph, const std::stop_token &stop = {});

/// The one beside irscope, or else the system's; empty if there is none.
QString dotProgram();

} // namespace irscope::graph
