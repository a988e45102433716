#pragma once

#include "evaluate/machine/Observer.h"
#include "evaluate/play/Memory.h"
#include "evaluate/play/Variant.h"

namespace irscope::evaluate {

/// Turns a run into the moments and the names of a playback.
class Follower : public Observer {
public:
  Follower(const Snapshot &ir, const Variant &program, Playback &playback)
      : ir_(ir), program_(program), playback_(playback), memory_(playback) {}

  Step &run(Block &block) override;
  void touched(mlir::Operation *op, const Array &cells, bool writes) override;
  bool followsIterations(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) override;
  void endIteration(Step &step) override;
  /// Adds what ended the run.
  void finish(const Outcome &outcome);

private:
  /// A call, or an op with regions, that is being run.
  struct Scope {
    mlir::Operation *op = nullptr;
    /// Otherwise it is one moment, and its regions are run unseen.
    bool isFollowed = true;
    bool wasEntered = false;
    bool skipsIteration = false;
    uint64_t unseen = 0;
    /// Its later iterations are run unseen from this moment on.
    size_t patience = SIZE_MAX;
    std::vector<size_t> bindings;
  };
  struct Access {
    mlir::Operation *op;
    Array cells;
    bool writes;
  };

  void enter(Block &block, mlir::Operation *owner);
  void runStep(Step &step);
  void runScope(Step &step);
  void requireFit(const Step &step) const;
  void bind(mlir::Value name, const Value &value, bool mayBeKnown);
  void unbind(Scope &scope);
  void placeAccesses();
  void commit(Moment::Kind kind, mlir::Operation *op);
  [[nodiscard]] MomentIndex now() const { return playback_.moments.size(); }

  Snapshot ir_;
  const Variant &program_;
  Playback &playback_;
  Memory memory_;
  /// Only while the run goes on.
  Machine *machine_ = nullptr;
  std::vector<Scope> scopes_{1};
  llvm::DenseMap<mlir::Value, size_t> bindingOf_;
  std::vector<Access> accesses_;
  bool isFull_ = false;
};

} // namespace irscope::evaluate
