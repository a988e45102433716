#include "explain/passes/Failure.h"

#include "analysis/bufferization/Aliases.h"
#include "analysis/passes/FailureSite.h"
#include "explain/passes/Conversions.h"
#include "explain/stepping/Headline.h"
#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

using namespace analysis;

Sentence setText(const Trace &trace, const AliasSet &set) {
  return Sentence("{") << listed(Namer(trace).all(set.values)) << "}";
}

/// A loop's analysis fails when an iteration ends with another buffer than it began with.
Sentence unequalYield(const Snapshot &ir, OpId blamed) {
  const Namer name(ir.trace());
  if (!ir.contains(blamed) || blamed == OpId::Root)
    return {};
  const OpId loop = ir.lastOp(ir.block(blamed)) == blamed ? ir.parent(blamed) : blamed;
  if (!ir.is(loop, FormFlag::Loop))
    return {};
  Aliases aliases(ir);
  const OpId yield = ir.lastOp(ir.entry(loop, ir.trace().op(loop).regionCount - 1));
  for (const FlowRow &flow : ir.facts<FlowRow>(yield)) {
    const ValueId yielded = ir.operand(yield, flow.operand);
    if (flow.kind != FlowKind::ToParentArgument || ir.type(yielded).kind != TypeKind::Tensor)
      continue;
    const ValueId argument = ir.targetOf(yield, flow);
    const std::vector<AliasSet> from = aliases.around({argument});
    const std::vector<AliasSet> to = aliases.around({yielded});
    const auto holdsBoth = [&](const std::vector<ValueId> &group) {
      return std::ranges::binary_search(group, argument) &&
             std::ranges::binary_search(group, yielded);
    };
    if (argument == yielded || from.empty() || to.empty() ||
        std::ranges::any_of(from.front().equivalent, holdsBoth))
      continue;
    return Sentence() << " An iteration begins with " << name(argument) << " and yields "
                      << name(yielded) << " in its place, but their alias sets, "
                      << setText(ir.trace(), from.front()) << " and "
                      << setText(ir.trace(), to.front()) << ", are not equivalent.";
  }
  return {};
}

/// The sentences that follow an error whose op is known.
Sentence blameOf(const Trace &trace, const Outcome &outcome) {
  Sentence words(" It is about ");
  if (exists(outcome.op))
    words << Namer(trace)(outcome.op);
  else
    words << outcome.opName;
  if (!outcome.activity.empty())
    words << ", and came while " << outcome.activity;
  words << ".";
  if (outcome.invalidFrom)
    words << " The IR never verifies again after " << Namer::step(outcome.invalidFrom) << ": "
          << titleOf(trace, outcome.invalidFrom) << ".";
  else if (outcome.failsToVerify)
    words << " The pass left IR that does not verify.";
  return words;
}

std::string cycleOf(const Outcome &outcome) {
  std::vector<std::string> names;
  for (const std::string &name : outcome.cycle)
    if (std::ranges::count(names, name) == 0)
      names.push_back(name);
  return names.empty() ? ""
                       : concat(" The cycle has ", counted(outcome.cycle.size(), "rewrite"), ": ",
                                joined(names, ", "), '.');
}

/// The earlier step that a crash or a hang goes back to.
Sentence firstCauseOf(const Recording &recording) {
  const std::optional<FailureSite> site = failureSiteOf(recording);
  if (!site || site->cause == FailureSite::Cause::None || !site->step)
    return {};
  const Namer name(recording.trace);
  Sentence words(site->cause == FailureSite::Cause::Cycle ? " It began with "
                                                          : " The cause lies in ");
  if (site->step == 0)
    words << "the input";
  else
    words << Namer::step(*site->step) << " (" << titleOf(recording.trace, *site->step) << ")";
  if (site->cause == FailureSite::Cause::NullOperand)
    words << ", which left " << name(site->broken) << " with a null operand";
  else if (site->cause == FailureSite::Cause::SelfUse)
    words << ", which made " << name(site->broken) << " use its own result";
  return words << ".";
}

/// The end of the sentence that the outcome's message begins.
Sentence opInHand(const Trace &trace, const Outcome &outcome) {
  Sentence words;
  if (!outcome.activity.empty())
    words << (outcome.status == Status::Failed ? ". It came while " : " while ")
          << outcome.activity;
  if (exists(outcome.op) && trace.op(outcome.op).line)
    words << " (" << Sentence::Piece{concat("line ", trace.op(outcome.op).line), outcome.op} << ")";
  return words << (outcome.message.ends_with('.') && outcome.activity.empty() ? "" : ".");
}

} // namespace

