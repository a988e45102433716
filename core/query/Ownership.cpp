#include "query/Ownership.h"

namespace irscope::query {
namespace {

bool holds(const std::vector<uint32_t> &numbers, size_t number) {
  return std::ranges::find(numbers, number) != numbers.end();
}

bool makesBuffer(const Trace &trace, OpId op) {
  return trace.opName(op) == "bufferization.alloc_tensor" || trace.opName(op) == "tensor.empty" ||
         trace.opName(op) == "memref.alloc";
}

/// Whether bufferizing `op` is going to make a buffer for its result.
bool willAllocate(const Trace &trace, OpId op) {
  const StepIndex step = trace.erasedAt(op);
  return step <= trace.stepCount() && trace.step(step).kind == StepKind::Bufferize &&
         trace.step(step).subject == op &&
         std::ranges::any_of(trace.at(&Batch::places, step), [&](const PlaceRow &row) {
           return trace.bornAt(row.op) == step && makesBuffer(trace, row.op);
         });
}

} // namespace

const std::vector<Allocation> &Ownership::of(OpId function) {
  return summary(function).allocations;
}

bool Ownership::allocates(ValueId value) {
  const Trace &trace = ir_.trace();
  const OpId op = trace.value(value).op;
  if (ir_.is(op, FormFlag::Call))
    return holds(summary(ir_.callee(op)).freshResults, trace.resultNumber(value));
  return value == trace.result(op, 0) &&
         (ir_.is(op, FormFlag::Allocates) || makesBuffer(trace, op) || willAllocate(trace, op));
}

void Ownership::addUse(Fate &fate, ValueId value, OpId user, std::vector<uint32_t> &returnedAs) {
  const Version version = ir_.version(user);
  fate.users.push_back(user);
  for (const TraitRow &trait : ir_.traits(user)) {
    if (trait.kind == TraitKind::FreesOperand && version.operand(trait.a) == value)
      fate.frees.push_back(user);
    fate.escapes |= trait.kind == TraitKind::StoresOperand && version.operand(trait.a) == value;
  }
  fate.escapes |= ir_.trace().opName(user) == "builtin.unrealized_conversion_cast";
  for (uint32_t index = 0; index < version.operands.size(); ++index) {
    if (version.operand(index) != value)
      continue;
    if (ir_.is(user, FormFlag::Returns))
      returnedAs.push_back(index);
    else if (ir_.is(user, FormFlag::Call) && holds(summary(ir_.callee(user)).freedArguments, index))
      fate.frees.push_back(user);
  }
}

const Ownership::Summary &Ownership::summary(OpId function) {
  const auto [entry, isNew] = summaries_.try_emplace(depth_ < kDeepestCall ? function : OpId::None);
  Summary &stored = entry->second;
  if (!isNew || !exists(entry->first))
    return stored;
  ++depth_;
  Summary made;
  const auto arguments = ir_.arguments(ir_.entry(function, 0));
  for (const AliasSet &set : aliases_.within(function)) {
    const auto fate = std::make_shared<Fate>();
    std::vector<uint32_t> returnedAs;
    for (const ValueId value : set.values)
      for (const OpId user : ir_.users(value))
        addUse(*fate, value, user, returnedAs);
    fate->isReturned = !returnedAs.empty();
    for (const ValueId value : set.values) {
      const auto argument = std::ranges::find(arguments, value, &ArgumentRow::value);
      if (argument != arguments.end() && !fate->frees.empty())
        made.freedArguments.push_back(argument - arguments.begin());
      if (!allocates(value))
        continue;
      const OpId op = ir_.trace().value(value).op;
      made.allocations.push_back(
          {op, value, ir_.type(value).kind == TypeKind::Buffer && !ir_.is(op, FormFlag::OnStack),
           fate});
      made.freshResults.insert(made.freshResults.end(), returnedAs.begin(), returnedAs.end());
      returnedAs.clear();
    }
  }
  std::ranges::sort(made.allocations, {}, &Allocation::value);
  --depth_;
  return stored = std::move(made);
}

} // namespace irscope::query
