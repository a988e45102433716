#pragma once

#include "interpreter/dialects/nests/Sweep.h"
#include "interpreter/machine/Formula.h"

namespace irscope::interpreter {

/// Loops, each right inside the last, around loads, ops on scalars and then stores whose indices
/// are linear in the counters. That is what a linalg op is lowered to, and it is run the same way.
class LoopNest {
public:
  /// Null if the loop op is no such nest.
  static std::shared_ptr<LoopNest> ofLoop(PreparedOp &loop);
  /// The same for a branch into loops that are made of blocks.
  static std::shared_ptr<LoopNest> ofBranch(PreparedOp &branch);

  /// False, with nothing done, if the nest is short or must be run op by op.
  bool run(PreparedOp &prepared);
  /// Where a nest of blocks ends.
  [[nodiscard]] Block *exit() const { return exit_; }

private:
  /// A constant, unless there is a cell.
  struct Bound {
    Cell *cell = nullptr;
    int64_t constant = 0;
  };
  struct Loop {
    Cell *counter;
    std::array<Bound, 3> bounds; ///< Lower, upper and step.
    bool isParallel = false;
  };
  /// A load or a store. Its indices are `formulas` of `indices`.
  struct Site {
    PreparedOp *prepared;
    Cell *memref;
    std::vector<Formula> formulas;
    llvm::ArrayRef<Cell *> indices;
  };

  bool addLoops(PreparedOp &loop);
  Block *addBlocks(PreparedOp &branch);
  bool analyze(Machine &machine);
  [[nodiscard]] bool isInvariant(Cell *cell) const { return !inside_.contains(cell); }
  bool isLinear(Cell *cell);
  bool isLinear(const Site &site);
  /// A factor for the trip of each loop, and then a constant. Nothing if it is undefined.
  [[nodiscard]] std::optional<Shape> formOf(Cell *cell, const Space &space) const;
  [[nodiscard]] std::optional<Shape> formOf(const Formula &formula, llvm::ArrayRef<Cell *> inputs,
                                            const Space &space) const;

  std::vector<Loop> loops_;
  std::vector<PreparedOp *> steps_;
  /// What defines each value inside the nest; null for a counter.
  llvm::DenseMap<Cell *, PreparedOp *> inside_;
  llvm::DenseMap<Cell *, bool> isLinear_;
  std::vector<Site> sites_;
  std::optional<Body> body_;
  /// Ops that only steer the loops.
  std::vector<mlir::Operation *> steering_;
  Block *exit_ = nullptr;
  bool hasRun_ = false;
};

/// Runs the loop op as a nest where it can, and by `action` otherwise.
Action asNestOr(PreparedOp &loop, Action action);

} // namespace irscope::interpreter
