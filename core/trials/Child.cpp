#include "trials/Child.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <cmath>
#include <csignal>
#include <cstring>

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace irscope::trials {
namespace {

constexpr int kCrashCode = 3;
constexpr size_t kFramesCompared = 24;
constexpr size_t kEndlessDepth = 256;
/// A child that waits for a lock uses no processor time.
constexpr double kWallClockFactor = 20;

struct Header {
  Message::Tag tag{};
  size_t size = 0;
};

// A child's own. Its signal handler reaches them.
int channel = -1;
itimerval allowance{};

void writeAll(const void *data, size_t size) {
  for (const auto *rest = static_cast<const char *>(data); size > 0;) {
    const ssize_t written = write(channel, rest, size);
    if (written <= 0)
      _exit(1);
    rest += written;
    size -= written;
  }
}

void onCrash(int /*signal*/) {
  static std::array<void *, kEndlessDepth> frames;
  const size_t count = backtrace(frames.data(), frames.size());
  // The first is this function.
  tell(Message::Tag::Stack,
       {reinterpret_cast<const char *>(&frames[1]), (count - 1) * sizeof(void *)});
  _exit(kCrashCode);
}

void becomeChild(int pipe, double seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  channel = pipe;
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  static std::array<char, 1 << 16> handlerStack;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(number, &action, nullptr);
  allowance.it_value = {static_cast<time_t>(seconds),
                        static_cast<suseconds_t>(std::fmod(seconds, 1) * 1e6)};
  setitimer(ITIMER_PROF, &allowance, nullptr);
}

/// Until the child closes the pipe, or is silent for too long.
std::string readAll(int pipe, double seconds) {
  std::string bytes;
  std::array<char, 1 << 16> piece{};
  pollfd wanted{pipe, POLLIN, 0};
  const int patience = static_cast<int>(std::min((1 + seconds) * kWallClockFactor * 1000, 1e9));
  while (poll(&wanted, 1, patience) > 0) {
    const ssize_t size = read(pipe, piece.data(), piece.size());
    if (size <= 0)
      break;
    bytes.append(piece.data(), size);
  }
  return bytes;
}

std::vector<std::string> framesOf(std::string_view addresses) {
  // Which callee overflows the stack is chance, and the cycle changes as the IR shrinks.
  if (addresses.size() / sizeof(void *) + 1 == kEndlessDepth)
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

const std::string *ChildEnd::find(Message::Tag tag) const {
  const auto found = std::ranges::find(messages.rbegin(), messages.rend(), tag, &Message::tag);
  return found == messages.rend() ? nullptr : &found->text;
}

std::string ChildEnd::textOf(Message::Tag tag) const {
  const std::string *text = find(tag);
  return text ? *text : "";
}

void tell(Message::Tag tag, std::string_view text) {
  const Header header{tag, text.size()};
  writeAll(&header, sizeof(header));
  writeAll(text.data(), text.size());
  setitimer(ITIMER_PROF, &allowance, nullptr);
}

ChildEnd inChild(double seconds, llvm::function_ref<void()> work) {
  // The first call loads a library, which a handler must not do.
  void *unused = nullptr;
  backtrace(&unused, 1);
  std::array<int, 2> ends{};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a trial");
  if (child == 0) {
    close(ends[0]);
    becomeChild(ends[1], seconds);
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

  ChildEnd end;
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
    end.cause = ChildEnd::Cause::Crashed;
    end.frames = framesOf(*stack);
  } else if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) {
    end.cause = ChildEnd::Cause::Killed;
  }
  return end;
}

} // namespace irscope::trials
