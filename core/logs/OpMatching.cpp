#include "logs/OpMatching.h"

#include "support/Hash.h"

namespace irscope::logs {
namespace {

constexpr int kNone = -1;

/// From the strictest to the loosest.
enum Likeness : uint8_t {
  Computation, ///< The same op on operands that are computed in the same way.
  Spelling,    ///< The same attributes and types.
  Shape,
  kLikenessCount
};

/// Passes move these far. One that is not known to be a constant is taken for one if it is a leaf.
bool floats(const DumpOp &op) {
  return op.facts.has(FormFlag::Constant) ||
         (op.facts.has(FormFlag::Opaque) && op.operands.empty() && op.regions.empty() &&
          !op.results.empty());
}

/// The ops of one dump, in the order of its text.
class Side {
public:
  struct Item {
    DumpOp *op;
    std::array<uint64_t, kLikenessCount> keys;
    /// The ops that use its results, each with the number of the operand.
    std::vector<std::pair<DumpOp *, size_t>> uses;
  };

  explicit Side(DumpOp &top) {
    top.forEachBlock([this](DumpBlock &block) { add(block, 0); });
    for (const Item &user : items)
      for (size_t number = 0; const DumpValue *operand : user.op->operands) {
        if (const int owner = operand && operand->isResult ? indexOf(operand->owner) : kNone;
            owner != kNone)
          items[owner].uses.emplace_back(user.op, number);
        ++number;
      }
  }

  [[nodiscard]] int indexOf(const DumpOp *op) const {
    const auto found = indices_.find(op);
    return found == indices_.end() ? kNone : found->second;
  }
  [[nodiscard]] int size() const { return static_cast<int>(items.size()); }

  /// The ops that have no partner, by their keys.
  [[nodiscard]] std::unordered_map<uint64_t, std::set<int>> unpaired(Likeness likeness) const {
    std::unordered_map<uint64_t, std::set<int>> groups;
    for (int index = 0; index < size(); ++index)
      if (!items[index].op->partner)
        groups[items[index].keys[likeness]].insert(index);
    return groups;
  }

  std::vector<Item> items;

private:
  /// No op is matched with one in another function, so the keys hold the `scope`.
  void add(DumpBlock &block, uint64_t scope) {
    for (const auto &op : block.ops) {
      const uint64_t inner = exists(op->symbol) ? hashOf(scope, raw(op->symbol)) : scope;
      const uint64_t shape =
          hashOf(inner, raw(op->facts.name), op->results.size(), op->regions.size());
      const uint64_t spelling = hashOf(shape, raw(op->form));
      uint64_t computation = spelling;
      for (const DumpValue *operand : op->operands)
        computation = hashOf(computation, operand ? keyOf(*operand) : 0);
      indices_[op.get()] = size();
      items.push_back({op.get(), {exists(op->symbol) ? shape : computation, spelling, shape}});
      op->forEachBlock([&](DumpBlock &nested) { add(nested, inner); });
    }
  }

  [[nodiscard]] uint64_t keyOf(const DumpValue &value) const {
    const int owner = indexOf(value.owner);
    return hashOf(owner == kNone ? 0 : items[owner].keys[Computation], value.isResult,
                  value.number);
  }

  std::unordered_map<const DumpOp *, int> indices_;
};

template <class Item> void makePartners(Item &a, Item &b) {
  a.partner = &b;
  b.partner = &a;
}

void pairBlocks(DumpOp &earlier, DumpOp &later) {
  for (size_t region = 0; region < later.regions.size(); ++region) {
    const auto &from = earlier.regions[region];
    const auto &to = later.regions[region];
    const bool areAsMany = from.size() == to.size();
    for (size_t index = 0; index < std::min({from.size(), to.size(), areAsMany ? SIZE_MAX : 1});
         ++index)
      makePartners(*from[index], *to[index]);
    for (const auto &block : to)
      for (const auto &op : block->ops)
        if (DumpBlock *former = op->partner ? op->partner->block : nullptr;
            former && !block->partner && !former->partner && former->owner == &earlier &&
            former->region == region)
          makePartners(*former, *block);
  }
}

class Matcher {
public:
  Matcher(DumpOp &before, DumpOp &after) : before_(before), after_(after) {}

