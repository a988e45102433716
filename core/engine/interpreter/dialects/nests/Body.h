#pragma once

#include "interpreter/machine/Kernel.h"

#include <llvm/ADT/SmallBitVector.h>

namespace irscope::interpreter {

/// The loops of a nest. Counter `i` is `lower[i] + trip * steps[i]`.
struct Space {
  Shape sizes;
  Shape lower;
  Shape steps;
  /// Loops whose iterations race if they write to one cell.
  llvm::SmallVector<size_t, 4> parallel;
};

/// The arrays of a nest, each as an array with one dimension for each loop.
struct Nest {
  [[nodiscard]] llvm::ArrayRef<Array> outputs() const {
    return llvm::ArrayRef(operands).drop_front(inputs);
  }
  /// Drops loops of one trip, and joins neighbours that are one run in each operand.
  void simplify();

  Shape sizes;
  llvm::SmallVector<Array, 3> operands;
  size_t inputs = 0;
  /// The byte of the first output whose iteration the previews show.
  std::optional<int64_t> focus;
};

/// The innermost block of a nest, as instructions that each work on a batch of iterations.
class Body {
public:
  struct Source {
    /// The cell that gets each array's element. An output's is null if it is not read.
    llvm::SmallVector<Cell *, 4> inputs;
    llvm::SmallVector<Cell *, 4> outputs;
    /// One for each output.
    llvm::SmallVector<Cell *, 4> yields;
    llvm::SmallDenseMap<Cell *, unsigned> counters;
    std::vector<PreparedOp *> steps;
  };
  /// Nothing if the block must be run one iteration at a time.
  static std::optional<Body> of(Machine &machine, const Source &source);

  [[nodiscard]] size_t inputs() const { return inputs_; }
  [[nodiscard]] bool reads(size_t array) const { return slots_[array].isUsed; }
  /// Whether it reads the buffer by other means than its arguments.
  [[nodiscard]] bool captures(const Buffer &buffer) const;
  [[nodiscard]] bool usesIndex() const { return usesIndex_; }
  /// Whether it adds a product of what comes from its inputs to each output.
  [[nodiscard]] bool sumsProducts() const { return sumsProducts_; }
  /// Whether that is just `out + a * b`.
  [[nodiscard]] bool isMultiplyAndAdd() const;
  /// Of what it computes, whatever the order of its ops. It needs runUniform.
  [[nodiscard]] uint64_t hash() const;

  /// Runs the ops that are the same in each iteration.
  void runUniform(PreparedOp &prepared) const;
  /// Then runs the rest. Each output must have strides of 0 in the same loops, and share no cell
  /// with another array but in the same iteration.
  void run(PreparedOp &prepared, Nest nest, const Space &space) const;

private:
  using Register = unsigned;
  struct Instruction {
    PreparedOp *prepared = nullptr;
    /// With neither this nor `loop`, `prepared` is run for each lane.
    std::optional<Kernel> kernel;
    std::optional<unsigned> loop;
    llvm::SmallVector<Register, 3> in;
    llvm::SmallVector<Register, 2> out;
    bool needsOutput = false;
  };
  struct Slot {
    Cell *cell;
    const Element *element; ///< Null for an array, and without a cell.
    bool isUniform;
    bool needsOutput;
    bool isUsed = false;
  };
  class Runner;

  [[nodiscard]] const Instruction *definitionOf(Register which) const;
  [[nodiscard]] bool isSumOfProducts(size_t output) const;
  /// For each register, whether it is the same in all trips of `loop`.
  [[nodiscard]] llvm::SmallBitVector steadyAlong(const Nest &nest, size_t loop) const;
  [[nodiscard]] std::optional<size_t> bestLoop(const Nest &nest) const;

  std::vector<Slot> slots_; ///< The block's arguments come first.
  std::vector<PreparedOp *> uniform_;
  std::vector<Instruction> instructions_;
  llvm::SmallVector<Register, 2> yields_;
  size_t inputs_ = 0;
  bool usesIndex_ = false;
  bool sumsProducts_ = false;
};

} // namespace irscope::interpreter
