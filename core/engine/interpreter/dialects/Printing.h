#pragma once

#include "interpreter/machine/Machine.h"

#include <bit>

namespace irscope::interpreter {

// Output, in the words of mlir-runner's libraries.

/// Native code has no undefined values, so its clock reads as this NaN. Arithmetic keeps its bits,
/// and it prints as undefined.
inline constexpr auto kNativeClock = std::bit_cast<double>(0x7ffc'10c0'0000'0000);

void printText(Machine &machine, llvm::StringRef text);
void printScalar(Machine &machine, const Element &element, const Scalar &scalar);
/// As "( 1, 2 )".
void printVector(Machine &machine, const Array &vector);
void printMemRef(Machine &machine, const Array &array, bool isRanked, bool hasData);

} // namespace irscope::interpreter
