#pragma once

#include "check/Conversions.h"
#include "interpreter/Interpreter.h"
#include "native/NativeCode.h"
#include "session/Recording.h"
#include "trace/Snapshot.h"

#include <llvm/Support/ScopedPrinter.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::interpreter {

/// The IR after a step, as MLIR parses its text. Its ops have the lines of the input as locations.
/// It has a context of its own, in which its resources keep their names.
class Program {
public:
  struct Function {
    std::string name; ///< Without its `@`; "inner::f" in a named module.
    mlir::FunctionOpInterface op;
  };

  Program(const mlir::DialectRegistry &dialects, const Trace &trace, StepIndex step);
  /// For a step that is known not to be usable.
  Program(StepIndex step, std::string problem);

  [[nodiscard]] StepIndex step() const { return step_; }
  /// Why there is no IR, as in "does not verify: …"; empty if there is.
  [[nodiscard]] const std::string &problem() const { return problem_; }

  /// Those with a body.
  [[nodiscard]] const std::vector<Function> &functions() const { return functions_; }
  /// Null if there is none.
  [[nodiscard]] mlir::FunctionOpInterface find(std::string_view name) const;
  /// The one called `wanted`; else `main` or `entry`; else the public ones; else all.
  [[nodiscard]] std::vector<Function> entries(std::string_view wanted) const;

  /// The public functions, other than `entries`, that are not the same in `later`, or all of them
  /// if that is null.
  [[nodiscard]] std::vector<Function> changedBeside(const std::vector<Function> &entries,
                                                    const Program *later) const;
  [[nodiscard]] mlir::ModuleOp module() const { return module_.get(); }
  /// The module around a function, compiled when this is first called; null if it cannot be.
  [[nodiscard]] const NativeCode *nativeCodeFor(mlir::Operation *function) const;
  [[nodiscard]] bool isInLlvmDialect() const { return isInLlvmDialect_; }

  /// What a function and its callees leave to rounding.
  struct Rounding {
    bool allowsReordering = false;
    std::set<std::string> mathFunctions;
  };
  [[nodiscard]] const Rounding &roundingOf(mlir::Operation *function) const;

  /// The kinds of op in the module that decide whether contractions can be hashed.
  struct Contents {
    bool mayContract = false;        ///< It has a reduction or a loop.
    bool hasTosaContraction = false; ///< One that is not hashed.
    bool isVectorized = false;
    bool hasLlvmLoad = false;
    int64_t multiplications = 0; ///< Of its reductions and products that have static sizes.
  };
  [[nodiscard]] const Contents &contents() const;

  /// For each function, the fewest elements of arguments on which the interpreter was too slow.
  mutable std::map<std::string, int64_t> slowFrom;
  mutable ModuleIndex index;
  /// The function, and about `most` of the symbols that it leads to, nearest first. Empty for null.
  [[nodiscard]] std::vector<mlir::Operation *> withCallees(mlir::Operation *function,
                                                           size_t most = SIZE_MAX) const;

  /// For an op that the trace does not hold, such as one of a hidden body, the op around it.
  [[nodiscard]] OpId idOf(mlir::Operation *op) const;
  [[nodiscard]] ValueId idOf(mlir::Value value) const { return ids_.values.lookup(value); }

private:
  void identify(const Snapshot &ir, OpId id, mlir::Operation *op);
  void identify(const Snapshot &ir, BlockId id, mlir::Block &block);

  void collectFunctions(mlir::Operation *op, const std::string &prefix);

  StepIndex step_;
  std::string problem_;
  std::unique_ptr<mlir::MLIRContext> context_;
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  std::vector<Function> functions_;
  llvm::StringMap<mlir::FunctionOpInterface> byName_;
  TraceIds ids_;
  bool isInLlvmDialect_ = false;
  mutable std::map<mlir::Operation *, Rounding> rounding_;
  mutable std::optional<Contents> contents_;
  mutable std::map<mlir::Operation *, std::unique_ptr<NativeCode>> nativeCode_;
};

/// "linalg.matmul on line 7"
std::string describe(mlir::Operation *op);
/// The same type in another context.
mlir::Type typeIn(mlir::MLIRContext *context, mlir::Type type);

} // namespace irscope::interpreter
