#pragma once

#include "record/mirror/Tables.h"
#include "support/Hash.h"

namespace irscope::record {

struct Form {
  FormId id{};
  bool hidesBody = false;
  /// Printed generically only because the op does not verify just now.
  bool provisional = false;
  bool isLoop = false;
  bool copies = false;
};

/// Finds the form of an op. Ops that agree in all that a printer looks at are printed once.
class Forms {
public:
  explicit Forms(Tables &tables) : tables_(tables) {}

  /// `outline` is the op's key.
  Form of(mlir::Operation *op, uint64_t outline);
  /// Of all that the op's form depends on, but for the bodies that it hides.
  uint64_t keyOf(mlir::Operation *op);
  /// The same, and but for its operands.
  uint64_t keyBesidesOperands(mlir::Operation *op);

private:
  Form read(mlir::Operation *op);

  Tables &tables_;
  llvm::DenseMap<uint64_t, Form> byKey_;
  llvm::StringMap<FormId> byContent_;
};

} // namespace irscope::record
