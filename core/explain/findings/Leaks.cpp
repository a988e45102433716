#include "analysis/findings/Leaks.h"
#include "explain/findings/Finders.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

using analysis::Leak;

Sentence describe(const Snapshot &last, const Leak &leak) {
  const Namer name(last.trace());
  Sentence sentence;
  sentence << name(leak.op) << " makes the new buffer " << name(leak.value) << " ("
           << leak.bytes.asBytes() << ")";
  if (exists(leak.loop))
    sentence << " on each iteration of "
             << (last.is(leak.loop, FormFlag::Loop) ? "" : "the loop closed by ")
             << name(leak.loop);
  if (leak.freed != Leak::Freed::Sometimes)
    return sentence << ", and nothing frees "
                    << (leak.freed == Leak::Freed::Never ? "it." : "any but the last.");
  sentence << ", and " << name(leak.free) << " frees it only on some paths";
  if (exists(leak.condition))
    sentence << ", depending on " << name(leak.condition);
  return sentence << ".";
}

} // namespace

void findLeaks(const Snapshot &last, std::vector<Finding> &findings) {
  const Trace &trace = last.trace();
  const bool shouldBeFreed = analysis::hasDeallocationPass(trace);
  std::vector<Sentence::Piece> unfreed;
  Finding shared{"no-deallocation"};
  for (const Leak &leak : analysis::leaksOf(last)) {
    if (exists(leak.loop) || shouldBeFreed || leak.freed != Leak::Freed::Never) {
      findings.push_back(
          {"leak", leak.function, leak.op, trace.bornAt(leak.op), describe(last, leak)});
      continue;
    }
    if (unfreed.empty())
      shared = {shared.kind, leak.function, leak.op, trace.bornAt(leak.op)};
    unfreed.push_back(Namer(trace)(leak.value));
    unfreed.back().text +=
        leak.function == shared.function ? "" : concat(" in @", last.symbol(leak.function));
  }
  if (unfreed.empty())
    return;
  shared.explanation << "The pipeline has no deallocation pass, so "
                     << counted(unfreed.size(), "buffer") << (unfreed.size() > 1 ? " are" : " is")
                     << " never freed: " << listed(unfreed) << ".";
  findings.push_back(std::move(shared));
}

} // namespace irscope::explain
