#include "explain/provenance/Compare.h"

#include "explain/bufferization/Decisions.h"
#include "explain/bufferization/Hoists.h"
#include "explain/bufferization/Ledger.h"
#include "trace/Changes.h"

namespace irscope::explain {

using namespace analysis;

Headline headlineOf(const Trace &trace, const Difference &difference) {
  const Namer name(trace);
  const std::string_view own = difference.side ? "B" : "A";
  if (const auto *refused = std::get_if<DecisionRow>(&difference.what))
    return {Sentence() << "Operand " << refused->operand << " of " << name(refused->op) << ", "
                       << name(refused->value) << ", is out of place in " << own
                       << " and in place in " << (difference.side ? "A." : "B."),
            sentenceFor(trace, *refused)};
  Sentence only = Sentence("Only ") << own;
  if (const auto *entry = std::get_if<Entry>(&difference.what))
    return {only << (entry->copies() ? " copies " : " allocates ") << operandsOf(trace, *entry)
                 << " (" << costText(*entry) << ").",
            sentenceFor(trace, entry->reason)};
  if (const auto *hoist = std::get_if<HoistRow>(&difference.what))
    return {only << " hoists " << name(trace.result(hoist->op, 0)) << ".",
            sentenceFor(trace, *hoist)};
  const StepIndex step = difference.step.at(difference.side);
  return {only << " has this step of " << passName(trace, step) << ": " << titleOf(trace, step)
               << ".",
          headlineOf(trace, step).detail};
}

} // namespace irscope::explain
