#include "record/whynot/Attempts.h"

#include <llvm/ADT/StringExtras.h>

namespace irscope::record {

using namespace mlir;

Attempts::Attempts(Operation *op, RewriterBase &rewriter, Attempts *&innermost)
    : ForwardingListener(innermost && rewriter.getListener() == innermost ? innermost->driver_
                                                                          : rewriter.getListener()),
      name_(op->getName()), rewriter_(rewriter), innermost_(innermost),
      previous_(std::exchange(innermost, this)),
      outer_(rewriter.getListener() == previous_ ? previous_ : nullptr),
      driver_(outer_ ? outer_->driver_ : rewriter.getListener()) {
  rewriter.setListener(this);
}

Attempts::~Attempts() {
  rewriter_.setListener(outer_ ? outer_ : driver_);
  innermost_ = previous_;
}

void Attempts::begin() {
  stated_.clear();
  products_.clear();
  stuckProduct_ = {};
  ofStuckProduct_.clear();
}

void Attempts::failed(StringRef pattern) {
  reasons_.push_back({.obstacle = stated_.empty() ? Obstacle::Unknown : Obstacle::Stated,
                      .text = stated_,
                      .pattern = pattern.str()});
}

void Attempts::refused(StringRef pattern) {
  const auto names = llvm::map_range(products_, [](OperationName op) { return op.getStringRef(); });
  reasons_.push_back({.obstacle = Obstacle::RolledBack,
                      .text = (stuckProduct_.empty() ? name_.getStringRef() : stuckProduct_).str(),
                      .detail = llvm::join(names, ", "),
                      .pattern = pattern.str()});
  for (Reason &reason : ofStuckProduct_) {
    if (reason.obstacle == Obstacle::Stated)
      std::tie(reason.obstacle, reason.detail) =
          std::pair(Obstacle::FailedOnProduct, stuckProduct_);
    if (reason.obstacle == Obstacle::FailedOnProduct || reason.obstacle == Obstacle::RolledBack)
      reasons_.push_back(std::move(reason));
  }
}

void Attempts::giveUp() {
  if (reasons_.empty())
    reasons_.push_back({Obstacle::NoPattern});
  if (outer_) {
    outer_->stuckProduct_ = name_.getStringRef();
    outer_->ofStuckProduct_ = reasons_;
  }
}

void Attempts::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) {
  if (!previous.isSet() && products_.size() < kMostProducts &&
      !llvm::is_contained(products_, op->getName()))
    products_.push_back(op->getName());
  ForwardingListener::notifyOperationInserted(op, previous);
}

void Attempts::notifyMatchFailure(Location location, function_ref<void(Diagnostic &)> describe) {
  Diagnostic diagnostic(location, DiagnosticSeverity::Remark);
  describe(diagnostic);
  // A helper's reason is followed by its caller's, which is the vaguer.
  const std::string text = StringRef(diagnostic.str()).trim().str();
  if (!StringRef(stated_).contains(text))
    stated_ += (stated_.empty() ? "" : "; ") + text;
  ForwardingListener::notifyMatchFailure(location, describe);
}

} // namespace irscope::record
