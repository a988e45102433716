#pragma once

#include "interpreter/Interpreter.h"
#include "native/Stopwatch.h"

#include <mlir/IR/BuiltinOps.h>

namespace mlir {
class ExecutionEngine;
}

namespace irscope::interpreter {

/// A module as machine code, made by MLIR's ExecutionEngine. It is much faster than the
/// interpreter, and finds no fault but a crash.
class NativeCode {
public:
  /// Null if the module cannot be lowered or compiled. With `optimization`, as in LLVM's -O2, it is
  /// compiled to be timed, and has the lines of its locations as debug information.
  static std::unique_ptr<NativeCode> of(mlir::ModuleOp module,
                                        std::optional<unsigned> optimization = {});
  ~NativeCode();

  /// The copy that was compiled, in the LLVM dialect.
  [[nodiscard]] mlir::ModuleOp module() const { return *module_; }

  /// Runs a function of `module()` in a fork, which first calls `confine` if that is given.
  /// Functions with no body are those of the interpreter, so the code reaches nothing outside but
  /// libm.
  Outcome run(const Callee &callee, llvm::ArrayRef<Argument> arguments, const Options &options,
              void (*confine)(), Stopwatch *stopwatch = nullptr) const;
  /// For code that is to be timed. Looking up `anyFunction` is what compiles the module.
  [[nodiscard]] std::vector<LineRow> lines(llvm::StringRef anyFunction) const;

private:
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  /// The functions that had no body, by the number with which they call back.
  std::vector<mlir::Operation *> outside_;
  std::unique_ptr<mlir::ExecutionEngine> engine_;
};

} // namespace irscope::interpreter
