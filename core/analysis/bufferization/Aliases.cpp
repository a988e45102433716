#include "analysis/bufferization/Aliases.h"

#include "support/Partition.h"

#include <unordered_map>
#include <unordered_set>

namespace irscope::analysis {
namespace {

/// Joins each value to its sources where all of them, other than itself, are one buffer.
void joinUnanimous(Partition &same, const std::map<size_t, std::vector<size_t>> &sources) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto &[target, all] : sources) {
      std::vector<size_t> others;
      for (const size_t source : all)
        if (same.find(source) != same.find(target))
          others.push_back(same.find(source));
      if (!others.empty() && std::ranges::count(others, others.front()) == std::ssize(others)) {
        same.join(target, others.front());
        changed = true;
      }
    }
  }
}

bool isAnalysis(const Trace &trace, StepIndex step) {
  return step > 0 && step <= trace.stepCount() && trace.step(step).kind == StepKind::Analysis;
}

} // namespace

std::vector<OpId> returnsOf(const Snapshot &ir, OpId function) {
  std::vector<OpId> returns;
  for (const BlockId block : ir.blocks(function))
    if (const OpId last = ir.lastOp(block); ir.is(last, FormFlag::Returns))
      returns.push_back(last);
  return returns;
}

Aliases::Aliases(const Snapshot &ir)
    : ir_(ir), linksTensorsToBuffers_(!isAnalysis(ir.trace(), ir.step()) &&
                                      !isAnalysis(ir.trace(), ir.step() + 1)) {}

std::span<const OpId> Aliases::gettersLike(OpId op) {
  const auto gets = [this](OpId each) { return ir_.is(each, FormFlag::GetsGlobal); };
  if (!gets(op))
    return {};
  const StringId global = ir_.form(op).symbol;
  const auto [entry, isNew] = getters_.try_emplace(global);
  if (isNew)
    for (const OpId each : ir_.trace().opsWithSymbol(global))
      if (ir_.contains(each) && gets(each) && ir_.form(each).symbol == global)
        entry->second[ir_.function(each)].push_back(each);
  return entry->second[ir_.function(op)];
}

void Aliases::addEdges(OpId op, std::vector<Edge> &edges) {
  const Trace &trace = ir_.trace();
  const Version version = ir_.version(op);
  for (const MergeRow &merge : trace.mergesOf(op))
    if (merge.step <= ir_.step() && ir_.contains(merge.alias))
      edges.push_back({version.operand(merge.operand), merge.alias,
                       merge.equivalent ? Link::Same : Link::Overlaps});

  const auto addFlow = [&](ValueId from, ValueId to, Link link) {
    const int buffers =
        int{ir_.type(from).kind == TypeKind::Buffer} + int{ir_.type(to).kind == TypeKind::Buffer};
    if (exists(to) && buffers >= (linksTensorsToBuffers_ ? 1 : 2))
      edges.push_back({from, to, link});
  };
  for (const FlowRow &flow : trace.rowsOf<FlowRow>(version.form))
    addFlow(version.operand(flow.operand), ir_.targetOf(op, flow),
            flow.kind == FlowKind::SameAsResult   ? Link::Same
            : flow.kind == FlowKind::ViewAsResult ? Link::Overlaps
                                                  : Link::Becomes);
  if (const std::span<const OpId> getters = gettersLike(op); !getters.empty())
    edges.push_back({trace.result(getters.front(), 0), trace.result(op, 0), Link::Same});
  if (trace.form(version.form).has(FormFlag::Call) && trace.op(op).resultCount)
    for (const Passing &each : passedThrough(ir_.callee(op)))
      addFlow(version.operand(each.argument), trace.result(op, each.result),
              each.isSame ? Link::Same : Link::Overlaps);
}

const std::vector<Aliases::Passing> &Aliases::passedThrough(OpId function) {
  const auto [entry, isNew] =
      passing_.try_emplace(callDepth_ < kDeepestCall ? function : OpId::None);
  const std::vector<OpId> returns = isNew ? returnsOf(ir_, entry->first) : std::vector<OpId>();
  if (returns.empty())
    return entry->second;
  const auto holds = [](const std::vector<ValueId> &values, ValueId value) {
    return std::ranges::binary_search(values, value);
  };
  const auto arguments = ir_.arguments(ir_.entry(function, 0));
  std::vector<Passing> found;
  ++callDepth_;
  for (uint32_t result = 0; result < ir_.version(returns.front()).operands.size(); ++result) {
    std::map<uint32_t, size_t> timesSame;
    for (const OpId each : returns) {
      const ValueId returned = ir_.operand(each, result);
      if (ir_.type(returned).kind != TypeKind::Buffer)
        continue;
      for (const AliasSet &set : around({returned}, std::numeric_limits<size_t>::max()))
        for (uint32_t index = 0; index < arguments.size(); ++index)
          if (const ValueId argument = arguments[index].value; holds(set.values, argument))
            timesSame[index] +=
                argument == returned || std::ranges::any_of(set.equivalent, [&](const auto &group) {
                  return holds(group, argument) && holds(group, returned);
                });
    }
    for (const auto &[argument, times] : timesSame)
      found.push_back({argument, result, times == returns.size()});
  }
  --callDepth_;
  return entry->second = std::move(found);
}

