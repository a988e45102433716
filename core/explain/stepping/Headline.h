#pragma once

#include "analysis/bufferization/Decisions.h"
#include "analysis/memory/Totals.h"
#include "explain/Sentence.h"
#include "session/Recording.h"

namespace irscope::explain {

/// What a step did, and why.
struct Headline {
  Sentence title;
  Sentence detail;
};

/// A few words, cheap enough for a list of a million steps.
Sentence titleOf(const Trace &trace, StepIndex step);
Headline headlineOf(const Trace &trace, StepIndex step);
/// For a hoist that something stopped.
Headline headlineOf(const Trace &trace, const HoistRow &refusal);
/// For the input beside the last step.
Headline headlineOfResult(const Trace &trace, const analysis::Counts &counts);
/// What a lowering does, for where a table has its dimensions.
Sentence summaryOfLowering(const Trace &trace, StepIndex step);

/// One for each dimension of the linalg op that `step` lowered.
Sentence sentenceFor(const Trace &trace, const LoopRow &loop);
/// "error on line 3: …".
Sentence sentenceFor(const Trace &trace, const DiagnosticRow &diagnostic);
Sentence sentenceFor(const Trace &trace, const FailedPatternRow &pattern);
/// What the recording lacks because of it.
Sentence sentenceFor(const Trace &trace, const FallbackRow &fallback);

/// "defines", "writes", "reads", or nothing.
std::string_view nameOf(analysis::Mention::Role role);

} // namespace irscope::explain
