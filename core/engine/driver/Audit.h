#pragma once

#include "trace/Snapshot.h"

#include <llvm/ADT/DenseSet.h>
#include <mlir/IR/Operation.h>

namespace irscope::record {

/// Checks a recording against the live IR, with none of the recorder's own means. After every
/// step it compares their structure. Whenever an op has a text that it has not yet vouched for,
/// it also has MLIR parse the replayed IR, and compares that op with the live one.
class Audit {
public:
  /// Takes the rows of the next step. Returns the difference, if this step is the first with one.
  std::optional<std::string> check(Batch rows, mlir::Operation *root);
  /// Compares the last step, as MLIR reads and prints it, with the result of another run.
  [[nodiscard]] std::optional<std::string> checkResult(mlir::Operation *unobserved) const;

private:
  Trace trace_;
  bool failed_ = false;
  llvm::DenseSet<std::pair<FormId, uint64_t>> vouched_;
};

} // namespace irscope::record
