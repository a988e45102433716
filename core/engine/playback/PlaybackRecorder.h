#pragma once

#include "interpreter/machine/Observer.h"
#include "playback/Memory.h"
#include "playback/Variant.h"

namespace irscope::interpreter {

/// Turns a run into the moments and the names of a playback.
class PlaybackRecorder : public Observer {
public:
  PlaybackRecorder(const Snapshot &ir, const Variant &program, Playback &playback)
      : ir_(ir), program_(program), playback_(playback), memory_(playback) {}

  PreparedOp &run(Block &block) override;
  void touched(mlir::Operation *op, const Array &cells, bool writes) override;
  bool followsIterations(PreparedOp &prepared, llvm::ArrayRef<Array> arrays,
                         Indices sizes) override;
  void endIteration(PreparedOp &prepared) override;
  /// Adds what ended the run.
  void finish(const Outcome &outcome);

private:
  /// A call, or an op with regions, that is being run.
  struct Scope {
    mlir::Operation *op = nullptr;
    /// Otherwise it is one moment, and its regions are run unseen.
    bool isFollowed = true;
    bool hidesBody = false;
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
  void runStep(PreparedOp &prepared);
  void runScope(PreparedOp &prepared);
  void requireFit(const PreparedOp &prepared) const;
  void bind(mlir::Value name, const Value &value, bool mayBeKnown);
  void unbind(Scope &scope);
  void placeAccesses();
  void commit(ExecutedOp::Kind kind, mlir::Operation *op);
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

} // namespace irscope::interpreter
