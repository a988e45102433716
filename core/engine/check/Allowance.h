#pragma once

#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

/// How far rounding may move each output, as told by runs that rounded at random. With none, only
/// equal numbers agree.
struct Allowance {
  /// Reads one number of a run; undefined if the run does not have it.
  using Read = llvm::function_ref<Number(const Outcome &)>;
  [[nodiscard]] bool accepts(const Number &before, const Number &after, Read readBefore,
                             Read readAfter) const;

  llvm::ArrayRef<Outcome> ofBefore;
  /// Only where the program allows reordering, since its own order may happen to be exact.
  llvm::ArrayRef<Outcome> ofAfter;
  /// A float may differ by so many times the largest move that was seen.
  double factor = 0;
  bool allowsReordering = false;
  /// Whether a sum or a product did, on either side. Another order might not have.
  bool overflowed = false;
};

/// Whether a fastmath flag, a reduction or TOSA lets passes choose another order of rounding.
bool allowsReordering(mlir::Operation *root);

} // namespace irscope::interpreter