size_t Aliases::Graph::indexOf(ValueId value) const {
  const auto found = std::ranges::lower_bound(values, value);
  return found != values.end() && *found == value ? found - values.begin() : values.size();
}

Aliases::Graph Aliases::graphOf(OpId scope) {
  Graph graph;
  ir_.walk(scope, [&](OpId op) {
    for (const ValueId value : ir_.definedBy(op))
      if (ir_.isShaped(value))
        graph.values.push_back(value);
    addEdges(op, graph.edges);
    return true;
  });
  std::ranges::sort(graph.values);
  return graph;
}

std::vector<AliasSet> Aliases::within(OpId scope) { return partition(graphOf(scope)); }

std::vector<OpId> Aliases::opsAround(ValueId value) {
  std::vector<OpId> ops = ir_.users(value);
  const OpId definer = ir_.definer(value);
  ops.push_back(definer);
  const BlockId home = ir_.blockOf(value);
  if (!ir_.is(definer, FormFlag::Function) || home != ir_.entry(definer, 0))
    for (const BlockId block : ir_.blocks(definer))
      ops.push_back(ir_.lastOp(block));
  for (const MergeRow &merge : ir_.trace().mergesInto(value))
    ops.push_back(merge.op);
  if (const auto getters = gettersLike(definer); !getters.empty() && getters.front() == definer)
    ops.insert(ops.end(), getters.begin(), getters.end());
  return ops;
}

std::vector<AliasSet> Aliases::around(const std::vector<ValueId> &seeds, size_t mostValues) {
  std::vector<ValueId> values;
  std::unordered_set<ValueId> seen;
  const auto reach = [&](ValueId value) {
    if (ir_.contains(value) && ir_.isShaped(value) && seen.insert(value).second)
      values.push_back(value);
  };
  std::ranges::for_each(seeds, reach);

  std::vector<Edge> edges;
  std::unordered_map<OpId, std::pair<size_t, size_t>> edgesOf;
  size_t next = 0;
  for (; next < values.size() && next < mostValues; ++next)
    for (const OpId op : opsAround(values[next])) {
      if (!ir_.contains(op))
        continue;
      const auto [range, isNew] = edgesOf.try_emplace(op, edges.size(), 0);
      if (isNew) {
        addEdges(op, edges);
        range->second.second = edges.size();
      }
      for (size_t index = range->second.first; index < range->second.second; ++index)
        if (edges[index].from == values[next] || edges[index].to == values[next]) {
          reach(edges[index].from);
          reach(edges[index].to);
        }
    }

  const std::unordered_set<ValueId> unexplored(values.begin() + static_cast<ptrdiff_t>(next),
                                               values.end());
  std::ranges::sort(values);
  std::vector<AliasSet> sets = partition({std::move(values), std::move(edges)});
  for (AliasSet &set : sets)
    set.isPartial =
        std::ranges::any_of(set.values, [&](ValueId v) { return unexplored.contains(v); });
  return sets;
}

std::vector<AliasSet> Aliases::partition(const Graph &graph) const {
  const auto &[values, edges] = graph;
  Partition overlapping(values.size());
  Partition same(values.size());
  std::map<size_t, std::vector<size_t>> sources;
  for (const Edge &edge : edges) {
    const size_t from = graph.indexOf(edge.from);
    const size_t to = graph.indexOf(edge.to);
    if (from == values.size() || to == values.size())
      continue;
    overlapping.join(from, to);
    if (edge.link == Link::Same)
      same.join(from, to);
    else if (edge.link == Link::Becomes)
      sources[to].push_back(from);
  }
  joinUnanimous(same, sources);

  std::vector<AliasSet> sets;
  std::vector<size_t> setOf(values.size());
  std::vector<size_t> groupOf(values.size());
  for (size_t index = 0; index < values.size(); ++index) {
    if (overlapping.find(index) == index) {
      setOf[index] = sets.size();
      sets.push_back({ir_.function(ir_.definer(values[index]))});
    }
    AliasSet &set = sets[setOf[overlapping.find(index)]];
    set.values.push_back(values[index]);
    if (same.find(index) == index) {
      groupOf[index] = set.equivalent.size();
      set.equivalent.emplace_back();
    }
    set.equivalent[groupOf[same.find(index)]].push_back(values[index]);
  }
  for (AliasSet &set : sets)
    std::erase_if(set.equivalent, [](const auto &group) { return group.size() < 2; });
  return sets;
}

} // namespace irscope::analysis
