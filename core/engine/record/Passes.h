#pragma once

#include "record/watch/Bufferization.h"

namespace irscope::record {

/// The passes that only run the passes nested in them have no name of their own.
bool isAdaptor(const mlir::Pass &pass);
/// As a pipeline spells it, or else as its class is called.
std::string nameOf(const mlir::Pass &pass);

/// Follows a PassManager from pass to pass: sets up the watchers that each needs, and at its end
/// finds the changes that nothing announced.
class Passes {
public:
  /// Without `useHooks`, or where they do not work, patterns are found through MLIR's actions.
  Passes(Stepper &stepper, mlir::MLIRContext *context, bool useHooks);
  ~Passes();
  Passes(const Passes &) = delete;
  Passes &operator=(const Passes &) = delete;

  void inquire(MakeInquiry make) { inquiry_ = make(stepper_); }
  /// Before the first pass. It takes the hooks.
  void steer(const std::vector<Override> &overrides);
  void before(mlir::Pass &pass, mlir::Operation *op);
  void after(mlir::Pass &pass, mlir::Operation *op);
  void addDiagnostic(const mlir::Diagnostic &diagnostic);

private:
  struct Run {
    PassId id{};
    llvm::StringRef name;
    mlir::Pass *pass = nullptr;
    mlir::Operation *anchor = nullptr;
    llvm::StringRef text;
    StepIndex start = 0;
    uint32_t position = 0;
    std::unique_ptr<PassWatcher> watcher;
    size_t searched = 0; ///< How many ops were looked at before the passes that it started.
  };
  struct Entry {
    StringId name{};
    StringId text{};
    uint32_t position = 0;
  };

  void resume(const Run &run);
  void watchActions();

  Stepper &stepper_;
  mlir::MLIRContext *context_;
  Rewrites rewrites_{stepper_};
  BufferizationWatcher bufferization_{stepper_, rewrites_, context_};
  bool hooked_;
  bool handlesActions_ = false;
  std::unique_ptr<Inquiry> inquiry_;
  /// A pass may run a pipeline of its own.
  std::vector<Run> running_;
  llvm::DenseMap<mlir::Pass *, Entry> entries_;
  uint32_t positions_ = 0;
};

} // namespace irscope::record
