#include "graph/Whole.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/provenance/Lineage.h"
#include "graph/Placed.h"
#include "graph/Regions.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include <cmath>

namespace irscope::graph {
namespace {

using analysis::Mark;

/// More are weights, which are folded into their users as constants are.
constexpr size_t kMostShapedArguments = 8;

struct Copy {
  const analysis::Entry *entry = nullptr;
  /// What stands at this step for the op that caused it, and for the copy.
  OpId cause{};
  OpId op{};
};

std::vector<Copy> copiesAt(const Snapshot &ir, const std::vector<analysis::Entry> &ledger) {
  std::vector<Copy> copies;
  for (const analysis::Entry &entry : ledger)
    if (entry.copies() && entry.survives)
      copies.push_back(
          {&entry, analysis::follow(ir, entry.reason.origin), analysis::follow(ir, entry.op)});
  return copies;
}

/// The copies that only prepare for another op. One that is all there is of its cause stays a node.
std::unordered_set<OpId> foldedAmong(const Snapshot &ir, const std::vector<Copy> &copies) {
  std::unordered_set<OpId> folded;
  for (const Copy &copy : copies)
    if (exists(copy.op) && copy.op != copy.cause && analysis::entryKindOf(ir.trace(), copy.op))
      folded.insert(copy.op);
  return folded;
}

class WholeBuilder {
public:
  WholeBuilder(const Snapshot &ir, const analysis::Buffers &buffers, const WholeOptions &options,
               Placed placed)
      : ir_(ir), buffers_(buffers), options_(options), placed_(std::move(placed)),
        graph_(placed_.graph) {}

  Graph build(const std::vector<Copy> &copies) {
    if (!placed_.open.empty())
      placed_.flow = dataflowOf(ir_, options_.function, placed_.open);
    addEdges(placed_.flow);
    for (const Copy &copy : copies)
      addBadge(copy);
    addTimeShares();
    markChanges();
    arrangeRegions(graph_);
    stackIslands(graph_);
    for (Node &node : graph_.nodes)
      std::ranges::sort(node.ops);
    return std::move(graph_);
  }

private:
  std::optional<size_t> argumentNode(ValueId value) {
    if (!showsArguments_ || !ir_.isShaped(value))
      return std::nullopt;
    const auto [entry, isNew] = arguments_.try_emplace(value, graph_.nodes.size());
    if (isNew) {
      const Rows<ArgumentRow> all = ir_.arguments(ir_.blockOf(value));
      const auto number = std::ranges::find(all, value, &ArgumentRow::value) - all.begin();
      Node node{Node::Kind::Argument, ~static_cast<uint64_t>(number), value,
                shortened(ir_.trace().valueName(value))};
      node.detail = shapeOf(ir_, value);
      node.buffer = buffers_.numberOf(value);
      node.presence = {true, true};
      graph_.nodes.push_back(std::move(node));
    }
    return entry->second;
  }

  /// The layers that are not drawn lend the drawn one their edges to and from the outside.
  [[nodiscard]] bool isWithinRepeat(const Placed::Place &one, const Placed::Place &other) const {
    return (one.hiddenIn >= 0 && isWithin(graph_, other.node, one.hiddenIn)) ||
           (other.hiddenIn >= 0 && isWithin(graph_, one.node, other.hiddenIn));
  }

  void addEdges(const Dataflow &flow) {
    showsArguments_ = std::ranges::count_if(ir_.arguments(ir_.entry(options_.function, 0)),
                                            [&](const ArgumentRow &row) {
                                              return ir_.isShaped(row.value);
                                            }) <= std::ptrdiff_t{kMostShapedArguments};
    std::vector<const Placed::Place *> places;
    places.reserve(flow.vertices.size());
    for (const Dataflow::Vertex &vertex : flow.vertices)
      places.push_back(placed_.around(ir_, vertex.op));
    const auto withHelpers = bypassed(ir_, flow, [&](uint32_t at) { return places[at]->isFolded; });
    const auto without = bypassed(
        ir_, flow, [&](uint32_t at) { return places[at]->isFolded || places[at]->isHelper; });
    std::set<std::pair<size_t, size_t>> joined;
    for (size_t at = 0; at < places.size(); ++at) {
      const Placed::Place &to = *places[at];
      if (to.isFolded)
        continue;
      for (const auto [vertex, value] :
           (showsHelpers(flow.vertices[at].op) ? withHelpers : without)[at].inputs) {
        const std::optional<size_t> from = vertex == Dataflow::kArgument ? argumentNode(value)
                                           : isWithinRepeat(*places[vertex], to)
                                               ? std::nullopt
                                               : std::optional(places[vertex]->node);
        if (from && *from != to.node && joined.emplace(*from, to.node).second)
          graph_.edges.push_back({Edge::Kind::Value,
                                  *from,
                                  to.node,
                                  value,
                                  buffers_.numberOf(value),
                                  "",
                                  {true, true}});
      }
    }
  }

