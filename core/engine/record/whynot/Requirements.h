#pragma once

#include "record/whynot/Reason.h"

// What MLIR's passes need, and do nothing without.

namespace irscope::record {

/// One run of a pass.
class PassInvocation {
public:
  /// `pass` is in pipeline syntax, with all its options.
  PassInvocation(llvm::StringRef pass, mlir::Operation *anchor) : pass_(pass), anchor_(anchor) {}

  [[nodiscard]] llvm::StringRef name() const { return pass_.substr(0, pass_.find('{')); }
  [[nodiscard]] mlir::Operation *anchor() const { return anchor_; }
  /// Empty if the pass has no value for it.
  [[nodiscard]] std::string option(llvm::StringRef key) const;
  [[nodiscard]] bool isSet(llvm::StringRef key) const;

private:
  llvm::StringRef pass_;
  mlir::Operation *anchor_;
};

/// What the pass needs and does not have, for this op.
std::optional<Reason> unmetRequirement(mlir::Operation *op, const PassInvocation &setting);
/// The same, if it holds for all ops that the pass could be meant for.
std::optional<Reason> causeOfIdleness(const PassInvocation &setting);

} // namespace irscope::record
