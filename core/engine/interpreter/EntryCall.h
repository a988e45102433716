#pragma once

#include "interpreter/machine/Machine.h"

namespace irscope::interpreter {

/// The call that starts a run: it makes the arguments, and notes in the outcome what the caller
/// sees.
class EntryCall {
public:
  /// Throws CannotRun.
  EntryCall(Machine &machine, const Callee &callee, llvm::ArrayRef<Argument> arguments);

  [[nodiscard]] llvm::ArrayRef<Array> heldArguments() const { return held_; }
  /// Has `invoke` call the function as it is in the IR, and notes the results.
  void make(llvm::function_ref<std::vector<Value>(std::vector<Value>)> invoke);
  void noteFinalArguments();

private:
  [[nodiscard]] mlir::Operation *exit() const {
    return machine_.returnedBy ? machine_.returnedBy : callee_.op;
  }

  Machine &machine_;
  const Callee &callee_;
  std::vector<Value> values_;
  std::vector<Array> held_;
};

/// Does the work, and notes in the outcome how it ended.
void runToEnd(Machine &machine, llvm::function_ref<void()> work);

} // namespace irscope::interpreter
