#pragma once

#include "interpreter/machine/Array.h"

#include <mlir/IR/Types.h>

namespace irscope::interpreter {

/// The room that a value takes in memory, as LLVM lays it out on a 64-bit processor. A builtin type
/// has the layout of the type that it is lowered to.
struct Layout {
  int64_t bytes = 0;
  int64_t alignment = 1;
};
/// Throws CannotRun.
Layout layoutOf(mlir::Type type);

/// A struct or an array of the LLVM dialect. Its value is an array of its bytes.
bool isAggregate(mlir::Type type);
Array makeAggregate(mlir::Type type, const Buffer::Start &start);

struct Member {
  mlir::Type type;
  int64_t byte = 0;
};
/// Each index of `position` goes one level into an aggregate.
Member memberOf(mlir::Type aggregate, Indices position);

const Element &integerElement(mlir::MLIRContext *context, unsigned bits);

} // namespace irscope::interpreter
