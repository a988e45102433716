#include "record/watch/Analysis.h"

#include "record/watch/Refusals.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::record {

using namespace mlir;
using namespace mlir::bufferization;

namespace {

/// Functions are analysed one by one; without function boundaries, all at once.
Operation *scopeOf(Operation *op) {
  while (!isa<FunctionOpInterface>(op) && op->getParentOp())
    op = op->getParentOp();
  return op;
}

} // namespace

void AnalysisWatcher::catchUp(const State &state) {
  if (&state != state_ || state.getStatNumTensorInPlace() < inPlace_ ||
      state.getStatNumTensorOutOfPlace() < outOfPlace_) {
    lastWrites_ = lastAliases_ = lastForced_ = nullptr;
    decided_.clear();
    verified_.clear();
    overruled_.clear();
  } else if (state.getStatNumTensorOutOfPlace() > outOfPlace_) {
    if (OpOperand *operand = refusedOperand(state))
      decideRefusal(*operand, state);
  } else if (lastAliases_ && state.isInPlace(*lastAliases_) &&
             !decided_.lookup(lastAliases_).inPlace) {
    decide(*lastAliases_,
           {.placement = lastAliases_ == lastForced_ ? Placement::Forced : Placement::InPlace},
           state);
  }
  state_ = &state;
  inPlace_ = state.getStatNumTensorInPlace();
  outOfPlace_ = state.getStatNumTensorOutOfPlace();
  lastForced_ = nullptr;
}

void AnalysisWatcher::decideRefusal(OpOperand &operand, const State &state) {
  DecisionRow row = std::exchange(refusedByOverride_, nullptr) == &operand
                        ? DecisionRow{.placement = Placement::OverriddenOutOfPlace}
                        : explainRefusal(operand, state);
  // A refusal leaves no mark in the state, so it can be taken back before the next decision.
  if (stepper_.steering().flips(Override::Kind::InPlace, operand)) {
    const_cast<State &>(state).bufferizeInPlace(operand);
    state.applyOnAliases(operand.get(), [this](Value alias) { overruled_.insert(alias); });
    row.placement = Placement::OverriddenInPlace;
  }
  decide(operand, row, state);
}

bool AnalysisWatcher::isWritable(Value value, bool answer, const State &state) {
  if (searched_ && !decided_.contains(searched_) &&
      stepper_.steering().flips(Override::Kind::OutOfPlace, *searched_)) {
    refusedByOverride_ = searched_;
    return false;
  }
  return answer || (overruled_.contains(value) && (!lastWrites_ || state.isInPlace(*lastWrites_) ||
                                                   !state.bufferizesToMemoryWrite(*lastWrites_)));
}

bool AnalysisWatcher::hidesConflict(OpOperand &read, OpOperand &write, const State &state) const {
  return overruled_.contains(read.get()) && overruled_.contains(write.get()) &&
         state.isInPlace(write);
}

OpOperand *AnalysisWatcher::refusedOperand(const State &state) const {
  const auto isUndecided = [&](OpOperand *operand) {
    return operand && !state.isInPlace(*operand) && !decided_.contains(operand);
  };
  // Ops without the interface are asked nothing, so the refusal may be about one of theirs.
  if (OpOperand *write = lastPair_.second;
      isUndecided(write) && !state.getOptions().dynCastBufferizableOp(write->getOwner()))
    return write;
  // The search for writes that may not happen ends by asking for the operand's aliases; the
  // search for conflicts begins by asking whether the operand is written.
  OpOperand *operand = askedWritable_ ? lastAliases_ : lastWrites_;
  return isUndecided(operand) ? operand : nullptr;
}

DecisionRow AnalysisWatcher::explainRefusal(OpOperand &operand, const State &state) {
  const Refusal refusal = deriveRefusal(operand, lastPair_.first, lastPair_.second, state);
  DecisionRow row{.placement = refusal.placement,
                  .definition = mirror_.idOf(refusal.definition),
                  .region = mirror_.idOf(refusal.region)};
  if (refusal.write) {
    row.write = mirror_.idOf(refusal.write->getOwner());
    row.written = mirror_.idOf(refusal.write->get());
    row.assumesWrite = !state.getOptions().dynCastBufferizableOp(refusal.write->getOwner());
  }
  if (refusal.read) {
    row.read = mirror_.idOf(refusal.read->getOwner());
    row.readValue = mirror_.idOf(refusal.read->get());
  }
  return row;
}

void AnalysisWatcher::decide(OpOperand &operand, DecisionRow row, const State &state) {
  Operation *op = operand.getOwner();
  if (!mirror_.node(op))
    return;
  stepper_.open(op, "analysing");
  stepper_.close();
  // These options have the analysis write its findings into the IR, unannounced.
  if (state.getOptions().testAnalysisOnly || state.getOptions().printConflicts) {
    stepper_.searchAnchor();
    stepper_.flush();
  }
  row.step = stepper_.step();
  row.op = mirror_.idOf(op);
  row.operand = operand.getOperandNumber();
  row.value = mirror_.idOf(operand.get());
  row.skipsFunctions = !state.getOptions().bufferizeFunctionBoundaries;
  decided_[&operand] = {row.step, row.inPlace()};
  stepper_.rows().decisions.push_back(row);
  if (row.inPlace())
    for (const AliasingValue &alias : state.getAliasingValues(operand))
      stepper_.rows().merges.push_back({row.step, row.op, row.operand, mirror_.idOf(alias.value)});
  stepper_.commit({StepKind::Analysis, op->getName().getStringRef()});
}

void AnalysisWatcher::searching() {
  if (!lastWrites_ || std::exchange(reported_, lastWrites_) == lastWrites_)
    return;
  Operation *op = lastWrites_->getOwner();
  stepper_.activity().begin("analysing", op->getName().getStringRef(), mirror_.idOf(op));
}

void AnalysisWatcher::askedToVerify(Operation *op, const State &state) {
  Operation *scope = scopeOf(op);
  if (!verified_.insert(scope).second)
    return;
  scope->walk([&](Operation *inner) {
    for (OpOperand &operand : inner->getOpOperands()) {
      if (!isa<TensorLikeType>(operand.get().getType()))
        continue;
      const auto known = decided_.find(&operand);
      const bool inPlace = state.isInPlace(operand);
      if (known != decided_.end() && known->second.inPlace == inPlace)
        continue;
      lastPair_ = {};
      decide(operand,
             inPlace ? DecisionRow{.placement = Placement::InPlace}
                     : explainRefusal(operand, state),
             state);
    }
  });
  scope->walk([&](Operation *inner) { addEquivalences(inner, state); });
}

void AnalysisWatcher::addEquivalences(Operation *op, const State &state) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<TensorLikeType>(operand.get().getType()) || !state.isInPlace(operand))
      continue;
    for (const AliasingValue &alias : state.getAliasingValues(operand))
      if (state.areEquivalentBufferizedValues(operand.get(), alias.value))
        stepper_.rows().merges.push_back({stepper_.lastStep(), mirror_.idOf(op),
                                          operand.getOperandNumber(), mirror_.idOf(alias.value),
                                          1});
  }
}

bool AnalysisWatcher::covers(Operation *op) const { return verified_.contains(scopeOf(op)); }

StepIndex AnalysisWatcher::outOfPlaceStep(OpOperand &operand) const {
  const Decided decided = decided_.lookup(&operand);
  return decided.inPlace ? 0 : decided.step;
}

} // namespace irscope::record
