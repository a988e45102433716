#include "record/Signals.h"

#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <csignal>
#include <cstring>

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

namespace irscope::record {
namespace {

/// Frames::take, the handler, and the return from it.
constexpr int kHandlerFrames = 3;
constexpr int kMostFramesShown = 64;

std::string textOf(const Frames &frames) {
  std::string text;
  for (int index = kHandlerFrames; index < std::min(frames.count, kMostFramesShown); ++index) {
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

void provideSignalStack() {
  constexpr size_t kBytes = 1 << 17;
  stack_t stack{};
  if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
    thread_local std::vector<char> room(kBytes);
    stack = {.ss_sp = room.data(), .ss_size = room.size()};
    sigaltstack(&stack, nullptr);
  }
}

void waitFor(sem_t &semaphore, std::chrono::milliseconds longest) {
  // This is the clock of std::chrono::steady_clock.
  const std::chrono::nanoseconds end =
      (std::chrono::steady_clock::now() + longest).time_since_epoch();
  const timespec until{end.count() / std::nano::den, end.count() % std::nano::den};
  while (sem_clockwait(&semaphore, CLOCK_MONOTONIC, &until) != 0 && errno == EINTR) {
  }
}

void writeOrExit(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR)
      _exit(1);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void Frames::take() { count = backtrace(addresses.data(), addresses.size()); }

std::vector<StackFrame> framesOf(std::span<void *const> addresses) {
  std::vector<StackFrame> frames;
  for (void *address : addresses) {
    Dl_info info{};
    link_map *module = nullptr;
    if (!dladdr1(address, &info, reinterpret_cast<void **>(&module), RTLD_DL_LINKMAP) ||
        !info.dli_fname)
      continue;
    const auto offsetOf = [&](const void *place) -> uint64_t {
      return place ? reinterpret_cast<uintptr_t>(place) - module->l_addr : 0;
    };
    // The call is the instruction before.
    frames.push_back(
        {info.dli_fname, offsetOf(address) - 1, offsetOf(_Unwind_FindEnclosingFunction(address))});
  }
  return frames;
}

std::vector<StackFrame> framesOfSignal(const Frames &frames) {
  const int count = std::clamp(frames.count, kHandlerFrames, kMostFramesShown) - kHandlerFrames;
  std::vector<StackFrame> all =
      framesOf(std::span(frames.addresses).subspan(kHandlerFrames, count));
  // The first is where the signal came, and no return address.
  if (!all.empty())
    ++all.front().offset;
  return all;
}

bool isStopSignal(int number) { return std::ranges::count(kStopSignals, number) > 0; }

Outcome outcomeOfSignal(int number, const Frames &frames) {
  if (isStopSignal(number))
    return {.status = Status::Limit, .message = "the recording was cancelled", .cancelled = true};
  return {.status = Status::Crashed,
          .message =
              concat("it received SIG", sigabbrev_np(number), " (", sigdescr_np(number), ')'),
          .stack = textOf(frames)};
}

} // namespace irscope::record
