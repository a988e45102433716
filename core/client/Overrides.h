#pragma once

#include "client/Evaluate.h"
#include "client/Record.h"

namespace irscope::client {

// These block, and throw UserError.

/// Records the run again, with these overrides after its own. One that finds no place is an error.
RecordResult fork(const Origin &origin, const std::vector<Override> &more,
                  const WorkerOptions &worker, const RecordListener &listener = {});

/// Checks a session. It then confirms a guilty step by leaving it out; if that does not cure the
/// run, it tries the steps that led to it.
CheckResult checkAndConfirm(std::string_view session, const Recording &recording,
                            const EvaluationRequest &request, const EvaluateControl &control);

/// For what is to be run by mlir-opt. `what` is as in "a lit test".
void requireNoOverrides(const Origin &origin, std::string_view what);

} // namespace irscope::client
