#pragma once

#include "session/Recording.h"

namespace irscope::explain {

/// "the input", or "the IR after step 3"
std::string nameOfStep(StepIndex step);
/// "the pattern WhileMoveIfDown of canonicalize rewrote scf.while on line 9"
std::string describeGuiltyStep(const Trace &trace, StepIndex step);
/// For a run that did not finish, "the pipeline failed in cse"; otherwise empty.
std::string whyUnfinished(const Recording &recording);

/// "a, b and 3 more", where there are `count` in all.
std::string listOfSome(std::vector<std::string> items, size_t count);

} // namespace irscope::explain
