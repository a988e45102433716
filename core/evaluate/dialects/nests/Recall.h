#pragma once

#include "evaluate/machine/Plan.h"

namespace irscope::evaluate {

/// Runs a loop by `action`, unless this process has run an equal loop on equal contents: then it
/// writes what that wrote. Only the outermost loops of a large program are remembered, since each
/// version of it that is checked has most of them unchanged.
Action recalling(Step &loop, Action action);

} // namespace irscope::evaluate
