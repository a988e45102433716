#pragma once

#include "interpreter/machine/Machine.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::interpreter {

// Functions with no body. Those of libm, of the C library and of MLIR's runtime do what they do
// there. A call to any other is an event, and returns seeded values.

using Routine = std::function<std::vector<Value>(std::vector<Value>)>;
/// It takes and returns values of the types in the declaration. It is not for those of libm.
Routine routineOf(Machine &machine, mlir::FunctionOpInterface declaration);

/// For a function of libm, the op that computes the same, as "math.tanh"; or else empty.
std::string mathOpOf(mlir::FunctionOpInterface declaration);

/// For the functions that allocate, which argument is the size in bytes. The one before it is an
/// alignment.
std::optional<unsigned> sizeArgumentOf(mlir::FunctionOpInterface declaration);
bool frees(mlir::FunctionOpInterface declaration);

} // namespace irscope::interpreter
