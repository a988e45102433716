#pragma once

#include "check/Judge.h"

namespace irscope::interpreter {

/// Looks for smaller arguments that show the same kind of difference: smaller sizes, then zeros in
/// place of as many elements as can be. They become a sample of their own, which the result names.
Judgement shrunk(Judge &judge, const Judge::ProgramPtr &program, Judgement differing);

} // namespace irscope::interpreter
