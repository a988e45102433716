#include "explain/suggestions/Gain.h"

#include "explain/Sentence.h"
#include "explain/memory/Memory.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

struct TweakWords {
  std::string_view change;
  std::string_view price;
};

TweakWords wordsFor(TweakKind tweak) {
  switch (tweak) {
  case TweakKind::BufferizeFunctions:
    return {"turn on bufferize-function-boundaries",
            "functions take and return buffers, and may write their arguments"};
  case TweakKind::ReturnAllocsFromLoops:
    return {"allow loops to return new buffers",
            "the loop may allocate and copy on every iteration"};
  case TweakKind::ElementwiseToLinalg:
    return {"convert elementwise ops to linalg first"};
  case TweakKind::TosaToLinalg:
    return {"lower TOSA to linalg first"};
  case TweakKind::TopDown:
    return {"analyse top-down"};
  case TweakKind::FromTerminators:
    return {"analyse from the terminators up"};
  case TweakKind::FuseElementwise:
    return {"fuse elementwise ops", "fusion may compute a value more than once"};
  case TweakKind::CseFirst:
    return {"run cse before bufferizing"};
  case TweakKind::EliminateEmptyTensors:
    return {"eliminate empty tensors"};
  case TweakKind::IdentityLayouts:
    return {"use identity layouts at function boundaries", "callers must pass contiguous buffers"};
  case TweakKind::DynamicLayouts:
    return {"use dynamic layouts at function boundaries",
            "callers know less about the layout of results"};
  case TweakKind::CleanUp:
    return {"run cse and canonicalize after bufferizing"};
  case TweakKind::AllowUnknownOps:
    return {"leave ops that cannot be bufferized as they are",
            "those ops stay on tensors, for a later pass to lower"};
  case TweakKind::HoistBeforePromoting:
    return {"run buffer-loop-hoisting before promote-buffers-to-stack"};
  case TweakKind::Deallocate:
    return {"add deallocation", "callers own the buffers that are returned to them"};
  case TweakKind::FreeEarly:
    return {"free each buffer after its last use"};
  }
  return {};
}

std::string effectOf(const GainFacts &facts) {
  const analysis::Totals &was = facts.before;
  const analysis::Totals &now = facts.after;
  if (facts.failedBefore)
    return !now.areKnown ? "it compiles."
                         : concat("it compiles, with ", counted(now.copies, "copy", "copies"), ", ",
                                  counted(now.allocations, "allocation"), " and a peak of ",
                                  textOf(now.peak), '.');
  std::string figures =
      concat("copies ", was.copies, " → ", now.copies, ", allocations ", was.allocations, " → ",
             now.allocations, ", peak ", textOf(was.peak), " → ", textOf(now.peak),
             facts.freesAllBuffers ? "; every buffer is freed." : ".");
  if (facts.repair.empty())
    return figures;
  const std::string_view repaired = facts.wakesSchedule     ? "the schedule now changes the IR"
                                    : facts.removesAllCasts ? "no cast is left"
                                                            : "it is lowered further";
  return concat(repaired, facts.tweaks.empty() && facts.edits.empty() && facts.adjustments.empty()
                              ? "."
                              : "; " + figures);
}

} // namespace

std::string_view describe(TweakKind tweak) { return wordsFor(tweak).change; }

std::string describe(EditName edit, const std::vector<std::string> &values) {
  constexpr size_t kMostNamed = 3;
  std::vector<Sentence::Piece> pieces;
  std::set<std::string_view> seen;
  for (const std::string &value : values)
    if (seen.insert(value).second)
      pieces.push_back({value});
  const std::string names = listed(pieces, kMostNamed).text();
  switch (edit) {
  case EditName::OwnDestination:
    return concat("give each write to ", names, " a tensor of its own");
  case EditName::SliceLoopArgument:
    return concat("slice ", names, " from the loop's own argument");
  case EditName::ComputeInPlace:
    return concat("compute ", names, " in a slice of the larger tensor");
  case EditName::UpdateInput:
    return concat("update ", names, " in place");
  case EditName::FuseProducer:
    return concat("fuse the op that makes ", names, " into the loop");
  case EditName::ReadEarly:
    break;
  }
  return concat("read ", names, " before the write");
}

Gain gainOf(const GainFacts &facts) {
  std::vector<std::string> changes = facts.edits;
  std::vector<std::string> prices;
  if (!changes.empty())
    changes.front().insert(0, "edit the input to ");
  if (!facts.repair.empty())
    changes.push_back(facts.repair);
  std::ranges::copy(facts.adjustments, std::back_inserter(changes));
  for (const TweakKind tweak : facts.tweaks) {
    const auto [change, price] = wordsFor(tweak);
    changes.emplace_back(change);
    if (!price.empty())
      prices.emplace_back(price);
  }
  if (!facts.failedBefore && !facts.functionWithNewSignature.empty())
    prices.push_back(concat("the signature of @", facts.functionWithNewSignature, " changes"));
  if (!facts.failedBefore && facts.after.peak.nominal() > facts.before.peak.nominal())
    prices.emplace_back("the peak is higher");
  if (facts.addsLeak)
    prices.emplace_back("a buffer leaks in a loop unless deallocation follows");
  return {capitalized(joined(changes, ", and ")),
          concat(effectOf(facts), facts.translates ? " The result translates to LLVM IR." : "",
                 facts.endsStackGrowth ? " The stack no longer grows." : "",
                 prices.empty() ? "" : concat(" The price: ", joined(prices, "; "), '.'))};
}

} // namespace irscope::explain
