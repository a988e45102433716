#include "explain/findings/Finders.h"

#include "explain/passes/Schedules.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "trace/Changes.h"

namespace irscope::explain {

void findEmptyMatches(const Snapshot &last, std::vector<Finding> &findings) {
  const Trace &trace = last.trace();
  for (const auto &[match, gone] : analysis::emptyMatchesOf(trace)) {
    std::vector<std::string_view> wanted = splitAt(trace.text(match->wanted), ' ');
    std::erase(wanted, "");
    Sentence sentence;
    sentence << placeOf(trace, *match) << " found no "
             << (wanted.empty() ? "op" : joined(wanted, " or "))
             << ", so the ops that take its handle did nothing.";
    if (exists(gone))
      sentence << " " << passName(trace, trace.erasedAt(gone)) << " had rewritten "
               << Namer(trace)(gone) << " at " << Namer::step(trace.erasedAt(gone)) << ".";
    findings.push_back({"empty-match", OpId::None, exists(match->op) ? match->op : OpId::Root,
                        match->step, sentence});
  }
}

} // namespace irscope::explain
