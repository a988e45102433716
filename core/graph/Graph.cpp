#include "graph/Graph.h"

#include "analysis/bufferization/Decisions.h"
#include "graph/Computation.h"
#include "graph/Dataflow.h"
#include "graph/Functions.h"
#include "graph/Neighbourhood.h"
#include "graph/Regions.h"
#include "support/Text.h"

namespace irscope::graph {
namespace {

using analysis::Mark;

constexpr size_t kLongestLabel = 44;
constexpr size_t kMostArguments = 12;
/// Finding the last writes takes a walk over the function, which a step has no time for above this.
constexpr size_t kMostTracedOps = 3000;

uint64_t keyOf(Node::Kind kind, uint32_t id, bool second = false) {
  return uint64_t{static_cast<uint8_t>(kind)} << 33 | uint64_t{second} << 32 | id;
}

std::vector<OpId> mentionedAt(const Trace &trace, const GraphOptions &options) {
  std::vector<OpId> ops;
  if (options.to == options.from + 1)
    for (const analysis::Mention &mention : analysis::mentionsAt(trace, options.to))
      ops.push_back(mention.op);
  return ops;
}

class Builder {
public:
  Builder(const Trace &trace, const analysis::Buffers &buffers, const GraphOptions &options)
      : trace_(trace), buffers_(buffers), options_(options),
        changes_(changesBetween(trace, options.from, options.to)),
        mentioned_(mentionedAt(trace, options)), near_(trace, options, changes_, mentioned_) {}

  Graph build() {
    const std::vector<OpId> ops = near_.ops();
    for (const OpId op : ops)
      addOp(op);
    const Dataflow flowBefore = dataflowAround(near_.before, ops);
    const Dataflow flowAfter = dataflowAround(near_.after, ops);
    for (const OpId op : ops) {
      addEdges(near_.before, flowBefore, op);
      addEdges(near_.after, flowAfter, op);
      addStub(op, near_.producers(op), true);
      addStub(op, near_.consumers(op), false);
    }
    if (options_.to == options_.from + 1) {
      addConflict();
      addHoist();
    }
    arrangeRegions(graph_);
    return std::move(graph_);
  }

private:
  template <class Id> [[nodiscard]] Presence presenceOf(Id id) const {
    return {near_.before.contains(id), near_.after.contains(id)};
  }

  size_t add(Node node) {
    const auto [entry, isNew] = nodes_.try_emplace(node.key, graph_.nodes.size());
    if (isNew)
      graph_.nodes.push_back(std::move(node));
    return entry->second;
  }

  [[nodiscard]] std::optional<size_t> nodeOf(const Snapshot &ir, OpId op) const {
    const auto found = nodes_.find(keyOf(Node::Kind::Op, raw(near_.standIn(ir, op))));
    return found == nodes_.end() ? std::nullopt : std::optional(found->second);
  }

  int clusterFor(OpId op, BlockId block, std::string label, const std::function<int()> &parent) {
    if (const auto found = clusters_.find({op, block}); found != clusters_.end())
      return found->second;
    const int outer = parent();
    graph_.clusters.push_back({std::move(label), outer, presenceOf(op)});
    return clusters_[{op, block}] = static_cast<int>(graph_.clusters.size() - 1);
  }

  /// One box for `op` and the ops around it, as far as they are left out.
  int levelsLeftOut(OpId op, unsigned depth) {
    const Snapshot &ir = near_.home(op);
    if (!exists(op) || op == OpId::Root || ir.is(op, FormFlag::Function))
      return -1;
    const std::vector<OpId> chain = near_.enclosing(ir, op);
    const auto shown = std::ranges::find_if(chain, [&](OpId outer) { return near_.shows(outer); });
    return clusterFor(op, BlockId::None,
                      counted(shown - chain.begin() + 1, "level") + " further in",
                      [&] { return shown == chain.end() ? -1 : regionsOf(*shown, depth + 1); });
  }

