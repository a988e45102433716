#pragma once

#include "client/Worker.h"
#include "explain/passes/WhyNot.h"

#include <stop_token>

namespace irscope::client {

/// Runs the pipeline again as far as `pass`, and listens to what that tries on `op`. Blocks.
/// Throws UserError.
explain::WhyNot whyNot(const Recording &recording, OpId op, std::string_view pass,
                       const WorkerOptions &worker, const std::stop_token &stop = {});

} // namespace irscope::client
