#include "record/watch/CopyInsertion.h"

#include <mlir/Dialect/Bufferization/IR/Bufferization.h>

namespace irscope::record {
namespace {

using namespace mlir;

class CopyListener : public RewriterBase::ForwardingListener {
public:
  CopyListener(Stepper &stepper, Operation *op, const AnalysisWatcher *analysis,
               const bufferization::AnalysisState &state, OpBuilder::Listener *next)
      : ForwardingListener(next), stepper_(stepper), op_(op), analysis_(analysis), state_(state) {}

  // A copy is complete, with its uses rewired, by the time that the next op is made.
  void notifyOperationInserted(Operation *inserted, OpBuilder::InsertPoint previous) override {
    ForwardingListener::notifyOperationInserted(inserted, previous);
    finishCopy(inserted);
    copy_ = dyn_cast<bufferization::AllocTensorOp>(inserted);
  }

  void finishCopy(Operation *withheld) {
    if (!copy_)
      return;
    CopyRow row = explain();
    stepper_.setSubject(op_);
    stepper_.flush(withheld);
    row.step = stepper_.step();
    row.op = stepper_.mirror().idOf(std::exchange(copy_, nullptr).getOperation());
    stepper_.rows().copies.push_back(row);
    stepper_.commit({StepKind::CopyInsertion, op_->getName().getStringRef()});
  }

private:
  /// The mirror still has the operands that the ops had before this copy.
  [[nodiscard]] ValueId formerValue(OpOperand &use) const {
    const OpNode *user = stepper_.mirror().node(use.getOwner());
    const bool known = user && use.getOperandNumber() < user->operandCount;
    return ValueId{known ? user->references[use.getOperandNumber()] : 0};
  }

  CopyRow explain() {
    CopyRow row{.reason = analysis_ ? CopyReason::Unexplained : CopyReason::CopyBeforeWrite};
    row.original = stepper_.mirror().idOf(copy_.getCopy());
    if (!copy_->use_empty())
      row.original = formerValue(*copy_->use_begin());
    // A loop copies what it yields when that may not be the buffer that it started with.
    if (op_->isProperAncestor(copy_)) {
      row.reason = CopyReason::LoopYield;
      return row;
    }
    // The copy stands before the op and feeds it, or behind an op that only makes a view.
    const bool copiesResult = op_->isBeforeInBlock(copy_);
    if (copiesResult && op_->getNumResults() == 1)
      row.original = stepper_.mirror().idOf(op_->getResult(0));
    for (OpOperand &operand : op_->getOpOperands())
      if (analysis_ && (copiesResult || operand.get() == copy_) &&
          analysis_->outOfPlaceStep(operand)) {
        row.reason = CopyReason::Decision;
        row.decision = analysis_->outOfPlaceStep(operand);
        addMerges(operand);
      }
    return row;
  }

  /// With the copy in place, the op works on its operand's buffer after all.
  void addMerges(OpOperand &operand) {
    Mirror &mirror = stepper_.mirror();
    for (const bufferization::AliasingValue &alias : state_.getAliasingValues(operand))
      stepper_.rows().merges.push_back(
          {stepper_.step(), mirror.idOf(op_), operand.getOperandNumber(), mirror.idOf(alias.value),
           alias.isDefinite && alias.relation == bufferization::BufferRelation::Equivalent});
  }

  Stepper &stepper_;
  Operation *op_;
  const AnalysisWatcher *analysis_;
  const bufferization::AnalysisState &state_;
  bufferization::AllocTensorOp copy_;
};

} // namespace

LogicalResult watchCopyInsertion(Stepper &stepper, Operation *op, RewriterBase &rewriter,
                                 const AnalysisWatcher *analysis, const bufferization::AnalysisState &state,
                                 function_ref<LogicalResult()> resolve) {
  OpBuilder::Listener *former = rewriter.getListener();
  CopyListener listener(stepper, op, analysis, state, former);
  rewriter.setListener(&listener);
  stepper.open(op, "resolving the conflicts of");
  const LogicalResult result = resolve();
  listener.finishCopy(nullptr);
  stepper.close();
  rewriter.setListener(former);
  stepper.commitIfChanged({StepKind::CopyInsertion, op->getName().getStringRef()});
  return result;
}

} // namespace irscope::record
