#pragma once

#include "record/mirror/Locations.h"
#include "record/mirror/Names.h"
#include "record/mirror/Nodes.h"

#include <llvm/ADT/SetVector.h>

namespace irscope::record {

/// The recording's copy of the live IR. The hooks mark what to look at, and on a flush it writes
/// the difference as rows. It reads what is there and trusts no report of what changed, so a
/// rewrite that was rolled back leaves nothing.
class Mirror {
public:
  explicit Mirror(Tables &tables)
      : tables_(tables), forms_(tables), names_(tables), locations_(tables) {}

  /// Writes the rows of step 0.
  void capture(mlir::Operation *root, const Source &source);
  [[nodiscard]] mlir::Operation *root() const { return root_; }

  Names &names() { return names_; }

  void modified(mlir::Operation *op);
  /// It gets another argument, and so the branches to it another operand.
  void modified(mlir::Block *block);
  /// Inserted into a block, or moved.
  void linked(mlir::Operation *op);
  void linked(mlir::Block *block);
  void unlinked(mlir::Operation *op);
  void unlinked(mlir::Block *block);
  /// The last ops of `head` were moved to the new block `tail`, and none of that was reported.
  void split(mlir::Block *head, mlir::Block *tail);
  /// All ops of `from` move into `to`. Says whether they may be on their way back from a split, in
  /// which case they need no report.
  bool rejoined(mlir::Block *to, mlir::Block *from);
  void destroyed(mlir::Operation *op);
  void destroyed(mlir::Block *block);
  void cloned(mlir::Operation *original, mlir::Operation *clone);
  /// Bufferization made `op` to copy one buffer into another.
  void madeAsMemcpy(mlir::Operation *op, mlir::Value source, mlir::Value target);
  void replaced(mlir::Value from, mlir::Value to);
  /// Looks at all that `op` encloses, for changes that nothing reported. Returns how many ops.
  size_t reconcile(mlir::Operation *op);
  /// The same for the ops and blocks that were moved since the last flush.
  void reconcileMoved();
  /// Until it is given another scope or null, finds the users of a value that was replaced
  /// unannounced through a table, and not by a search.
  void trackUsers(mlir::Operation *scope);

  /// A flush reads again the ops that did not verify, which is safe only if `destroyed` is called.
  void forgetProvisional() { provisional_.clear(); }

  [[nodiscard]] bool isDirty() const { return !ops_.listed().empty() || !blocks_.listed().empty(); }
  /// Writes the difference, and says whether there was one. New ops whose location says nothing
  /// take the source position of `cause`.
  bool flush(const OpNode *cause);
  /// The function in which the last flush found its first change.
  [[nodiscard]] OpId changedFunction() const { return changedFunction_; }

  /// Null for an op that no flush has seen. The node lasts until a flush finds the op gone.
  [[nodiscard]] const OpNode *node(mlir::Operation *op) const;
  [[nodiscard]] OpId idOf(mlir::Operation *op) const;
  [[nodiscard]] ValueId idOf(mlir::Value value) const;
  static OpId functionOf(const OpNode *node);
  /// Where in the input the op with this location stands.
  [[nodiscard]] Position positionOf(mlir::Location location) const;

private:
  struct PendingReplacement {
    ValueId from{};
    mlir::Value to;
    mlir::Block *block = nullptr; ///< Set when `to` is an argument.
  };

  /// An op that did not verify, and may come to with no change to itself.
  struct Provisional {
    OpId id{};
    mlir::Operation *op = nullptr;
    uint32_t flushes = 0;
  };

  struct PendingMemcpy {
    mlir::Operation *op = nullptr;
    mlir::Value source;
    mlir::Value target;
  };

  // Placement.cpp: where ops and blocks are.
  void placeAll();
  void place(OpNode &node);
  BlockNode &place(mlir::Block *block);
  void put(OpNode &node, BlockNode &block);
  void put(BlockNode &node, OpNode &owner);
  void create(OpNode &node);
  void locate(OpNode &node, OpRow &row);
  void erase(OpNode &node);
  void erase(BlockNode &node);
  void noteChangeIn(OpNode &node);
  [[nodiscard]] bool isAttached(mlir::Operation *op) const;

