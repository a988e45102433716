#pragma once

#include "record/mirror/Tables.h"

namespace irscope::record {

/// The name of an op that stands for a line of a log, and of the attribute that holds the line.
inline constexpr llvm::StringLiteral kVerbatimOp = "irscope.verbatim";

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

  Form of(mlir::Operation *op);

private:
  Form read(mlir::Operation *op);

  Tables &tables_;
  llvm::DenseMap<uint64_t, Form> byKey_;
  llvm::StringMap<FormId> byContent_;
};

} // namespace irscope::record
