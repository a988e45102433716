#pragma once

#include "record/Activity.h"
#include "record/mirror/Mirror.h"
#include "record/steer/Steering.h"
#include "record/steer/StepListener.h"

namespace irscope::record {

class PrintedOutput;

/// What a rewrite is called in the list of steps.
struct StepLabel {
  StepKind kind{};
  llvm::StringRef name;
};

/// Cuts the changes to the IR into steps, and hands each to its sink.
class Stepper {
public:
  /// Gets the rows so far. It may take them out; those it leaves are dropped.
  using Sink = std::function<void(Batch &rows)>;

  Stepper(mlir::MLIRContext *context, Activity &activity, Sink sink)
      : tables_(context), activity_(activity), sink_(std::move(sink)) {}

  Tables &tables() { return tables_; }
  Batch &rows() { return tables_.rows; }
  Mirror &mirror() { return mirror_; }
  Activity &activity() { return activity_; }
  Steering &steering() { return steering_; }
  /// The number of the step under way, and of the last finished one.
  [[nodiscard]] StepIndex step() const { return tables_.step; }
  [[nodiscard]] StepIndex lastStep() const { return tables_.step - 1; }

  void start(mlir::Operation *root, const Source &source);
  PassId addPass(const PassRow &row);
  void setPass(PassId pass, llvm::StringRef name, uint32_t position, mlir::Operation *anchor);
  [[nodiscard]] PassId pass() const { return pass_; }
  /// Notes in the session that the recording is coarser from here on. Without hooks, every step
  /// has to search for its own changes.
  void fallBack(Fallback fallback);
  /// If not, the mirror may hold ops that MLIR has freed, and only a search may be sent to it.
  [[nodiscard]] bool hasHooks() const { return hasHooks_; }

  /// All that happens between the outermost `open` and its `close` is one rewrite of `subject`.
  /// Both return whether they are the outermost.
  bool open(mlir::Operation *subject, const char *doing);
  bool close() { return --depth_ == 0; }
  /// Like an outermost `open`, for a rewrite that has made its first changes already.
  void join(mlir::Operation *subject, const char *doing = "rewriting");
  [[nodiscard]] bool isOpen() const { return depth_ > 0; }
  void setSubject(mlir::Operation *subject);
  [[nodiscard]] mlir::Operation *subjectIfAlive() const {
    return subject_ ? subject_->live : nullptr;
  }

  /// Writes the changes so far into the step under way, and says whether it has any.
  bool flush();
  /// Ends the step under way, whether or not it changed anything.
  void commit(StepLabel label);
  void commitIfChanged(StepLabel label);
  /// Forgets a step that has changed nothing.
  void dropStep() { row_ = {}; }
  /// Looks for unannounced changes in `scope`, unless this pass has used up its allowance.
  void search(mlir::Operation *scope);
  void searchAnchor() { search(anchor_); }
  /// Makes the changes that no rewrite owns a `pass` step.
  void settle();
  /// The same after a search of `anchor`. Returns how many ops that looked at.
  size_t finishPass(mlir::Operation *anchor);
  void addDiagnostic(const DiagnosticRow &row);
  /// Whether something was printed or remarked since the last step. An error goes with its failure.
  bool hasSpoken();
  /// Hands over rows that belong to finished steps.
  void deliver();

  /// Lets a watcher end a step just before MLIR inserts an op.
  std::function<void()> beforeInsertion;
  /// Either may be null.
  PrintedOutput *printed = nullptr;
  StepListener *listener = nullptr;

private:
  void noteSubject();
  void takePrinted();
  void searchAroundSubject();
  [[nodiscard]] bool maySearch();

  Tables tables_;
  Mirror mirror_{tables_};
  Steering steering_{tables_, mirror_};
  Activity &activity_;
  Sink sink_;
  bool hasHooks_ = true;
  uint32_t passCount_ = 0;
  PassId pass_{};
  llvm::StringRef passName_;
  mlir::Operation *anchor_ = nullptr;
  int64_t allowance_ = 0;
  PassId overAllowance_{};
  OpId searched_{};
  unsigned depth_ = 0;
  const OpNode *subject_ = nullptr;
  StepRow row_;
  bool changed_ = false;
  std::vector<DiagnosticRow> diagnostics_;
  size_t printedBytes_ = 0;
};

} // namespace irscope::record
