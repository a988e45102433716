#include "analysis/bufferization/Contract.h"

#include "analysis/bufferization/Aliases.h"
#include "support/Strings.h"
#include "trace/Snapshot.h"

#include <charconv>

namespace irscope::analysis {
namespace {

Rows<ArgumentRow> argumentsOf(const Snapshot &ir, OpId function) {
  const BlockId entry = ir.entry(function, 0);
  return exists(entry) ? ir.arguments(entry) : Rows<ArgumentRow>();
}

bool isWritten(const Snapshot &ir, ValueId argument) {
  std::set<ValueId> seen{argument};
  std::vector<ValueId> open{argument};
  const auto reach = [&](ValueId value) {
    if (exists(value) && seen.insert(value).second)
      open.push_back(value);
  };
  while (!open.empty()) {
    const ValueId value = open.back();
    open.pop_back();
    for (const OpId op : ir.users(value)) {
      for (const EffectRow &effect : ir.facts<EffectRow>(op))
        if (effect.effect == Effect::Write && effect.affected == Affected::Operand &&
            ir.operand(op, effect.number) == value)
          return true;
      for (const FlowRow &flow : ir.facts<FlowRow>(op))
        if (ir.operand(op, flow.operand) == value)
          reach(ir.targetOf(op, flow));
      if (const OpId callee = ir.is(op, FormFlag::Call) ? ir.callee(op) : OpId::None;
          exists(callee))
        for (uint32_t index = 0; index < argumentsOf(ir, callee).size(); ++index)
          if (ir.operand(op, index) == value)
            reach(argumentsOf(ir, callee)[index].value);
    }
  }
  return false;
}

bool isInternal(const Snapshot &ir, OpId function, const std::set<std::string_view> &called) {
  return called.contains(ir.symbol(function)) &&
         std::ranges::any_of(ir.facts<TokenRow>(function), [&](const TokenRow &token) {
           return token.kind == TokenKind::Text &&
                  contains(ir.trace().text(StringId{token.number}), "private");
         });
}

/// The last end of a pass at which the function is there, and not yet lowered to pointers.
Snapshot lastWhole(const Trace &trace, OpId function) {
  StepIndex step = std::min(trace.stepCount(), trace.erasedAt(function) - 1);
  while (step > 0 && step < trace.stepCount() && trace.step(step).pass == trace.step(step + 1).pass)
    --step;
  return {trace, step};
}

Terms termsOf(const Snapshot &input, OpId function) {
  const Snapshot ir = lastWhole(input.trace(), function);
  const Rows<ArgumentRow> declared = argumentsOf(input, function);
  const Rows<ArgumentRow> arguments = argumentsOf(ir, function);
  Terms terms;
  for (uint32_t index = 0; index < std::min(declared.size(), arguments.size()); ++index) {
    const ValueId argument = arguments[index].value;
    if (ir.trace().type(declared[index].type).kind != TypeKind::Tensor)
      continue;
    if (isWritten(ir, argument))
      terms.overwritten.insert(index);
    if (!ir.isBuffer(argument))
      continue;
    terms.buffers.insert(index);
    if (!exists(ir.type(argument).layout) && ir.trace().text(ir.type(argument).shape) != "*")
      terms.contiguous.insert(index);
  }
  for (const OpId last : returnsOf(ir, function))
    if (terms.resultLayouts.empty())
      for (const ReferenceRow &result : ir.version(last).operands)
        if (ir.isBuffer(ValueId{result.id}))
          terms.resultLayouts.emplace_back(ir.trace().text(ir.type(ValueId{result.id}).layout));
  return terms;
}

std::vector<uint32_t> newIn(const std::set<uint32_t> &before, const std::set<uint32_t> &after) {
  std::vector<uint32_t> added;
  std::ranges::set_difference(after, before, std::back_inserter(added));
  return added;
}

bool losesLayouts(const Terms &before, const Terms &after) {
  return !std::ranges::equal(before.resultLayouts, after.resultLayouts, [](auto &was, auto &is) {
    return is.empty() || is == was;
  }) && before.resultLayouts.size() == after.resultLayouts.size();
}

} // namespace

Contract contractOf(const Trace &trace) {
  const Snapshot input(trace, 0);
  std::set<std::string_view> called;
  for (const OpId op : trace.opsBornAt(0))
    if (input.is(op, FormFlag::Call))
      called.insert(input.symbol(op));
  Contract contract;
  for (const OpId function : input.functions())
    if (!isInternal(input, function, called))
      contract.emplace(input.symbol(function), termsOf(input, function));
  return contract;
}

void addObserved(const std::vector<OverwrittenArgument> &writes, Contract &contract) {
  for (const auto &[function, argument] : writes)
    contract[function.substr(function.rfind(':') + 1)].overwritten.insert(argument);
}

std::vector<ContractChange> changesOf(const Contract &before, const Contract &after) {
  std::vector<ContractChange> changes;
  for (const auto &[name, now] : after) {
    const Terms was = before.contains(name) ? before.at(name) : Terms();
    changes.push_back({name, newIn(was.overwritten, now.overwritten),
                       newIn(was.contiguous, now.contiguous),
                       before.empty() ? std::vector<uint32_t>() : newIn(was.buffers, now.buffers),
                       losesLayouts(was, now)});
  }
  return changes;
}

} // namespace irscope::analysis
