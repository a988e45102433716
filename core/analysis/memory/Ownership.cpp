#include "analysis/memory/Ownership.h"

#include "support/Partition.h"

#include <set>

namespace irscope::analysis {
namespace {

/// Whether the op, or its bufferization, makes a buffer.
bool makesBuffer(const Snapshot &ir, OpId op) {
  return ir.is(op, FormFlag::AllocatesTensor) ||
         (ir.is(op, FormFlag::Allocates) && !ir.is(op, FormFlag::OnStack));
}

/// Whether bufferizing `op` is going to make a buffer for its result.
bool willAllocate(const Trace &trace, OpId op) {
  const StepIndex step = trace.erasedAt(op);
  return step <= trace.stepCount() && trace.step(step).kind == StepKind::Bufferize &&
         trace.step(step).subject == op &&
         std::ranges::any_of(trace.opsBornAt(step),
                             [&](OpId made) { return makesBuffer({trace, step}, made); });
}

/// Groups a function's values by buffer. A value and its views are one group. So are all values
/// that have several sources and flow into each other, which keeps the work linear.
class Groups {
public:
  Groups(const Aliases::Graph &graph, const std::vector<bool> &isNew)
      : partition_(graph.values.size()) {
    const size_t count = graph.values.size();
    std::vector<std::pair<size_t, size_t>> edges;
    std::vector<size_t> source(count, count);
    std::vector<bool> isMerge(count);
    for (const Aliases::Edge &edge : graph.edges) {
      const size_t from = graph.indexOf(edge.from);
      const size_t to = graph.indexOf(edge.to);
      if (from == count || to == count || from == to)
        continue;
      edges.emplace_back(from, to);
      isMerge[to] = isMerge[to] || isNew[to] || edge.link == Aliases::Link::Becomes ||
                    (source[to] != count && source[to] != from);
      source[to] = from;
    }
    for (const auto &[from, to] : edges)
      if (!isMerge[to])
        partition_.join(from, to);
    std::vector<bool> holdsMerge(count);
    for (size_t index = 0; index < count; ++index)
      if (isMerge[index])
        holdsMerge[partition_.find(index)] = true;
    std::erase_if(edges, [&](const auto &edge) { return !isMerge[edge.second]; });
    const auto entering = std::ranges::partition(
        edges, [&](const auto &edge) -> bool { return holdsMerge[partition_.find(edge.first)]; });
    for (const auto &[from, to] : std::span(edges.begin(), entering.begin()))
      partition_.join(from, to);
    for (const auto &[from, to] : entering)
      flowsInto_[partition_.find(from)].insert(partition_.find(to));
  }

