#include "record/steer/SiteFinder.h"

namespace irscope::record {

void SiteFinder::enterPass(llvm::StringRef name, uint32_t position, OpId anchor) {
  if (name == site_.pass && !llvm::is_contained(positions_, position))
    positions_.push_back(position);
  isInPass_ = site_.passNumber < positions_.size() && positions_[site_.passNumber] == position;
  hasBegun_ |= isInPass_;
  anchor_ = anchor;
}

bool SiteFinder::read(const Tables &tables) {
  const Batch &rows = tables.rows;
  const StepRow *step = rows.steps.empty() ? nullptr : &rows.steps.back();
  const bool rewritesOp = step && isDue() && isOp(step->subject);
  const bool isLike = step && isInPass_ && step->kind == site_.kind &&
                      tables.text(step->name) == site_.name &&
                      isOp(exists(step->subject) ? step->subject : anchor_) &&
                      (rows.decisions.empty() || rows.decisions.back().operand == site_.operand);
  for (const OpRow &op : rows.ops) {
    ++opCount_;
    if (op.line == site_.line && op.column == site_.column &&
        (opsInPlace_++ == site_.opNumber || rewritesOp))
      ops_.push_back(OpId{opCount_});
  }
  return isLike && steps_++ == site_.earlier;
}

} // namespace irscope::record
