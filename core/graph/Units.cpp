#include "graph/Units.h"

#include "support/Text.h"

#include <numeric>

namespace irscope::graph {
namespace {

using enum FormFlag;

constexpr uint32_t kNone = kNever;

enum class Role : uint8_t { Work, Source, View, Index, Fill, Copy, Free };

/// Nothing declares `tensor.expand_shape` a view, but all it can do is give the elements a new
/// rank.
bool changesOnlyRank(const Snapshot &ir, OpId op) {
  const ValueId from = ir.operand(op, 0);
  const ValueId to = ir.trace().result(op, 0);
  const auto rank = [&](ValueId value) {
    const std::string_view shape = ir.trace().text(ir.type(value).shape);
    return shape.empty() ? 0 : 1 + std::ranges::count(shape, 'x');
  };
  const auto isShaped = [&](ReferenceRow operand) { return ir.isShaped(ValueId{operand.id}); };
  return ir.isShaped(from) && ir.isShaped(to) && rank(from) != rank(to) &&
         ir.type(from).element == ir.type(to).element &&
         elementsOf(ir, from) == elementsOf(ir, to) &&
         (elementsOf(ir, to) || rank(from) < rank(to)) &&
         std::ranges::count_if(ir.version(op).operands, isShaped) == 1;
}

bool isView(const Snapshot &ir, OpId op) {
  return ir.is(op, Reshapes) || ir.is(op, Materializes) ||
         std::ranges::any_of(ir.facts<FlowRow>(op), &FlowRow::isView) ||
         (ir.is(op, DeclaresEffects) && ir.facts<EffectRow>(op).empty() && changesOnlyRank(ir, op));
}

bool isSource(const Snapshot &ir, OpId op) {
  return ir.is(op, Constant) || ir.is(op, GetsGlobal) || ir.is(op, AllocatesTensor) ||
         (ir.is(op, Allocates) && !ir.takesShaped(op));
}

std::vector<Role> rolesOf(const Snapshot &ir, const Dataflow &flow,
                          const std::unordered_set<OpId> &copies) {
  std::vector<Role> roles;
  std::vector<bool> followsWork;
  for (const Dataflow::Vertex &vertex : flow.vertices) {
    const OpId op = vertex.op;
    const bool hasRegions = ir.trace().op(op).regionCount > 0;
    const bool isFed = std::ranges::any_of(vertex.inputs, [&](const Dataflow::Input &input) {
      return input.from != Dataflow::kArgument && followsWork[input.from];
    });
    const bool fills = exists(vertex.output) && !vertex.readsElements && !vertex.works && !isFed &&
                       (hasRegions || !vertex.takesShaped);
    roles.push_back(ir.is(op, Terminator)           ? Role::Work
                    : isSource(ir, op)              ? Role::Source
                    : !hasRegions && isView(ir, op) ? Role::View
                    : isIndexArithmetic(ir, op)     ? Role::Index
                    : copies.contains(op)           ? Role::Copy
                    : fills                         ? Role::Fill
                    : ir.is(op, Frees)              ? Role::Free
                                                    : Role::Work);
    const bool isFresh = roles.back() == Role::Source && !vertex.takesShaped;
    followsWork.push_back(roles.back() == Role::Work || (isFed && !isFresh));
  }
  return roles;
}

/// For each vertex, the one that it is folded into, or itself.
std::vector<uint32_t> hostsOf(const Snapshot &ir, const Dataflow &flow, std::vector<Role> roles) {
  const auto count = static_cast<uint32_t>(roles.size());
  std::vector<uint32_t> hosts(count, kNone);
  uint32_t nextHost = kNone;
  // Backwards, so that users have their hosts, and the first user has the last word.
  for (uint32_t at = count; at-- > 0;) {
    uint32_t &host = hosts[at];
    const Role role = roles[at];
    if (role == Role::Free && !flow.vertices[at].inputs.empty() && host == kNone)
      continue;
    if (host == kNone && (role == Role::Source || role == Role::View))
      host = nextHost;
    const bool isLastWord = host != kNone && ir.is(flow.vertices[host].op, Terminator);
    if (host == kNone || role == Role::Work || role == Role::Free ||
        (role == Role::Fill && isLastWord) ||
        (role == Role::Index && (isLastWord || !flow.vertices[host].takesShaped)))
      nextHost = host = at;
    for (const Dataflow::Input &input : flow.vertices[at].inputs)
      if (input.from != Dataflow::kArgument)
        hosts[input.from] = std::min(hosts[input.from], host);
  }
  // A free goes with the last write to its buffer.
  for (uint32_t at = 0; at < count; ++at)
    if (hosts[at] == kNone) {
      uint32_t last = kNone;
      for (const Dataflow::Input &input : flow.vertices[at].inputs)
        if (input.from != Dataflow::kArgument && (last == kNone || input.from > last))
          last = input.from;
      hosts[at] = last == kNone ? at : hosts[last];
    }
  return hosts;
}

} // namespace

std::vector<Dataflow::Vertex> bypassed(const Snapshot &ir, const Dataflow &flow,
                                       const std::function<bool(uint32_t)> &isSkipped) {
  std::vector<Dataflow::Vertex> direct(flow.vertices.size());
  for (uint32_t at = 0; at < direct.size(); ++at) {
    const Dataflow::Vertex &vertex = flow.vertices[at];
    // The sizes of a new tensor or of a view would tie it to ops whose data it never sees.
    const bool dropsSizes = isSkipped(at) && ir.isShaped(ir.trace().result(vertex.op, 0));
    for (const Dataflow::Input &input : vertex.inputs)
      if (input.from == Dataflow::kArgument || !isSkipped(input.from))
        direct[at].add(input);
      else if (!dropsSizes || ir.isShaped(input.value))
        for (const Dataflow::Input &earlier : direct[input.from].inputs)
          direct[at].add(earlier);
  }
  return direct;
}

Units::Units(const Snapshot &ir, OpId scope, const std::unordered_set<OpId> &copies)
    : flow(dataflowOf(ir, scope)), unitOf(flow.vertices.size()) {
  const std::vector<uint32_t> hosts = hostsOf(ir, flow, rolesOf(ir, flow, copies));
  for (uint32_t at = 0; at < hosts.size(); ++at)
    if (hosts[at] == at) {
      const Dataflow::Vertex &vertex = flow.vertices[at];
      unitOf[at] = static_cast<uint32_t>(all.size());
      Unit &unit = all.emplace_back(at);
      unit.computation = computationOf(ir, vertex.op);
      const TypeRow &type = ir.type(vertex.output);
      unit.signature = std::hash<std::string>()(
          concat(unit.computation.label, ' ', raw(type.shape), ' ', raw(type.element)));
      unit.isTerminator = ir.is(vertex.op, Terminator);
    }
  for (uint32_t at = 0; at < hosts.size(); ++at)
    if (hosts[at] != at)
      all[unitOf[at] = unitOf[hosts[at]]].members.push_back(at);

  const auto direct = bypassed(ir, flow, [this](uint32_t at) { return isFolded(at); });
  std::vector<uint32_t> lastUses(all.size());
  for (uint32_t unit = 0; unit < all.size(); ++unit) {
    std::set<uint32_t> producers;
    for (const Dataflow::Input &input : direct[all[unit].vertex].inputs)
      if (input.from != Dataflow::kArgument)
        producers.insert(unitOf[input.from]);
    all[unit].producers.assign(producers.begin(), producers.end());
    lastUses[unit] = unit;
    for (const uint32_t producer : producers) {
      ++all[producer].consumerCount;
      lastUses[producer] = unit;
    }
  }
  crossings.resize(all.size() + 1);
  for (uint32_t unit = 0; unit < all.size(); ++unit) {
    ++crossings[unit + 1];
    --crossings[lastUses[unit] + 1];
  }
  std::partial_sum(crossings.begin(), crossings.end(), crossings.begin());
}

std::vector<uint32_t> Units::helpersOf(uint32_t unit) const {
  std::set<uint32_t> found;
  for (std::vector<uint32_t> pending{all[unit].vertex}; !pending.empty();) {
    const uint32_t at = pending.back();
    pending.pop_back();
    for (const Dataflow::Input &input : flow.vertices[at].inputs)
      if (input.from != Dataflow::kArgument && isFolded(input.from) &&
          found.insert(input.from).second)
        pending.push_back(input.from);
  }
  found.insert(all[unit].members.begin(), all[unit].members.end());
  return {found.begin(), found.end()};
}

} // namespace irscope::graph