  [[nodiscard]] bool showsHelpers(OpId op) const {
    for (auto place = placed_.places.find(op); place != placed_.places.end();
         place = placed_.places.find(op = ir_.parent(op)))
      if (place->second.showsHelpers)
        return true;
    return false;
  }

  /// A repeat counts for all its layers, and its nodes for the drawn one.
  template <class Count> void countAt(const Placed::Place &place, Count count) {
    if (place.hiddenIn < 0)
      count(graph_.nodes[place.node]);
    for (Node &node : graph_.nodes)
      if (node.kind == Node::Kind::Repeat && isWithin(graph_, place.node, node.cluster) &&
          (place.hiddenIn < 0 || node.cluster <= place.hiddenIn))
        count(node);
  }

  void addBadge(const Copy &copy) {
    const Placed::Place *place = placed_.around(ir_, copy.cause);
    if (!place)
      place = placed_.around(ir_, copy.op);
    if (place)
      countAt(*place, [&](Node &node) {
        if (node.copies++ == 0)
          node.firstCopy = copy.entry->op;
        node.copied.add(copy.entry->cost());
      });
  }

  void addTimeShares() {
    std::map<Node *, double> shares;
    for (const auto &[op, share] : options_.timeShares)
      if (const Placed::Place *place = placed_.around(ir_, analysis::follow(ir_, op)))
        countAt(*place, [&](Node &node) { shares[&node] += share; });
    for (const auto [node, share] : shares)
      if (const int64_t percent = std::lround(100 * share); percent > 0)
        node->detail += concat(node->detail.empty() ? "" : " · ", percent, "% of time");
  }

  Node *drawnNodeOf(OpId op) {
    const Placed::Place *place = ir_.contains(op) ? placed_.around(ir_, op) : nullptr;
    return place && place->hiddenIn < 0 ? &graph_.nodes[place->node] : nullptr;
  }

  void markChanges() {
    const Trace &trace = ir_.trace();
    const Changes changes = changesBetween(trace, options_.from, options_.to);
    const auto mark = [&](const std::vector<OpId> &ops, Mark own) {
      for (const OpId op : ops)
        if (Node *node = drawnNodeOf(op)) {
          if (node->kind == Node::Kind::Op && node->target == explain::Target(op))
            node->mark = own;
          else if (node->mark == Mark::None)
            node->mark = Mark::Modified;
        }
    };
    mark(changes.moved, Mark::Moved);
    mark(changes.modified, Mark::Modified);
    mark(changes.inserted, Mark::Inserted);
    if (options_.to == options_.from + 1)
      for (const analysis::Mention &mention : analysis::mentionsAt(trace, options_.to))
        if (Node *node = drawnNodeOf(mention.op))
          node->isMentioned = true;
  }

  const Snapshot &ir_;
  const analysis::Buffers &buffers_;
  const WholeOptions &options_;
  Placed placed_;
  Graph &graph_;
  bool showsArguments_ = false;
  std::map<ValueId, size_t> arguments_;
};

} // namespace

Graph wholeGraphOf(const Trace &trace, const analysis::Buffers &buffers,
                   const std::vector<analysis::Entry> &ledger, const WholeOptions &options) {
  const Snapshot ir(trace, options.to);
  if (!trace.hasInput() || !ir.contains(options.function))
    return {};
  const std::vector<Copy> copies = copiesAt(ir, ledger);
  return WholeBuilder(ir, buffers, options, place(ir, options, foldedAmong(ir, copies)))
      .build(copies);
}

} // namespace irscope::graph
