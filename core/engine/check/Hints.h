#pragma once

#include "interpreter/machine/Seeding.h"

#include <mlir/IR/Operation.h>

namespace irscope::interpreter {

/// Numbers at which a program may change its course: its constants, and what lies beside them.
struct Hints {
  Hints() = default;
  /// From two versions of a function, each with what it refers to. Constants that only one has
  /// count most.
  Hints(llvm::ArrayRef<mlir::Operation *> earlier, llvm::ArrayRef<mlir::Operation *> later);

  const Pool *ordinary = nullptr;
  const Pool *extreme = nullptr;
  /// Around each tile size and bound, and past two of it.
  std::vector<int64_t> sizes;
};

} // namespace irscope::interpreter
