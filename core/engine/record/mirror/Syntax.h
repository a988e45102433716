#pragma once

#include "record/mirror/Tables.h"

namespace irscope::record {

/// An op's text, with holes for its values, blocks and regions.
struct Syntax {
  llvm::SmallVector<TokenRow, 16> tokens;
  bool generic = false;
  bool hidesBody = false;
};

/// Runs the op's own printer, in a time that does not depend on the IR around it. Falls back on
/// the generic form where the custom one names things that are not the op's own.
Syntax customSyntax(mlir::Operation *op, Tables &tables);
Syntax genericSyntax(mlir::Operation *op, Tables &tables);

} // namespace irscope::record
