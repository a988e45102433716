#pragma once

#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Vector/IR/VectorOps.h>

namespace irscope::interpreter {

void addVectorMemory(Ops &ops);
void addVectorReductions(Ops &ops);

/// A vector for the op's first result.
inline Array resultVector(const PreparedOp &prepared, const Scalar &start = {}) {
  const auto type = cast<mlir::VectorType>(prepared.op->getResult(0).getType());
  return Array::make(elementOf(type), shapeOf(type), start);
}

/// Gives a scalar if the result is one.
inline void giveVectorOrScalar(const PreparedOp &prepared, Array array) {
  if (isa<mlir::VectorType>(prepared.op->getResult(0).getType()))
    prepared.give(std::move(array));
  else
    prepared.give(array.at({}));
}

/// Gives the vector 0, 1, 2 and so on.
inline void giveSteps(const PreparedOp &prepared) {
  const Array result = resultVector(prepared);
  for (int64_t position = 0; position < result.count(); ++position)
    result.setFlat(position, {result.element->fromInteger(position)});
  prepared.give(result);
}

/// Without a mask, every element is on.
inline bool isOn(const PreparedOp &prepared, const Array *mask, Indices index) {
  return !mask || prepared.integer(mask->at(index)) != 0;
}

} // namespace irscope::interpreter
