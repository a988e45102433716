#include "explain/passes/Conversions.h"

#include "analysis/passes/Conversions.h"
#include "explain/passes/Obstacles.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

constexpr size_t kMostAttempts = 5;

Sentence stepRangeOf(const ConversionRow &conversion) {
  if (conversion.start + 1 == conversion.step)
    return Sentence() << Namer::step(conversion.step);
  return Sentence("steps ") << Sentence::Piece{concat(conversion.start + 1),
                                               StepLink{conversion.start + 1}}
                            << " to "
                            << Sentence::Piece{concat(conversion.step), StepLink{conversion.step}};
}

Sentence whatWasRolledBack(const Trace &trace, const ConversionRow &conversion) {
  std::vector<Sentence::Piece> ops;
  for (StepIndex step = conversion.start + 1; step <= conversion.step; ++step)
    if (const OpId subject = trace.step(step).subject; exists(subject))
      ops.push_back(Namer(trace)(subject));
  return Sentence("MLIR rolled back ")
         << stepRangeOf(conversion) << (ops.empty() ? "" : ", which had converted ") << listed(ops)
         << ".";
}

} // namespace

Sentence failedLegalization(const Trace &trace) {
  const Rows<ConversionRow> all = trace.rows<ConversionRow>();
  if (all.empty() || !all.back().failed ||
      (raw(all.back().pass) != trace.passCount() &&
       all.back().pass != trace.step(trace.stepCount()).pass))
    return {};
  const ConversionRow &conversion = all.back();
  std::vector<AttemptRow> rows;
  for (const AttemptRow &row : trace.rowsAt<AttemptRow>(conversion.step))
    if (exists(row.op) && row.op == conversion.illegal && row.pass == conversion.pass)
      rows.push_back(row);
  Sentence sentence;
  if (!rows.empty()) {
    // The target's verdict is recorded first.
    sentence << " " << reasonOf(trace, rows.front());
    const std::vector<Attempt> tried = attemptsOf(trace, {rows.begin() + 1, rows.end()});
    for (const Attempt &attempt : std::span(tried).first(std::min(tried.size(), kMostAttempts)))
      sentence << " " << sentenceFor(attempt);
    if (tried.size() > kMostAttempts)
      sentence << " " << counted(tried.size() - kMostAttempts, "more pattern") << " failed.";
  }
  if (analysis::wasRolledBack(trace, conversion))
    sentence << " " << whatWasRolledBack(trace, conversion);
  return sentence;
}

Sentence titleOf(const Trace &trace, const ConversionRow &conversion) {
  return Sentence(analysis::wasRolledBack(trace, conversion) ? "Roll back the conversion"
                                                             : "Finish the conversion");
}

Sentence sentenceFor(const Trace &trace, const ConversionRow &conversion) {
  if (analysis::wasRolledBack(trace, conversion))
    return whatWasRolledBack(trace, conversion);
  return Sentence("The conversion of ")
         << stepRangeOf(conversion)
         << " ends here, and MLIR removes the casts that it no longer needs.";
}

} // namespace irscope::explain
