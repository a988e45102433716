#include "tuning/Contract.h"

#include "explain/Sentence.h"
#include "input/Strings.h"
#include "trace/Snapshot.h"
#include "trace/Text.h"

#include <charconv>

namespace irscope::tuning {
namespace {

constexpr std::string_view kOverwrites = "now overwrites argument ";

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
                  input::contains(ir.trace().text(StringId{token.number}), "private");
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
  for (const BlockId block : ir.blocks(function, 0))
    if (const OpId last = ir.lastOp(block);
        exists(last) && ir.is(last, FormFlag::Returns) && terms.resultLayouts.empty())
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

std::string argumentsNamed(const std::vector<uint32_t> &numbers) {
  std::vector<explain::Sentence::Piece> pieces;
  pieces.reserve(numbers.size());
  for (const uint32_t number : numbers)
    pieces.push_back({std::to_string(number)});
  return concat(numbers.size() == 1 ? "argument " : "arguments ", explain::listed(pieces).text());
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

void addObserved(const std::vector<std::string> &sideEffects, Contract &contract) {
  for (const std::string &effect : sideEffects)
    if (uint32_t argument = 0; effect.starts_with(kOverwrites)) {
      std::from_chars(effect.data() + kOverwrites.size(), effect.data() + effect.size(), argument);
      contract[effect.substr(effect.find_last_of("@:") + 1)].overwritten.insert(argument);
    }
}

std::vector<std::string> changesOf(const Contract &before, const Contract &after, bool isBrief) {
  std::vector<std::string> changes;
  for (const auto &[name, now] : after) {
    const Terms was = before.contains(name) ? before.at(name) : Terms();
    const auto add = [&](std::string_view start, const std::vector<uint32_t> &arguments,
                         std::string_view end = {}) {
      if (!arguments.empty())
        changes.push_back(concat(start, argumentsNamed(arguments), " of @", name, end));
    };
    const std::vector<uint32_t> overwritten = newIn(was.overwritten, now.overwritten);
    if (isBrief)
      add("now overwrites ", overwritten);
    else
      for (const uint32_t argument : overwritten)
        add("now overwrites ", {argument});
    add("now requires the identity layout for ", newIn(was.contiguous, now.contiguous));
    if (!before.empty())
      add("now takes a buffer for ", newIn(was.buffers, now.buffers), ", and not a tensor");
    if (losesLayouts(was, now))
      changes.push_back(concat("now returns a buffer with another layout from @", name));
  }
  return changes;
}

} // namespace irscope::tuning
