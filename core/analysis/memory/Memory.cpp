#include "analysis/memory/Memory.h"

#include "analysis/memory/Lifespans.h"

namespace irscope::analysis {
namespace {

using Term = Footprint::Term;

/// A callee's run-time sizes have names that mean nothing in its caller, so they become one term.
std::optional<Term> summarized(const Footprint &footprint, std::string_view callee) {
  if (footprint.unknown.empty())
    return std::nullopt;
  for (const Term &term : footprint.unknown)
    if (term.kind == Term::Kind::TooDeep ||
        (term.kind == Term::Kind::Recursion && footprint.unknown.size() == 1))
      return term;
  return Term{{footprint.nominal() - footprint.known}, Term::Kind::Callee, std::string(callee)};
}

/// Calls to one function share a term.
void addTerm(Footprint &footprint, const Term &term) {
  const auto same = std::ranges::find_if(footprint.unknown, [&](const Term &each) {
    return term.kind != Term::Kind::Size && each.kind == term.kind &&
           each.function == term.function;
  });
  if (same == footprint.unknown.end())
    footprint.unknown.push_back(term);
  else if (Footprint{0, {term}}.nominal() > Footprint{0, {*same}}.nominal())
    *same = term;
}

void raise(Footprint &highest, const Footprint &other) {
  highest.known = std::max(highest.known, other.known);
  for (const Term &term : other.unknown)
    addTerm(highest, term);
}

void addRanges(std::vector<LiveRange> &ranges, const Footprint &footprint, std::string_view callee,
               LiveRange range) {
  range.size = {{footprint.known}};
  if (footprint.known)
    ranges.push_back(range);
  if (const std::optional<Term> term = summarized(footprint, callee)) {
    range.size = *term;
    ranges.push_back(range);
  }
}

} // namespace

Memory::Calls Memory::callsOf(Node &node, const Snapshot &ir, const std::vector<OpId> &calls) {
  Calls all;
  ++depth_;
  for (const OpId call : calls) {
    const OpId callee = unlowered_.current(ir.callee(call));
    if (!exists(callee))
      continue;
    const FunctionMemory &memory = of(callee);
    const auto found = functions_.find(callee);
    const bool recurses = found != functions_.end() && found->second.isOnStack;
    if (recurses)
      node.lowest = std::min(node.lowest, found->second.lowest);
    node.recurses |= recurses;
    all.emplace_back(call, recurses ? nullptr : &memory);
  }
  --depth_;
  return all;
}

void Memory::measure(Node &node) {
  FunctionMemory &memory = node.memory;
  const Unlowered::Function &function = unlowered_.of(memory.function);
  const Snapshot ir = function.ownership->ir();
  const Positions positions(ir, function.op);
  Lifespans lifespans(ir, positions, function.allocations);
  memory.step = ir.step();
  memory.length = positions.length();
  const uint32_t end = memory.length - 1;

  std::vector<LiveRange> ranges;
  Occupancy least(memory.length);
  for (const Allocation &each : function.allocations) {
    const LiveRange &range = ranges.emplace_back(lifespans.liveRangeOf(each));
    const uint32_t last = lifespans.lastUse(each);
    memory.lifetimes.push_back({each.value, range.size.bytes, positions.spanOf(each.op).first, last,
                                std::min(range.until, end), positions.opAt(std::min(last, end)),
                                range.until == LiveRange::kForever});
    if (range.size.bytes.exact())
      least.take({range.from, lifespans.lastNeed(each)}, range.size.bytes.known);
    else
      memory.leastPeak.add(range.size.bytes);
  }
  const Calls calls = callsOf(node, ir, positions.calls());
  for (const auto &[call, callee] : calls) {
    const uint32_t position = positions.spanOf(call).first;
    if (!callee)
      continue;
    addRanges(ranges, callee->peak, ir.symbol(call), {call, {}, position, position});
    addRanges(ranges, callee->leftBehind, ir.symbol(call), {call, {}, position + 1});
    least.take({position, position}, callee->leastPeak.known);
    if (const std::optional<Term> term = summarized(callee->leastPeak, ir.symbol(call)))
      addTerm(memory.leastPeak, *term);
  }

  LiveBytes live = liveBytesOf(ir, positions, ranges);
  const auto highest = std::ranges::max_element(live.staticBytes);
  memory.peak.known = *highest;
  memory.peakAt = highest - live.staticBytes.begin();
  memory.peakOp = positions.opAt(memory.peakAt);
  memory.leftBehind = std::move(live.leftBehind);
  const auto isHeldAt = [&](size_t range, uint32_t position) {
    return std::ranges::any_of(live.spans[range], [&](auto span) { return span.holds(position); });
  };
  for (size_t index = 0; index < ranges.size(); ++index) {
    if (live.dynamic[index])
      addTerm(memory.peak, *live.dynamic[index]);
    if (index < memory.lifetimes.size())
      memory.lifetimes[index].isAtPeak = live.dynamic[index] || isHeldAt(index, memory.peakAt) ||
                                         memory.lifetimes[index].first == memory.peakAt;
  }
  std::ranges::sort(memory.lifetimes, {},
                    [](const Lifetime &l) { return std::pair(l.first, l.value); });
  // Pointers are not followed, so nothing is known of how long their memory is held.
  for (uint32_t position = 0; position < memory.length; ++position)
    if (const OpId op = positions.opAt(position);
        ir.is(op, FormFlag::AllocatesPointer) && !ir.is(op, FormFlag::OnStack)) {
      Quantity bytes = bytesOf(ir, op);
      bytes *= {1, {"?"}};
      memory.peak.add(bytes);
      memory.leastPeak.add(bytes);
    }

  const std::vector<uint64_t> needed = least.totals();
  memory.leastPeak.known = std::ranges::max(needed);
  // The order of the text has both branches of a conditional hold their results at once.
  if (memory.peak.exact())
    memory.leastPeak = {std::min(memory.leastPeak.known, memory.peak.known)};
  for (const auto &[call, callee] : calls)
    if (const uint32_t position = positions.spanOf(call).first; !callee) {
      raise(node.perLevel, {live.staticBytes[position]});
      raise(node.leastPerLevel, {needed[position], memory.leastPeak.unknown});
      for (size_t index = 0; index < ranges.size(); ++index)
        if (live.dynamic[index] && isHeldAt(index, position))
          addTerm(node.perLevel, *live.dynamic[index]);
    }
}

void Memory::closeCycle(size_t first) {
  const std::vector<Node *> cycle(stack_.begin() + static_cast<ptrdiff_t>(first), stack_.end());
  stack_.resize(first);
  for (Node *node : cycle)
    node->isOnStack = false;
  if (!cycle.front()->recurses)
    return;
  const std::string name(ir_.symbol(cycle.front()->memory.function));
  const auto combine = [&](Footprint FunctionMemory::*part, auto perLevel) {
    Footprint whole;
    Quantity level{0};
    for (const Node *node : cycle) {
      raise(whole, node->memory.*part);
      const Footprint own = perLevel(*node);
      level.known = saturatingSum(level.known, std::max<uint64_t>(own.known, own.exact() ? 0 : 1));
      if (!own.exact())
        level.unknown = {"?"};
    }
    if (level.known)
      addTerm(whole, {level, Term::Kind::Recursion, name});
    for (Node *node : cycle)
      node->memory.*part = whole;
  };
  combine(&FunctionMemory::leastPeak, [](const Node &node) { return node.leastPerLevel; });
  combine(&FunctionMemory::peak, [](const Node &node) {
    Footprint level = node.perLevel;
    raise(level, node.memory.leftBehind);
    return level;
  });
  combine(&FunctionMemory::leftBehind, [](const Node &node) { return node.memory.leftBehind; });
}

const FunctionMemory &Memory::of(OpId function) {
  static const Footprint kUnknown{0, {{{}, Term::Kind::TooDeep}}};
  static const FunctionMemory kTooDeep{.peak = kUnknown, .leastPeak = kUnknown};
  if (depth_ >= kDeepestCall && !functions_.contains(function))
    return kTooDeep;
  const auto [entry, isNew] = functions_.try_emplace(function);
  Node &node = entry->second;
  if (!isNew || !exists(function))
    return node.memory;
  const size_t place = stack_.size();
  node = {{function}, place, true};
  stack_.push_back(&node);
  measure(node);
  if (node.lowest == place)
    closeCycle(place);
  return node.memory;
}

FunctionMemory Memory::withCurrentPositions(OpId function) {
  FunctionMemory memory = of(function);
  if (!exists(function) || memory.step == ir_.step() ||
      !std::ranges::all_of(memory.lifetimes,
                           [this](const Lifetime &life) { return ir_.contains(life.value); }))
    return memory;
  Ownership ownership(ir_);
  const std::vector<Allocation> &allocations = ownership.of(function);
  const Positions positions(ir_, function);
  Lifespans lifespans(ir_, positions, allocations);
  memory.step = ir_.step();
  memory.length = positions.length();
  memory.peakAt = positions.spanOf(memory.peakOp).first;
  for (Lifetime &life : memory.lifetimes) {
    life.first = life.last = positions.spanOf(ir_.definer(life.value)).first;
    for (const Allocation &each :
         std::ranges::equal_range(allocations, life.value, {}, &Allocation::value))
      life.last = std::min(lifespans.lastUse(each), memory.length - 1);
    life.lastUser = positions.opAt(life.last);
    life.heldUntil = life.isLeftBehind ? memory.length - 1 : life.last;
  }
  return memory;
}

Footprint Memory::highest(Footprint FunctionMemory::*peak) {
  Footprint highest;
  for (const OpId function : ir_.functions())
    raise(highest, of(function).*peak);
  return highest;
}

} // namespace irscope::analysis
