#pragma once

#include "explain/Sentence.h"
#include "session/Evaluation.h"
#include "trace/Snapshot.h"
#include "views/look/Theme.h"

// How the window shows what came of running the IR.

namespace irscope::views {

/// The call, what it returned and printed, and its faults.
explain::Sentence summaryOf(const Trace &trace, const RunResult &run);
/// What the run's faults say of an op, as in "use after free"; or nothing.
QString faultLabelOf(const RunResult &run, OpId op);

/// A comment for the line that defines an op's results.
struct ValueComment {
  std::string text;
  bool differs = false;
};
/// `other` is the run of the step that this one is compared with, or null.
ValueComment commentOn(const Snapshot &ir, OpId op, const RunResult &run, const RunResult *other);
/// For a tooltip: what the value held at the two steps, or else at the nearest that was run.
std::string describeContents(const Evaluation &evaluation, ValueId value, StepIndex from,
                             StepIndex to);

Tone toneOf(const CheckResult &check);
/// A tick or a cross and a space, for those who cannot see the tone; nothing if it is undecided.
std::string_view signOf(const CheckResult &check);
/// The step at which the verdict is explained.
StepIndex stepOfVerdict(const CheckResult &check);

} // namespace irscope::views
