#pragma once

#include <llvm/Support/raw_ostream.h>
#include <mutex>
#include <optional>
#include <string>

namespace irscope::record {

/// While it lives, what this process prints waits in memory until it is taken, so that it can be
/// put at its step. It then goes on to standard error.
class PrintedOutput {
public:
  /// Throws std::system_error.
  PrintedOutput();
  ~PrintedOutput();
  PrintedOutput(const PrintedOutput &) = delete;
  PrintedOutput &operator=(const PrintedOutput &) = delete;

  /// It costs no system call, and so can be asked after each attempt of a pattern.
  [[nodiscard]] bool isPending() const { return *firstByte_ != 0; }
  /// Returns at most the first `most` bytes. Any thread may call it.
  std::string take(size_t most);
  /// For what is no output of a pass.
  llvm::raw_ostream &standardError() { return standardError_; }

private:
  int memory_;
  int saved_;
  llvm::raw_fd_ostream standardError_{saved_, true, true};
  volatile char *firstByte_;
  std::mutex mutex_;
};

} // namespace irscope::record
