#pragma once

#include <llvm/ADT/FunctionExtras.h>
#include <llvm/Support/SaveAndRestore.h>
#include <mlir/IR/Diagnostics.h>

#include <thread>

// A compiler may use one MLIRContext on several threads. So the recorder changes no setting of a
// context, and what it needs to be otherwise holds only for the thread that it records.

namespace irscope::record {

/// Hooks.cpp has the context's getters answer by these.
struct ThreadState {
  /// While above zero, MLIR is told that the context has no threads, and so runs passes on this
  /// one.
  static thread_local unsigned serialDepth;
  static thread_local bool omitsOpsFromDiagnostics;
};

/// While it lives, `handler` is asked first about this thread's diagnostics. If it returns failure,
/// the other handlers get them too.
class DiagnosticListener : mlir::ScopedDiagnosticHandler {
public:
  DiagnosticListener(mlir::MLIRContext *context,
                     llvm::unique_function<mlir::LogicalResult(mlir::Diagnostic &)> handler)
      : ScopedDiagnosticHandler(
            context, [thread = std::this_thread::get_id(),
                      handler = std::move(handler)](mlir::Diagnostic &diagnostic) mutable {
              return thread == std::this_thread::get_id() ? handler(diagnostic) : mlir::failure();
            }) {}
};

/// While it lives, this thread's diagnostics are dropped, and no op is printed for them.
class QuietDiagnostics {
public:
  explicit QuietDiagnostics(mlir::MLIRContext *context)
      : listener_(context, [](mlir::Diagnostic &) { return mlir::success(); }) {}

private:
  DiagnosticListener listener_;
  llvm::SaveAndRestore<bool> omits_{ThreadState::omitsOpsFromDiagnostics, true};
};

} // namespace irscope::record
