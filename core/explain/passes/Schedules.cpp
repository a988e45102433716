#include "explain/passes/Schedules.h"

#include "support/Text.h"
#include "trace/Lines.h"

namespace irscope::explain {
namespace {

constexpr size_t kMostNamed = 3;

Sentence::Piece pointee(const Trace &trace, const HandleRow &row) {
  const Namer name(trace);
  if (exists(row.op))
    return name(row.op);
  if (exists(row.value))
    return name(row.value);
  if (exists(row.parameter))
    return literal(trace.text(row.parameter));
  return {"something outside the IR"};
}

/// Without the types of its handles.
Sentence::Piece lineOf(const Snapshot &ir, OpId op) {
  const std::string line = oneLine(ir, op);
  return {line.substr(0, line.rfind(" : ")), op, true};
}

Sentence payloadOf(const Trace &trace, const analysis::Handle &handle) {
  std::vector<Sentence::Piece> named;
  for (const HandleRow &row : handle.payload)
    if (named.size() < kMostNamed)
      named.push_back(pointee(trace, row));
  if (handle.count > named.size())
    named.push_back({concat(handle.count - named.size(), " more")});
  return named.empty() ? Sentence("nothing") : listed(named);
}

} // namespace

Sentence::Piece placeOf(const Trace &trace, const TransformRow &transform) {
  return {concat(trace.text(transform.name),
                 transform.line ? concat(" on line ", transform.line) : "",
                 exists(transform.file) ? " of " : "", trace.text(transform.file)),
          exists(transform.op) ? Target(transform.op) : Target()};
}

Sentence::Piece nameOf(const Trace &trace, const analysis::Handle &handle) {
  if (exists(handle.value))
    return Namer(trace)(handle.value);
  if (exists(handle.name))
    return literal(trace.text(handle.name));
  return {concat(handle.isResult ? "result " : "operand ", handle.number)};
}

Sentence titleOf(const Trace &trace, const TransformRow &transform) {
  const Sentence::Piece place = placeOf(trace, transform);
  if (transform.status != TransformStatus::Succeeded)
    return Sentence() << place << (transform.onlyMatches ? " does not match" : " fails");
  return Sentence(transform.start + 1 < transform.step ? "Finish " : "Apply ") << place;
}

Sentence failureOf(const Trace &trace, const TransformRow &transform) {
  if (transform.status != TransformStatus::FailedSilenceably)
    return {};
  Sentence sentence;
  sentence << placeOf(trace, transform) << " failed with “" << trace.text(transform.message)
           << "”.";
  if (analysis::isSilenced(trace, transform))
    sentence << " The schedule silenced that and went on.";
  return sentence;
}

Sentence sentenceFor(const Trace &trace, const TransformRow &transform) {
  Sentence sentence = failureOf(trace, transform);
  if (transform.status == TransformStatus::Running)
    sentence << "It is part of " << placeOf(trace, transform) << ".";
  else if (sentence.empty() && exists(transform.op) && trace.op(transform.op).regionCount == 0)
    sentence << lineOf(Snapshot(trace, transform.step), transform.op) << ".";
  const std::vector<analysis::Handle> handles = analysis::handlesOf(trace, transform);
  for (const bool isResult : {false, true}) {
    Sentence part;
    for (const analysis::Handle &handle : handles)
      if (handle.isResult == isResult)
        part << (part.empty() ? "" : "; ") << nameOf(trace, handle) << " → "
             << payloadOf(trace, handle);
    if (!part.empty())
      sentence << (sentence.empty() ? "" : " ") << (isResult ? "It gives " : "It takes ") << part
               << ".";
  }
  return sentence;
}

} // namespace irscope::explain
