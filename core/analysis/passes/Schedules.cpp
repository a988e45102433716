#include "analysis/passes/Schedules.h"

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
