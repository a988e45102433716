#include "explain/stepping/Headline.h"

#include "analysis/passes/Conversions.h"
#include "explain/bufferization/Decisions.h"
#include "explain/bufferization/Hoists.h"
#include "explain/bufferization/Ledger.h"
#include "explain/bufferization/Materializations.h"
#include "explain/passes/Conversions.h"
#include "explain/passes/Schedules.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Inference.h"

#include <array>

namespace irscope::explain {
namespace {

using namespace analysis;

Sentence copyTitle(const Trace &trace, StepIndex step) {
  const Namer name(trace);
  const auto rows = trace.rowsAt<CopyRow>(step);
  Sentence sentence;
  if (rows.empty())
    return sentence << "Resolve the conflicts of " << name.name(trace.step(step).subject);
  return sentence << (copiesContents(trace, rows.front()) ? "Copy " : "New buffer instead of ")
                  << name(rows.front().original) << " for " << name.name(trace.step(step).subject);
}

Sentence changesText(const Trace &trace, StepIndex step) {
  const Namer name(trace);
  const Changes changes = changesOf(trace, step);
  const Snapshot ir(trace, step);
  Sentence sentence;
  const auto add = [&](std::string_view verb, const std::vector<OpId> &ops) {
    std::vector<Sentence::Piece> outermost;
    for (const OpId op : ops)
      if (!std::ranges::binary_search(ops, ir.parent(op)))
        outermost.push_back(name.name(op));
    if (!outermost.empty())
      sentence << (sentence.empty() ? "This step " : "; ") << verb << listed(outermost);
  };
  add("inserts ", changes.inserted);
  add("erases ", changes.erased);
  add("changes ", changes.modified);
  add("moves ", changes.moved);
  return sentence << (sentence.empty() ? "The IR stays as it is." : ".");
}

Sentence bufferizeDetail(const Trace &trace, StepIndex step) {
  std::vector<Sentence::Piece> brought;
  for (const OpId op : changesOf(trace, step).inserted)
    if (entryKindOf(trace, op))
      brought.push_back(Namer(trace).name(op));
  if (brought.empty())
    return changesText(trace, step);
  return Sentence() << "It brings " << listed(brought) << ", for this reason: "
                    << sentenceFor(trace, reasonFor(trace, std::get<OpId>(brought.front().target)));
}

Sentence passDetail(const Trace &trace, StepIndex step) {

  if (changesOf(trace, step).size() == 0)
    return changesText(trace, step);
  if (isFromLog(trace))
    return changesText(trace, step) << " This is inferred, by matching the ops of two dumps.";
  if (const ConversionRow *conversion = conversionEndedBy(trace, step))
    return sentenceFor(trace, *conversion) << " " << changesText(trace, step);
  return changesText(trace, step)
         << " The pass made these changes outside any pattern that could be "
         << "watched, so they are one step.";
}

} // namespace

Sentence titleOf(const Trace &trace, StepIndex step) {
  const Namer name(trace);
  const StepRow &row = trace.step(step);
  const std::string_view label = trace.text(row.name);
  const Sentence::Piece subject = name.name(row.subject);
  Sentence title;
  if (step == 0)
    return title << "The input";
  if (const TransformRow *transform = transformAt(trace, step);
      transform && transform->status != TransformStatus::Running)
    return titleOf(trace, *transform);
  if (const ConversionRow *conversion = conversionEndedBy(trace, step))
    return titleOf(trace, *conversion);
  switch (row.kind) {
  case StepKind::Analysis:
    if (const DecisionRow *decision = decisionAt(trace, step))
      title << name(decision->value)
            << (decision->inPlace() ? " in place for " : " out of place for ");
    return title << subject;
  case StepKind::CopyInsertion:
    return copyTitle(trace, step);
  case StepKind::Bufferize:
    return title << "Bufferize " << subject;
  case StepKind::Materialization: {
    const Materialization fold = materializationAt(trace, step);
    constexpr std::array kOutcomes = {"nothing", "a cast", "a copy"};
    return title << "Fold to_buffer(to_tensor(" << name(fold.source) << ")) to "
                 << kOutcomes.at(static_cast<size_t>(fold.outcome));
  }
  case StepKind::Pattern:
    if (!trace.rowsAt<FailedPatternRow>(step).empty())
      return title << label << " edits " << subject << " and fails";
    return exists(row.subject) && subject.text != label ? title << label << " on " << subject
           : exists(row.subject)                        ? title << "Rewrite " << subject
                                                        : title << "Apply " << label;
  case StepKind::Fold:
    if (subject.text != label)
      return title << "Fold the " << label << " of " << name.symbol(row.subject);
    return title << (trace.erasedAt(row.subject) != step && !trace.rowsAt<PlaceRow>(step).empty()
                         ? "Move up "
                         : "Fold ")
                 << subject;
  case StepKind::Erase:
    if (label == kReplacedOp)
      return title << "Erase the replaced " << subject;
    return subject.text == label ? title << "Erase unused " << subject : title << "Erase " << label;
  case StepKind::Hoist:
    return title << "Hoist " << name(trace.result(row.subject, 0));
  case StepKind::Lower: {
    const auto loops = trace.rowsAt<LoopRow>(step);
    return title << "Lower " << subject << " to "
                 << (loops.empty() ? "scalar code" : trace.opName(loops.front().loop));
  }
  case StepKind::Attempt:
    return title << (subject.text == label ? "A pattern" : label) << " does not apply to "
                 << subject;
  case StepKind::Pass:
    break;
  }
  if (isFromLog(trace))
    return title << trace.text(trace.pass(row.pass).text);
  const bool onlySpeaks =
      !trace.rowsAt<DiagnosticRow>(step).empty() && changesOf(trace, step).size() == 0;
  return title << (onlySpeaks && trace.rowsAt<DiagnosticRow>(step).front().isPrinted ? "Output of "
                   : onlySpeaks ? "Diagnostic from "
                                : "Changes by ")
               << label;
}

Sentence sentenceFor(const Trace &trace, const LoopRow &loop) {
  const Namer name(trace);
  Sentence sentence;
  sentence << "Dimension " << loop.dimension << (loop.reduction ? " (reduction)" : "") << " is "
           << name.name(loop.loop) << " " << name(loop.induction);
  if (exists(loop.bound))
    sentence << ", over extent " << loop.boundDimension << " of " << name(loop.bound);
  if (exists(loop.indexReplacement))
    sentence << "; " << name(loop.indexReplacement) << " replaces linalg.index " << loop.dimension;
  return sentence << ".";
}

Sentence sentenceFor(const Trace &trace, const DiagnosticRow &diagnostic) {
  if (diagnostic.isPrinted)
    return Sentence("printed: ") << trace.text(diagnostic.message);
  constexpr std::array kSeverities = {"note", "remark", "warning", "error"};
  Sentence sentence(
      kSeverities[std::min<size_t>(raw(diagnostic.severity), kSeverities.size() - 1)]);
  if (diagnostic.line)
    sentence << " on line " << diagnostic.line;
  return sentence << ": " << trace.text(diagnostic.message);
}

Sentence sentenceFor(const Trace &trace, const FailedPatternRow &pattern) {
  const StepRow &step = trace.step(pattern.step);
  return Sentence() << trace.text(step.name) << " changed the IR and then returned failure for "
                    << Namer(trace)(step.subject)
                    << ". That is a bug in the pattern: its driver takes the IR to be as it was.";
}

Sentence sentenceFor(const Trace &trace, const FallbackRow &fallback) {
  if (fallback.fallback == Fallback::NoHooks)
    return Sentence(
        "This libMLIR could not be hooked, so only patterns and bufferization are steps "
        "of their own, and hoisting has no reasons.");
  if (fallback.fallback == Fallback::MatchedDumps)
    return Sentence("The steps are the dumps of a log. Which op continues which is inferred, and a "
                    "log holds no reasons.");
  if (fallback.fallback == Fallback::NoActions)
    return Sentence("This libMLIR could not be hooked, and the program has its own action handler, "
                    "so only bufferization has steps of its own.");
  return Sentence() << trace.text(trace.pass(fallback.pass).name)
                    << " changed too much outside its patterns, so after "
                    << Namer::step(fallback.step)
                    << " such changes were looked for only at its end.";
}

Headline headlineOf(const Trace &trace, StepIndex step) {
  Headline headline{titleOf(trace, step)};
  Sentence &detail = headline.detail;
  const StepKind kind = trace.step(step).kind;
  const Snapshot ir(trace, step);
  if (step == 0) {
    detail << "The IR as it was read."
           << (trace.stepCount() ? " Step forward to see the first rewrite." : "");
  } else if (const auto copies = trace.rowsAt<CopyRow>(step); !copies.empty()) {
    const OpId op = copies.front().op;
    detail << sentenceFor(trace, reasonFor(trace, op));
    if (!copiesContents(trace, copies.front()))
      detail << " The old contents are not needed in the new buffer, so nothing is copied.";
    detail << " " << costOf(bytesOf(ir, op), runsOf(ir, op));
  } else if (const DecisionRow *decision = decisionAt(trace, step)) {
    detail = sentenceFor(trace, *decision);
  } else if (kind == StepKind::Materialization) {
    detail = sentenceFor(trace, materializationAt(trace, step));
  } else if (const auto hoists = trace.rowsAt<HoistRow>(step);
             kind == StepKind::Hoist && !hoists.empty()) {
    detail = sentenceFor(trace, hoists.front());
  } else if (const auto loops = trace.rowsAt<LoopRow>(step); !loops.empty()) {
    for (const LoopRow &loop : loops)
      detail << (detail.empty() ? "" : " ") << sentenceFor(trace, loop);
  } else {
    detail = kind == StepKind::Bufferize ? bufferizeDetail(trace, step)
             : kind == StepKind::Pass    ? passDetail(trace, step)
                                         : changesText(trace, step);
  }
  if (const TransformRow *transform = transformAt(trace, step)) {
    // What an op of a schedule takes and gives says more than the list of its changes.
    if (const Sentence handles = sentenceFor(trace, *transform);
        transform->status == TransformStatus::Running)
      detail << " " << handles;
    else if (!handles.empty())
      detail = handles;
  }
  for (const FailedPatternRow &row : trace.rowsAt<FailedPatternRow>(step))
    detail << " " << sentenceFor(trace, row);
  for (const FallbackRow &row : trace.rowsAt<FallbackRow>(step))
    detail << " " << sentenceFor(trace, row);
  return headline;
}

Headline headlineOf(const Trace &trace, const HoistRow &refusal) {
  return {Sentence("Leave ") << Namer(trace)(trace.result(refusal.op, 0)) << " where it is",
          sentenceFor(trace, refusal)};
}

Headline headlineOfResult(const Trace &trace, const Counts &counts) {
  Sentence detail(
      concat("The input, and what ", counted(trace.stepCount(), "step"), " made of it."));
  if (counts.areKnown)
    detail << " The result has " << counted(counts.copies, "copy", "copies") << " and "
           << counted(counts.allocations, "allocation") << ".";
  return {Sentence("The result"), detail};
}

Sentence summaryOfLowering(const Trace &trace, StepIndex step) {
  Sentence sentence("Each dimension becomes a loop, and each indexing map a subscript.");
  for (const LoopRow &loop : trace.rowsAt<LoopRow>(step))
    if (exists(loop.indexReplacement))
      sentence << " linalg.index " << loop.dimension << " becomes "
               << Sentence::Piece{trace.valueName(loop.indexReplacement), loop.indexReplacement,
                                  true, loop.dimension}
               << ".";
  return sentence;
}

std::string_view nameOf(Mention::Role role) {
  constexpr std::array kRoles = {"defines", "writes", "reads", ""};
  return kRoles.at(static_cast<size_t>(role));
}

} // namespace irscope::explain