  int regionsOf(OpId op, unsigned depth) {
    if (depth > options_.mostNodes)
      return -1;
    if (!near_.shows(op))
      return levelsLeftOut(op, depth);
    return clusterFor(op, BlockId::None, "", [&] { return around(near_.home(op), op, depth + 1); });
  }

  int around(const Snapshot &ir, OpId op, unsigned depth = 0) {
    const OpId parent = ir.parent(op);
    const BlockId block = ir.block(op);
    const std::vector<BlockId> blocks = ir.blocks(parent);
    if (blocks.size() < 2)
      return regionsOf(parent, depth);
    std::string label = concat("^bb", raw(block));
    for (uint32_t region = 0; region < trace_.op(parent).regionCount; ++region)
      if (ir.entry(parent, region) == block)
        label = trace_.op(parent).regionCount > 1 ? concat("region ", region) : "entry";
    return clusterFor(parent, block, label, [&] { return regionsOf(parent, depth); });
  }

  [[nodiscard]] Mark markOf(OpId op) const {
    const auto in = [op](const std::vector<OpId> &ops) {
      return std::ranges::binary_search(ops, op);
    };
    return in(changes_.inserted)   ? Mark::Inserted
           : in(changes_.erased)   ? Mark::Erased
           : in(changes_.modified) ? Mark::Modified
           : in(changes_.moved)    ? Mark::Moved
                                   : Mark::None;
  }

  [[nodiscard]] std::string labelOf(OpId op) const {
    const Snapshot &ir = near_.home(op);
    const std::string_view name = explain::shortOpName(trace_, op);
    const std::string_view symbol = ir.symbol(op);
    const bool bodyTells = !ir.is(op, FormFlag::HidesBody) && !elementArgumentsOf(ir, op).empty();
    return shortened(concat(
        trace_.op(op).resultCount ? trace_.valueName(trace_.result(op, 0)) + " = " : "",
        bodyTells ? concat(name.substr(name.find('.') + 1), ": ", computationOf(ir, op).label)
                  : std::string(name),
        symbol.empty() ? "" : " @", symbol));
  }

  void addOp(OpId op) {
    const Snapshot &ir = near_.home(op);
    Node node{Node::Kind::Op, keyOf(Node::Kind::Op, raw(op)),        op, labelOf(op),
              markOf(op),     std::ranges::count(mentioned_, op) > 0};
    node.presence = presenceOf(op);
    node.isTerminator = ir.is(op, FormFlag::Terminator);
    if (trace_.op(op).regionCount && !ir.is(op, FormFlag::HidesBody) &&
        !ir.is(op, FormFlag::Function))
      node.isCollapsed = near_.isCollapsed(op);
    node.cluster = node.isCollapsed == false ? regionsOf(op, 0) : around(ir, op);
    add(std::move(node));
  }

  std::optional<size_t> sourceOf(const Snapshot &ir, ValueId value) {
    const OpId definer = ir.definer(value);
    if (exists(trace_.value(value).op) || !ir.is(definer, FormFlag::Function))
      return nodeOf(ir, definer);
    const uint64_t key = keyOf(Node::Kind::Argument, raw(value));
    if (!nodes_.contains(key) && ++arguments_ > kMostArguments)
      return std::nullopt;
    const TypeRow &type = near_.after.type(value);
    const std::string_view shape = trace_.text(type.shape);
    Node node{Node::Kind::Argument, key, value,
              shortened(concat(trace_.valueName(value), ' ',
                               ir.isShaped(value) ? concat(shape, shape.empty() ? "" : "x",
                                                           trace_.text(type.element))
                                                  : std::string(trace_.text(type.text))))};
    node.buffer = buffers_.numberOf(value);
    node.presence = presenceOf(value);
    return add(std::move(node));
  }

