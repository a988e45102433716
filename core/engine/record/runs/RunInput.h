#pragma once

#include "record/mirror/Source.h"
#include "session/Recording.h"

#include <mlir/Pass/PassManager.h>

namespace irscope::record {

/// What another program's run of passes begins with.
struct RunInput {
  Origin origin;
  Source source; ///< Its names point into the origin's input.

  /// For IR whose parsing nobody saw. The input is the file that the ops' locations name, if the
  /// program's command line names it too, and else the IR as it prints. A file of MLIR is taken
  /// only if `isAsRead` vouches that it is this IR.
  static std::unique_ptr<RunInput> of(mlir::Operation *root, bool isAsRead);
  /// For the last buffer of `text`, which MLIR has just parsed.
  static std::unique_ptr<RunInput> of(const mlir::AsmParserState &parsed,
                                      const llvm::SourceMgr &text);

  /// Fills in the rest of the origin.
  void setPasses(mlir::PassManager &passes);
};

} // namespace irscope::record
