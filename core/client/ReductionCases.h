#pragma once

#include "protocol/Messages.h"
#include "trace/Snapshot.h"

// What a recording gives a reduction to start from.

namespace irscope::client {

/// The IR of a step, with what stands there for the `suspects`.
TestCase caseAt(const Snapshot &ir, std::string pipeline, const std::vector<OpId> &suspects);

/// For a run that failed or crashed. Its cases go from the IR before the guilty pass with that pass
/// alone, to the input with the whole pipeline.
protocol::Reduce reductionOf(const Recording &recording);
/// For a run whose check found a difference with `request`.
protocol::Reduce reductionOf(const Recording &recording, const CheckResult &check,
                             const EvaluationRequest &request);

} // namespace irscope::client