  void addEdge(const Snapshot &ir, Edge edge) {
    const auto [entry, isNew] =
        edges_.try_emplace({edge.kind, edge.from, edge.to, edge.value}, graph_.edges.size());
    if (isNew)
      graph_.edges.push_back(std::move(edge));
    Presence &presence = graph_.edges[entry->second].presence;
    presence.before |= ir.step() == options_.from;
    presence.after |= ir.step() == options_.to;
  }

  [[nodiscard]] Dataflow dataflowAround(const Snapshot &ir, const std::vector<OpId> &ops) const {
    const OpId function = ops.empty() ? OpId::None : near_.home(ops[0]).function(ops[0]);
    if (!ir.contains(function) || hasMoreOpsThan(ir, function, kMostTracedOps))
      return {};
    std::set<OpId> open;
    for (const OpId op : ops) {
      if (!near_.isCollapsed(op))
        open.insert(op);
      if (!near_.shows(ir.parent(op)))
        std::ranges::copy(near_.enclosing(ir, op), std::inserter(open, open.end()));
    }
    return dataflowOf(ir, function, open);
  }

  /// Joins `op` to the shown ops that last wrote the buffer. Returns whether one of them takes that
  /// very value, so that the way to its definition leads through there.
  bool addWrites(const Snapshot &ir, const Dataflow &flow, OpId op, size_t to, ValueId value) {
    const auto vertex = flow.vertexOf.find(op);
    if (vertex == flow.vertexOf.end() || !ir.isBuffer(value))
      return false;
    bool leadsToDefinition = false;
    for (const Dataflow::Input &input : flow.vertices[vertex->second].inputs) {
      if (input.value != value || input.from == Dataflow::kArgument)
        continue;
      const OpId writer = flow.vertices[input.from].op;
      if (const auto from = writer == ir.definer(value) ? std::nullopt : nodeOf(ir, writer);
          from && *from != to) {
        addEdge(ir, {Edge::Kind::Value, *from, to, value, buffers_.numberOf(value)});
        leadsToDefinition |= std::ranges::count(near_.inputs(ir, writer), value) > 0;
      }
    }
    return leadsToDefinition;
  }

  void addEdges(const Snapshot &ir, const Dataflow &flow, OpId op) {
    const std::optional<size_t> to = nodeOf(ir, op);
    if (!to || !ir.contains(op))
      return;
    const std::vector<ValueId> inputs = near_.inputs(ir, op);
    const auto isShaped = [&](ValueId value) { return ir.isShaped(value); };
    // Beside tensors and buffers, the function's scalar arguments would only be clutter.
    const auto isClutter = [&, hasBuffers = std::ranges::any_of(inputs, isShaped)](ValueId value) {
      return hasBuffers && !isShaped(value) && ir.is(ir.definer(value), FormFlag::Function);
    };
    for (const ValueId value : inputs) {
      if (isClutter(value) || addWrites(ir, flow, op, *to, value))
        continue;
      if (const auto from = sourceOf(ir, value); from && *from != *to)
        addEdge(ir, {Edge::Kind::Value, *from, *to, value, buffers_.numberOf(value)});
    }
    for (const ReferenceRow &successor : ir.version(op).successors)
      for (const OpId first : ir.ops(BlockId{successor.id}))
        if (const auto target = nodeOf(ir, first)) {
          addEdge(ir, {Edge::Kind::Control, *to, *target});
          break;
        }
  }

  void addStub(OpId op, const std::set<OpId> &neighbours, bool feeds) {
    const auto hidden =
        std::ranges::count_if(neighbours, [&](OpId each) { return !near_.shows(each); });
    const std::optional<size_t> own = nodeOf(near_.home(op), op);
    if (hidden == 0 || !own)
      return;
    Node node{Node::Kind::Stub, keyOf(Node::Kind::Stub, raw(op), feeds), op, concat('+', hidden)};
    node.cluster = graph_.nodes[*own].cluster;
    node.presence = presenceOf(op);
    const size_t stub = add(std::move(node));
    graph_.edges.push_back({.kind = Edge::Kind::Stub,
                            .from = feeds ? stub : *own,
                            .to = feeds ? *own : stub,
                            .presence = presenceOf(op)});
  }

