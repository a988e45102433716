#pragma once

#include "interpreter/machine/Layout.h"
#include "interpreter/machine/Machine.h"

namespace irscope::interpreter {

// Memory as bytes. Faults are blamed on the op that is running.

struct Place {
  std::shared_ptr<Buffer> buffer;
  int64_t byte = 0;
};

/// Fails if the pointer is undefined, null or near no allocation.
Place placeOf(Machine &machine, const Scalar &pointer);
Scalar pointerTo(Machine &machine, const Place &place);

/// Any type that has a layout. These check the access.
Value load(Machine &machine, const Place &place, mlir::Type type);
void store(Machine &machine, const Place &place, mlir::Type type, const Value &value);
void copyBytes(Machine &machine, const Place &from, const Place &to, int64_t bytes);
/// `count` neighbouring cells, checked for that access. An atomic one is of one cell, and no race.
Array cellsAt(Machine &machine, const Place &place, const Element &element, int64_t count,
              bool writes, bool isAtomic = false);

inline Place placeIn(const Array &aggregate, int64_t byte = 0) {
  return {aggregate.buffer, aggregate.firstByte() + byte};
}
/// The same bytes as a value of another type.
Value reinterpreted(Machine &machine, const Value &value, mlir::Type from, mlir::Type to);
/// The value of an attribute as the LLVM dialect reads it, where its type may be another.
Value constantOf(Machine &machine, mlir::Attribute attribute, mlir::Type type);

} // namespace irscope::interpreter
