#include "analysis/memory/Life.h"

#include "analysis/bufferization/Aliases.h"
#include "analysis/bufferization/Decisions.h"
#include "analysis/memory/AllocationSites.h"
#include "analysis/provenance/Lineage.h"

#include <set>

namespace irscope::analysis {
namespace {

using Values = std::set<ValueId>;

/// The last step of the last pass that bufferized something; 0 if there is none.
StepIndex endOfBufferization(const Trace &trace) {
  StepIndex step = trace.stepCount();
  while (step > 0 && trace.step(step).kind != StepKind::Bufferize)
    --step;
  while (step > 0 && step < trace.stepCount() && trace.step(step + 1).pass == trace.step(step).pass)
    ++step;
  return step;
}

/// Not one that was gone before bufferization, nor one that bufferization made on the way.
bool livedAsTensor(const Trace &trace, ValueId value) {
  const Snapshot first(trace, 0);
  const OpId op = first.definer(value);
  const StepIndex born = trace.bornAt(op);
  const StepIndex erased = trace.erasedAt(op);
  return first.type(value).kind == TypeKind::Tensor &&
         (born == 0 || trace.step(born).kind != StepKind::Bufferize) &&
         (erased == kNever || trace.step(erased).kind == StepKind::Bufferize ||
          first.is(op, FormFlag::Materializes));
}

/// The values that may be one buffer, in one step's IR.
class Reach {
public:
  Reach(const Snapshot &ir, ValueId value) {
    for (const Aliases::Edge &edge : Aliases(ir).graphOf(ir.function(ir.definer(value))).edges)
      if (edge.from != edge.to) {
        targets_.emplace(edge.from, edge.to);
        sources_.emplace(edge.to, edge.from);
      }
    root = value;
    for (Values seen; sources_.contains(root) && seen.insert(root).second;)
      root = sources_.lower_bound(root)->second;
    all = after({root});
    std::vector<ValueId> shared;
    for (const auto &[target, source] : sources_)
      if (target != root && all.contains(target) && !all.contains(source))
        shared.push_back(target);
    uncertain = after(std::move(shared));
  }

  ValueId root{};
  Values all;
  Values uncertain;

private:
  [[nodiscard]] Values after(std::vector<ValueId> pending) const {
    Values reached(pending.begin(), pending.end());
    while (!pending.empty()) {
      auto [edge, end] = targets_.equal_range(pending.back());
      for (pending.pop_back(); edge != end; ++edge)
        if (reached.insert(edge->second).second)
          pending.push_back(edge->second);
    }
    return reached;
  }

