#include "explain/verdicts/Steps.h"

#include "explain/Sentence.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Snapshot.h"

namespace irscope::explain {
namespace {

std::string_view deedOf(StepKind kind) {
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

/// For a step that is about no one op: the outermost of those that it changed.
std::string outermostChanges(const Trace &trace, StepIndex step) {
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
        names.push_back(Namer(trace)(op).text);
    if (count)
      deeds.push_back(verb + listOfSome(names, count));
  }
  return deeds.empty() ? "rewrote the IR" : joined(deeds, "; ");
}

} // namespace

std::string describeGuiltyStep(const Trace &trace, StepIndex step) {
  const StepRow &row = trace.step(step);
  const std::string_view pass = passName(trace, step);
  const std::string actor = row.kind == StepKind::Pattern && trace.text(row.name) != pass
                                ? concat("the pattern ", trace.text(row.name), " of ", pass)
                                : concat("the pass ", pass);
  if (row.kind == StepKind::Pass || !exists(row.subject))
    return concat(actor, ' ', outermostChanges(trace, step));
  return concat(actor, ' ', deedOf(row.kind), ' ', Namer(trace)(row.subject).text);
}

std::string whyUnfinished(const Recording &recording) {
  if (!recording.outcome)
    return "the session is cut off";
  const Outcome &outcome = *recording.outcome;
  constexpr std::array kTexts{"", "the pipeline failed", "MLIR crashed",
                              "the recording was stopped"};
  return concat(kTexts.at(raw(outcome.status)),
                recording.succeeded() || outcome.pass.empty() ? "" : " in " + outcome.pass);
}

std::string listOfSome(std::vector<std::string> items, size_t count) {
  if (count > items.size())
    items.push_back(concat(count - items.size(), " more"));
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : concat(joined(items, ", "), " and ", last);
}

std::string nameOfStep(StepIndex step) {
  return step ? concat("the IR after step ", step) : "the input";
}

} // namespace irscope::explain
