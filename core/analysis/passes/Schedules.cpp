#include "analysis/passes/Schedules.h"
#include "analysis/provenance/Lineage.h"
#include "support/Strings.h"
#include "support/Text.h"
#include <map>

namespace irscope::analysis {
namespace {

/// Whether `outer` ends right after `inner`, which is in it, and fails since that did.
bool passesOn(const TransformRow *outer, const TransformRow *inner) {
  const auto hasFailed = [](const TransformRow *row) {
    return row && row->status >= TransformStatus::FailedSilenceably;
  };
  return hasFailed(outer) && hasFailed(inner) && outer->application < inner->application;
}

} // namespace

const TransformRow *transformAt(const Trace &trace, StepIndex step) {
  const Rows<TransformRow> rows = trace.rowsAt<TransformRow>(step);
  return rows.empty() ? nullptr : &rows.front();
}

const TransformRow *transformBehind(const Trace &trace, OpId op) {
  if (!trace.rows<TransformRow>().empty())
    for (OpId each = op; exists(each); each = predecessor(trace, each))
      if (const TransformRow *transform = transformAt(trace, trace.bornAt(each));
          transform && !trace.text(transform->name).starts_with("transform.apply_"))
        return transform;
  return nullptr;
}

std::vector<EmptyMatch> emptyMatchesOf(const Trace &trace) {
  // A match in a loop of the schedule may well find nothing in some iterations.
  std::map<std::pair<StringId, uint32_t>, const TransformRow *> byLine;
  for (const TransformRow &row : trace.rows<TransformRow>()) {
    const std::string_view name = trace.text(row.name);
    if (row.status != TransformStatus::Succeeded ||
        (name != "transform.structured.match" && name != "transform.collect_matching"))
      continue;
    const TransformRow *&first = byLine.try_emplace({row.file, row.line}, &row).first->second;
    if (std::ranges::any_of(handlesOf(trace, row),
                            [](const Handle &each) { return each.isResult && each.count > 0; }))
      first = nullptr;
  }
  std::vector<EmptyMatch> found;
  for (const TransformRow *row : std::views::values(byLine)) {
    if (!row)
      continue;
    EmptyMatch &empty = found.emplace_back(EmptyMatch{row});
    const std::string wanted = concat(' ', trace.text(row->wanted), ' ');
    for (const OpId op : trace.opsBorn(0, row->start))
      if (const StepIndex erased = trace.erasedAt(op);
          erased <= row->start && (!exists(empty.gone) || erased > trace.erasedAt(empty.gone)) &&
          contains(wanted, concat(' ', trace.opName(op), ' ')))
        empty.gone = op;
  }
  return found;
}

std::vector<Handle> handlesOf(const Trace &trace, const TransformRow &transform) {
  std::vector<Handle> handles;
  for (const bool isResult : {false, true})
    for (const HandleRow &row :
         trace.rowsAt<HandleRow>(isResult ? transform.step : transform.start)) {
      if (row.application != transform.application || (row.isResult != 0) != isResult)
        continue;
      if (handles.empty() || handles.back().isResult != isResult ||
          handles.back().number != row.number)
        handles.push_back({isResult, row.number, row.handle, row.count});
      handles.back().name = row.name;
      if (row.count > 0)
        handles.back().payload.push_back(row);
    }
  return handles;
}

bool isSilenced(const Trace &trace, const TransformRow &transform) {
  if (transform.status != TransformStatus::FailedSilenceably ||
      passesOn(&transform, transformAt(trace, transform.step - 1)))
    return false;
  const TransformRow *last = &transform;
  while (passesOn(transformAt(trace, last->step + 1), last))
    last = transformAt(trace, last->step + 1);
  // The outermost op of a schedule may have no step.
  return transformAt(trace, last->step + 1) ||
         std::ranges::count(trace.rowsAt<DiagnosticRow>(last->step + 1), Severity::Error,
                            &DiagnosticRow::severity) == 0;
}

} // namespace irscope::analysis
