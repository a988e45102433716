#include "graph/Neighbourhood.h"

#include <utility>

namespace irscope::graph {
namespace {

constexpr size_t kMostInnerOps = 200;
constexpr size_t kMostOpened = 30;
constexpr size_t kMostNeighbours = 4;
constexpr unsigned kRings = 2;
/// Graphviz takes minutes over a hundred boxes in one another.
constexpr size_t kDeepestNest = 8;

} // namespace

Neighbourhood::Neighbourhood(const Trace &trace, const GraphOptions &options,
                             const Changes &changes, const std::vector<OpId> &mentioned)
    : before(trace, options.from), after(trace, options.to), options_(options) {
  std::vector<OpId> seeds = options.focus;
  seeds.insert(seeds.end(), mentioned.begin(), mentioned.end());
  const auto isWithin = [&](const std::vector<OpId> &ops, OpId op) {
    return std::ranges::binary_search(ops, home(op).parent(op));
  };
  // The body of an op that went says nothing new; nor does that of a linalg op that came.
  for (const OpId op : changes.all())
    if (seeds.size() < options.mostNodes && !isWithin(changes.erased, op) &&
        !isClutter(home(op), op) &&
        (!isWithin(changes.inserted, op) || after.is(after.parent(op), FormFlag::Loop)))
      seeds.push_back(op);
  std::erase_if(seeds, [&](OpId op) { return !home(op).contains(op) || op == OpId::Root; });
  if (seeds.empty() && changes.size())
    seeds.push_back(changes.all().front());
  for (const OpId op : seeds)
    for (const Snapshot &ir : {before, after})
      if (ir.contains(op))
        std::ranges::for_each(ir.ancestors(op), [&](OpId outer) { opensUp_.insert(outer); });

  OpId scope = seeds.empty() ? OpId::None : home(seeds.front()).function(seeds.front());
  // A selection in another function is shown in place of the change, not beside it.
  if (!options.focus.empty())
    std::erase_if(seeds, [&](OpId op) { return home(op).function(op) != scope; });
  if (seeds.empty())
    for (const OpId function : after.functions())
      if (!exists(scope) && exists(after.entry(function, 0)))
        scope = function;
  const bool isWhole = showWhole(exists(scope) ? scope : OpId::Root);
  for (const OpId op : seeds)
    show(op);
  if (!isWhole)
    spread({shown_.begin(), shown_.end()});

  for (const explain::Target &target : options.opened) {
    std::set<OpId> near;
    if (const auto *op = std::get_if<OpId>(&target); op && shows(*op)) {
      near = producers(*op);
      near.merge(consumers(*op));
    }
    size_t added = 0;
    for (const OpId op : near)
      if (!shows(op) && added++ < kMostOpened)
        show(op);
  }
  thinNests();
}

// Of a deep nest, the outermost op and the innermost ones stay.
void Neighbourhood::thinNests() {
  std::vector<std::vector<OpId>> nests;
  nests.reserve(shown_.size());
  for (const OpId op : shown_)
    nests.push_back(enclosing(home(op), op));
  std::ranges::sort(nests, std::greater(), [](const auto &nest) { return nest.size(); });
  for (std::vector<OpId> &nest : nests) {
    std::erase_if(nest, [this](OpId outer) { return !shows(outer); });
    for (size_t at = kDeepestNest - 1; at + 1 < nest.size(); ++at)
      shown_.erase(nest[at]);
  }
}

std::vector<OpId> Neighbourhood::enclosing(const Snapshot &ir, OpId op) const {
  std::vector<OpId> chain = ir.contains(op) ? ir.ancestors(op) : std::vector<OpId>();
  chain.erase(std::ranges::find_if(chain, [this](OpId outer) { return isScope(outer); }),
              chain.end());
  return chain;
}

bool Neighbourhood::isScope(OpId op) const {
  return !exists(op) || op == OpId::Root || home(op).is(op, FormFlag::Function);
}

bool Neighbourhood::isClutter(const Snapshot &ir, OpId op) const {
  const Trace &trace = ir.trace();
  // Lowering makes one of these for every subscript, and the next steps fold them away.
  if (ir.is(op, FormFlag::Subscript) && trace.bornAt(op) == after.step() &&
      trace.step(after.step()).kind == StepKind::Lower)
    return true;
  if (!ir.version(op).operands.empty() || !ir.version(op).successors.empty())
    return false;
  return (ir.is(op, FormFlag::Terminator) && !ir.is(op, FormFlag::Returns)) ||
         (ir.is(op, FormFlag::Constant) && !ir.isShaped(trace.result(op, 0)));
}

bool Neighbourhood::isCollapsed(OpId op) const {
  const Snapshot &ir = home(op);
  if (ir.trace().op(op).regionCount == 0 || isScope(op))
    return false;
  if (const auto chosen = options_.collapsed.find(op); chosen != options_.collapsed.end())
    return chosen->second;
  if (opensUp_.contains(op))
    return false;
  // A loop on tensors is what bufferization is about; a nest of scalar code is not.
  const auto [known, isNew] = makesBuffers_.try_emplace(op);
  if (isNew && ir.is(op, FormFlag::Loop) && after.contains(op))
    known->second = std::ranges::any_of(ir.ops(ir.entry(op, 0)), [&](OpId inner) {
      return ir.isShaped(ir.trace().result(inner, 0));
    });
  return !known->second;
}

OpId Neighbourhood::standIn(const Snapshot &ir, OpId op) const {
  for (const OpId outer : ir.ancestors(op))
    op = isCollapsed(outer) ? outer : op;
  return op;
}

void Neighbourhood::show(OpId op) {
  op = standIn(home(op), op);
  // A function with no body is all there is to show of itself.
  if (isScope(op) && (op == OpId::Root || exists(home(op).entry(op, 0))))
    return;
  shown_.insert(op);
  for (const Snapshot &ir : {before, after}) {
    const std::vector<OpId> chain = enclosing(ir, op);
    for (size_t at = chain.size(); at-- > 0;) {
      if (at + 1 < kDeepestNest || at + 1 == chain.size() || isCollapsed(chain[at]))
        shown_.insert(chain[at]);
      if (isCollapsed(chain[at]))
        break;
    }
  }
}

// If the scope is too large, its first ops serve as seeds where there are no others.
bool Neighbourhood::showWhole(OpId scope) {
  // Clutter is skipped, and a large function may begin with a lot of it.
  constexpr size_t kMostLookedAt = 4000;
  std::set<OpId> found;
  std::set<OpId> sources;
  const std::function<bool(const Snapshot &, OpId, unsigned)> collect =
      [&](const Snapshot &ir, OpId op, unsigned depth) {
        for (const BlockId block : ir.blocks(op))
          for (size_t count = 0; const OpId inner : ir.ops(block, kMostLookedAt)) {
            if (++count == kMostLookedAt)
              return false;
            if (isClutter(ir, inner))
              continue;
            // A model begins with its weights, which say little until something uses them.
            if (ir.version(inner).operands.empty() && ir.trace().op(inner).resultCount &&
                !ir.trace().op(inner).regionCount) {
              sources.insert(inner);
              continue;
            }
            found.insert(inner);
            if (found.size() > options_.mostNodes || depth > options_.mostNodes ||
                (!isCollapsed(inner) && !collect(ir, inner, depth + 1)))
              return false;
          }
        return true;
      };
  bool fits = (!after.contains(scope) || collect(after, scope, 0)) &&
              (!before.contains(scope) || collect(before, scope, 0));
  fits = fits && found.size() + sources.size() <= options_.mostNodes;
  if (fits || found.empty())
    found.merge(sources);
  if (fits || opensUp_.empty() || opensUp_ == std::set{OpId::Root})
    for (const OpId op : found)
      if (fits || shown_.size() < options_.mostNodes / 4)
        show(op);
  return fits;
}

void Neighbourhood::spread(std::vector<OpId> frontier) {
  // A few ops of context read better than a graph that fills its budget.
  const size_t limit = std::min(options_.mostNodes, shown_.size() + options_.mostNodes / 4);
  for (unsigned ring = 0; ring < kRings; ++ring)
    for (const OpId op : std::exchange(frontier, {}))
      for (const std::set<OpId> &near : {producers(op), consumers(op)}) {
        size_t added = 0;
        for (const OpId other : near)
          if (!shows(other) && shown_.size() < limit && added++ < kMostNeighbours) {
            show(other);
            frontier.push_back(other);
          }
      }
}

std::vector<ValueId> Neighbourhood::inputs(const Snapshot &ir, OpId op) const {
  std::vector<ValueId> values;
  size_t visited = 0;
  const bool withBody = isCollapsed(op);
  if (ir.contains(op))
    ir.walk(op, [&](OpId inner) {
      for (const ReferenceRow &operand : ir.version(inner).operands)
        if (const ValueId value{operand.id}; std::ranges::find(values, value) == values.end() &&
                                             (inner == op || standIn(ir, ir.definer(value)) != op))
          values.push_back(value);
      return withBody && ++visited < kMostInnerOps;
    });
  return values;
}

std::set<OpId> Neighbourhood::producers(OpId op) const {
  std::set<OpId> found;
  for (const Snapshot &ir : {before, after})
    for (const ValueId value : inputs(ir, op))
      if (const OpId definer = ir.definer(value); !isScope(definer) && !isClutter(ir, definer))
        found.insert(standIn(ir, definer));
  return found;
}

std::set<OpId> Neighbourhood::consumers(OpId op) const {
  std::set<OpId> found;
  for (const Snapshot &ir : {before, after}) {
    if (!ir.contains(op) || isClutter(ir, op))
      continue;
    for (const ValueId value : ir.definedBy(op))
      for (const OpId user : ir.users(value))
        if (!isClutter(ir, user))
          found.insert(standIn(ir, user));
  }
  found.erase(op);
  return found;
}

std::vector<OpId> Neighbourhood::ops() const {
  std::vector<OpId> ordered(shown_.begin(), shown_.end());
  std::ranges::sort(ordered,
                    [this](OpId first, OpId second) { return after.precedes(first, second); });
  return ordered;
}

} // namespace irscope::graph
