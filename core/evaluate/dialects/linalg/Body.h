#pragma once

#include "evaluate/machine/Kernel.h"

namespace irscope::evaluate {

/// The operands of a linalg op, each as an array with one dimension for each loop.
struct Nest {
  [[nodiscard]] llvm::ArrayRef<Array> outputs() const {
    return llvm::ArrayRef(operands).drop_front(inputs);
  }
  /// Drops loops of one trip, and joins neighbours that are one run in each operand.
  void simplify();

  Shape sizes;
  llvm::SmallVector<Array, 3> operands;
  size_t inputs = 0;
};

/// The block of a linalg op, as instructions that each work on a batch of iterations.
class Body {
public:
  /// Nothing if the block must be run one iteration at a time.
  static std::optional<Body> of(Step &linalgOp, size_t inputs);

  /// Whether it reads the buffer by other means than its arguments.
  [[nodiscard]] bool captures(const Buffer &buffer) const;
  [[nodiscard]] bool usesIndex() const { return usesIndex_; }
  /// Each output must have strides of 0 in the same loops, and share no cell with another operand
  /// but in the same iteration.
  void run(Step &step, Nest nest) const;

private:
  using Register = unsigned;
  struct Instruction {
    Step *step = nullptr;
    /// With neither this nor `loop`, the step is run for each lane.
    std::optional<Kernel> kernel;
    std::optional<unsigned> loop;
    llvm::SmallVector<Register, 3> in;
    llvm::SmallVector<Register, 2> out;
    bool needsOutput = false;
  };
  struct Slot {
    Cell *cell;
    const Element *element; ///< Null for an array.
    bool isUniform;
    bool needsOutput;
    bool isUsed = false;
  };
  class Runner;

  [[nodiscard]] std::optional<size_t> bestLoop(const Nest &nest) const;

  std::vector<Slot> slots_; ///< The block's arguments come first.
  std::vector<Step *> uniform_;
  std::vector<Instruction> instructions_;
  llvm::SmallVector<Register, 2> yields_;
  bool usesIndex_ = false;
};

} // namespace irscope::evaluate
