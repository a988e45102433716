#include "record/Fork.h"

#include "record/Signals.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <cmath>
#include <csignal>
#include <cstring>

#include <dlfcn.h>
#include <fcntl.h>
#include <fstream>
#include <llvm/Support/Errno.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace irscope::record {
namespace {

constexpr int kCrashCode = 3;
constexpr size_t kFramesCompared = 24;
/// The kernel maps nothing else this near below the stack.
constexpr uintptr_t kStackRoom = 128 << 20;
/// A fork that waits for a lock uses no processor time.
constexpr double kWallClockFactor = 20;

struct Header {
  Message::Tag tag{};
  size_t size = 0;
};

rlim_t mostForkBytes = 0; ///< 0 is no limit.

// A fork's own. Its signal handler reaches them.
int channel = -1;
itimerval allowance{};
uintptr_t stackStart = 0;

/// Tells no frames for an overflow of the stack, which cannot always be unwound.
void onCrash(int /*signal*/, siginfo_t *info, void * /*context*/) {
  if (stackStart - reinterpret_cast<uintptr_t>(info->si_addr) < kStackRoom) {
    tell(Message::Tag::Stack);
    _exit(kCrashCode);
  }
  static Frames frames;
  frames.take();
  // The first two are Frames::take and this function.
  tell(Message::Tag::Stack,
       {reinterpret_cast<const char *>(&frames.addresses[2]), (frames.count - 2) * sizeof(void *)});
  _exit(kCrashCode);
}

void prepareFork(int pipe, double seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  channel = pipe;
  rlimit memory{};
  getrlimit(RLIMIT_DATA, &memory);
  // What the fork inherits does not count. The sixth number is its pages of data.
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages >> pages >> pages >> pages >> pages;
  if (mostForkBytes)
    memory.rlim_cur = std::min(pages * getpagesize() + mostForkBytes, memory.rlim_cur);
  setrlimit(RLIMIT_DATA, &memory);
  provideSignalStack();
  struct sigaction action{};
  stackStart = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  action.sa_sigaction = onCrash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  for (const int number : kCrashSignals)
    sigaction(number, &action, nullptr);
  allowance.it_value = {static_cast<time_t>(seconds),
                        static_cast<suseconds_t>(std::fmod(seconds, 1) * 1e6)};
  setitimer(ITIMER_PROF, &allowance, nullptr);
}

/// Until the fork closes the pipe, or is silent for too long.
std::string readAll(int pipe, double seconds) {
  std::string bytes;
  std::array<char, 1 << 16> piece{};
  pollfd wanted{pipe, POLLIN, 0};
  const int patience = static_cast<int>(std::min((1 + seconds) * kWallClockFactor * 1000, 1e9));
  while (llvm::sys::RetryAfterSignal(-1, poll, &wanted, 1, patience) > 0) {
    const ssize_t size = read(pipe, piece.data(), piece.size());
    if (size <= 0)
      break;
    bytes.append(piece.data(), size);
  }
  return bytes;
}

std::vector<std::string> framesOf(std::string_view addresses) {
  // Which callee overflows the stack is chance, and the cycle changes as the IR shrinks.
  if (addresses.empty())
    return {"endless recursion"};
  std::vector<std::string> frames;
  for (; addresses.size() >= sizeof(void *) && frames.size() < kFramesCompared;
       addresses.remove_prefix(sizeof(void *))) {
    void *address = nullptr;
    std::memcpy(static_cast<void *>(&address), addresses.data(), sizeof(address));
    Dl_info info{};
    dladdr(address, &info);
    if (llvm::StringRef(info.dli_sname).contains("OpToOpPassAdaptor"))
      break;
    const std::string frame =
        info.dli_sname ? info.dli_sname : std::to_string(reinterpret_cast<uintptr_t>(address));
    if (!llvm::StringRef(info.dli_fname).contains("/libc.so") && !llvm::is_contained(frames, frame))
      frames.push_back(frame);
  }
  return frames;
}

} // namespace

const std::string *ForkResult::find(Message::Tag tag) const {
  const auto found = std::ranges::find(messages.rbegin(), messages.rend(), tag, &Message::tag);
  return found == messages.rend() ? nullptr : &found->text;
}

std::string ForkResult::textOf(Message::Tag tag) const {
  const std::string *text = find(tag);
  return text ? *text : "";
}

void limitMemoryOfForks(uint32_t megabytes) { mostForkBytes = rlim_t{megabytes} << 20; }

void tell(Message::Tag tag, std::string_view text) {
  const Header header{tag, text.size()};
  writeOrExit(channel, {reinterpret_cast<const char *>(&header), sizeof header});
  writeOrExit(channel, text);
  setitimer(ITIMER_PROF, &allowance, nullptr);
}

ForkResult inFork(double seconds, llvm::function_ref<void()> work) {
  // The first call loads a library, which a handler must not do.
  Frames().take();
  std::array<int, 2> ends{};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "cannot fork");
  if (child == 0) {
    close(ends[0]);
    prepareFork(ends[1], seconds);
    try {
      work();
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  close(ends[1]);
  const std::string bytes = readAll(ends[0], seconds);
  close(ends[0]);
  kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);

  ForkResult end;
  for (std::string_view rest = bytes; rest.size() >= sizeof(Header);) {
    Header header;
    std::memcpy(&header, rest.data(), sizeof(header));
    rest.remove_prefix(sizeof(header));
    if (header.size > rest.size())
      break;
    end.messages.push_back({header.tag, std::string(rest.substr(0, header.size))});
    rest.remove_prefix(header.size);
  }
  if (const std::string *stack = end.find(Message::Tag::Stack)) {
    end.cause = ForkResult::Cause::Crashed;
    end.frames = framesOf(*stack);
  } else if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) {
    end.cause = ForkResult::Cause::Killed;
  }
  return end;
}

} // namespace irscope::record
