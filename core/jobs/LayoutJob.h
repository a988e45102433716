#pragma once

#include "graph/Layout.h"

#include <chrono>
#include <stop_token>

namespace irscope::jobs {

/// Has Graphviz lay out a graph. Null if that takes too long. Blocks, and throws UserError.
std::optional<graph::Layout> layOutWithin(std::chrono::milliseconds timeout,
                                          const graph::Graph &graph, const std::stop_token &stop);
/// The same for an export, where taking more than a minute is an error.
graph::Layout layOut(const graph::Graph &graph, const std::stop_token &stop = {});

} // namespace irscope::jobs
