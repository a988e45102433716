// Tries every combination of the few conditions that guard the stops.

#include "analysis/memory/Paths.h"

#include <map>
#include <set>

namespace irscope::analysis {
namespace {

constexpr size_t kMostConditions = 8;
constexpr unsigned kDeepestNegation = 8;

/// A value, or a comparison of two: what conditions that are equal or opposite have in common.
using Atom = std::tuple<uint32_t, ValueId, ValueId>;

struct Literal {
  std::optional<Atom> atom; ///< Null for the constant true.
  bool isNegated = false;
};

std::optional<bool> constantIn(const Snapshot &ir, ValueId value) {
  const StringId constant = ir.form(ir.trace().value(value).op).constant;
  return exists(constant) ? std::optional(ir.trace().text(constant) != "0") : std::nullopt;
}

Literal literalOf(const Snapshot &ir, ValueId value, unsigned depth = 0) {
  if (const std::optional<bool> constant = constantIn(ir, value))
    return {std::nullopt, !*constant};
  const OpId op = ir.trace().value(value).op;
  if (const uint32_t predicate = ir.form(op).predicate)
    return {Atom{predicate / 2, ir.operand(op, 0), ir.operand(op, 1)}, predicate % 2 == 1};
  if (ir.is(op, FormFlag::ExclusiveOr) && depth < kDeepestNegation)
    for (const size_t side : {0, 1})
      if (const std::optional<bool> flips = constantIn(ir, ir.operand(op, side))) {
        Literal other = literalOf(ir, ir.operand(op, 1 - side), depth + 1);
        other.isNegated ^= *flips;
        return other;
      }
  return {Atom{0, value, ValueId::None}};
}

class Search {
public:
  Search(const Snapshot &ir, BlockId start, const std::vector<GuardedOp> &stops)
      : ir_(ir), start_(start) {
    const OpId scope = ir.owner(start);
    for (const auto &[op, guard] : stops) {
      guards_.emplace(op, guard);
      addCondition(guard);
      unsigned depth = 0;
      for (OpId at = op; exists(at) && at != scope && depth++ < kMaxDepth; at = ir.parent(at)) {
        onTheWay_[ir.block(at)].insert(at);
        addCondition(ir.operand(at, OperandRole::Condition));
      }
    }
  }

  std::optional<Detour> run(ValueId taken) {
    // Conditions that are computed from others need not be independent of each other.
    if (conditions_.size() > kMostConditions ||
        (conditions_.size() > 1 && std::ranges::any_of(conditions_, [this](const auto &each) {
           return isComputed(each.first);
         })))
      return std::nullopt;
    for (truth_ = 0; truth_ < 1U << conditions_.size(); ++truth_)
      if ((!exists(taken) || valueOf(taken) != false) && leaves(start_))
        return Detour{conditions_.size() == 1 ? conditions_.front().second : ValueId::None};
    return std::nullopt;
  }

private:
  void addCondition(ValueId value) {
    const Literal literal = exists(value) ? literalOf(ir_, value) : Literal();
    if (literal.atom && !indexOf(*literal.atom))
      conditions_.emplace_back(*literal.atom, value);
  }

  [[nodiscard]] std::optional<size_t> indexOf(const Atom &atom) const {
    const auto found = std::ranges::find(conditions_, atom, &std::pair<Atom, ValueId>::first);
    return found == conditions_.end() ? std::nullopt
                                      : std::optional<size_t>(found - conditions_.begin());
  }

  [[nodiscard]] bool isComputed(const Atom &atom) const {
    const auto &[predicate, first, second] = atom;
    if (predicate)
      return std::ranges::any_of(conditions_, [&](const auto &other) {
        return other.first != atom && std::get<1>(other.first) == std::get<1>(atom);
      });
    return ir_.blockOf(first) != ir_.entry(ir_.function(ir_.definer(first)), 0);
  }

  /// Null for a condition that guards no stop, and so may be either.
  [[nodiscard]] std::optional<bool> valueOf(ValueId condition) const {
    const Literal literal = literalOf(ir_, condition);
    if (!literal.atom)
      return !literal.isNegated;
    const std::optional<size_t> index = indexOf(*literal.atom);
    return index ? std::optional((truth_ >> *index & 1) != literal.isNegated) : std::nullopt;
  }

  [[nodiscard]] std::optional<bool> choiceOf(OpId op) const {
    const ValueId condition = ir_.operand(op, OperandRole::Condition);
    return exists(condition) ? valueOf(condition) : std::nullopt;
  }

  /// A loop is taken to run at least once.
  [[nodiscard]] bool passes(OpId op, unsigned depth) const {
    for (auto [stop, end] = guards_.equal_range(op); stop != end; ++stop)
      if (!exists(stop->second) || valueOf(stop->second) != false)
        return false;
    const std::optional<bool> choice = choiceOf(op);
    const bool chooses = ir_.is(op, FormFlag::Conditional);
    for (uint32_t region = 0; region < ir_.trace().op(op).regionCount; ++region) {
      if (choice && *choice != (region == 0))
        continue;
      const BlockId entry = ir_.entry(op, region);
      if ((!exists(entry) || leaves(entry, depth + 1)) == chooses)
        return chooses;
    }
    return !chooses || (!choice && ir_.is(op, FormFlag::MaySkipRegions));
  }

  [[nodiscard]] bool leaves(BlockId first, unsigned depth = 0) const {
    std::vector<BlockId> open{first};
    std::set<BlockId> seen;
    while (!open.empty() && depth < kMaxDepth) {
      const BlockId block = open.back();
      open.pop_back();
      if (const auto ops = onTheWay_.find(block);
          ops != onTheWay_.end() &&
          !std::ranges::all_of(ops->second, [&](OpId op) { return passes(op, depth); }))
        continue;
      const OpId last = ir_.lastOp(block);
      const Version branch = ir_.version(last);
      // Another end of a function is one that is never reached.
      if (branch.successors.empty() &&
          (ir_.is(last, FormFlag::Returns) || !ir_.is(ir_.owner(block), FormFlag::Function)))
        return true;
      const std::optional<bool> choice = choiceOf(last);
      for (size_t index = 0; index < branch.successors.size(); ++index) {
        if (choice && *choice != (index == 0))
          continue;
        if (branch.successor(index) == start_)
          return true;
        if (seen.insert(branch.successor(index)).second)
          open.push_back(branch.successor(index));
      }
    }
    return false;
  }

  const Snapshot &ir_;
  BlockId start_;
  std::multimap<OpId, ValueId> guards_;
  /// The stops, and the ops around them.
  std::map<BlockId, std::set<OpId>> onTheWay_;
  std::vector<std::pair<Atom, ValueId>> conditions_;
  /// A bit for each condition.
  uint32_t truth_ = 0;
};

} // namespace

std::optional<Detour> detourAround(const Snapshot &ir, BlockId start,
                                   const std::vector<GuardedOp> &stops, ValueId taken) {
  if (std::ranges::any_of(stops, [&](const GuardedOp &stop) {
        return !exists(stop.guard) && ir.block(stop.op) == start;
      }))
    return std::nullopt;
  return Search(ir, start, stops).run(taken);
}

} // namespace irscope::analysis
