#include "record/Process.h"

#include "trace/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ErrorHandling.h>

#include <csignal>
#include <cstring>

#include <dlfcn.h>
#include <execinfo.h>

namespace irscope::record {
namespace {

/// Frames::take, the handler, and the return from it.
constexpr int kHandlerFrames = 3;

std::string textOf(const Frames &frames) {
  std::string text;
  for (int index = kHandlerFrames; index < frames.count; ++index) {
    Dl_info info{};
    dladdr(frames.addresses[index], &info);
    const std::string_view file = info.dli_fname ? info.dli_fname : "";
    const ptrdiff_t offset =
        static_cast<char *>(frames.addresses[index]) - static_cast<char *>(info.dli_fbase);
    text += concat('#', index - kHandlerFrames, ' ',
                   info.dli_sname ? llvm::demangle(info.dli_sname) + " in " : "",
                   file.substr(file.rfind('/') + 1), "+0x", llvm::utohexstr(offset, true), '\n');
  }
  return text;
}

} // namespace

void onOutOfMemory(void (*handler)()) {
  llvm::install_bad_alloc_error_handler(
      [](void *data, const char *, bool) { reinterpret_cast<void (*)()>(data)(); },
      reinterpret_cast<void *>(handler));
}

void Frames::take() { count = backtrace(addresses.data(), addresses.size()); }

bool isStopSignal(int number) { return number == SIGTERM || number == SIGINT || number == SIGHUP; }

Outcome outcomeOfSignal(int number, const Frames &frames) {
  if (isStopSignal(number))
    return {.status = Status::Limit, .message = "the recording was cancelled", .cancelled = true};
  return {.status = Status::Crashed,
          .message =
              concat("it received SIG", sigabbrev_np(number), " (", sigdescr_np(number), ')'),
          .stack = textOf(frames)};
}

} // namespace irscope::record
