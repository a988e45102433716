#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <llvm/Support/Error.h>

namespace mlir {
class DialectRegistry;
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

/// Records what a PassManager does, one rewrite at a time.
///
///     irscope::Recorder recorder(passManager);
///     const mlir::LogicalResult result = passManager.run(module);
///     llvm::Error error = recorder.save("run.irscope");
///
/// Each module gets a session, and so does one that the program has changed between two runs.
/// The passes run on the calling thread alone. The context must outlive it.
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
  /// Where the steps are saved if the process crashes, exits or is interrupted during a pass. The
  /// default is a new temporary file, and no file on an interrupt. Standard error names it.
  void setCrashPath(std::string path);
  /// Any thread may call these two.
  void resume();
  void stop();

  /// Ends the recording and writes it. For "run.irscope", a second session is "run-2.irscope". A
  /// file that is there already is replaced only by a whole new one, and only if it is empty
  /// or a session with no notes.
  llvm::Error save(const std::string &path);

private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// For an opt tool's `main`, in place of mlir::MlirOptMain. It does the same, and returns the exit
/// code. The tool can then be named by irscope's `--compiler`, also with a static MLIR. Link
/// irscope::opt for it.
int optMain(int count, char **words, llvm::StringRef toolName, mlir::DialectRegistry &registry);

} // namespace irscope
