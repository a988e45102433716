#include "analysis/stepping/Breakpoints.h"

#include "analysis/bufferization/Aliases.h"
#include "analysis/bufferization/Hoists.h"
#include "analysis/provenance/History.h"
#include "analysis/provenance/Lineage.h"
#include "trace/Changes.h"

#include <unordered_set>
#include <utility>

namespace irscope::analysis {
namespace {

using Steps = std::set<StepIndex>;

/// The steps that make or rewrite an op that `matches`.
void addOpSteps(const Trace &trace, const std::function<bool(OpId)> &matches, Steps &steps) {
  for (uint32_t id = 1; id <= trace.opCount(); ++id)
    if (matches(OpId{id}))
      steps.insert(trace.bornAt(OpId{id}));
  for (StepIndex step = 1; step <= trace.stepCount(); ++step)
    if (exists(trace.step(step).subject) && matches(trace.step(step).subject))
      steps.insert(step);
}

void addCauseSteps(const Trace &trace, const std::vector<Entry> &ledger, std::string_view cause,
                   Steps &steps) {
  for (const Entry &entry : ledger)
    if (nameOf(entry.reason.cause) == cause)
      steps.insert({entry.reason.step, trace.bornAt(entry.op)});
  for (const HoistRow &row : trace.rows<HoistRow>())
    if (row.moved && nameOf(row.stop) == cause)
      steps.insert(row.step);
}

void addValueSteps(const Trace &trace, ValueId value, Steps &steps) {
  const StepIndex born = bornAt(trace, value);
  steps.insert(born);
  for (unsigned hops = 0; exists(value) && hops < kMaxDepth; ++hops) {
    const ValueRow &row = trace.value(value);
    for (const StepIndex step : trace.versionSteps(row.op))
      if (step >= born)
        steps.insert(step);
    if (exists(row.op) && trace.erasedAt(row.op) != kNever)
      steps.insert(trace.erasedAt(row.op));
    for (const SignatureRow &signature : trace.rows<SignatureRow>())
      if (signature.block == trace.blockOf(value, signature.step) && signature.step > born &&
          Snapshot(trace, signature.step).typeId(value) !=
              Snapshot(trace, signature.step - 1).typeId(value))
        steps.insert(signature.step);
    const auto replaced = trace.replacementOf(value);
    if (replaced)
      steps.insert(replaced->step);
    value = replaced ? replaced->to : ValueId::None;
  }
}

/// Whether a step may have changed the alias set that has these members.
bool touches(const Trace &trace, StepIndex step, const std::unordered_set<ValueId> &members) {
  const Snapshot ir(trace, step);
  for (const MergeRow &row : trace.rowsAt<MergeRow>(step))
    if (members.contains(row.alias) || members.contains(ir.operand(row.op, row.operand)))
      return true;
  for (const VersionRow &row : trace.rowsAt<VersionRow>(step))
    if (members.contains(trace.result(row.op, 0)) ||
        std::ranges::any_of(ir.version(row.op).operands,
                            [&](ReferenceRow use) { return members.contains(ValueId{use.id}); }))
      return true;
  for (const RewiringRow &row : trace.rowsAt<RewiringRow>(step))
    if (members.contains(row.value))
      return true;
  return std::ranges::any_of(trace.rowsAt<ReplacementRow>(step),
                             [&](const ReplacementRow &row) { return members.contains(row.from); });
}

void addAliasSteps(const Trace &trace, ValueId first, ValueId second, Steps &steps) {
  constexpr size_t kLargestSet = 20'000;
  const StepIndex start = std::max(bornAt(trace, first), bornAt(trace, second));
  std::unordered_set<ValueId> members;
  bool aliased = false;
  for (StepIndex step = start; step <= trace.stepCount(); ++step) {
    if (step > start && !touches(trace, step, members))
      continue;
    const Snapshot ir(trace, step);
    first = follow(ir, first);
    second = follow(ir, second);
    const std::vector<AliasSet> sets = Aliases(ir).around({first}, kLargestSet);
    if (sets.empty() || !exists(second))
      return;
    members = {sets.front().values.begin(), sets.front().values.end()};
    if (!std::exchange(aliased, members.contains(second)) && aliased)
      steps.insert(step);
    members.insert(second);
  }
}

} // namespace

std::vector<StepIndex> hitsOf(const Trace &trace, const std::vector<Entry> &ledger,
                              const Breakpoint &breakpoint) {
  Steps steps;
  const std::string &text = breakpoint.text;
  switch (breakpoint.on) {
  case BreakOn::OpName:
    addOpSteps(trace, [&](OpId op) { return trace.opName(op) == text; }, steps);
    break;
  case BreakOn::Line:
    addOpSteps(trace, [&](OpId op) { return trace.op(op).line == breakpoint.first; }, steps);
    break;
  case BreakOn::Pattern:
    for (StepIndex step = 1; step <= trace.stepCount(); ++step)
      if (trace.step(step).kind == StepKind::Pattern &&
          trace.text(trace.step(step).name).find(text) != std::string_view::npos)
        steps.insert(step);
    break;
  case BreakOn::Pass:
    for (StepIndex step = 1; step <= trace.stepCount(); ++step)
      if (trace.step(step).pass != trace.step(step - 1).pass && passName(trace, step) == text)
        steps.insert(step);
    break;
  case BreakOn::Cause:
    addCauseSteps(trace, ledger, text, steps);
    break;
  case BreakOn::OpChange:
    for (const Event &event : historyOf(trace, OpId{breakpoint.first}))
      steps.insert(event.step);
    break;
  case BreakOn::ValueChange:
    addValueSteps(trace, ValueId{breakpoint.first}, steps);
    break;
  case BreakOn::Alias:
    addAliasSteps(trace, ValueId{breakpoint.first}, ValueId{breakpoint.second}, steps);
    break;
  }
  steps.erase(0);
  return {steps.begin(), steps.end()};
}

Hits hitsOf(const Trace &trace, const std::vector<Entry> &ledger,
            std::vector<Breakpoint> breakpoints) {
  Hits hits{std::move(breakpoints), trace.stepCount()};
  for (const Breakpoint &each : hits.breakpoints) {
    const std::vector<StepIndex> own = hitsOf(trace, ledger, each);
    hits.counts.push_back(own.size());
    if (each.enabled)
      hits.steps.insert(hits.steps.end(), own.begin(), own.end());
  }
  std::ranges::sort(hits.steps);
  return hits;
}

std::set<std::string_view> namesToBreakOn(const Trace &trace, const std::vector<Entry> &ledger,
                                          BreakOn on) {
  std::set<std::string_view> names;
  if (on == BreakOn::OpName)
    for (const FormId form : trace.forms())
      names.insert(trace.text(trace.form(form).name));
  for (StepIndex index = 1; index <= trace.stepCount(); ++index)
    if (const StepRow &step = trace.step(index);
        on == BreakOn::Pass || (on == BreakOn::Pattern && step.kind == StepKind::Pattern))
      names.insert(trace.text(on == BreakOn::Pass ? trace.pass(step.pass).name : step.name));
  if (on == BreakOn::Cause) {
    for (const Entry &entry : ledger)
      names.insert(nameOf(entry.reason.cause));
    for (const HoistRow &row : trace.rows<HoistRow>())
      names.insert(row.moved ? nameOf(row.stop) : "");
  }
  names.erase("");
  return names;
}

} // namespace irscope::analysis
