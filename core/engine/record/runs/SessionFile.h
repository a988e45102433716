#pragma once

#include "record/Capture.h"
#include "record/runs/CrashGuard.h"
#include "session/Writer.h"

#include <llvm/Support/raw_ostream.h>

namespace irscope::record {

/// A session that goes to its file while it is recorded, so that a crash or a kill leaves it.
class SessionFile {
public:
  /// Replaces only a file that is empty, or a session with no notes. `origin` and `capture` must
  /// outlive it.
  SessionFile(std::string path, const Origin &origin, const Capture &capture);
  SessionFile(const SessionFile &) = delete;
  SessionFile &operator=(const SessionFile &) = delete;
  ~SessionFile();

  void add(const Batch &rows) { writer_->add(rows); }
  /// Returns when all that was added is in the file.
  void flush() { writer_->flush(); }
  /// All that was added, unless the file cannot give it.
  std::optional<Trace> readBack();
  /// Says if any of it could not be written.
  llvm::Error finish(const Outcome &outcome);

private:
  std::string path_;
  std::string problem_;
  std::optional<llvm::raw_fd_ostream> file_;
  std::optional<session::Writer> writer_;
  std::optional<CrashGuard> guard_;
};

/// Why a new session must not replace the file; empty if it may.
std::string lossFromReplacing(const std::string &path);

/// `path` itself for number 1, and then as in "run-2.irscope".
std::string numberedPath(llvm::StringRef path, size_t number);

} // namespace irscope::record
