#pragma once

#include "analysis/passes/PassRuns.h"
#include "client/Worker.h"

namespace irscope::client {

/// The other values that the options of the pipeline's passes could have, by MLIR's registry.
/// Blocks.
std::vector<input::Setting> otherSettingsOf(const Recording &recording, const WorkerOptions &worker,
                                            const std::stop_token &stop);

/// What makes that run of a pass rewrite `op`, or with None, change anything. Blocks.
std::optional<protocol::Enabler> experimentOn(const Recording &recording,
                                              const analysis::PassRun &run, OpId op,
                                              const WorkerOptions &worker,
                                              const std::stop_token &stop);

} // namespace irscope::client
