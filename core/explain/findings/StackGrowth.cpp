#include "analysis/findings/StackGrowth.h"
#include "explain/findings/Finders.h"
#include "trace/Changes.h"

namespace irscope::explain {

void findStackGrowth(const Snapshot &last, std::vector<Finding> &findings) {
  constexpr uint64_t kLeastRounded = 1024;
  const Trace &trace = last.trace();
  const Namer name(trace);
  const auto isKnown = [](const analysis::Quantity &amount) {
    return std::ranges::count(amount.unknown, "?") == 0;
  };
  for (const analysis::StackGrowth &growth : analysis::stackGrowthOf(last)) {
    Sentence sentence;
    sentence << name(growth.unlowered) << " takes "
             << (isKnown(growth.bytes) ? growth.bytes.asBytes() + " " : "")
             << "more of the stack on each iteration of "
             << (last.is(growth.loop, FormFlag::Loop) ? "" : "the loop closed by ")
             << name(growth.loop);
    analysis::Quantity total = growth.bytes;
    if (total *= growth.runs; isKnown(total)) {
      sentence << ", " << total.asBytes() << " in all";
      if (total.exact() >= kLeastRounded)
        sentence << " (" << total.known << " bytes)";
    }
    sentence << ", since a lowered loop does not give its stack back.";
    if (growth.step > 0)
      sentence << " " << passName(trace, growth.step) << " put it there at "
               << Namer::step(growth.step) << ".";
    sentence << " Not tried: allocate it once before the loop"
             << (growth.step > 0 ? ", by running buffer-loop-hoisting after that pass." : ".");
    findings.push_back(
        {"stack-growth", last.function(growth.op), growth.op, growth.step, sentence});
  }
}

} // namespace irscope::explain
