#include "record/whynot/Conversions.h"

#include <mlir/Transforms/DialectConversion.h>

namespace irscope::record {
namespace {

using namespace mlir;

Reason legalityOf(Operation *op, const ConversionTarget &target, bool isFull) {
  for (Operation *outer = op->getParentOp(); outer; outer = outer->getParentOp())
    if (const auto legal = target.isLegal(outer); legal && legal->isRecursivelyLegal)
      return {Obstacle::LegalWithin, outer};
  if (target.isLegal(op))
    return {.obstacle = Obstacle::Legal,
            .number =
                target.getOpAction(op->getName()) == ConversionTarget::LegalizationAction::Dynamic};
  return {target.isIllegal(op) ? Obstacle::Illegal
          : isFull             ? Obstacle::NotLegalInFullConversion
                               : Obstacle::NeitherLegalNorIllegal};
}

Reasons verdictOn(Operation *op, const ConversionTarget &target, bool isFull) {
  Reason verdict = legalityOf(op, target, isFull);
  verdict.pattern = "ConversionTarget";
  return {verdict};
}

} // namespace

LogicalResult Conversions::drive(ArrayRef<Operation *> roots, const ConversionTarget &target,
                                 bool isFull, Inquiry *inquiry,
                                 function_ref<LogicalResult()> perform) {
  if (isActive() || stepper_.isOpen())
    return perform();
  if (stepper_.mirror().isDirty())
    stepper_.settle();
  if (inquiry)
    for (Operation *root : roots)
      inquiry->derive(root, [&](Operation *op) { return verdictOn(op, target, isFull); });

  ConversionRow row{.pass = stepper_.pass(), .start = stepper_.lastStep()};
  target_ = &target;
  const LogicalResult converted = perform();
  target_ = nullptr;
  superseded_.clear();

  row.step = stepper_.lastStep();
  row.failed = failed(converted);
  Operation *stuck = std::exchange(stuck_, nullptr);
  if (row.failed && exists(stuckId_) && stuck && stepper_.mirror().idOf(stuck) == stuckId_ &&
      (isFull || target.isIllegal(stuck))) {
    row.illegal = stuckId_;
    write(stepper_, stuckId_, verdictOn(stuck, target, isFull));
    write(stepper_, stuckId_, reasons_);
  }
  if (row.failed || row.step > row.start)
    stepper_.rows().conversions.push_back(row);
  return converted;
}

void Conversions::supersede(Operation *op) {
  if (const OpId id = isActive() ? stepper_.mirror().idOf(op) : OpId::None; exists(id))
    superseded_.insert(id);
}

void Conversions::supersedeIfIllegal(Operation *op) {
  if (target_->getOpAction(op->getName()) == ConversionTarget::LegalizationAction::Illegal)
    supersede(op);
}

void Conversions::rollBackTo(size_t mark) {
  while (superseded_.size() > mark)
    superseded_.pop_back();
}

void Conversions::afterStep() {
  for (const OpId op : superseded_)
    stepper_.rows().superseded.push_back({stepper_.lastStep(), op});
  superseded_.clear();
}

void Conversions::commitErasure(Operation *op) {
  // A rollback destroys its ops at once, and the mirror has let go of those.
  if (!stepper_.mirror().node(op))
    return;
  // The list tells of an op just before it lets go of it, so the step is read with the op out.
  llvm::simple_ilist<Operation> list;
  const auto next = std::next(op->getIterator());
  list.remove(*op);
  stepper_.setSubject(op);
  stepper_.commitIfChanged({StepKind::Erase, kReplacedOp});
  list.insert(next, *op);
}

void Conversions::gaveUpOn(Operation *op, Reasons reasons) {
  stuck_ = op;
  stuckId_ = stepper_.mirror().idOf(op);
  reasons_ = std::move(reasons);
}

} // namespace irscope::record
