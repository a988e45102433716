#include "graph/Placed.h"

#include "analysis/provenance/Lineage.h"
#include "graph/Parts.h"
#include "support/Text.h"

namespace irscope::graph {
namespace {

/// So many regions, one inside the other, open by themselves.
constexpr unsigned kDeepestUnasked = 8;
/// Graphviz takes minutes over hundreds of boxes in one another.
constexpr unsigned kDeepestRevealed = 32;

/// Sets apart the nodes that one op gives its key to.
enum class Level : uint8_t { Op, Helper, Helpers, Chain, Stretch, Repeat };

/// Draws the ops in the regions of one op.
class Placer {
public:
  struct Shared {
    const Snapshot &ir;
    const WholeOptions &options;
    const std::unordered_set<OpId> &foldedCopies;
    Placed placed;
    std::map<uint64_t, uint32_t> keyUses;
  };

  Placer(Shared &shared, OpId scope, unsigned depth)
      : shared_(shared), ir_(shared.ir), options_(shared.options), graph_(shared.placed.graph),
        places_(shared.placed.places), units_(ir_, scope, shared.foldedCopies), depth_(depth) {
    std::vector<OpId> around = ir_.ancestors(options_.focus);
    around.push_back(options_.focus);
    for (const OpId op : around)
      if (const auto found = units_.flow.vertexOf.find(op); found != units_.flow.vertexOf.end())
        focus_ = found->second;
  }

  Dataflow placeIn(int cluster) {
    for (const Part &part : partsOf(units_, options_.mostNodes))
      add(part, 0, cluster);
    return std::move(units_.flow);
  }

  [[nodiscard]] size_t unitCount() const { return units_.all.size(); }

private:
  [[nodiscard]] OpId opAt(uint32_t vertex) const { return units_.flow.vertices[vertex].op; }

  /// By the op of the input that `op` comes from, so that it lasts through the steps.
  uint64_t keyOf(Level level, OpId op) {
    const uint64_t key =
        uint64_t{static_cast<uint8_t>(level)} << 56 | raw(analysis::lineage(ir_.trace(), op)[0]);
    return key | uint64_t{shared_.keyUses[key]++} << 32;
  }

  [[nodiscard]] bool isOpen(uint64_t key, bool hidesFocus, bool opensUnasked = false) const {
    const auto chosen = options_.isOpen.find(key);
    return (hidesFocus && options_.revealsFocus && depth_ < kDeepestRevealed) ||
           (chosen == options_.isOpen.end() ? opensUnasked : chosen->second);
  }

  size_t addNode(Node node, int cluster) {
    node.label = shortened(std::move(node.label));
    node.presence = {true, true};
    node.cluster = cluster;
    // What is open heads a box.
    if (node.isCollapsed == false) {
      node.cluster = static_cast<int>(graph_.clusters.size());
      graph_.clusters.push_back({"", cluster, {true, true}, node.kind == Node::Kind::Repeat});
    }
    graph_.nodes.push_back(std::move(node));
    return graph_.nodes.size() - 1;
  }

  void standFor(size_t node, uint32_t unit) {
    for (const uint32_t member : units_.all[unit].members)
      if (places_.try_emplace(opAt(member), Placed::Place{node, -1, true}).second)
        graph_.nodes[node].ops.push_back(opAt(member));
    places_[units_.opOf(unit)] = {node};
    graph_.nodes[node].ops.push_back(units_.opOf(unit));
  }

  /// Inside a repeat, parts are those of the first layer, and `shift` leads to the one drawn.
  void add(const Part &part, uint32_t shift, int cluster) {
    if (part.kind == Part::Kind::Unit)
      addUnit(part.unit, shift, cluster);
    else if (part.kind == Part::Kind::Repeat)
      addRepeat(part, cluster);
    else
      addGroup(part, shift, cluster);
  }