  std::multimap<ValueId, ValueId> targets_;
  std::multimap<ValueId, ValueId> sources_;
};

/// A structured op is said to read its destination, though its body may ignore the element.
bool ignoresElements(const Snapshot &ir, OpId op, uint32_t operand) {
  const Rows<ArgumentRow> elements = ir.arguments(ir.entry(op, 0));
  return elements.size() == ir.version(op).operands.size() &&
         !ir.isShaped(elements[operand].value) && ir.users(elements[operand].value).empty();
}

std::optional<Access::Kind> kindOf(const Snapshot &ir, OpId op, uint32_t operand) {
  using enum Access::Kind;
  const auto has = [&](Effect effect) {
    return std::ranges::any_of(ir.facts<EffectRow>(op), [&](const EffectRow &row) {
      return row.effect == effect && row.affected == Affected::Operand && row.number == operand;
    });
  };
  const auto is = [&](OperandRole role) {
    return std::ranges::any_of(ir.facts<OperandRoleRow>(op), [&](const OperandRoleRow &row) {
      return row.role == role && row.operand == operand;
    });
  };
  if (has(Effect::Free))
    return Frees;
  if (has(Effect::Write))
    return has(Effect::Read) && !ignoresElements(ir, op, operand) ? Updates : Writes;
  if (has(Effect::Read))
    return Reads;
  if (is(OperandRole::Stored))
    return Stores;
  if (ir.is(op, FormFlag::Returns))
    return Returns;
  if (std::ranges::count(ir.facts<FlowRow>(op), operand, &FlowRow::operand) > 0 ||
      is(OperandRole::AddressTaken))
    return std::nullopt;
  const bool isOpaque =
      is(OperandRole::Captured) || ir.is(op, FormFlag::Call) ||
      (!ir.is(op, FormFlag::DeclaresEffects) && !ir.is(op, FormFlag::Frees)) ||
      std::ranges::count(ir.facts<EffectRow>(op), Affected::AnyMemory, &EffectRow::affected) > 0;
  return isOpaque ? std::optional(HandsOver) : std::nullopt;
}

std::vector<Access> accessesOf(const Snapshot &ir, const Reach &reach) {
  using enum Access::Kind;
  const OpId definer = ir.definer(reach.root);
  std::vector<Access> accesses{{!exists(ir.trace().value(reach.root).op) ? Receives
                                : ir.is(definer, FormFlag::Allocates)    ? Allocates
                                                                         : Obtains,
                                definer, ir.step(), reach.root}};
  ir.walk(ir.function(definer), [&](OpId op) {
    const auto add = [&](Access::Kind kind, ValueId through, ValueId partner = {}) {
      const Access &last = accesses.back();
      if (last.op != op || last.kind != kind || last.through != through)
        accesses.push_back(
            {kind, op, ir.step(), through, partner, {}, !reach.uncertain.contains(through)});
    };
    if (const auto kind = entryKindOf(ir.trace(), op); kind && copies(*kind)) {
      const auto [source, target] = transferOf(ir, op);
      if (reach.all.contains(source))
        add(CopiesOut, source, target);
      if (reach.all.contains(target))
        add(CopiesIn, target, source);
      return false;
    }
    const Version version = ir.version(op);
    for (uint32_t index = 0; index < version.operands.size(); ++index)
      if (reach.all.contains(version.operand(index)))
        if (const std::optional<Access::Kind> kind = kindOf(ir, op, index))
          add(*kind, version.operand(index));
    return true;
  });
  return accesses;
}

/// The one of `tensors` that the op gave or took while it was on tensors.
ValueId tensorOf(const Trace &trace, const Access &access, const Values &tensors) {
  using enum Access::Kind;
  const bool gives = access.kind == Writes || access.kind == Updates || access.kind == CopiesIn;
  if (!gives && access.kind != Reads && access.kind != CopiesOut && access.kind != Returns)
    return ValueId::None;
  for (OpId op = access.op; exists(op); op = predecessor(trace, op)) {
    Values found;
    for (uint32_t index = 0; gives && index < trace.op(op).resultCount; ++index)
      found.insert(trace.result(op, index));
    for (const StepIndex step : gives ? std::vector<StepIndex>() : trace.versionSteps(op))
      for (const ReferenceRow &operand : trace.version(op, step).operands)
        found.insert(ValueId{operand.id});
    std::erase_if(found, [&](ValueId value) { return !tensors.contains(value); });
    if (!found.empty())
      return found.size() == 1 ? *found.begin() : ValueId::None;
  }
  return ValueId::None;
}

/// Deallocation comes long after bufferization.
void addEnd(const Trace &trace, Life &life) {
  using enum Access::Kind;
  const auto isFree = [](const Access &access) { return access.kind == Frees; };
  if (std::ranges::any_of(life.accesses, isFree))
    return;
  Snapshot ir(trace, trace.stepCount());
  ValueId value = follow(ir, life.buffer);
  const bool lasts = exists(value) && ir.isBuffer(value);
  if (!lasts) {
    ir = {trace, std::min(trace.erasedAt(ir.definer(life.buffer)) - 1, trace.stepCount())};
    value = life.buffer;
  }
  if (!ir.contains(value))
    return;
  const std::vector<Access> last = accessesOf(ir, Reach(ir, value));
  std::ranges::copy_if(last, std::back_inserter(life.accesses), isFree);
  life.isLeftBehind =
      lasts && last.front().kind == Allocates && !ir.is(last.front().op, FormFlag::OnStack) &&
      std::ranges::none_of(last, [](const Access &each) { return each.kind >= HandsOver; });
}

std::vector<StepIndex> conflictsOver(const Trace &trace, const Values &tensors) {
  std::set<StepIndex> steps;
  for (const DecisionRow &row : trace.rows<DecisionRow>())
    if (row.placement == Placement::Conflict && tensors.contains(row.value))
      steps.insert(row.step);
  for (const CopyRow &copy : trace.rows<CopyRow>())
    if (const DecisionRow *decision = decisionAt(trace, copy.decision);
        decision && decision->placement == Placement::Conflict &&
        tensors.contains(trace.result(copy.op, 0)))
      steps.insert(decision->step);
  return {steps.begin(), steps.end()};
}

} // namespace

Life lifeOf(const Snapshot &ir, const Buffers &buffers, ValueId value) {
  const Trace &trace = ir.trace();
  const Snapshot first(trace, 0);
  const uint32_t number = buffers.numberOf(value);
  const OpId function = first.function(first.definer(value));
  Life life{ir.step()};
  if (!number || !exists(function))
    return life;
  std::vector<ValueId> members{value};
  Values tensors;
  for (uint32_t id = 1; id <= trace.valueCount(); ++id)
    if (const ValueId each{id};
        buffers.numberOf(each) == number && first.function(first.definer(each)) == function) {
      members.push_back(each);
      if (livedAsTensor(trace, each))
        tensors.insert(each);
    }
  life.tensors.assign(tensors.begin(), tensors.end());
  life.conflicts = conflictsOver(trace, tensors);

  const StepIndex bufferized = endOfBufferization(trace);
  for (const StepIndex step : {std::max(ir.step(), bufferized), ir.step(), bufferized}) {
    const Snapshot at(trace, step);
    const auto found = std::ranges::find_if(
        members, [&](ValueId each) { return at.contains(each) && at.isBuffer(each); });
    if (found == members.end())
      continue;
    const Reach reach(at, *found);
    life.step = step;
    life.buffer = reach.root;
    life.accesses = accessesOf(at, reach);
    for (Access &access : life.accesses)
      access.tensor = tensorOf(trace, access, tensors);
    addEnd(trace, life);
    break;
  }
  return life;
}

ValueId shapedValueOf(const Snapshot &ir, OpId op) {
  if (const ValueId result = ir.trace().result(op, 0); ir.isShaped(result))
    return result;
  for (const EffectRow &row : ir.facts<EffectRow>(op))
    if (row.effect == Effect::Write && row.affected == Affected::Operand)
      return ir.operand(op, row.number);
  for (const ReferenceRow &operand : ir.version(op).operands)
    if (ir.isShaped(ValueId{operand.id}))
      return ValueId{operand.id};
  return ValueId::None;
}

} // namespace irscope::analysis
