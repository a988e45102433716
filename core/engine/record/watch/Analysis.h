#pragma once

#include "record/Stepper.h"

#include <mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h>

namespace irscope::record {

/// Follows One-Shot Analysis by the questions that it asks of ops, and makes each of its
/// decisions a step.
class AnalysisWatcher {
public:
  using State = mlir::bufferization::OneShotAnalysisState;

  explicit AnalysisWatcher(Stepper &stepper) : stepper_(stepper), mirror_(stepper.mirror()) {}

  /// Comes before each question. If a decision was taken since the last one, records it.
  void poll(const State &state) {
    if (&state != state_ || state.getStatNumTensorInPlace() != inPlace_ ||
        state.getStatNumTensorOutOfPlace() != outOfPlace_)
      catchUp(state);
  }

  void askedIfWrites(mlir::OpOperand &operand) {
    lastWrites_ = &operand;
    askedWritable_ = false;
    searched_ = nullptr;
    lastPair_ = {};
  }
  void askedForAliases(mlir::OpOperand &operand) {
    lastAliases_ = &operand;
    searched_ = askedWritable_ ? &operand : nullptr;
  }
  void askedIfForced(mlir::OpOperand &operand) { lastForced_ = &operand; }
  void askedIfWritable() { askedWritable_ = true; }
  void askedIfConflicting(mlir::OpOperand *read, mlir::OpOperand *write) {
    lastPair_ = {read, write};
  }
  /// The analysis is searching for conflicts, which is where its time goes.
  void searching();
  /// All decisions around `op` are taken.
  void askedToVerify(mlir::Operation *op, const State &state);

  /// What the analysis is told in place of an op's answer, where an override says otherwise.
  bool isWritable(mlir::Value value, bool answer, const State &state);
  [[nodiscard]] bool hidesConflict(mlir::OpOperand &read, mlir::OpOperand &write,
                                   const State &state) const;

  /// False in a function that the analysis left out.
  [[nodiscard]] bool covers(mlir::Operation *op) const;
  /// The step that put `operand` out of place, or 0.
  [[nodiscard]] StepIndex outOfPlaceStep(mlir::OpOperand &operand) const;

private:
  struct Decided {
    StepIndex step = 0;
    bool inPlace = false;
  };

  void catchUp(const State &state);
  void decide(mlir::OpOperand &operand, DecisionRow row, const State &state);
  [[nodiscard]] mlir::OpOperand *refusedOperand(const State &state) const;
  DecisionRow explainRefusal(mlir::OpOperand &operand, const State &state);
  /// The analysis has just kept `operand` out of place.
  void decideRefusal(mlir::OpOperand &operand, const State &state);
  void addEquivalences(mlir::Operation *op, const State &state);

  Stepper &stepper_;
  Mirror &mirror_;
  const State *state_ = nullptr;
  int64_t inPlace_ = 0;
  int64_t outOfPlace_ = 0;
  mlir::OpOperand *lastWrites_ = nullptr;
  mlir::OpOperand *lastAliases_ = nullptr;
  mlir::OpOperand *lastForced_ = nullptr;
  mlir::OpOperand *reported_ = nullptr;
  std::pair<mlir::OpOperand *, mlir::OpOperand *> lastPair_;
  bool askedWritable_ = false;
  /// The operand whose results are being searched for one that may not be written.
  mlir::OpOperand *searched_ = nullptr;
  mlir::OpOperand *refusedByOverride_ = nullptr;
  /// The values that an override has put into one buffer. Their conflicts must cause no other copy.
  llvm::DenseSet<mlir::Value> overruled_;
  llvm::DenseMap<mlir::OpOperand *, Decided> decided_;
  llvm::DenseSet<mlir::Operation *> verified_;
};

/// Writes what the analysis holds about the signatures of the functions.
void recordBoundaries(Stepper &stepper, const AnalysisWatcher::State &state);

} // namespace irscope::record
