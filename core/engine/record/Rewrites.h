#pragma once

#include "record/Schedule.h"
#include "record/watch/PassWatcher.h"
#include "record/whynot/Conversions.h"

#include <mlir/IR/PatternMatch.h>

namespace irscope::record {

class Attempts;

/// Finds, from the calls that the hooks report, where one pattern, fold or erasure ends and the
/// next begins. Each function that takes `perform` calls it once.
class Rewrites {
public:
  using Action = llvm::function_ref<void()>;
  using Attempt = llvm::function_ref<mlir::LogicalResult()>;
  /// What to call while the patterns for one op are tried.
  struct PatternCallbacks {
    /// Returns false for a pattern that is to be left out.
    llvm::function_ref<bool(const mlir::Pattern &)> allows;
    llvm::function_ref<void(const mlir::Pattern &)> begin;
    /// The pattern returned failure, and its driver has undone what it can.
    llvm::function_ref<void()> failed;
    /// It returned success, and a conversion has undone it since what it made is not legal.
    llvm::function_ref<void()> refused;
  };

  explicit Rewrites(Stepper &stepper) : stepper_(stepper) {}

  Mirror &mirror() { return stepper_.mirror(); }
  /// Null unless a question is about the pass that is running.
  Inquiry *inquiry() { return inquiry_; }
  void setInquiry(Inquiry *inquiry) { inquiry_ = inquiry; }
  Conversions &conversions() { return conversions_; }
  void setWatcher(PassWatcher *watcher) { watcher_ = watcher; }
  /// Whether a replacement or an erasure outside any pattern is a whole rewrite, as it is in the
  /// greedy driver and in the clean-up that follows bufferization.
  void setDriven(bool driven) { driven_ = driven; }

  void insert(mlir::Operation *op) const {
    if (stepper_.beforeInsertion)
      stepper_.beforeInsertion();
    noteChange(op, true);
  }
  /// Notes, for the report of a crash, an op that a pass changes outside any rewrite.
  void touch(mlir::Operation *op, const char *done);
  void replace(mlir::Operation *op, mlir::ValueRange values);
  void erase(mlir::Operation *op, Action perform);
  /// Without a rewriter.
  void eraseDirectly(mlir::Operation *op, Action perform);
  /// `op` is being taken out of its block, and is still in the list.
  void unlink(mlir::Operation *op);
  /// One of the affine dialect's utilities.
  void transformLoop(mlir::Operation *loop, Action perform);
  void move(mlir::Operation *op, mlir::Block *destination, Action perform);
  mlir::LogicalResult fold(mlir::Operation *op, llvm::SmallVectorImpl<mlir::OpFoldResult> &results,
                           Attempt perform);
  mlir::LogicalResult
  applyPatterns(mlir::Operation *op, mlir::PatternRewriter &rewriter,
                llvm::function_ref<mlir::LogicalResult(PatternCallbacks)> perform);
  /// One attempt, as MLIR's actions report it where the hooks do not work.
  void applyPattern(mlir::Operation *op, llvm::function_ref<std::string()> name, Action perform);
  mlir::LogicalResult driveGreedily(Attempt perform);
  mlir::LogicalResult simplifyRegions(mlir::Operation *owner, Attempt perform);
  /// `perform` says whether it succeeded.
  void vectorize(mlir::Operation *op, const VectorizationRequest &request,
                 llvm::function_ref<bool()> perform);
  void beginTransform(mlir::transform::TransformState &state, mlir::Operation *transform);
  void endTransform(mlir::transform::TransformState &state, mlir::Operation *transform,
                    const mlir::DiagnosedSilenceableFailure &result);

private:
  void noteChange(mlir::Operation *op, bool isNew = false) const {
    if (stepper_.listener)
      stepper_.listener->change(op, isNew);
  }
  [[nodiscard]] bool standsAlone() const { return driven_ && !stepper_.isOpen(); }
  llvm::StringRef labelOf(llvm::StringRef debugName, llvm::StringRef opName);
  /// Also listens for why they fail, in a conversion or for a question.
  mlir::LogicalResult
  tryPatterns(mlir::Operation *op, mlir::PatternRewriter &rewriter, PatternCallbacks callbacks,
              llvm::function_ref<mlir::LogicalResult(PatternCallbacks)> perform);
  void finishPattern(llvm::StringRef name, bool materializes);

  Stepper &stepper_;
  Conversions conversions_{stepper_};
  Schedule schedule_{stepper_};
  Inquiry *inquiry_ = nullptr;
  Attempts *attempts_ = nullptr;
  PassWatcher *watcher_ = nullptr;
  bool driven_ = false;
  /// A greedy driver is at work, which may stop at any rewrite.
  bool isGreedy_ = false;
  /// The op whose replacement is under way outside any pattern.
  mlir::Operation *replacing_ = nullptr;
  llvm::DenseMap<std::pair<const char *, size_t>, std::string> patternNames_;
};

} // namespace irscope::record
