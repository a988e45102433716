#pragma once

#include "check/EvaluationContext.h"

namespace irscope::interpreter {

/// Arguments that are the same at every step, and on which the input is well defined if any are.
std::vector<Argument> argumentsFor(EvaluationContext &evaluation, const Target &target);

} // namespace irscope::interpreter
