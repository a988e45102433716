#include "record/runs/SessionFile.h"

#include "session/Reader.h"
#include "support/Text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace irscope::record {

SessionFile::SessionFile(std::string path, const Origin &origin, const Capture &capture)
    : path_(std::move(path)) {
  std::error_code error;
  if (path_ == "-")
    problem_ = "standard output is the compiler's";
  else if (std::string loss = lossFromReplacing(path_); !loss.empty())
    problem_ = std::move(loss);
  else if (file_.emplace(path_, error); error)
    problem_ = error.message();
  {
    const SignalsHeld held;
    writer_.emplace(origin, [this](std::string_view bytes) {
      if (!problem_.empty())
        return;
      (*file_ << bytes).flush();
      problem_ = file_->has_error() ? file_->error().message() : "";
      file_->clear_error();
    });
  }
  guard_.emplace([this, &capture](Outcome outcome) {
    capture.activity().describe(outcome);
    writer_->finish(outcome);
  });
}

SessionFile::~SessionFile() = default;

std::optional<Trace> SessionFile::readBack() {
  flush();
  if (!problem_.empty() || !llvm::sys::fs::is_regular_file(path_))
    return std::nullopt;
  const auto file = llvm::MemoryBuffer::getFile(path_, false, false, true);
  try {
    return file ? std::optional(session::readSession((*file)->getBuffer()).trace) : std::nullopt;
  } catch (const session::FormatError &) {
    return std::nullopt;
  }
}

llvm::Error SessionFile::finish(const Outcome &outcome) {
  if (const Outcome &written = writer_->finish(outcome); written.status != outcome.status)
    problem_ = written.message;
  guard_.reset();
  return problem_.empty() ? llvm::Error::success()
                          : llvm::createStringError(concat("cannot write ", path_, ": ", problem_));
}

std::string lossFromReplacing(const std::string &path) {
  const auto file = llvm::sys::fs::is_regular_file(path)
                        ? llvm::MemoryBuffer::getFile(path, false, false)
                        : std::make_error_code(std::errc::no_such_file_or_directory);
  const std::string_view bytes = file ? (*file)->getBuffer() : "";
  if (!bytes.empty() && !session::looksLikeSession(bytes))
    return "it exists and is not a session";
  return session::mayHaveNotes(bytes) ? "it has notes, which would be lost" : "";
}

std::string numberedPath(llvm::StringRef path, size_t number) {
  const llvm::StringRef ending = llvm::sys::path::extension(path);
  return number == 1 ? path.str()
                     : concat(path.drop_back(ending.size()).str(), '-', number, ending.str());
}

} // namespace irscope::record
