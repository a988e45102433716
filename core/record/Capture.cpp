#include "record/Capture.h"

#include <mlir/Pass/PassInstrumentation.h>

namespace irscope::record {

using namespace mlir;

class Capture::Instrumentation : public PassInstrumentation {
public:
  explicit Instrumentation(std::shared_ptr<Capture *> capture) : capture_(std::move(capture)) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    Capture *capture = *capture_;
    if (!capture)
      return;
    capture->before(*pass, op);
    if (capture->stopped_)
      signalPassFailure(pass);
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    Capture *capture = *capture_;
    if (!capture)
      return;
    capture->after(*pass, op, false);
    if (capture->stopped_)
      signalPassFailure(pass);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    if (Capture *capture = *capture_)
      capture->after(*pass, op, true);
  }

private:
  std::shared_ptr<Capture *> capture_;
};

Capture::Capture(PassManager &passes, Stepper::Sink sink, bool useHooks)
    : context_(passes.getContext()), stepper_(context_, activity_,
                                              [this, sink = std::move(sink)](Batch &rows) {
                                                if (!stopped_)
                                                  sink(rows);
                                              }),
      passes_(stepper_, context_, useHooks) {
  context_->disableMultithreading();
  passes.addInstrumentation(std::make_unique<Instrumentation>(self_));
}

Capture::~Capture() { *self_ = nullptr; }

void Capture::start(Operation *root, const Source &source) { stepper_.start(root, source); }

void Capture::before(Pass &pass, Operation *op) {
  if (depth_++ == 0) {
    // The newest handler is asked first. This one only listens, and lets the others handle.
    handler_ = context_->getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      passes_.addDiagnostic(diagnostic);
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error && outcome_.message.empty()) {
        outcome_.message = diagnostic.str();
        activity_.describe(outcome_);
      }
      return failure();
    });
    Operation *outermost = op;
    while (outermost->getParentOp())
      outermost = outermost->getParentOp();
    if (!root()) {
      if (onStart_)
        onStart_(outermost);
      start(outermost, Source());
    } else if (outermost != root()) {
      stop();
      emitError(op->getLoc(), "an irscope recorder follows one module, and this is another");
    }
  }
  if (!stopped_)
    passes_.before(pass, op);
}

void Capture::after(Pass &pass, Operation *op, bool failed) {
  passes_.after(pass, op);
  if (failed && outcome_.status == Status::Ok) {
    outcome_.status = Status::Failed;
    if (outcome_.message.empty()) {
      activity_.describe(outcome_);
      outcome_.message = "the pass " + outcome_.pass + " failed without a diagnostic";
    }
  }
  if (--depth_ == 0 && handler_)
    context_->getDiagEngine().eraseHandler(*handler_);
}

Outcome Capture::finish() {
  stepper_.deliver();
  if (stopped_)
    return {.status = Status::Limit, .message = "the recording was stopped", .cancelled = true};
  return outcome_.status == Status::Ok ? Outcome{} : outcome_;
}

} // namespace irscope::record
