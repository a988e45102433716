#pragma once

#include "client/Worker.h"

#include <stop_token>

namespace irscope::client {

/// Runs the passes again with no recording, and times them. Blocks. Throws UserError.
CompileTime compileTimeOf(const Origin &origin, const Outcome &recorded,
                          const WorkerOptions &worker, const std::stop_token &stop = {});

/// Compiles the last step of a session to native code, and times it. Blocks. Throws UserError.
RunTime runTimeOf(const protocol::Time &task, WorkerOptions worker,
                  const std::stop_token &stop = {});

} // namespace irscope::client
