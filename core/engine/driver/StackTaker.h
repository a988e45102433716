#pragma once

#include "protocol/StackQuestion.h"
#include "record/Stepper.h"

namespace irscope::record {

/// Takes the C++ stack at the changes of one step.
class StackTaker : public StepListener {
public:
  /// irscope is linked into the user's tool, so only their names tell its frames from the user's.
  static inline bool sharesModuleWithPasses = false;

  StackTaker(StackQuestion question, Stepper &stepper, std::function<void(StepStack)> answer)
      : question_(std::move(question)), stepper_(stepper), answer_(std::move(answer)) {}

  void enterPass(llvm::StringRef name, uint32_t position, OpId anchor) override {
    finder_.enterPass(name, position, anchor);
  }
  void attempt() override;
  void change(mlir::Operation *op, bool isNew) override;
  void read(const Tables &tables) override;

private:
  struct Taken {
    std::vector<void *> addresses;
    uint32_t event = 0;
  };
  /// Of the step under way.
  struct Candidates {
    std::optional<uint32_t> attempt;
    std::optional<Taken> first;
    std::optional<Taken> ofSubject;
    llvm::DenseMap<mlir::Operation *, Taken> ofNewOps;
  };

  /// Whether the step under way may be the site.
  [[nodiscard]] bool isWatching() const;
  /// This is where a debugger stops.
  uint32_t countEvent();
  Taken take();

  StackQuestion question_;
  Stepper &stepper_;
  std::function<void(StepStack)> answer_;
  SiteFinder finder_{question_.site};
  Candidates candidates_;
  uint32_t events_ = 0;
  uint32_t opCount_ = 0;
  bool isDone_ = false;
};

} // namespace irscope::record
