#pragma once

#include "record/mirror/Mirror.h"
#include "record/steer/SiteFinder.h"
#include "session/RewriteLimit.h"

namespace irscope::record {

/// Answers, wherever MLIR can be overruled, whether an override applies, and notes that it did.
class Steering {
public:
  Steering(Tables &tables, const Mirror &mirror) : tables_(tables), mirror_(mirror) {}

  void add(const Override &given) { overrides_.push_back({given.kind, SiteFinder(given.site)}); }
  [[nodiscard]] bool isEmpty() const { return overrides_.empty(); }
  [[nodiscard]] bool skipsSomePass() const;
  void enterPass(llvm::StringRef name, uint32_t position, OpId anchor);
  /// Takes the rows of each step.
  void read();

  /// For a rewrite that would be a step of this kind and name. `pattern` is its whole C++ name.
  bool skips(StepKind kind, llvm::StringRef name, mlir::Operation *op,
             llvm::StringRef pattern = {});
  /// For the pass that was entered last.
  bool skipsPass(llvm::StringRef name, mlir::Operation *anchor);
  bool flips(Override::Kind kind, mlir::OpOperand &operand);

  /// `given` may be null. `session` is where this run is saved.
  void limit(RewriteLimit *given, std::string session) {
    limit_ = given;
    session_ = std::move(session);
  }
  [[nodiscard]] bool isPastLimit() const { return isLimited() && limit_->made >= limit_->most; }
  /// For the step that is being made.
  void countOptionalRewrite();

private:
  [[nodiscard]] bool isLimited() const {
    return limit_ && !(limit_->sparesLowerings && isInLowering_);
  }

  struct Tracked {
    Override::Kind kind{};
    SiteFinder finder;
    bool isUsed = false;
  };

  bool applies(mlir::Operation *op, llvm::StringRef pattern,
               llvm::function_ref<bool(const Tracked &)> matches);
  [[nodiscard]] bool isAt(const SiteFinder &finder, mlir::Operation *op) const;

  Tables &tables_;
  const Mirror &mirror_;
  std::vector<Tracked> overrides_;
  RewriteLimit *limit_ = nullptr;
  std::string session_;
  bool isInLowering_ = false;
};

} // namespace irscope::record
