#pragma once

#include "client/Worker.h"

#include <stop_token>

namespace irscope::client {

/// Runs the passes again with no recording, and times them. Blocks. Throws UserError.
CompileTime compileTimeOf(const Origin &origin, const Outcome &recorded,
                          const WorkerOptions &worker, const std::stop_token &stop = {});

} // namespace irscope::client