  void addGroup(const Part &part, uint32_t shift, int cluster) {
    const std::vector<uint32_t> units = part.units();
    const auto isHeavy = [&](uint32_t unit) { return units_.all[unit].computation.isHeavy; };
    // Branches, loop counters, loads and stores would give all lowered loops the same label.
    const auto isRoutine = [&](uint32_t unit) {
      const OpId op = units_.opOf(unit);
      return units_.all[unit].isTerminator || isIndexArithmetic(ir_, op) ||
             ir_.form(op).predicate ||
             (!ir_.facts<EffectRow>(op).empty() && !ir_.trace().op(op).regionCount);
    };
    const bool isChain = part.kind == Part::Kind::Chain;
    Node node{Node::Kind::Group,
              keyOf(isChain ? Level::Chain : Level::Stretch, units_.opOf(part.unit)),
              units_.opOf(part.unit + shift)};
    node.isHeavy = std::ranges::any_of(units, isHeavy);
    std::vector<std::string> words;
    for (const uint32_t unit : units)
      if (isChain ? unit >= part.unit : !node.isHeavy || isHeavy(unit))
        words.push_back(units_.all[unit].computation.label);
    if (!isChain && !node.isHeavy && !std::ranges::all_of(units, isRoutine)) {
      words.clear();
      for (const uint32_t unit : units)
        if (!isRoutine(unit))
          words.push_back(units_.all[unit].computation.label);
    }
    node.label = wordList(words);
    node.detail = counted(units.size(), "op");
    const bool opens =
        isOpen(node.key, focus_ && std::ranges::count(units, units_.unitOf[*focus_] - shift));
    node.isCollapsed = !opens;
    const size_t added = addNode(std::move(node), cluster);
    if (opens)
      for (const Part &inner : part.parts)
        add(inner, shift, graph_.nodes[added].cluster);
    else
      for (const uint32_t unit : units)
        standFor(added, unit + shift);
  }

  void addRepeat(const Part &part, int cluster) {
    const auto [first, period, count] = part.repeat;
    Node node{Node::Kind::Repeat, keyOf(Level::Repeat, units_.opOf(first))};
    node.isCollapsed = false;
    node.layers = count;
    if (const auto chosen = options_.layers.find(node.key); chosen != options_.layers.end())
      node.layer = std::min(chosen->second, count - 1);
    if (const uint32_t unit = focus_ ? units_.unitOf[*focus_] : kNever;
        unit >= first && unit < part.repeat.end())
      node.layer = (unit - first) / period;
    bool isInRow = false;
    for (uint32_t unit = first + period; unit < part.repeat.end(); ++unit)
      for (const uint32_t producer : units_.all[unit].producers)
        isInRow |= producer >= first && producer < unit - (unit - first) % period;
    node.label = concat("× ", count);
    node.detail = concat(isInRow ? "in a row, " : "side by side, ", counted(period, "op"), " each");
    const uint32_t shift = node.layer * period;
    const int box = graph_.nodes[addNode(std::move(node), cluster)].cluster;
    for (const Part &inner : part.parts)
      add(inner, shift, box);
    for (uint32_t unit = first; unit < part.repeat.end(); ++unit)
      if (const uint32_t twin = first + shift + (unit - first) % period; twin != unit) {
        const size_t drawn = places_.at(units_.opOf(twin)).node;
        places_[units_.opOf(unit)] = {drawn, box};
        for (const uint32_t member : units_.all[unit].members)
          places_.try_emplace(opAt(member), Placed::Place{drawn, box, true});
      }
  }

  [[nodiscard]] Node nodeOf(uint32_t vertex, uint64_t key, const Computation &computation) const {
    Node node{Node::Kind::Op, key, opAt(vertex), computation.label};
    node.detail = shapeOf(ir_, units_.flow.vertices[vertex].output);
    node.isHeavy = computation.isHeavy;
    node.isTerminator = ir_.is(opAt(vertex), FormFlag::Terminator);
    return node;
  }

