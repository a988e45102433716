#pragma once

#include "record/mirror/AddressTable.h"
#include "record/mirror/Forms.h"

#include <llvm/Support/Allocator.h>
#include <mlir/IR/Operation.h>

namespace irscope::record {

struct OpNode;
struct BlockNode;

/// What ops in a block and blocks in a region have in common.
template <class Node, class Live> struct Sibling {
  Live *live = nullptr; ///< Null once MLIR has destroyed it.
  Node **list = nullptr;
  Node *previous = nullptr;
  Node *next = nullptr;
  bool listed = false;     ///< In the list of nodes that the next flush looks at.
  bool needsPlace = false; ///< It may have been inserted, moved or taken out.
  bool needsRead = false;
  bool missing = false; ///< It is no longer where it was, and was not seen anywhere else.
  bool erased = false;

  [[nodiscard]] bool isGone() const { return !live || missing; }
  [[nodiscard]] bool isUnsettled() const { return isGone() || needsPlace; }
  [[nodiscard]] const Node *settledPrevious() const {
    const Node *settled = previous;
    while (settled && settled->isUnsettled())
      settled = settled->previous;
    return settled;
  }

  void unlink() {
    if (!list)
      return;
    (previous ? previous->next : *list) = next;
    if (next)
      next->previous = previous;
    list = nullptr;
  }

  /// Puts the node behind `after`, and says whether that is a change. Nodes that are gone or
  /// still to be placed do not count as standing in between.
  bool link(Node **target, Node *after) {
    needsPlace = missing = false;
    if (list == target && settledPrevious() == after)
      return false;
    unlink();
    Node *&slot = after ? after->next : *target;
    list = target;
    previous = after;
    next = std::exchange(slot, static_cast<Node *>(this));
    if (next)
      next->previous = slot;
    return true;
  }

private:
  Sibling() = default;
  friend Node;
};

/// What spares a wide op from being read whole when a few of its operands are replaced.
struct WideOperands {
  std::vector<mlir::Value> values; ///< Null for one that needs a look.
  /// The operands that may have changed. They are all only if they explain every modification.
  llvm::SmallVector<uint32_t> suspects;
  int unexplained = 0;
  std::vector<mlir::Type> types;
  llvm::DenseMap<uint32_t, uint32_t> uses; ///< By the id of the value.
  uint64_t rest = 0;                       ///< The key of all else that the form depends on.
};

/// An op as the recording last saw it.
struct OpNode : Sibling<OpNode, mlir::Operation> {
  bool isFunction = false;
  bool hasTripCount = false;
  OpId id{}; ///< None until it is first seen in the IR.
  ValueId firstResult{};
  BlockNode *block = nullptr;
  const void *name = nullptr;
  Form form;
  uint64_t seen = 0; ///< The fingerprint of the op as it was last read whole, if it was valid.
  OpId original{};
  uint32_t resultCount = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t resultTypes = 0; ///< A checksum.
  uint32_t operandCount = 0;
  StepIndex versionStep = 0;
  llvm::SmallVector<uint32_t, 4> references;
  std::unique_ptr<WideOperands> wide;
  /// The first block of each region.
  llvm::SmallVector<BlockNode *, 0> regions;

  [[nodiscard]] OpNode *parent() const;
};

struct BlockNode : Sibling<BlockNode, mlir::Block> {
  struct Argument {
    mlir::Value value;
    mlir::Type type;
    ValueId id{};
  };

  bool hasLostArguments = false;
  BlockId id{};
  OpNode *owner = nullptr;
  OpNode *first = nullptr;
  llvm::SmallVector<Argument, 2> arguments;
};

inline OpNode *OpNode::parent() const { return block ? block->owner : nullptr; }

/// Owns the nodes of one kind, finds them by address, and lists those that need a look.
template <class Node, class Live> class NodeSet {
public:
  [[nodiscard]] Node *find(Live *live) const {
    Node *node = live ? byAddress_.slotOf(live) : nullptr;
    return node && node->live == live ? node : nullptr;
  }

  Node &obtain(Live *live) {
    Node *&node = byAddress_.slotOf(live);
    if (!node || node->live != live) {
      node = spare_.empty() ? new (storage_.Allocate()) Node() : spare_.pop_back_val();
      node->live = live;
      node->needsPlace = true;
      list(*node);
    }
    return *node;
  }

  void list(Node &node) {
    if (!std::exchange(node.listed, true))
      listed_.push_back(&node);
  }
  /// It grows while it is worked through, so go by index.
  [[nodiscard]] const std::vector<Node *> &listed() const { return listed_; }

  void move(Node &node, Live *live) {
    node.live = live;
    byAddress_.slotOf(live) = &node;
  }

  /// The address may be used again from now on.
  void release(Node &node) {
    node.live = nullptr;
    list(node);
  }

  /// Empties the list, and frees the nodes that are not part of the IR.
  void sweep() {
    for (Node *node : listed_) {
      node->listed = false;
      if (node->erased || !exists(node->id)) {
        *node = Node();
        spare_.push_back(node);
      }
    }
    listed_.clear();
  }

private:
  llvm::SpecificBumpPtrAllocator<Node> storage_;
  llvm::SmallVector<Node *> spare_;
  /// A slot counts only while its node has that address.
  mutable AddressTable<Node, Live> byAddress_;
  std::vector<Node *> listed_;
};

} // namespace irscope::record
