#include "record/log/OpMatching.h"

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Operation.h>
#include <mlir/IR/SymbolTable.h>

#include <set>

namespace irscope::record {
namespace {

using namespace mlir;

constexpr int kNone = -1;

/// From the strictest to the loosest.
enum Likeness : uint8_t {
  Computation, ///< The same op on operands that are computed in the same way.
  Spelling,    ///< The same attributes and types.
  Shape,
  kLikenessCount
};

/// The ops of one dump, in the order of its text.
class Side {
public:
  struct Item {
    Operation *op;
    std::array<size_t, kLikenessCount> keys;
    int partner = kNone;
  };

  explicit Side(Operation *top) {
    for (Region &region : top->getRegions())
      add(region, 0);
  }

  [[nodiscard]] int indexOf(Operation *op) const { return indices_.lookup_or(op, kNone); }
  [[nodiscard]] int size() const { return static_cast<int>(items.size()); }

  /// The ops that have no partner, by their keys.
  [[nodiscard]] std::unordered_map<size_t, std::set<int>> single(Likeness likeness) const {
    std::unordered_map<size_t, std::set<int>> groups;
    for (int index = 0; index < size(); ++index)
      if (items[index].partner == kNone)
        groups[items[index].keys[likeness]].insert(index);
    return groups;
  }

  std::vector<Item> items;

private:
  /// No op is matched with one in another function, so the keys hold the `scope`.
  void add(Region &region, size_t scope) {
    for (Operation &op : region.getOps()) {
      const StringAttr symbol = symbolOf(&op);
      const size_t inner = symbol ? size_t{llvm::hash_combine(scope, symbol)} : scope;
      const size_t shape =
          llvm::hash_combine(inner, op.getName(), op.getNumResults(), op.getNumRegions());
      const size_t spelling = llvm::hash_combine(
          shape, op.getRawDictionaryAttrs(), op.getPropertiesAsAttribute(), op.getResultTypes());
      size_t computation = spelling;
      for (const Value operand : op.getOperands())
        computation = llvm::hash_combine(computation, keyOf(operand));
      indices_[&op] = size();
      items.push_back({&op, {symbol ? shape : computation, spelling, shape}});
      for (Region &nested : op.getRegions())
        add(nested, inner);
    }
  }

  [[nodiscard]] size_t keyOf(Value value) const {
    const auto result = dyn_cast<OpResult>(value);
    const int owner = indexOf(result ? result.getOwner() : value.getParentBlock()->getParentOp());
    return llvm::hash_combine(owner == kNone ? 0 : items[owner].keys[Computation], !result,
                              result ? result.getResultNumber()
                                     : cast<BlockArgument>(value).getArgNumber());
  }

  llvm::DenseMap<Operation *, int> indices_;
};

class Matcher {
public:
  Matcher(Operation *before, Operation *after) : before_(before), after_(after) {
    pairEqualGroups();
    pairInGaps(Computation);
    pairByUsers();
    pairInGaps(Spelling);
    pairByUsers();
    pairInGaps(Shape);
    mapping_.map(before, after);
    pairBlocks(before, after);
    for (const Side::Item &item : after_.items)
      if (item.partner != kNone) {
        mapping_.map(before_.items[item.partner].op, item.op);
        pairBlocks(before_.items[item.partner].op, item.op);
      }
  }

  IRMapping take() { return std::move(mapping_); }

private:
  bool pair(int earlier, int later) {
    if (earlier == kNone || later == kNone || before_.items[earlier].partner != kNone ||
        after_.items[later].partner != kNone ||
        before_.items[earlier].keys[Shape] != after_.items[later].keys[Shape] ||
        !haveSameShape(before_.items[earlier].op, after_.items[later].op))
      return false;
    before_.items[earlier].partner = later;
    after_.items[later].partner = earlier;
    return true;
  }

