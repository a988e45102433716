#pragma once

#include "record/Hooks.h"
#include "record/steer/DriverObserver.h"

#include <functional>
#include <llvm/Support/SaveAndRestore.h>
#include <unordered_set>

namespace irscope::record {

/// While it lives, notices a greedy driver of this thread that keeps returning to the same IR.
/// It looks at the IR only once a driver has made far more rewrites than there are ops.
class CycleDetector : public DriverObserver {
public:
  /// Gets the names that the cycle's steps would have. It must not return.
  std::function<void(std::vector<std::string>)> onCycle;
  /// Called with the number of all greedy rewrites so far, whether or not they changed anything.
  std::function<void(uint64_t)> onRewrite = [](uint64_t) {};

  void beginGreedy(mlir::Operation *scope, const mlir::GreedyRewriteConfig &config) override;
  void endGreedy() override { drivers_.pop_back(); }
  void endIteration() override;
  void beginAttempt(const mlir::Pattern &pattern, mlir::Operation *op) override;
  void endAttempt(bool applied) override;
  void folded(mlir::Operation *op) override;

private:
  struct Driver {
    mlir::Operation *scope = nullptr; ///< Null if it has a limit of its own.
    bool hasFiniteIterations = false;
    /// How many iterations may pass with no word of their end.
    uint64_t silentIterations = 1;
    unsigned attempts = 0; ///< Those that are under way.
    llvm::StringRef pattern;
    llvm::StringRef opName;
    uint64_t rewrites = 0;
    uint64_t nextLook = 0;
    std::unordered_set<uint64_t> seen;
    /// The IR that has come again, and the rewrites since.
    std::optional<uint64_t> repeated;
    std::vector<std::string> names;
  };

  void rewrote(llvm::StringRef pattern, llvm::StringRef opName);

  std::vector<Driver> drivers_;
  uint64_t rewrites_ = 0;
  llvm::SaveAndRestore<DriverObserver *> installed_{Hooks::observer, this};
};

} // namespace irscope::record
