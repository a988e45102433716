#pragma once

#include "interpreter/machine/Plan.h"

namespace irscope::interpreter {

/// Runs a loop by `action`, unless this process has run an equal loop on equal contents: then it
/// writes what that wrote. Only the outermost loops of a large program are remembered, since each
/// version of it that is checked has most of them unchanged.
Action recalling(PreparedOp &loop, Action action);

} // namespace irscope::interpreter