  void addConflict() {
    const DecisionRow *decision = analysis::decisionAt(trace_, options_.to);
    if (!decision || decision->inPlace())
      return;
    const Snapshot &ir = near_.after;
    const auto join = [&](std::optional<size_t> from, OpId op, const char *label) {
      if (const auto to = exists(op) ? nodeOf(ir, op) : std::nullopt; from && to && *from != *to)
        graph_.edges.push_back({Edge::Kind::Conflict, *from, *to, {}, 0, label, {true, true}});
    };
    const auto definition =
        exists(decision->definition) ? sourceOf(ir, decision->definition) : std::nullopt;
    if (decision->placement == Placement::Conflict) {
      join(nodeOf(ir, decision->write), decision->read, "conflict");
      if (decision->definition != decision->readValue)
        join(definition, decision->read, "expected");
    } else if (decision->placement < Placement::OverriddenInPlace) {
      join(definition, decision->write,
           decision->placement == Placement::NotWritable ? "not writable" : "shared");
    }
  }

  void addHoist() {
    const OpId op = trace_.step(options_.to).subject;
    const std::optional<size_t> now = nodeOf(near_.after, op);
    if (trace_.step(options_.to).kind != StepKind::Hoist || !now)
      return;
    graph_.nodes[*now].presence.before = false;
    Node node{Node::Kind::FormerPlace, keyOf(Node::Kind::FormerPlace, raw(op)), op, labelOf(op)};
    node.cluster = around(near_.before, op);
    node.presence.before = true;
    const size_t former = add(std::move(node));
    for (const Edge &edge : std::vector(graph_.edges))
      if (edge.from == *now && edge.kind == Edge::Kind::Value) {
        graph_.edges.push_back(edge);
        graph_.edges.back().from = former;
        graph_.edges.back().presence = {true, false};
      }
    graph_.edges.push_back({Edge::Kind::Hoist, former, *now, {}, 0, "hoisted", {true, true}});
  }

  const Trace &trace_;
  const analysis::Buffers &buffers_;
  const GraphOptions &options_;
  Changes changes_;
  std::vector<OpId> mentioned_;
  Neighbourhood near_;
  Graph graph_;
  size_t arguments_ = 0;
  std::map<uint64_t, size_t> nodes_;
  std::map<std::pair<OpId, BlockId>, int> clusters_;
  std::map<std::tuple<Edge::Kind, size_t, size_t, ValueId>, size_t> edges_;
};

} // namespace

std::string shortened(std::string text) {
  if (text.size() <= kLongestLabel)
    return text;
  size_t end = kLongestLabel - 1;
  while (end > 0 && (text[end] & 0xC0) == 0x80)
    --end;
  return text.substr(0, end) + "…";
}

Graph graphOf(const Trace &trace, const analysis::Buffers &buffers, const GraphOptions &options) {
  if (!trace.hasInput())
    return {};
  Graph graph = Builder(trace, buffers, options).build();
  if (!options.closesIdleRegions)
    return graph;
  std::set<OpId> busy;
  for (const Node &node : graph.nodes)
    if (const auto *op = std::get_if<OpId>(&node.target);
        op &&
        (node.mark != Mark::None || node.isMentioned || std::ranges::count(options.focus, *op)))
      for (const StepIndex step : {options.from, options.to}) {
        busy.insert(*op);
        std::ranges::copy(Snapshot(trace, step).ancestors(*op), std::inserter(busy, busy.end()));
      }
  GraphOptions closed = options;
  for (const Node &node : graph.nodes)
    if (node.isCollapsed == false && !busy.empty() && !busy.contains(std::get<OpId>(node.target)))
      closed.collapsed.try_emplace(std::get<OpId>(node.target), true);
  return closed.collapsed == options.collapsed ? graph : Builder(trace, buffers, closed).build();
}

} // namespace irscope::graph
