#include "record/PrintedOutput.h"

#include "record/Signals.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace irscope::record {
namespace {

/// A pattern that prints without end must not fill the memory.
constexpr off_t kMostWaiting = off_t{1} << 30;

} // namespace

PrintedOutput::PrintedOutput()
    : memory_(memfd_create("printed", MFD_CLOEXEC | MFD_ALLOW_SEALING)), saved_(dup(STDERR_FILENO)),
      firstByte_(
          static_cast<char *>(mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED, memory_, 0))) {
  rlimit largest{};
  getrlimit(RLIMIT_FSIZE, &largest);
  if (firstByte_ == MAP_FAILED ||
      ftruncate(memory_, static_cast<off_t>(std::min<rlim_t>(kMostWaiting, largest.rlim_cur))) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot collect what the passes print");
  fcntl(memory_, F_ADD_SEALS, F_SEAL_GROW);
  llvm::outs().SetUnbuffered();
  fflush(stdout);
  setvbuf(stdout, nullptr, _IONBF, 0);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    dup2(memory_, stream);
}

PrintedOutput::~PrintedOutput() {
  take(0);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    dup2(saved_, stream);
  munmap(const_cast<char *>(firstByte_), 1);
  close(memory_);
}

std::string PrintedOutput::take(size_t most) {
  const std::scoped_lock lock(mutex_);
  std::string text(std::max<off_t>(lseek(memory_, 0, SEEK_CUR), 0), 0);
  text.resize(std::max<ssize_t>(pread(memory_, text.data(), text.size(), 0), 0));
  lseek(memory_, 0, SEEK_SET);
  *firstByte_ = 0;
  writeOrExit(saved_, text);
  return text.substr(0, most);
}

} // namespace irscope::record
