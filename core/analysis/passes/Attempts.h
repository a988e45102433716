#pragma once

#include "analysis/passes/PassRuns.h"
#include "protocol/Question.h"

// What a pass did, or failed to do, with one op.

namespace irscope::analysis {

/// An op as one run of a pass met it.
struct Encounter {
  PassRun run;
  OpId op{};
};

/// For each run of `pass` that had `op` before it, or what `op` came from or became.
std::vector<Encounter> encountersOf(const Trace &trace, OpId op, std::string_view pass);
Question questionFor(const Trace &trace, const std::vector<Encounter> &encounters);
/// The last step of the run that rewrote or moved the op, or that left it unused.
std::optional<StepIndex> rewriteOf(const Trace &trace, const Encounter &encounter);

/// Whether an id means the same in two recordings of one input and pipeline.
bool isSameOp(const Trace &first, const Trace &second, OpId op);
/// The rows of `asked` about the ops that `encounters` of `trace` name. They are those of the last
/// entry of the pipeline that has any, for ops that it left. `asked` may be `trace`.
std::vector<AttemptRow> attemptsOn(const Trace &trace, const std::vector<Encounter> &encounters,
                                   const Trace &asked);

} // namespace irscope::analysis
