#pragma once

#include "record/mirror/Tables.h"

#include <mlir/IR/Operation.h>

namespace irscope::record {

/// Hears of a run's changes at the moment that they are made. Only the worker has one, so a
/// program that embeds the recorder links no unwinder.
class StepListener {
public:
  virtual ~StepListener() = default;

  virtual void enterPass(llvm::StringRef name, uint32_t position, OpId anchor) = 0;
  /// A pattern is about to be tried on the step's subject.
  virtual void attempt() = 0;
  /// `op` is being inserted, or else replaced, erased, moved or changed.
  virtual void change(mlir::Operation *op, bool isNew) = 0;
  /// The tables have the rows of a step.
  virtual void read(const Tables &tables) = 0;
};

} // namespace irscope::record
