#include "views/window/Relevance.h"

#include "analysis/bufferization/Hoists.h"

namespace irscope::views {

QStringList idlePanelsOf(const Document &document) {
  const Trace &trace = document.recording.trace;
  const Analyses &analyses = *document.analyses;
  const auto hasForm = [&](auto matches) { return std::ranges::any_of(trace.forms(), matches); };
  const bool isRead = !document.stepsInFile;
  const bool bufferizes = !trace.rows<DecisionRow>().empty() || !analyses.ledger.empty();
  const bool allocates =
      isRead && hasForm([&](FormId form) { return trace.form(form).has(FormFlag::Allocates); });
  const bool hasBuffers = hasForm([&](FormId form) {
    return std::ranges::any_of(trace.rowsOf<ResultRow>(form), [&](const ResultRow &row) {
      return trace.type(row.type).kind == TypeKind::Buffer;
    });
  });
  const auto applies = std::to_array<std::pair<const char *, bool>>({
      {"aliases", bufferizes || hasBuffers},
      {"buffer", bufferizes || hasBuffers},
      {"calls", !analyses.boundaries.empty()},
      {"findings", !analyses.findings.empty()},

      {"history", false},
      {"hoisting", !std::ranges::all_of(trace.rows<HoistRow>(), analysis::hadNowhereToGo)},
      {"ledger", isRead && bufferizes},
      {"memory", allocates},
      {"notes", !document.recording.annotations.notes.empty()},
      {"picture", analyses.counts.areKnown},
      {"suggestions", false},
      {"why-not", false},
  });
  QStringList idle;
  for (const auto &[name, isUseful] : applies)
    if (!isUseful)
      idle << name;
  return idle;
}

} // namespace irscope::views
