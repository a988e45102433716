#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace irscope::reduce {

/// Makes the values that take the place of those that an edit removes.
struct Filler {
  enum class Choice : uint8_t {
    Bypass,  ///< An operand of the removed op that has the type, or else a fresh value.
    Fresh,   ///< A new argument of the function, or a constant.
    Nearest, ///< The closest earlier value of the type.
  };

  Choice choice = Choice::Bypass;
  /// The IR is a program that has to run: it gets no new arguments, and no undefined values.
  bool mustRun = false;

  /// A value that `before` may use, or null. `near` are those to bypass to.
  mlir::Value make(mlir::Type type, mlir::Operation *before, mlir::ValueRange near) const;
};

/// Erases `ops`, which come in the order of the text and do not enclose each other. Returns false,
/// with the IR half changed, if a value that is still used has no filler.
bool removeOps(llvm::ArrayRef<mlir::Operation *> ops, const Filler &filler);

/// The top-level ops that neither hold one of `needed` nor are named from those that do.
llvm::SmallVector<mlir::Operation *> unneededSymbols(mlir::ModuleOp module,
                                                     llvm::ArrayRef<mlir::Operation *> needed);
/// The ops, in the functions of `suspects`, that are more than `radius` uses away from them all.
llvm::SmallVector<mlir::Operation *> opsBeyond(llvm::ArrayRef<mlir::Operation *> suspects,
                                               size_t radius);

/// Whether a block still verifies without it.
bool isRemovable(mlir::Operation *op);

} // namespace irscope::reduce
