#pragma once

#include <mlir/Pass/PassManager.h>

namespace irscope::record {

class Capture;

/// Tells a capture of each pass that a PassManager runs. It keeps them on the calling thread.
class Attachment {
public:
  explicit Attachment(mlir::PassManager &passes, Capture *capture = nullptr);
  ~Attachment();
  Attachment(const Attachment &) = delete;
  Attachment &operator=(const Attachment &) = delete;

  Capture *capture;
  /// Called around each pass that no other encloses, with the outermost op. The first may replace
  /// the capture.
  std::function<void(mlir::Operation *root)> beforeOutermost;
  std::function<void(mlir::Operation *root)> afterOutermost;

private:
  class Instrumentation;

  /// The PassManager owns the instrumentation and may outlive this object.
  std::shared_ptr<Attachment *> self_ = std::make_shared<Attachment *>(this);
};

mlir::Operation *outermostAround(mlir::Operation *op);

} // namespace irscope::record
