#include "explain/memory/Life.h"

#include "analysis/bufferization/Decisions.h"

namespace irscope::explain {
namespace {

using namespace analysis;

constexpr size_t kMostTensors = 25;

LifeLine accessLine(const Trace &trace, const Life &life, const Access &access) {
  using enum Access::Kind;
  const Namer name(trace);
  const Snapshot ir(trace, access.step);
  LifeLine line{.op = access.op, .step = access.step};
  const auto say = [&](std::string_view tag, std::string_view verb) -> Sentence & {
    line.tag = tag;
    return line.text << name(access.op) << " " << verb << " " << name(access.through);
  };
  switch (access.kind) {
  case Allocates:
    say("alloc", "allocates") << (ir.is(access.op, FormFlag::OnStack) ? " on the stack" : "");
    break;
  case Receives:
    line.tag = "argument";
    line.text << name(access.through) << " is an argument of "
              << (ir.is(access.op, FormFlag::Function) ? name.symbol(access.op) : name(access.op));
    break;
  case Obtains:
    say("get", "gives");
    break;
  case Reads:
    say("read", "reads");
    break;
  case Writes:
    say("write", "writes");
    break;
  case Updates:
    say("write", "reads and writes");
    break;
  case CopiesIn:
    say("copy", "overwrites") << " with a copy of " << name(access.partner);
    break;
  case CopiesOut:
    say("copy", "copies") << " to " << name(access.partner);
    break;
  case HandsOver:
    say("use", "takes") << ", and may read or write it";
    break;
  case Stores:
    say("use", "stores") << " itself to memory";
    break;
  case Returns:
    say("return", "returns");
    break;
  case Frees:
    say("free", exists(ir.operand(access.op, OperandRole::FreeCondition)) ? "may free" : "frees");
    break;
  }
  if (access.step != life.step)
    line.text << ", from " << Namer::step(trace.bornAt(access.op)) << " on";
  if (!access.isCertain)
    line.detail << name(access.through) << " may be this buffer or another.";
  else if (exists(access.tensor) && access.tensor != access.through)
    line.detail << (line.tag == "write" || access.kind == CopiesIn ? "That makes the tensor "
                                                                   : "That is the tensor ")
                << name(access.tensor) << ".";
  return line;
}

LifeLine tensorsLine(const Trace &trace, const Life &life) {
  LifeLine line{"tensors", listed(Namer(trace).all(life.tensors), kMostTensors)};
  line.text << (life.tensors.size() == 1 ? " lives in it" : " live in it");
  if (!exists(life.buffer))
    line.detail << "No step of this run has a memref for it.";
  return line;
}

LifeLine conflictLine(const Trace &trace, const DecisionRow &decision) {
  const Namer name(trace);
  const OpId definer = Snapshot(trace, decision.step).definer(decision.definition);
  LifeLine line{.tag = "conflict", .op = decision.op, .step = decision.step};
  line.text << name(decision.op) << " cannot have the buffer of " << name(decision.value);
  if (exists(decision.write) && exists(decision.read))
    line.detail << "Definition: " << name(decision.definition) << " of " << name(definer)
                << ". Write: " << name(decision.write) << ". Read: " << name(decision.read) << ".";
  return line;
}

} // namespace

std::vector<LifeLine> linesOf(const Trace &trace, const Life &life) {
  std::vector<LifeLine> lines;
  if (!life.tensors.empty())
    lines.push_back(tensorsLine(trace, life));
  for (const Access &access : life.accesses)
    lines.push_back(accessLine(trace, life, access));
  if (life.isLeftBehind)
    lines.push_back({"kept", Sentence("Nothing frees it or returns it")});
  for (const StepIndex step : life.conflicts)
    lines.push_back(conflictLine(trace, *decisionAt(trace, step)));
  return lines;
}

} // namespace irscope::explain
