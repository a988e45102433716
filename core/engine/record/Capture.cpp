#include "record/Capture.h"

namespace irscope::record {

using namespace mlir;

Capture::Capture(MLIRContext *context, Stepper::Sink sink, bool useHooks)
    : context_(context), stepper_(context_, activity_,
                                  [this, sink = std::move(sink)](Batch &rows) {
                                    if (!stopped_)
                                      sink(rows);
                                  }),
      passes_(stepper_, context_, useHooks) {}

Capture::Capture(PassManager &passes, Stepper::Sink sink, bool useHooks)
    : Capture(passes.getContext(), std::move(sink), useHooks) {
  attachment_.emplace(passes, this);
}

void Capture::start(Operation *root, const Source &source) { stepper_.start(root, source); }

void Capture::before(Pass &pass, Operation *op) {
  if (depth_++ == 0) {
    listener_.emplace(context_, [this](Diagnostic &diagnostic) {
      passes_.addDiagnostic(diagnostic);
      outcome_.note(diagnostic);
      return failure();
    });
    if (!root())
      start(outermostAround(op), Source());
  }
  if (!stopped_)
    passes_.before(pass, op);
}

void Capture::after(Pass &pass, Operation *op, bool failed) {
  passes_.after(pass, op);
  outcome_.endPass(op, failed);
  if (--depth_ == 0)
    listener_.reset();
}

Outcome Capture::run(function_ref<LogicalResult()> runPasses) {
  // Some pipelines are refused before their first pass begins.
  std::string refusal;
  const DiagnosticListener listener(context_, [&](Diagnostic &diagnostic) {
    if (refusal.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      refusal = diagnostic.str();
    return failure();
  });
  const bool passed = succeeded(runPasses());
  const Outcome outcome = finish();
  return passed || outcome.status != Status::Ok ? outcome : Outcome{Status::Failed, refusal};
}

Outcome Capture::finish() {
  stepper_.deliver();
  if (stopped_)
    return {.status = Status::Limit, .message = "the recording was stopped", .cancelled = true};
  return outcome_.outcome();
}

} // namespace irscope::record
