#pragma once

#include "protocol/Reduction.h"

#include <mlir/IR/AsmState.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

namespace irscope::reduce {

/// Parsed IR in a context of its own, which drops its diagnostics.
class TrialModule {
public:
  TrialModule(const mlir::DialectRegistry &dialects, bool allowsUnregistered,
              const std::string &input);

  /// Null if the input does not parse or verify.
  [[nodiscard]] mlir::ModuleOp get() const { return module_.get(); }
  /// Null if there is none.
  [[nodiscard]] mlir::Operation *find(const OpPath &path) const;

private:
  mlir::MLIRContext context_;
  mlir::FallbackAsmResourceMap otherResources_;
  mlir::OwningOpRef<mlir::ModuleOp> module_;
};

std::string textOf(mlir::Operation *op, bool isGeneric = false);

/// For a child: runs `pipeline` and tells each pass that begins. If it fails, it tells the error,
/// the name and the position of its op, and whether it is the verifier's.
bool runAndTell(mlir::ModuleOp module, const std::string &pipeline, bool verifiesEach);
/// "line:column"
std::string positionOf(mlir::Location location);

} // namespace irscope::reduce
