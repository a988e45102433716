#pragma once

#include "record/whynot/Reason.h"

#include <mlir/IR/PatternMatch.h>

namespace irscope::record {

/// Listens to a rewriter while the patterns for one op are tried, and keeps why each failed.
class Attempts : public mlir::RewriterBase::ForwardingListener {
public:
  /// `innermost` is kept pointing at the newest of these, since a conversion legalizes what a
  /// pattern made before it accepts that pattern.
  Attempts(mlir::Operation *op, mlir::RewriterBase &rewriter, Attempts *&innermost);
  ~Attempts() override;
  Attempts(const Attempts &) = delete;
  Attempts &operator=(const Attempts &) = delete;

  void begin();
  void failed(llvm::StringRef pattern);
  /// The pattern succeeded, and its driver then refused what it made.
  void refused(llvm::StringRef pattern);
  /// No pattern applied.
  void giveUp();
  [[nodiscard]] Reasons &reasons() { return reasons_; }

  void notifyOperationInserted(mlir::Operation *op, mlir::OpBuilder::InsertPoint previous) override;
  void notifyMatchFailure(mlir::Location location,
                          llvm::function_ref<void(mlir::Diagnostic &)> describe) override;

private:
  static constexpr size_t kMostProducts = 6;

  mlir::OperationName name_;
  mlir::RewriterBase &rewriter_;
  Attempts *&innermost_;
  Attempts *previous_;
  /// The one whose pattern made this op.
  Attempts *outer_;
  mlir::OpBuilder::Listener *driver_;
  Reasons reasons_;

  // Of the pattern that is being tried.
  std::string stated_;
  llvm::SmallVector<mlir::OperationName, kMostProducts> products_;
  llvm::StringRef stuckProduct_;
  Reasons ofStuckProduct_;
};

} // namespace irscope::record
