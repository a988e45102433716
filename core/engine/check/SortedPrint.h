#pragma once

#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

std::pair<int64_t, double> sortKeyOf(const Number &number);

struct SortedPrint {
  Printed printed;
  std::vector<size_t> origins; ///< For each number, its index before sorting.
};

/// Sorts each stretch of `printed` that parallel iterations printed in `reference`. Lines stay
/// whole, unless iterations share them.
SortedPrint sortedAs(const Printed &printed, const Printed &reference);

} // namespace irscope::interpreter
