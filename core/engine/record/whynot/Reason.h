#pragma once

#include "record/Stepper.h"
#include "trace/Obstacles.h"

#include <llvm/Support/ScopedPrinter.h>

namespace irscope::record {

/// An AttemptRow, while its ops are live.
struct Reason {
  Obstacle obstacle{};
  mlir::Operation *other = nullptr;
  mlir::Operation *witness = nullptr;
  mlir::Value value;
  uint32_t number = 0;
  std::string text;
  std::string detail;
  std::string pattern;
};
using Reasons = std::vector<Reason>;

/// Its step is set by `write`.
AttemptRow rowOf(Stepper &stepper, OpId op, const Reason &reason);
void write(Stepper &stepper, AttemptRow row);
void write(Stepper &stepper, OpId op, const Reasons &reasons);

} // namespace irscope::record
