#pragma once

#include "interpreter/machine/Plan.h"

// Output, in the words of mlir-runner's libraries.

namespace irscope::interpreter {

void printText(PreparedOp &prepared, llvm::StringRef text);
void printScalar(PreparedOp &prepared, const Element &element, const Scalar &scalar);
/// As "( 1, 2 )".
void printVector(PreparedOp &prepared, const Array &vector);
/// What a call to a function of those libraries does; empty if there is none of that name and type.
Action runnerFunction(llvm::StringRef name, mlir::Operation *call);

} // namespace irscope::interpreter
