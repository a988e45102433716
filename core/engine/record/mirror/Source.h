#pragma once

#include <llvm/ADT/DenseMap.h>
#include <mlir/IR/Operation.h>

namespace llvm {
class SourceMgr;
}
namespace mlir {
class AsmParserState;
}

namespace irscope::record {

struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
};

/// What the parser knew about the input and the IR no longer does.
struct Source {
  llvm::DenseMap<mlir::Operation *, Position> positions;
  /// Without their `%`. Of a group of results, only the first has a name.
  llvm::DenseMap<mlir::Value, llvm::StringRef> names;
  /// The input was printed from the IR, so every location points into some other file.
  bool isPrinted = false;
};

/// The names point into the buffers of `text`.
Source sourceOf(const mlir::AsmParserState &parsed, const llvm::SourceMgr &text);

/// The first line and column that `location` names, or zeros.
Position statedPosition(mlir::Location location);

} // namespace irscope::record
