#pragma once

#include "trace/Recording.h"

namespace irscope::explain {

/// A lit test of the pass that made `step`: the step's function as that pass found it, what the
/// function refers to, and CHECK lines for the ops that the pass left. Null for a session without
/// a pipeline or without steps.
std::optional<std::string> litTestOf(const Recording &recording, StepIndex step);

/// The input with its pipeline, for `mlir-opt --run-reproducer`.
std::string reproducerOf(const Recording &recording);

} // namespace irscope::explain