  size_t of(size_t value) { return partition_.find(value); }
  const std::set<size_t> &after(size_t group) { return flowsInto_[group]; }

private:
  Partition partition_;
  std::unordered_map<size_t, std::set<size_t>> flowsInto_;
};

} // namespace

std::vector<OpId> Allocation::gather(std::vector<OpId> Uses::*list) const {
  std::vector<OpId> ops;
  for (const auto &each : uses)
    std::ranges::copy(*each.*list, std::back_inserter(ops));
  return ops;
}

std::vector<OpId> Allocation::frees() const {
  std::vector<OpId> ops = gather(&Uses::doubtfulFrees);
  for (const auto &each : uses)
    std::ranges::transform(each->frees, std::back_inserter(ops), &GuardedOp::op);
  return ops;
}

const std::vector<Allocation> &Ownership::of(OpId function) {
  return summary(function).allocations;
}

bool Ownership::allocates(ValueId value) {
  const Trace &trace = ir_.trace();
  const OpId op = trace.value(value).op;
  const uint32_t number = trace.resultNumber(value);
  if (ir_.is(op, FormFlag::Allocates))
    return std::ranges::any_of(ir_.facts<EffectRow>(op), [&](const EffectRow &row) {
      return row.effect == Effect::Allocate && row.affected == Affected::Result &&
             row.number == number;
    });
  if (ir_.is(op, FormFlag::Call))
    return std::ranges::count(summary(ir_.callee(op)).freshResults, number) > 0;
  return value == trace.result(op, 0) && (makesBuffer(ir_, op) || willAllocate(trace, op));
}

void Ownership::addCall(Uses &uses, OpId call, uint32_t operand) {
  const Summary &callee = summary(ir_.callee(call));
  if (!callee.isComplete)
    uses.recursiveCalls.push_back(call);
  // A function with no body is taken to write its arguments, and neither to keep nor to free them.
  const Parameter parameter = operand < callee.parameters.size() ? callee.parameters[operand]
                                                                 : Parameter{.isWritten = true};
  if (parameter.fate == Fate::Freed || parameter.freedIf)
    uses.frees.push_back(
        {call, parameter.freedIf ? ir_.operand(call, *parameter.freedIf) : ValueId::None});
  else if (parameter.fate == Fate::SometimesFreed)
    uses.doubtfulFrees.push_back(call);
  if (parameter.isStored)
    uses.stores.push_back(call);
  if (parameter.isWritten)
    uses.writes.push_back(call);
  uses.isCaptured |= parameter.isCaptured;
}

void Ownership::addUse(Uses &uses, ValueId value, OpId user) {
  const Version version = ir_.version(user);
  const FormRow &form = ir_.trace().form(version.form);
  uses.all.push_back(user);
  bool writes = !form.has(FormFlag::DeclaresEffects) && !form.has(FormFlag::Call) &&
                !form.has(FormFlag::Terminator) && !form.has(FormFlag::Frees);
  std::vector<ValueId> guards;
  for (const OperandRoleRow &row : ir_.trace().rowsOf<OperandRoleRow>(version.form)) {
    if (row.role == OperandRole::FreeCondition)
      guards.push_back(version.operand(row.operand));
    if (version.operand(row.operand) != value)
      continue;
    if (row.role == OperandRole::Stored)
      uses.stores.push_back(user);
    uses.isCaptured |= row.role == OperandRole::Captured;
    uses.isCompared |= row.role == OperandRole::AddressTaken;
  }
  // It may go into a value of another kind, such as a task's result.
  for (const FlowRow &flow : ir_.trace().rowsOf<FlowRow>(version.form))
    if (version.operand(flow.operand) == value)
      uses.isCaptured |= ir_.isBuffer(value) && !ir_.isShaped(ir_.targetOf(user, flow));
  for (size_t freed = 0; const EffectRow &row : ir_.trace().rowsOf<EffectRow>(version.form)) {
    const bool isOwn = row.affected == Affected::Operand && version.operand(row.number) == value;
    writes |= row.effect == Effect::Write && (isOwn || row.affected == Affected::AnyMemory);
    if (row.effect == Effect::Free && isOwn)
      uses.frees.push_back({user, freed < guards.size() ? guards[freed] : ValueId::None});
    freed += row.effect == Effect::Free ? 1 : 0;
  }
  if (writes)
    uses.writes.push_back(user);
  if (!form.has(FormFlag::Returns) && !form.has(FormFlag::Call))
    return;
  for (const uint32_t index : ir_.trace().operandNumbers(user, value, ir_.step())) {
    if (form.has(FormFlag::Call)) {
      addCall(uses, user, index);
    } else {
      uses.returns.push_back(user);
      uses.returnedAs.push_back(index);
    }
  }
}

void Ownership::decideFate(Allocation &buffer, BlockId home) const {
  const auto any = [&](size_t first, auto holds) {
    return std::ranges::any_of(std::span(buffer.uses).subspan(first),
                               [&](const auto &uses) { return holds(*uses); });
  };
  const auto isFreed = [](const Uses &u) { return !u.frees.empty() || !u.doubtfulFrees.empty(); };
  const auto escapes = [](const Uses &u) { return !u.stores.empty() || u.isCaptured; };
  const auto isReturned = [](const Uses &u) { return !u.returns.empty(); };
  if (!any(0, isFreed)) {
    buffer.fate = any(0, escapes)      ? Fate::Escapes
                  : any(0, isReturned) ? Fate::Returned
                                       : Fate::Unfreed;
    return;
  }
  buffer.fate = Fate::Freed;
  // Where the program works out at run time which buffer it has, its conditions are trusted.
  const Uses &own = *buffer.uses.front();
  if (any(1, isFreed) || any(1, isReturned) || any(0, escapes) ||
      any(0, [](const Uses &u) { return u.isCompared; }))
    return;
  std::vector<GuardedOp> stops = own.frees;
  for (const std::vector<OpId> *others : {&own.returns, &own.recursiveCalls})
    for (const OpId op : *others)
      stops.push_back({op});
  const std::optional<Detour> detour = detourAround(ir_, home, stops);
  // A call may say with another of its results whether the caller owns the buffer.
  if (detour && (!exists(buffer.op) || ir_.trace().value(detour->condition).op != buffer.op)) {
    buffer.fate = Fate::SometimesFreed;
    buffer.freedIf = detour->condition;
  }
}

Ownership::Parameter Ownership::parameterOf(const Allocation &buffer, BlockId entry) const {
  Parameter parameter{buffer.fate};
  for (const auto &uses : buffer.uses) {
    parameter.isStored |= !uses->stores.empty();
    parameter.isCaptured |= uses->isCaptured;
    parameter.isWritten |= !uses->writes.empty();
  }
  const Rows<ArgumentRow> arguments = ir_.arguments(entry);
  const auto *flag = std::ranges::find(arguments, buffer.freedIf, &ArgumentRow::value);
  if (flag != arguments.end() && !detourAround(ir_, entry, buffer.uses.front()->frees, flag->value))
    parameter.freedIf = flag - arguments.begin();
  return parameter;
}

const Ownership::Summary &Ownership::summary(OpId function) {
  static const Summary kTooDeep;
  if (depth_ >= kDeepestCall && !summaries_.contains(function))
    return kTooDeep;
  const auto [entry, isNew] = summaries_.try_emplace(function);
  Summary &stored = entry->second;
  if (!isNew)
    return stored;
  ++depth_;
  const Aliases::Graph graph = aliases_.graphOf(function);
  std::vector<bool> allocated(graph.values.size());
  for (size_t index = 0; index < allocated.size(); ++index)
    allocated[index] = allocates(graph.values[index]);
  Groups groups(graph, allocated);
  std::vector<std::shared_ptr<Uses>> uses(graph.values.size());
  for (size_t index = 0; index < uses.size(); ++index) {
    std::shared_ptr<Uses> &own = uses[groups.of(index)];
    if (!own)
      own = std::make_shared<Uses>();
    for (const OpId user : ir_.users(graph.values[index]))
      addUse(*own, graph.values[index], user);
  }
  const auto follow = [&](size_t index, BlockId home) {
    const ValueId value = graph.values[index];
    const OpId op = ir_.trace().value(value).op;
    Allocation buffer{op, value, ir_.isBuffer(value) && !ir_.is(op, FormFlag::OnStack)};
    buffer.uses.push_back(uses[groups.of(index)]);
    for (const size_t group : groups.after(groups.of(index)))
      buffer.uses.push_back(uses[group]);
    decideFate(buffer, home);
    return buffer;
  };

  Summary made{.isComplete = true};
  std::set<const Uses *> returned;
  for (size_t index = 0; index < allocated.size(); ++index)
    if (allocated[index]) {
      made.allocations.push_back(follow(index, ir_.block(ir_.definer(graph.values[index]))));
      for (const auto &each : made.allocations.back().uses)
        if (!each->returnedAs.empty() && returned.insert(each.get()).second)
          std::ranges::copy(each->returnedAs, std::back_inserter(made.freshResults));
    }
  const BlockId body = ir_.entry(function, 0);
  for (const ArgumentRow &argument : ir_.arguments(body)) {
    const size_t index = graph.indexOf(argument.value);
    made.parameters.push_back(index < uses.size() ? parameterOf(follow(index, body), body)
                                                  : Parameter());
  }
  --depth_;
  return stored = std::move(made);
}

} // namespace irscope::analysis
