#include "check/Wording.h"

#include "support/Text.h"
#include "trace/Changes.h"

#include <llvm/ADT/StringExtras.h>

namespace irscope::interpreter {
namespace {

constexpr size_t kMostListed = 6;

std::string_view verbOf(StepKind kind) {
  switch (kind) {
  case StepKind::Analysis:
    return "decided on";
  case StepKind::CopyInsertion:
    return "gave a new buffer to";
  case StepKind::Bufferize:
    return "bufferized";
  case StepKind::Fold:
    return "folded";
  case StepKind::Erase:
    return "erased";
  case StepKind::Hoist:
    return "hoisted";
  case StepKind::Lower:
    return "lowered";
  default:
    return "rewrote";
  }
}

std::string listOf(std::vector<std::string> items, size_t count) {
  if (count > items.size())
    items.push_back(concat(count - items.size(), " more"));
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : concat(joined(items, ", "), " and ", last);
}

std::string describeOp(const Trace &trace, OpId op) {
  const uint32_t line = trace.op(op).line;
  return concat(trace.opName(op), line ? concat(" on line ", line) : "");
}

/// For a step that is about no one op: the outermost of those that it changed.
std::string describeChanges(const Trace &trace, StepIndex step) {
  constexpr size_t kMostOps = 2;
  const Changes changes = changesOf(trace, step);
  std::vector<std::string> deeds;
  for (const auto &[verb, ops] : {std::pair("erased ", &changes.erased),
                                  {"moved ", &changes.moved},
                                  {"inserted ", &changes.inserted},
                                  {"changed ", &changes.modified}}) {
    const Snapshot ir(trace, ops == &changes.erased ? step - 1 : step);
    std::vector<std::string> names;
    size_t count = 0;
    for (const OpId op : *ops)
      if (!std::ranges::binary_search(*ops, ir.parent(op)) && !exists(ir.form(op).constant) &&
          count++ < kMostOps)
        names.push_back(describeOp(trace, op));
    if (count)
      deeds.push_back(verb + listOf(names, count));
  }
  return deeds.empty() ? "rewrote the IR" : joined(deeds, "; ");
}

} // namespace

std::string describeStep(const Trace &trace, StepIndex step) {
  const StepRow &row = trace.step(step);
  const std::string_view pass = trace.text(trace.pass(row.pass).name);
  const std::string actor = row.kind == StepKind::Pattern
                                ? concat("the pattern ", trace.text(row.name), " of ", pass)
                                : concat("the pass ", pass);
  if (row.kind == StepKind::Pass || !exists(row.subject))
    return concat(actor, ' ', describeChanges(trace, step));
  return concat(actor, ' ', verbOf(row.kind), ' ', describeOp(trace, row.subject));
}

std::string stepAndPass(const Trace &trace, StepIndex step) {
  return concat("step ", step, ", in ", trace.text(trace.pass(trace.step(step).pass).name));
}

std::string whyUnfinished(const Recording &recording) {
  if (!recording.outcome)
    return "the session is cut off";
  const irscope::Outcome &outcome = *recording.outcome;
  constexpr std::array kTexts{"", "the pipeline failed", "MLIR crashed",
                              "the recording was stopped"};
  return concat(kTexts.at(raw(outcome.status)),
                recording.succeeded() || outcome.pass.empty() ? "" : " in " + outcome.pass);
}

std::string describe(const Discrepancy &discrepancy, bool namesSides) {
  const auto &[where, before, after] = discrepancy;
  return capitalized(namesSides ? concat(where, " is ", before, " in A and ", after, " in B.")
                                : concat(where, " was ", before, " and is now ", after, '.'));
}

std::string describeArguments(const Outcome &outcome) {
  constexpr size_t kMostElements = 4;
  std::vector<std::string> texts;
  for (const Datum &argument : llvm::ArrayRef(outcome.arguments).take_front(kMostListed)) {
    const Contents contents = argument.contents(kMostElements);
    texts.push_back(toText(contents) + (contents.shape.empty() ? "" : " (" + contents.type + ')'));
  }
  if (texts.empty())
    return {};
  return concat(texts.size() == 1 ? " The argument was " : " The arguments were ",
                listOf(texts, outcome.arguments.size()), '.');
}

std::string whyUntried(const FunctionUnderTest &tested, std::string_view reference) {
  if (!tested.rejected())
    return concat("The time limit was reached before @", tested.name(), " was run (--timeout).");
  const Outcome &outcome = tested.rejected()->reference.outcome;
  if (outcome.faults.empty() || outcome.ending == Ending::CannotRun ||
      outcome.ending == Ending::Limit)
    return concat('@', tested.name(), " of ", reference, " cannot be run. ", outcome.message);
  const size_t tried = tested.rejectedCount();
  const OpFault &fault =
      outcome.ending == Ending::Faulted ? outcome.faults.back() : outcome.faults.front();
  return concat(capitalized(std::string(reference)), " itself faults in @", tested.name(),
                tried > 1 ? concat(", on all ", tried, " sets of arguments that were tried") : "",
                ", so no pass is to blame. ", fault.explanation, describeArguments(outcome),
                tried > 1 ? " Give others with --arg." : "");
}

std::string whatWasRun(const std::vector<const FunctionUnderTest *> &functions, size_t samples,
                       bool isGiven) {
  std::vector<std::string> names;
  bool hasArguments = false;
  for (const FunctionUnderTest *tested : functions) {
    if (names.size() < kMostListed)
      names.push_back('@' + tested->name());
    hasArguments |= !tested->samples().front().inputs.empty();
  }
  return listOf(names, functions.size()) +
         (!hasArguments ? ""
          : isGiven     ? " on the given arguments"
                        : concat(" on ", counted(samples, "set"), " of seeded arguments"));
}

std::string caveatsOf(const std::vector<const FunctionUnderTest *> &functions) {
  bool hasConstants = false;
  bool hasCalls = false;
  bool isOpen = false;
  for (const FunctionUnderTest *tested : functions)
    for (const FunctionUnderTest::Sample &sample : tested->samples()) {
      hasConstants |= sample.reference.outcome.seededConstants > 0;
      hasCalls |= sample.reference.outcome.seededCalls > 0;
      isOpen |= !sample.reference.outcome.faults.empty();
    }
  return concat(hasConstants ? " Elided constants held seeded values." : "",
                hasCalls ? " Functions with no body returned seeded values." : "",
                isOpen ? " Some outputs were undefined to begin with, and there any value is right."
                       : "");
}

std::string_view weaknessOf(const std::vector<const FunctionUnderTest *> &functions) {
  std::string_view weakness;
  for (const FunctionUnderTest *tested : functions) {
    weakness = tested->samples().front().weakness;
    if (weakness.empty())
      break;
  }
  return weakness;
}

bool isHashed(const std::vector<const FunctionUnderTest *> &functions) {
  return llvm::any_of(functions, [](const FunctionUnderTest *tested) {
    return llvm::any_of(tested->samples(), [](const FunctionUnderTest::Sample &sample) {
      return sample.digests && !sample.isSupplement;
    });
  });
}

} // namespace irscope::interpreter