  /// Where both dumps have as many ops that compute one thing, these are the same, moved or not.
  void pairEqualGroups() {
    auto earlier = before_.single(Computation);
    for (const auto &[key, group] : after_.single(Computation))
      if (earlier[key].size() == group.size())
        for (const auto [a, b] : llvm::zip(earlier[key], group))
          pair(a, b);
  }

  /// An op continues what its users used before, or else what enclosed the ops that it encloses.
  void pairByUsers() {
    for (int later = after_.size(); later-- > 0;) {
      Operation *op = after_.items[later].op;
      if (after_.items[later].partner == kNone) {
        std::set<int> candidates;
        for (OpOperand &use : op->getUses())
          if (Operation *user = partnerOf(use.getOwner());
              user && user->getNumOperands() == use.getOwner()->getNumOperands())
            candidates.insert(
                before_.indexOf(user->getOperand(use.getOperandNumber()).getDefiningOp()));
        // Of two that were merged, cse keeps the first.
        for (const int earlier : candidates)
          pair(earlier, later);
      }
      if (Operation *former = partnerOf(op))
        pair(before_.indexOf(former->getParentOp()), after_.indexOf(op->getParentOp()));
    }
  }

  /// Pairs like ops that stand between the same two pairs.
  void pairInGaps(Likeness likeness) {
    // Constants move far, and so tell nothing of where their neighbours are.
    const auto isLandmark = [](const Side::Item &item) {
      return item.partner != kNone && !item.op->hasTrait<OpTrait::ConstantLike>();
    };
    std::vector<int> ends(after_.size());
    for (int later = after_.size(), end = before_.size(); later-- > 0;) {
      ends[later] = end;
      end = isLandmark(after_.items[later]) ? after_.items[later].partner : end;
    }
    auto groups = before_.single(likeness);
    int start = kNone;
    for (int later = 0; later < after_.size(); ++later) {
      const Side::Item &item = after_.items[later];
      const bool isConstant = item.op->hasTrait<OpTrait::ConstantLike>();
      // A constant with another value is another constant.
      if (item.partner == kNone && (!isConstant || likeness != Shape)) {
        std::set<int> &group = groups[item.keys[likeness]];
        if (const auto next = isConstant ? group.begin() : group.upper_bound(start);
            next != group.end() && (isConstant || *next < ends[later]) && pair(*next, later))
          group.erase(next);
      }
      start = isLandmark(item) ? item.partner : start;
    }
  }

  void pairBlocks(Operation *earlier, Operation *later) {
    for (auto [from, to] : llvm::zip(earlier->getRegions(), later->getRegions())) {
      const bool areAsMany = from.getBlocks().size() == to.getBlocks().size();
      for (auto [a, b] : llvm::zip(from, to))
        if (areAsMany || a.isEntryBlock())
          mapping_.map(&a, &b);
      if (areAsMany)
        continue;
      for (Block &block : to)
        for (Operation &op : block)
          if (Operation *former = partnerOf(&op); former && !block.isEntryBlock() &&
                                                  former->getParentRegion() == &from &&
                                                  !mapping_.contains(former->getBlock())) {
            mapping_.map(former->getBlock(), &block);
            break;
          }
    }
  }

  [[nodiscard]] Operation *partnerOf(Operation *later) const {
    const int index = after_.indexOf(later);
    return index == kNone || after_.items[index].partner == kNone
               ? nullptr
               : before_.items[after_.items[index].partner].op;
  }

  Side before_;
  Side after_;
  IRMapping mapping_;
};

} // namespace

IRMapping matchOps(Operation *before, Operation *after) { return Matcher(before, after).take(); }

bool haveSameShape(Operation *a, Operation *b) {
  return a->getName() == b->getName() && a->getNumResults() == b->getNumResults() &&
         a->getNumRegions() == b->getNumRegions();
}

StringAttr symbolOf(Operation *op) {
  const StringRef key = SymbolTable::getSymbolAttrName();
  if (!op->isRegistered())
    if (const auto properties = dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
      if (const auto symbol = properties.getAs<StringAttr>(key))
        return symbol;
  return op->getAttrOfType<StringAttr>(key);
}

} // namespace irscope::record
