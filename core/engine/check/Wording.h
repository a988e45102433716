#pragma once

#include "check/FunctionUnderTest.h"

// The sentences of a verdict. They are made here since only the evaluator has the runs at hand.

namespace irscope::interpreter {

/// "the pattern WhileMoveIfDown of canonicalize rewrote scf.while on line 9"
std::string describeStep(const Trace &trace, StepIndex step);
/// "step 12, in cse"
std::string stepAndPass(const Trace &trace, StepIndex step);
/// For a run that did not finish, "the pipeline failed in cse"; otherwise empty.
std::string whyUnfinished(const Recording &recording);

/// "Result 0 was 12 and is now 500." With `sides`, "Result 0 is 12 in A and 500 in B."
std::string describe(const Discrepancy &discrepancy, bool namesSides);
/// " The arguments were 4 and [1, 2] (2xi32).", or nothing.
std::string describeArguments(const Outcome &outcome);

/// Why a subject has no trials.
std::string whyUntried(const FunctionUnderTest &tested, std::string_view reference);
/// "@f, on 12 sets of seeded arguments"
std::string whatWasRun(const std::vector<const FunctionUnderTest *> &functions, size_t samples,
                       bool isGiven);
/// What a reader should know of an agreement: seeded constants, undefined values. Each sentence
/// begins with a space.
std::string caveatsOf(const std::vector<const FunctionUnderTest *> &functions);
/// Empty unless all subjects prove little.
std::string_view weaknessOf(const std::vector<const FunctionUnderTest *> &functions);
bool isHashed(const std::vector<const FunctionUnderTest *> &functions);

} // namespace irscope::interpreter
