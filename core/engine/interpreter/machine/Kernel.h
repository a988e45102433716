#pragma once

#include "interpreter/machine/Plan.h"

namespace irscope::interpreter {

/// The types of an op that works on each element by itself.
struct Signature {
  /// Null where another op borrows the kernel, as a reduction does.
  mlir::Operation *op = nullptr;
  llvm::SmallVector<const Element *, 3> in;
  llvm::SmallVector<const Element *, 2> out;
};

/// Up to kBatch elements of each operand and result.
struct Batch {
  enum class Trouble : uint8_t { None, Poison, Undefined };

  template <class Number> [[nodiscard]] const Number *input(size_t which) const {
    return static_cast<const Number *>(in[which]);
  }
  template <class Number> [[nodiscard]] Number *output(size_t which = 0) const {
    return static_cast<Number *>(out[which]);
  }
  [[nodiscard]] Bits get(size_t which, size_t lane) const {
    return types.in[which]->laneAt(in[which], lane);
  }
  void put(size_t lane, const Bits &value, size_t which = 0) const {
    types.out[which]->setLane(out[which], lane, value);
  }
  void flag(size_t lane, Trouble trouble) {
    if (!std::exchange(hasTrouble, true))
      std::fill_n(troubles.begin(), count, Trouble::None);
    troubles[lane] = trouble;
  }

  Batch(const Signature &types, size_t count) : types(types), count(count) {}

  const Signature &types;
  size_t count;
  std::array<const void *, 3> in;
  std::array<void *, 2> out;
  bool hasTrouble = false;
  std::array<Trouble, kBatch> troubles;
};

/// What computes a batch, and maybe a shortcut for one element.
struct Compute {
  template <std::invocable<Batch &> Function>
    requires(!std::is_same_v<Function, Compute>)
  Compute(Function function) : batch(std::move(function)) {}

  void operator()(Batch &each) const { batch(each); }

  std::function<void(Batch &)> batch;
  Shortcut shortcut;
};

/// `taints` only counts if `isOpen`.
struct Lanes {
  void *data;
  Taint *taints;
  bool isOpen;
};

/// Room for a batch of any type.
struct LaneStorage {
  Lanes lanes() { return {data.data(), taints.data(), false}; }

  std::array<Int128, kBatch> data;
  std::array<Taint, kBatch> taints;
};

/// The meaning of such an op. The same kernel serves scalars, vectors, tensors and linalg bodies.
struct Kernel {
  /// Results are undefined where an operand is, and `op` is blamed for trouble.
  void apply(Machine &machine, mlir::Operation *op, size_t count, const Lanes *in,
             Lanes *out) const;
  /// For a kernel with one result.
  [[nodiscard]] Scalar apply(const PreparedOp &prepared,
                             std::initializer_list<Scalar> operands) const;
  /// Arrays have the same sizes, and scalars stand for every element.
  [[nodiscard]] llvm::SmallVector<Array, 2> map(const PreparedOp &prepared,
                                                llvm::ArrayRef<const Value *> operands) const;

  Signature types;
  Compute compute;
  /// The first operand chooses between the others, and the one left out may be undefined.
  bool chooses = false;
};

Action actionOf(PreparedOp &prepared, Kernel kernel);

} // namespace irscope::interpreter
