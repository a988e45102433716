#pragma once

#include "support/Support.h"

// MLIR uses this word of Qt's.
#undef emit
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>

namespace irscope::test {

inline constexpr auto kPipeline = "one-shot-bufferize{bufferize-function-boundaries},canonicalize,"
                                  "func.func(convert-linalg-to-loops)";

/// Someone else's program, with a PassManager of its own.
struct Compiler {
  Compiler(const QString &path, const char *pipeline);

  bool run() { return mlir::succeeded(passes.run(*module)); }
  size_t count(llvm::StringRef name);

  mlir::MLIRContext context;
  mlir::PassManager passes{&context, "builtin.module"};
  mlir::OwningOpRef<mlir::ModuleOp> module;
};

/// Runs the default pipeline under an audit. `tamper` may change each step's rows first.
std::optional<std::string> audited(const QString &path, const std::function<void(Batch &)> &tamper,
                                   bool useHooks, Trace *copy = nullptr);

} // namespace irscope::test
