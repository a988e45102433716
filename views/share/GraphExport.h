#pragma once

#include "client/Files.h"
#include "views/graphs/GraphPainter.h"

namespace irscope::views {

/// As SVG, PNG, PDF or DOT, by the ending of `path`. Throws client::UserError.
void exportGraph(const Drawing &drawing, GraphMode mode, const client::Path &path);

} // namespace irscope::views
