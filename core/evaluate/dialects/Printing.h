#pragma once

#include "evaluate/machine/Plan.h"

// Output, in the words of mlir-runner's libraries.

namespace irscope::evaluate {

void printText(Step &step, llvm::StringRef text);
void printScalar(Step &step, const Element &element, const Scalar &scalar);
/// As "( 1, 2 )".
void printVector(Step &step, const Array &vector);
/// What a call to a function of those libraries does; empty if there is none of that name and type.
Action runnerFunction(llvm::StringRef name, mlir::Operation *call);

} // namespace irscope::evaluate
