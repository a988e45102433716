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

  void notifyOperationInserted(Operation *inserted, OpBuilder::InsertPoint previous) override {
    ForwardingListener::notifyOperationInserted(inserted, previous);
    if (auto copy = dyn_cast<bufferization::AllocTensorOp>(inserted))
      copies_.push_back(copy);
  }

  void finishCopies() {
    if (copies_.empty())
      return;
    auto rows = llvm::map_to_vector(copies_, [this](auto copy) { return explain(copy); });
    for (const auto [row, copy] : llvm::zip(rows, copies_))
      if (exists(row.original))
        stepper_.mirror().names().suggest(copy, row.original, "_new");
    stepper_.setSubject(op_);
    stepper_.flush();
    for (const auto [row, copy] : llvm::zip(rows, copies_)) {
      row.step = stepper_.step();
      row.op = stepper_.mirror().idOf(copy.getOperation());
      stepper_.rows().copies.push_back(row);
    }
    copies_.clear();
    stepper_.commit({StepKind::CopyInsertion, op_->getName().getStringRef()});
  }

private:
  /// The mirror still has the operands that the ops had before this copy.
  [[nodiscard]] ValueId formerValue(OpOperand &use) const {
    const OpNode *user = stepper_.mirror().node(use.getOwner());
    const bool known = user && use.getOperandNumber() < user->operandCount;
    return ValueId{known ? user->references[use.getOperandNumber()] : 0};
  }

  CopyRow explain(bufferization::AllocTensorOp copy) {
    CopyRow row{.reason = analysis_ ? CopyReason::Unexplained : CopyReason::CopyBeforeWrite};
    row.original = stepper_.mirror().idOf(copy.getCopy());
    if (!copy->use_empty())
      row.original = formerValue(*copy->use_begin());
    // A loop copies what it yields when that may not be the buffer that it started with.
    if (op_->isProperAncestor(copy)) {
      row.reason = CopyReason::LoopYield;
      return row;
    }
    // The copy stands before the op and feeds it, or behind an op that only makes a view.
    const bool copiesResult = op_->isBeforeInBlock(copy);
    if (copiesResult && op_->getNumResults() == 1)
      row.original = stepper_.mirror().idOf(op_->getResult(0));
    for (OpOperand &operand : op_->getOpOperands())
      if (analysis_ && (copiesResult || operand.get() == copy) &&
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
  SmallVector<bufferization::AllocTensorOp> copies_;
};

} // namespace

LogicalResult watchCopyInsertion(Stepper &stepper, Operation *op, RewriterBase &rewriter,
                                 const AnalysisWatcher *analysis,
                                 const bufferization::AnalysisState &state,
                                 function_ref<LogicalResult()> resolve) {
  OpBuilder::Listener *former = rewriter.getListener();
  CopyListener listener(stepper, op, analysis, state, former);
  rewriter.setListener(&listener);
  stepper.open(op, "resolving the conflicts of");
  // A copy is complete, with its uses rewired, by the time that the next op is inserted.
  stepper.beforeInsertion = [&] { listener.finishCopies(); };
  const LogicalResult result = resolve();
  stepper.beforeInsertion = nullptr;
  listener.finishCopies();
  stepper.close();
  rewriter.setListener(former);
  stepper.commitIfChanged({StepKind::CopyInsertion, op->getName().getStringRef()});
  return result;
}

} // namespace irscope::record
