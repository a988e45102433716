#pragma once

#include "protocol/CompileTime.h"
#include "record/Hooks.h"
#include "record/steer/DriverObserver.h"

#include <chrono>
#include <llvm/Support/SaveAndRestore.h>
#include <map>
#include <mlir/Pass/PassManager.h>

namespace irscope::record {

/// While it lives, times the passes of a pass manager and each attempt of their patterns.
class Profiler : public DriverObserver {
public:
  explicit Profiler(mlir::PassManager &passes);

  void beginAttempt(const mlir::Pattern &pattern, mlir::Operation *op) override;
  void endAttempt(bool applied) override;
  CompileTime finish();

private:
  class Instrumentation;
  using Clock = std::chrono::steady_clock;
  /// A pattern in one pass.
  struct Totals {
    CompileTime::Pattern figures;
    Clock::duration time{};
  };
  /// A pass or an attempt that is under way.
  struct Open {
    size_t index = 0; ///< Among the passes, or the patterns.
    Clock::time_point start = Clock::now();
    Clock::duration nested{};
  };

  void beginPass(const mlir::Pass &pass);
  void endPass();
  /// Ends the innermost of `open`, and returns its own time.
  Clock::duration close(std::vector<Open> &open, const std::string &name, bool isPass);

  CompileTime result_;
  std::vector<Totals> patterns_;
  /// By the pass, and the addresses of the names of the pattern and of its op.
  llvm::DenseMap<std::tuple<size_t, const char *, const void *>, size_t> indices_;
  std::vector<Open> passes_;
  std::vector<Open> attempts_;
  Clock::time_point start_ = Clock::now();
  llvm::SaveAndRestore<DriverObserver *> installed_{Hooks::observer, this};
};

} // namespace irscope::record
