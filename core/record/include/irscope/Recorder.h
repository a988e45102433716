#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <llvm/Support/Error.h>

namespace mlir {
class PassManager;
} // namespace mlir

namespace irscope {

/// One rewrite, with the fields of `irscope steps --json`. Later releases may append fields.
struct RecordedStep {
  uint32_t index = 0;
  std::string pass;
  std::string kind;
  std::string name;
  std::string function;
  std::vector<uint32_t> inserted;
  std::vector<uint32_t> erased;
  std::vector<uint32_t> modified;
  std::vector<uint32_t> moved;
};

/// What the passes do after an observer has seen a step.
enum class Verdict : uint8_t {
  Continue,
  Wait, ///< Block until another thread calls `resume` or `stop`.
  Stop, ///< Record nothing more, and fail the pipeline when the running pass ends.
};

/// Records what a PassManager does to one module, one rewrite at a time.
///
///     irscope::Recorder recorder(passManager);
///     const mlir::LogicalResult result = passManager.run(module);
///     llvm::Error error = recorder.save("run.irscope");
///
/// It turns the context's multithreading off. The context must outlive it.
class Recorder {
public:
  using Observer = std::function<Verdict(const RecordedStep &)>;

  explicit Recorder(mlir::PassManager &passManager);
  ~Recorder();
  Recorder(const Recorder &) = delete;
  Recorder &operator=(const Recorder &) = delete;

  /// The observer runs after each step, on the thread of the passes. It may read the IR, and must
  /// not change it.
  void setObserver(Observer observer);
  /// Any thread may call these two.
  void resume();
  void stop();

  /// Ends the recording and writes it as a session. A file already at `path` is replaced only by
  /// a whole new one.
  llvm::Error save(const std::string &path);

private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace irscope