  void addUnit(uint32_t first, uint32_t shift, int cluster) {
    const uint32_t index = first + shift;
    const Unit &unit = units_.all[index];
    const OpId op = units_.opOf(index);
    const bool holdsFocus = focus_ && units_.unitOf[*focus_] == index;
    const bool enclosesFocus = focus_ == unit.vertex && op != options_.focus;
    const bool isAlone =
        units_.all.size() <= (units_.all.back().isTerminator ? 2 : 1) && depth_ < kDeepestUnasked;
    const bool hasBody = exists(ir_.entry(op, 0)) && !ir_.is(op, FormFlag::HidesBody);
    const std::vector<uint32_t> helpers = units_.helpersOf(index);

    Node node = nodeOf(unit.vertex, keyOf(Level::Op, units_.opOf(first)), unit.computation);
    const bool opens = (hasBody || !helpers.empty()) &&
                       isOpen(node.key, holdsFocus && op != options_.focus, isAlone && hasBody);
    if (hasBody || !helpers.empty())
      node.isCollapsed = !opens;
    if (!opens) {
      standFor(addNode(std::move(node), cluster), index);
      return;
    }
    // Scalar constants are clutter around a body that opened by itself.
    const bool showsHelpers = !helpers.empty() && (!hasBody || !enclosesFocus) &&
                              (options_.isOpen.contains(node.key) || holdsFocus);
    if (showsHelpers) {
      Node heading{Node::Kind::Group, node.key, op, node.label};
      heading.detail = concat("and ", counted(helpers.size(), "folded op"));
      heading.isCollapsed = false;
      cluster = graph_.nodes[addNode(std::move(heading), cluster)].cluster;
      addHelpers(helpers, cluster);
      node.key = keyOf(Level::Helpers, units_.opOf(first));
      node.isCollapsed = hasBody ? std::optional(!isOpen(node.key, false, true)) : std::nullopt;
    }
    const bool showsBody = node.isCollapsed == false;
    const size_t added = addNode(std::move(node), cluster);
    standFor(added, index);
    places_[op].showsHelpers = showsHelpers;
    if (showsBody) {
      shared_.placed.open.insert(op);
      Placer(shared_, op, depth_ + 1).placeIn(graph_.nodes[added].cluster);
    }
  }

  void addHelpers(const std::vector<uint32_t> &helpers, int cluster) {
    for (const uint32_t vertex : helpers) {
      const OpId op = opAt(vertex);
      if (const auto known = places_.find(op); known != places_.end()) {
        if (known->second.isHelper)
          continue;
        std::erase(graph_.nodes[known->second.node].ops, op);
      }
      Node node = nodeOf(vertex, keyOf(Level::Helper, op), computationOf(ir_, op));
      node.ops = {op};
      places_[op] = {addNode(std::move(node), cluster), -1, false, true, true};
    }
  }

  Shared &shared_;
  const Snapshot &ir_;
  const WholeOptions &options_;
  Graph &graph_;
  std::unordered_map<OpId, Placed::Place> &places_;
  Units units_;
  unsigned depth_;
  /// The vertex that is or encloses the focus.
  std::optional<uint32_t> focus_;
};

} // namespace

const Placed::Place *Placed::around(const Snapshot &ir, OpId op) const {
  for (unsigned depth = 0; exists(op) && depth < kMaxDepth; op = ir.parent(op), ++depth)
    if (const auto found = places.find(op); found != places.end())
      return &found->second;
  return nullptr;
}

Placed place(const Snapshot &ir, const WholeOptions &options,
             const std::unordered_set<OpId> &foldedCopies) {
  Placer::Shared shared{ir, options, foldedCopies};
  Placer placer(shared, options.function, 0);
  const size_t units = placer.unitCount();
  Dataflow flow = placer.placeIn(-1);
  const std::string_view symbol = ir.symbol(options.function);
  const size_t folded = flow.vertices.size() - units;
  shared.placed.graph.title =
      concat(shortened(symbol.empty() ? "The module" : concat('@', symbol)), ": ",
             counted(units, "op"), folded ? concat(", and ", folded, " folded into them") : "");
  shared.placed.flow = std::move(flow);
  return std::move(shared.placed);
}

} // namespace irscope::graph
