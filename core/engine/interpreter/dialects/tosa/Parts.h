#pragma once

#include "interpreter/dialects/WholeArrays.h"
#include "interpreter/machine/Ops.h"

namespace irscope::interpreter {

// TOSA, by its specification. Ops are read through their attributes, since the dialect's header
// takes long to compile. What the specification calls unpredictable is poison.

void addTosaElementwise(Ops &ops);
void addTosaLayouts(Ops &ops);
void addTosaWindows(Ops &ops);
void addTosaTransforms(Ops &ops);

/// An op that is being run.
struct TosaOp {
  [[nodiscard]] const Array &operand(unsigned which) const {
    return prepared.read(prepared.op->getOperand(which));
  }
  /// The elements of an operand, such as a shape or a zero point.
  [[nodiscard]] Shape numbers(unsigned which, bool isUnsigned = false) const;
  [[nodiscard]] const Element &resultElement() const {
    return elementOf(prepared.op->getResult(0).getType());
  }
  [[nodiscard]] const Element &integers(unsigned bits) const;

  [[nodiscard]] int64_t attribute(llvm::StringRef name) const {
    return prepared.op->getAttrOfType<mlir::IntegerAttr>(name).getValue().getSExtValue();
  }
  [[nodiscard]] Indices list(llvm::StringRef name) const {
    return prepared.op->getAttrOfType<mlir::DenseI64ArrayAttr>(name);
  }
  /// Whether an enum attribute has this case, as "IGNORE".
  [[nodiscard]] bool says(llvm::StringRef name, llvm::StringRef value) const;
  /// For the maximum or the minimum of `element`, by the op's `nan_mode`.
  [[nodiscard]] mlir::arith::AtomicRMWKind extremum(const Element &element, bool isMaximum) const;

  [[nodiscard]] Array apply(llvm::StringRef kernel, llvm::ArrayRef<Value> operands) const {
    return mapped(prepared, kernel, operands);
  }
  /// `function` takes sign-extended integers, and gives nothing for an unpredictable result.
  using OnIntegers = std::function<std::optional<int64_t>(int64_t, int64_t, int64_t)>;
  [[nodiscard]] Array onIntegers(llvm::ArrayRef<Value> operands, const Element &result,
                                 OnIntegers function) const;

  PreparedOp &prepared;
};

/// Adds "tosa.<name>", whose result `compute` returns.
void addTosaOp(Ops &ops, llvm::StringRef name, std::function<Array(const TosaOp &)> compute);

/// The specification's apply_scale_32.
int64_t applyScale(int64_t value, int64_t multiplier, int64_t shift, bool roundsTwice);
int64_t clipped(int64_t value, const Element &element, bool isUnsigned = false);
/// `amounts` has two numbers for each dimension. Negative ones cut elements off.
Array padded(const Array &array, Indices amounts, const Scalar &value);

} // namespace irscope::interpreter