  void run() {
    pairEqualGroups();
    pairInGaps(Computation);
    pairByUsers();
    pairInGaps(Spelling);
    pairByUsers();
    pairInGaps(Shape);
  }

private:
  bool pair(int earlier, int later) {
    if (earlier == kNone || later == kNone)
      return false;
    const Side::Item &a = before_.items[earlier];
    const Side::Item &b = after_.items[later];
    if (a.op->partner || b.op->partner || a.keys[Shape] != b.keys[Shape] ||
        !haveSameShape(*a.op, *b.op))
      return false;
    makePartners(*a.op, *b.op);
    return true;
  }

  /// Where both dumps have as many ops that compute one thing, these are the same, moved or not.
  void pairEqualGroups() {
    auto earlier = before_.unpaired(Computation);
    for (const auto &[key, group] : after_.unpaired(Computation))
      if (const std::set<int> &former = earlier[key]; former.size() == group.size())
        for (auto at = former.begin(); const int later : group)
          pair(*at++, later);
  }

  /// An op continues what its users used before, or else what enclosed the ops that it encloses.
  void pairByUsers() {
    for (int later = after_.size(); later-- > 0;) {
      const Side::Item &item = after_.items[later];
      if (!item.op->partner) {
        std::set<int> candidates;
        for (const auto &[user, number] : item.uses)
          if (user->partner && user->partner->operands.size() == user->operands.size())
            if (const DumpValue *former = user->partner->operands[number];
                former && former->isResult)
              candidates.insert(before_.indexOf(former->owner));
        // Of two that were merged, cse keeps the first.
        for (const int earlier : candidates)
          pair(earlier, later);
      }
      if (item.op->partner)
        pair(before_.indexOf(item.op->partner->parent()), after_.indexOf(item.op->parent()));
    }
  }

  /// The index of the partner of an op that tells where its neighbours are, or else `otherwise`.
  [[nodiscard]] int landmark(const DumpOp &op, int otherwise) const {
    return op.partner && !floats(op) ? before_.indexOf(op.partner) : otherwise;
  }

  /// Pairs like ops that stand between the same two pairs.
  void pairInGaps(Likeness likeness) {
    std::vector<int> ends(after_.size());
    for (int later = after_.size(), end = before_.size(); later-- > 0;) {
      ends[later] = end;
      end = landmark(*after_.items[later].op, end);
    }
    auto groups = before_.unpaired(likeness);
    int start = kNone;
    for (int later = 0; later < after_.size(); ++later) {
      const Side::Item &item = after_.items[later];
      const bool isConstant = floats(*item.op);
      // A constant with another value is another constant.
      if (!item.op->partner && (!isConstant || likeness != Shape)) {
        std::set<int> &group = groups[item.keys[likeness]];
        if (const auto next = isConstant ? group.begin() : group.upper_bound(start);
            next != group.end() && (isConstant || *next < ends[later]) && pair(*next, later))
          group.erase(next);
      }
      start = landmark(*item.op, start);
    }
  }

  Side before_;
  Side after_;
};

} // namespace

void matchOps(DumpOp &before, DumpOp &after) {
  Matcher(before, after).run();
  makePartners(before, after);
  after.walk([](DumpOp &op) {
    if (op.partner)
      pairBlocks(*op.partner, op);
  });
}

bool haveSameShape(const DumpOp &a, const DumpOp &b) {
  return a.facts.name == b.facts.name && a.results.size() == b.results.size() &&
         a.regions.size() == b.regions.size();
}

} // namespace irscope::logs
