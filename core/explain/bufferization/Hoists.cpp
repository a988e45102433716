#include "explain/bufferization/Hoists.h"

#include "trace/Snapshot.h"

namespace irscope::explain {
namespace {

using namespace analysis;

Sentence obstacle(const Trace &trace, const HoistRow &hoist) {
  const Namer name(trace);
  const Snapshot ir(trace, hoist.step);
  Sentence sentence;
  switch (hoist.stop) {
  case HoistStop::FunctionEntry:
    return sentence << "at the entry of " << name.symbol(hoist.to)
                    << ", where nothing is left to leave";
  case HoistStop::ParallelBarrier:
    return sentence << "in " << name(hoist.to) << ", whose iterations run in parallel and each need"
                    << " their own buffer";
  case HoistStop::SizeDependency:
    return sentence << "in " << name(hoist.to)
                    << (ir.isShaped(hoist.value) ? ", because it is made from "
                                                 : ", because its size depends on ")
                    << name(hoist.value) << ", which is defined there";
  case HoistStop::Escapes:
    sentence << "in " << name(hoist.to) << ", because it outlives its iteration";
    return exists(hoist.value) ? sentence << " as " << name(hoist.value) : sentence;
  case HoistStop::NotALoop:
    if (ir.is(hoist.to, FormFlag::Function))
      return sentence << "in its block of " << name.symbol(hoist.to) << ", which is in no loop op";
    return sentence << "in " << name(hoist.to) << ", which is not a loop that this pass can leave";
  case HoistStop::AlreadyDominates:
    return sentence << "in "
                    << (ir.is(hoist.to, FormFlag::Function) ? name.symbol(hoist.to)
                                                            : name(hoist.to))
                    << ", where its block dominates every use of it and its aliases";
  case HoistStop::Overridden:
    return sentence << "in " << name(hoist.to) << ", because an override skips its hoist";
  default:
    return sentence << "in " << name(hoist.to) << " for an unknown reason";
  }
}

} // namespace

Sentence sentenceFor(const Trace &trace, const HoistRow &hoist) {
  const Namer name(trace);
  const std::vector<Sentence::Piece> crossed = name.all(crossedBy(trace, hoist));
  Sentence sentence;
  sentence << name(trace.result(hoist.op, 0));
  if (!hoist.moved)
    sentence << " stays ";
  else if (crossed.empty())
    sentence << " moves up to a dominating block and stops ";
  else
    sentence << " leaves " << listed(crossed) << " and stops ";
  return sentence << obstacle(trace, hoist) << ".";
}

} // namespace irscope::explain