  // Search.cpp: what nothing reported.
  size_t reconcile(OpNode &node);
  void findRewiredUsers();
  void noteUsesOf(OpNode &node);

  // Splitting.cpp: which part of a split block is the old one.
  void resolveSplits();
  bool isInPlace(const OpNode *seam);
  void compareOrder(mlir::Block *block);
  bool continueInTail(mlir::Block *head, mlir::Block *tail);

  // Rewiring.cpp: ops with very many operands.
  void rememberOperands(OpNode &node);
  /// A rewriter is about to replace the uses of `value`, and to report each as a modification.
  void expectRewiring(mlir::Value value);
  /// Says whether that was all that had changed.
  bool readRewiring(OpNode &node);

  // Reading.cpp: what they hold.
  void needRead(OpNode &node);
  void needRead(BlockNode &node);
  void needReadOfUsers(mlir::Value value);
  void retryProvisional();
  void readAll();
  void read(OpNode &node);
  void read(BlockNode &node);
  void readVersion(OpNode &node);
  static uint64_t fingerprintOf(mlir::Operation *op, uint64_t formKey);
  static bool isAsSeen(const BlockNode &node);
  llvm::SmallVector<uint32_t, 2> readSuccessors(mlir::Operation *op);
  ValueId idOfOperand(mlir::Value operand);
  void addTripCount(OpNode &loop);
  void addMemcpy(const OpNode &node, mlir::Value source, mlir::Value target);
  ValueId addValue(mlir::Value value, const OpNode &scope, ValueRow row);
  void retire(ValueId id, mlir::Value detached);
  void addReplacement(ValueId from, ValueId to);
  void resolveReplacements();

  Tables &tables_;
  Forms forms_;
  Names names_;
  Locations locations_;
  mlir::Operation *root_ = nullptr;
  NodeSet<OpNode, mlir::Operation> ops_;
  NodeSet<BlockNode, mlir::Block> blocks_;
  uint32_t opCount_ = 0;
  uint32_t blockCount_ = 0;

  struct ValueState {
    uint32_t uses : 30 = 0;
    uint32_t retired : 1 = 0;
    uint32_t replaced : 1 = 0;
  };
  std::vector<ValueState> values_{1};
  /// Arguments of blocks that a dialect conversion took out while they still have users.
  llvm::DenseMap<mlir::Value, ValueId> detached_;
  /// Zeros for a location that several ops of the input share.
  llvm::DenseMap<mlir::Location, Position> positions_;
  /// By the op that defines the replacement; null for arguments.
  llvm::MapVector<mlir::Operation *, llvm::SmallVector<PendingReplacement, 1>> replacements_;
  llvm::SmallVector<Provisional> provisional_;
  llvm::SmallVector<PendingMemcpy, 1> memcpys_;
  /// Heads and tails. Null for one that has been destroyed.
  llvm::SmallVector<std::array<mlir::Block *, 2>, 2> splits_;
  /// Blocks that may hold ops which came in unreported.
  llvm::SmallSetVector<mlir::Block *, 4> rejoined_;
  /// The first of each run of such ops.
  llvm::SmallVector<const OpNode *, 2> seams_;
  mlir::Operation *usersScope_ = nullptr;
  /// By the id of a value. It may also list former users, and nodes that were used again since.
  std::optional<llvm::DenseMap<uint32_t, llvm::SmallVector<OpNode *, 2>>> users_;

  // The state of one flush.
  const Source *source_ = nullptr;
  const OpNode *cause_ = nullptr;
  std::vector<OpNode *> opReads_;
  std::vector<BlockNode *> blockReads_;
  std::vector<NewValue> newValues_;
  std::vector<ValueId> destroyedValues_;
  OpId changedFunction_{};
  bool changed_ = false;
};

} // namespace irscope::record
