#pragma once

#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/Vector/IR/VectorOps.h>

namespace irscope::evaluate {

void addVectorMemory(Ops &ops);
void addVectorReductions(Ops &ops);

/// A vector for one of the op's results.
inline Array resultVector(const Step &step, const Scalar &start = {}, unsigned result = 0) {
  const auto type = cast<mlir::VectorType>(step.op->getResult(result).getType());
  return Array::make(elementOf(type), shapeOf(type), start);
}

/// Gives a scalar if the result is one.
inline void giveVectorOrScalar(const Step &step, Array array) {
  if (isa<mlir::VectorType>(step.op->getResult(0).getType()))
    step.give(std::move(array));
  else
    step.give(array.at({}));
}

/// Without a mask, every element is on.
inline bool isOn(const Step &step, const Array *mask, Indices index) {
  return !mask || step.integer(mask->at(index)) != 0;
}

} // namespace irscope::evaluate
