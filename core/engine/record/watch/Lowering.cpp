// Watches linalg ops become loops.

#include "record/meaning/OpFactOverrides.h"
#include "record/watch/PassWatcher.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;

class LoweringWatcher : public PassWatcher {
public:
  explicit LoweringWatcher(Stepper &stepper) : stepper_(stepper), mirror_(stepper.mirror()) {}

  void beforePatterns(Operation *op) override {
    auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
    name_ = linalgOp && linalgOp.hasPureBufferSemantics() ? op->getName().getStringRef() : "";
    if (name_.empty())
      return;
    subject_ = op;
    following_ = op->getNextNode();
    rows_.assign(linalgOp.getNumLoops(), {});
    indices_.assign(rows_.size(), {});
    for (const auto [row, type] : llvm::zip(rows_, linalgOp.getIteratorTypesArray()))
      row.reduction = type == utils::IteratorType::reduction;
    // A loop runs over the first extent that its dimension indexes on its own.
    for (OpOperand &operand : op->getOpOperands())
      for (const auto [position, expression] :
           llvm::enumerate(linalgOp.getMatchingIndexingMap(&operand).getResults()))
        if (const auto dimension = dyn_cast<AffineDimExpr>(expression);
            dimension && !exists(rows_[dimension.getPosition()].bound)) {
          rows_[dimension.getPosition()].bound = mirror_.idOf(operand.get());
          rows_[dimension.getPosition()].boundDimension = position;
        }
  }

  // The body is cloned into the loops, and it is the clones of `linalg.index` that are replaced.
  void beforeReplace(Operation *op, ValueRange values) override {
    auto index = dyn_cast<linalg::IndexOp>(op);
    if (!index || name_.empty() || index.getDim() >= indices_.size() || mirror_.node(op))
      return;
    indices_[index.getDim()] = values.front();
    for (linalg::IndexOp original : subject_->getRegion(0).getOps<linalg::IndexOp>())
      if (original.getDim() == index.getDim())
        mirror_.replaced(original, values.front());
  }

  void afterPattern(StepLabel &label) override {
    if (name_.empty() || stepper_.subjectIfAlive())
      return;
    label = {StepKind::Lower, std::exchange(name_, "")};
    size_t dimension = 0;
    auto loop =
        dyn_cast_if_present<LoopLikeOpInterface>(following_ ? following_->getPrevNode() : nullptr);
    for (; loop && dimension < rows_.size(); loop = innerLoop(loop))
      for (const Value induction : loop.getLoopInductionVars().value_or(SmallVector<Value>())) {
        if (dimension == rows_.size())
          break;
        LoopRow row = rows_[dimension];
        row.step = stepper_.step();
        row.loop = mirror_.idOf(loop);
        row.induction = mirror_.idOf(induction);
        row.indexReplacement = mirror_.idOf(indices_[dimension]);
        row.dimension = dimension++;
        stepper_.rows().loops.push_back(row);
      }
  }

private:
  static LoopLikeOpInterface innerLoop(Operation *outer) {
    auto inner = outer->getRegion(0).getOps<LoopLikeOpInterface>();
    return inner.empty() ? nullptr : *inner.begin();
  }

  Stepper &stepper_;
  Mirror &mirror_;
  StringRef name_; ///< Empty unless patterns are being tried on a linalg op.
  Operation *subject_ = nullptr;
  Operation *following_ = nullptr;
  SmallVector<LoopRow> rows_;
  SmallVector<Value> indices_;
};

} // namespace

std::unique_ptr<PassWatcher> watchLowering(Stepper &stepper, Pass &pass, Operation * /*op*/) {
  const bool lowers = llvm::is_contained(
      {PassRole::LoopLowering, PassRole::ParallelLoopLowering, PassRole::AffineLoopLowering},
      roleOfPass(pass.getArgument()));
  return lowers ? std::make_unique<LoweringWatcher>(stepper) : nullptr;
}

} // namespace irscope::record
