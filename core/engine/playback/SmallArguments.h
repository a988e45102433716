#pragma once

#include "check/EvaluationContext.h"

namespace irscope::interpreter {

struct SmallArguments {
  std::vector<Argument> values;
  /// As a PlayRequest has them. Empty for a seeded one and for an out-parameter.
  std::vector<std::string> texts;
};

/// Arguments for `entry` that are easy to follow by eye: those that are `given`, and for the rest
/// small counting numbers on which the function of `input` is well defined, if any are. Throws
/// BadRequest.
SmallArguments smallArguments(EvaluationContext &evaluation,
                              const std::shared_ptr<const Program> &input, Program::Function entry,
                              const std::vector<std::string> &given);

} // namespace irscope::interpreter
