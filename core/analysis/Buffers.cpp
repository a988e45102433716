#include "analysis/Buffers.h"

#include "analysis/Lineage.h"

#include <unordered_map>

namespace irscope::analysis {
namespace {

/// The op just before it is bufferized, when its copies are in place.
Snapshot withCopiesOf(const Trace &trace, OpId op) {
  StepIndex step = trace.bornAt(op);
  for (const StepIndex each : trace.versionSteps(op))
    if (each > 0 && trace.step(each).kind == StepKind::CopyInsertion)
      step = each;
  return {trace, step};
}

/// The value whose buffer `value` lives in, or None if it is the first to have its buffer.
ValueId sourceOf(const Trace &trace, ValueId value) {
  if (const std::vector<MergeRow> merges = trace.mergesInto(value); !merges.empty())
    return withCopiesOf(trace, merges.front().op)
        .operand(merges.front().op, merges.front().operand);

  const ValueRow &row = trace.value(value);
  const OpId definer = Snapshot(trace, 0).definer(value);
  const Snapshot ir = withCopiesOf(trace, definer);
  const bool isResult = exists(row.op);
  const bool isBuffer = ir.type(value).kind == TypeKind::Buffer;
  for (const FlowRow &flow : ir.facts<FlowRow>(definer))
    if (ir.targetOf(definer, flow) == value &&
        (!isResult || isBuffer || ir.is(definer, FormFlag::Materializes)))
      return ir.operand(definer, flow.operand);
  if (const ValueId former = replacedBy(trace, value); exists(former))
    return former;
  const ReplacementRow *later = isResult ? nullptr : trace.replacementOf(value);
  return later ? later->to : ValueId::None;
}

} // namespace

Buffers::Buffers(const Trace &trace) : numbers_(trace.valueCount() + 1) {
  constexpr uint32_t kOnPath = kNever;
  const Snapshot first(trace, 0);
  std::unordered_map<OpId, uint32_t> counts;
  std::vector<ValueId> path;
  for (uint32_t id = 1; id <= trace.valueCount(); ++id) {
    if (numbers_[id] || !first.isShaped(ValueId{id}))
      continue;
    ValueId at{id};
    for (; exists(at) && !numbers_[raw(at)] && first.isShaped(at); at = sourceOf(trace, at)) {
      numbers_[raw(at)] = kOnPath;
      path.push_back(at);
    }
    uint32_t number = numbers_[raw(at)];
    if (number == 0 || number == kOnPath)
      number = ++counts[first.function(first.definer(ValueId{id}))];
    for (const ValueId value : path)
      numbers_[raw(value)] = number;
    path.clear();
  }
}

std::string Buffers::letter(uint32_t number) {
  constexpr uint32_t kLetters = 26;
  std::string text;
  for (; number > 0; number = (number - 1) / kLetters)
    text.insert(text.begin(), static_cast<char>('A' + (number - 1) % kLetters));
  return text;
}

} // namespace irscope::analysis
