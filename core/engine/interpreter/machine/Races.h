#pragma once

#include "interpreter/machine/Array.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace irscope::interpreter {

/// Finds accesses to one cell that nothing orders, although the interpreter runs them one after the
/// other. Each cell remembers when it was read and written, and some spans of the past count as
/// running at the same time as the present.
class Races {
public:
  using Time = uint32_t;
  /// From when to when each task ran.
  using Tasks = std::map<Time, Time>;

  struct Conflict {
    mlir::Operation *op = nullptr;
    bool wrote = false;
    mlir::Operation *parallelOp = nullptr; ///< Null for a task that was not awaited.
  };

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] bool watches(const Buffer &buffer) const {
    return (!loops_.empty() || !running_.empty() || taskDepth_) && isShared(buffer);
  }
  /// Notes an access to `count` scalars.
  std::optional<Conflict> access(const Array &array, int64_t at, int64_t stride, size_t count,
                                 mlir::Operation *op, bool writes);

  void enterLoop(mlir::Operation *op);
  void nextIteration() { loops_.back().iteration = advance(); }
  void leaveLoop();

  /// Runs a task. Returns the tasks that are over once this one is.
  Tasks runTask(llvm::function_ref<void()> body);
  void await(const Tasks &tasks);

private:
  struct Loop {
    mlir::Operation *op;
    Time start;
    Time iteration;
  };

  Time advance();
  [[nodiscard]] bool isShared(const Buffer &buffer) const;
  /// Has a value if `time` is concurrent: the loop that makes it so, or null for a task.
  [[nodiscard]] std::optional<mlir::Operation *> concurrency(Time time) const;

  Time now_ = 1;
  std::vector<Loop> loops_;
  Tasks running_;
  unsigned taskDepth_ = 0;
  std::vector<mlir::Operation *> ops_{nullptr};
  llvm::DenseMap<mlir::Operation *, uint16_t> numbers_;
};

} // namespace irscope::interpreter
