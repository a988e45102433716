#include "analysis/bufferization/Buffers.h"

#include "analysis/provenance/Lineage.h"

#include <set>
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
  const auto later = isResult ? std::nullopt : trace.replacementOf(value);
  return later ? later->to : ValueId::None;
}

struct Copy {
  ValueId source{};
  ValueId target{};
};

std::vector<Copy> copiesIn(const Trace &trace) {
  std::vector<Copy> copies;
  for (const CopyRow &row : trace.rows<CopyRow>())
    copies.push_back({row.original, trace.result(row.op, 0)});
  for (const MemcpyRow &row : trace.rows<MemcpyRow>())
    copies.push_back({row.source, row.target});
  for (const OpId op : trace.opsBorn()) {
    if (!std::ranges::count(trace.rowsOf<OperandRoleRow>(trace.bestForm(op)),
                            OperandRole::CopySource, &OperandRoleRow::role))
      continue;
    for (const StepIndex step : trace.versionSteps(op)) {
      const Snapshot ir(trace, step);
      const ValueId target = ir.operand(op, OperandRole::CopyTarget);
      copies.push_back(
          {ir.operand(op, OperandRole::CopySource), exists(target) ? target : trace.result(op, 0)});
    }
  }
  return copies;
}

/// The tensors and memrefs as trees, with one for each buffer.
class Forest {
public:
  explicit Forest(const Trace &trace) : ir_(trace, 0), parents_(trace.valueCount() + 1) {
    std::vector<uint32_t> reachedFrom(parents_.size());
    for (uint32_t id = 1; id < parents_.size(); ++id)
      for (ValueId at{id}; isShaped(at) && !reachedFrom[raw(at)]; at = parents_[raw(at)]) {
        reachedFrom[raw(at)] = id;
        // Values that a loop hands around make a circle.
        if (const ValueId source = sourceOf(trace, at);
            isShaped(source) && reachedFrom[raw(source)] != id)
          parents_[raw(at)] = source;
      }
    // Taking the place of a view does not make an allocation one.
    for (uint32_t id = 1; id < parents_.size(); ++id)
      if (const ValueId parent = parents_[id];
          exists(parent) && isNew(ValueId{id}) && !isNew(parent) && exists(parents_[raw(parent)]))
        parents_[id] = ValueId::None;
  }

  [[nodiscard]] bool isShaped(ValueId value) const { return exists(value) && ir_.isShaped(value); }

  /// Parts the two ends of a copy where one of them only took the place of the other, or only may
  /// be it. A copy between two views of one buffer stays as it is.
  void separate(const Copy &copy) {
    std::vector<ValueId> source = pathFrom(copy.source);
    std::vector<ValueId> target = pathFrom(copy.target);
    if (source.back() != target.back())
      return;
    while (!source.empty() && !target.empty() && source.back() == target.back()) {
      source.pop_back();
      target.pop_back();
    }
    target.insert(target.end(), source.begin(), source.end());
    auto cut = std::ranges::find_if(target, [this](ValueId value) { return isNew(value); });
    if (cut == target.end())
      cut = std::ranges::find_if(target, [this](ValueId value) { return isChosen(value); });
    if (cut != target.end())
      parents_[raw(*cut)] = ValueId::None;
  }

  /// For each value.
  [[nodiscard]] std::vector<ValueId> roots() const {
    std::vector<ValueId> roots(parents_.size());
    std::vector<ValueId> path;
    for (uint32_t id = 1; id < roots.size(); ++id) {
      ValueId at{id};
      for (; !exists(roots[raw(at)]) && exists(parents_[raw(at)]); at = parents_[raw(at)])
        path.push_back(at);
      if (!exists(roots[raw(at)]))
        roots[raw(at)] = at;
      for (; !path.empty(); path.pop_back())
        roots[raw(path.back())] = roots[raw(at)];
    }
    return roots;
  }

private:
  [[nodiscard]] bool isNew(ValueId value) const {
    const FormRow &form = ir_.trace().form(ir_.trace().bestForm(ir_.trace().value(value).op));
    return form.has(FormFlag::Allocates) || form.has(FormFlag::AllocatesTensor);
  }

  /// By a branch or a select, among several buffers.
  [[nodiscard]] bool isChosen(ValueId value) const {
    const OpId op = ir_.definer(value);
    return !ir_.is(op, FormFlag::Loop) &&
           (ir_.is(op, FormFlag::Conditional) || ir_.is(op, FormFlag::Function) ||
            std::ranges::count(ir_.facts<FlowRow>(op), FlowKind::ToResult, &FlowRow::kind) > 1);
  }

  /// Up to its root.
  [[nodiscard]] std::vector<ValueId> pathFrom(ValueId value) const {
    std::vector<ValueId> path;
    for (; exists(value); value = parents_[raw(value)])
      path.push_back(value);
    return path;
  }

  Snapshot ir_;
  std::vector<ValueId> parents_;
};

/// Hands out the lowest free numbers of one function.
class Numbering {
public:
  uint32_t take(const std::set<uint32_t> &takenColours) {
    const auto fits = [&](uint32_t number) {
      return takenColours.size() >= kBufferColours.size() ||
             !takenColours.contains(colourOfBuffer(number));
    };
    while (std::ranges::none_of(skipped_, fits))
      skipped_.push_back(++highest_);
    const auto found = std::ranges::find_if(skipped_, fits);
    const uint32_t number = *found;
    skipped_.erase(found);
    return number;
  }

private:
  std::vector<uint32_t> skipped_;
  uint32_t highest_ = 0;
};

} // namespace

Buffers::Buffers(const Trace &trace) : numbers_(trace.valueCount() + 1) {
  Forest forest(trace);
  std::vector<Copy> copies = copiesIn(trace);
  std::erase_if(copies, [&](const Copy &copy) {
    return !forest.isShaped(copy.source) || !forest.isShaped(copy.target);
  });
  std::vector<ValueId> roots = forest.roots();
  for (const Copy &copy : copies)
    if (roots[raw(copy.source)] == roots[raw(copy.target)])
      forest.separate(copy);
  roots = forest.roots();

  std::unordered_multimap<ValueId, ValueId> partners;
  for (const auto &[source, target] : copies) {
    partners.emplace(roots[raw(source)], roots[raw(target)]);
    partners.emplace(roots[raw(target)], roots[raw(source)]);
  }
  const Snapshot first(trace, 0);
  std::unordered_map<OpId, Numbering> numberings;
  for (uint32_t id = 1; id <= trace.valueCount(); ++id) {
    if (!forest.isShaped(ValueId{id}))
      continue;
    uint32_t &number = numbers_[raw(roots[id])];
    if (!number) {
      std::set<uint32_t> taken;
      for (auto [at, end] = partners.equal_range(roots[id]); at != end; ++at)
        if (const uint32_t other = numbers_[raw(at->second)])
          taken.insert(colourOfBuffer(other));
      number = numberings[first.function(first.definer(ValueId{id}))].take(taken);
    }
    numbers_[id] = number;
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