std::string_view describe(Denial denial) {
  return denial == Denial::WriteFile
             ? "a pass tried to write a file, which a pipeline that came out of a file may not do "
               "unless you trust it (--trust)"
             : "a pass tried to start a program, which a pipeline that came out of a file may not "
               "do unless you trust it (--trust)";
}

std::string describeAbort(const Outcome &outcome) {
  return concat(outcome.stack.empty() ? "" : "MLIR crashed: ",
                outcome.message.empty() ? "the worker ended early" : outcome.message,
                outcome.pass.empty() ? "" : " in ", outcome.pass,
                outcome.activity.empty() ? "" : " while ", outcome.activity,
                outcome.cycle.empty() ? "" : ".", cycleOf(outcome),
                outcome.stack.empty() ? "" : "\n", trimmed(outcome.stack));
}

std::string whyNoWorker(std::string_view compiler) {
  return concat(compiler,
                " cannot be irscope's worker. It must call MlirOptMain in a shared MLIR 22, or "
                "irscope::optMain in its place (other-compilers.md in the manual)");
}

std::string adviceOnPlugins(std::string_view option, const std::vector<std::string> &plugins) {
  return concat("\nThe run was recorded with ", joined(plugins, " and "),
                ". A session loads no plugin by itself, so give ", option, " again.");
}

std::string adviceOnCompiler(std::string_view recordedBy) {
  return concat("\nThe session was recorded by ", recordedBy,
                ". Name its opt tool with --compiler; a session never starts one itself.");
}

std::string incompleteAttempts(const Outcome &second) {
  return concat(" The list may lack something, since the second run ended early: ", second.message,
                '.');
}

std::string describeDeparture(const Origin &first, const Origin &second, std::string_view pass) {
  const bool hasPlugins =
      !first.passPlugins.empty() || !first.dialectPlugins.empty() || !second.passPlugins.empty();
  const std::string cause =
      first.mlirVersion != second.mlirVersion
          ? concat("The session was recorded with MLIR ", first.mlirVersion, ", and this is ",
                   second.mlirVersion)
      : !first.optTool.empty() ? concat("It was recorded with --compiler ", first.optTool,
                                        second.optTool.empty() ? ", which is not given"
                                                               : ", which may have changed since")
      : hasPlugins             ? "A plugin may have changed since"
      : !first.compiler.empty()
          ? concat("The passes of ", first.compiler, " may differ from irscope's")
          : "A file that the passes read may have changed since";
  return concat("the second run departs from the recording in ", pass,
                ", so an answer would be about other IR. ", cause, "; record the run again");
}

Headline failureOf(const Recording &recording) {
  if (!recording.outcome)
    return {Sentence("The session is cut off"),
            Sentence() << "It opens up to its last whole chunk, which ends with step "
                       << recording.trace.stepCount() << "."};
  const Outcome &outcome = *recording.outcome;
  if (outcome.status == Status::Ok)
    return {};
  const Trace &trace = recording.trace;
  Headline headline;
  headline.title << (outcome.cancelled                   ? "Cancelled"
                     : outcome.status == Status::Failed  ? "The pipeline failed"
                     : outcome.status == Status::Crashed ? "MLIR crashed"
                     : !outcome.cycle.empty()            ? "Endless rewriting"
                                                         : "A limit was reached");
  if (!outcome.pass.empty())
    headline.title << " in " << outcome.pass;

  Sentence &detail = headline.detail;
  const std::string message =
      outcome.status == Status::Failed ? outcome.message : capitalized(outcome.message);
  detail << message;
  if (outcome.status == Status::Failed && !outcome.opName.empty())
    detail << (message.ends_with('.') ? "" : ".") << blameOf(trace, outcome);
  else
    detail << opInHand(trace, outcome) << cycleOf(outcome) << firstCauseOf(recording);
  if (outcome.status == Status::Failed)
    detail << unequalYield(Snapshot(trace, trace.stepCount()), outcome.op)
           << failedLegalization(trace);
  if (outcome.denial != Denial::None)
    detail << " " << capitalized(std::string(describe(outcome.denial))) << ".";
  return headline;
}

std::optional<Headline> failureAt(const Recording &recording, StepIndex step) {
  if (step != recording.trace.stepCount() || recording.succeeded())
    return std::nullopt;
  return failureOf(recording);
}

} // namespace irscope::explain
