#include "record/Attachment.h"

#include "record/Capture.h"
#include "record/Hooks.h"
#include "record/ThreadState.h"
#include "record/Versions.h"

namespace irscope::record {

using namespace mlir;

class Attachment::Instrumentation : public FailingInstrumentation {
public:
  explicit Instrumentation(std::shared_ptr<Attachment *> owner) : owner_(std::move(owner)) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    Attachment *owner = *owner_;
    if (!owner)
      return;
    ++ThreadState::serialDepth;
    if (depth_++ == 0 && owner->beforeOutermost)
      owner->beforeOutermost(outermostAround(op));
    owner->capture->before(*pass, op);
    if (owner->capture->isStopped())
      fail(pass);
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    end(pass, op, false);
    if (*owner_ && (*owner_)->capture->isStopped())
      fail(pass);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override { end(pass, op, true); }

private:
  void end(Pass *pass, Operation *op, bool failed) {
    Attachment *owner = *owner_;
    if (!owner)
      return;
    owner->capture->after(*pass, op, failed);
    --ThreadState::serialDepth;
    if (--depth_ == 0 && owner->afterOutermost)
      owner->afterOutermost(outermostAround(op));
  }

  std::shared_ptr<Attachment *> owner_;
  unsigned depth_ = 0;
};

Attachment::Attachment(PassManager &passes, Capture *capture) : capture(capture) {
  // With no hooks, this is the only way to keep the passes on one thread.
  if (!Hooks::work(passes.getContext()))
    passes.getContext()->disableMultithreading();
  passes.addInstrumentation(std::make_unique<Instrumentation>(self_));
}

Attachment::~Attachment() { *self_ = nullptr; }

Operation *outermostAround(Operation *op) {
  while (op->getParentOp())
    op = op->getParentOp();
  return op;
}

} // namespace irscope::record
