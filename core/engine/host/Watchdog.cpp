#include "host/Watchdog.h"

#include "record/Signals.h"
#include "support/Text.h"

#include <llvm/Support/ErrorHandling.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <mutex>
#include <sstream>
#include <thread>

#include <llvm/Support/Signals.h>
#include <semaphore.h>
#include <unistd.h>

namespace irscope::host::watchdog {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};
constexpr unsigned kReportSeconds = 20;
constexpr size_t kReserveBytes = 16 << 20;

enum class Ender : uint8_t { Nobody, Task, Watchdog };

// Signal handlers reach these.
sem_t wakeUp;
std::atomic<Ender> ender = Ender::Nobody;
std::atomic<int> caughtSignal = 0;
std::atomic<const char *> limitMessage = nullptr;
record::Frames frames;
/// Given back when memory runs out, so that there is some to write the session with.
std::atomic<void *> reserve = nullptr;
/// A fork has the handlers, but not the thread.
pid_t watchedProcess = 0;

std::mutex saveMutex;
std::function<void(Outcome &)> saveWork;

/// Whether `who` is the one to end the process.
bool claim(Ender who) {
  Ender former = Ender::Nobody;
  return ender.compare_exchange_strong(former, who) || former == who;
}

[[noreturn]] void waitForExit() {
  while (true)
    pause();
}

void onSignal(int number) {
  const bool cancels = record::isStopSignal(number);
  if (!cancels) {
    frames.take();
    // The crashed thread may hold a lock that the report needs.
    alarm(kReportSeconds);
  }
  caughtSignal = number;
  sem_post(&wakeUp);
  if (!cancels)
    waitForExit();
}

void catchSignals() {
  // Under nohup, SIGHUP stays ignored.
  const bool ignoresHangup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  // LLVM installs its handlers once, when a pass first opens a file. They must not replace ours.
  llvm::sys::AddSignalHandler([](void *) {}, nullptr);
  // Some fatal errors would exit with no signal.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    llvm::errs() << "LLVM ERROR: " << reason << '\n';
    std::abort();
  });

  record::provideSignalStack();
  frames.take();
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  for (const int number : record::kCrashSignals)
    sigaction(number, &action, nullptr);
  for (const int number : record::kStopSignals)
    sigaction(number, &action, nullptr);
  if (ignoresHangup)
    std::signal(SIGHUP, SIG_IGN);
}

std::optional<Outcome> reasonToEnd(const protocol::Limits &limits, double elapsed) {
  const int number = caughtSignal;
  if (const char *message = limitMessage)
    return Outcome{.status = Status::Limit, .message = message};
  if (number)
    return record::outcomeOfSignal(number, frames);
  if (limits.seconds > 0 && elapsed > limits.seconds) {
    std::ostringstream message;
    message << "the time limit of " << limits.seconds << " s was reached (--timeout)";
    return Outcome{.status = Status::Limit, .message = message.str()};
  }
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  if (limits.memoryMegabytes && (pages * sysconf(_SC_PAGESIZE)) >> 20 > limits.memoryMegabytes)
    return Outcome{.status = Status::Limit,
                   .message = concat("the memory limit of ", limits.memoryMegabytes,
                                     " MB was reached (--max-memory-mb)")};
  return std::nullopt;
}

[[noreturn]] void outOfMemory() {
  free(reserve.exchange(nullptr));
  // The thread that writes the session cannot wait for it to be written. The client completes it.
  if (gettid() != watchedProcess)
    _exit(protocol::kOutOfMemoryExit);
  reportLimit(protocol::kOutOfMemory);
}

} // namespace

void start(const protocol::Limits &limits, std::function<void(protocol::Finished)> finish) {
  watchedProcess = getpid();
  sem_init(&wakeUp, 0, 0);
  catchSignals();
  reserve = malloc(kReserveBytes);
  std::set_new_handler(outOfMemory);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { outOfMemory(); });
  std::thread([limits, finish = std::move(finish), begun = std::chrono::steady_clock::now()] {
    std::optional<Outcome> outcome;
    while (!outcome) {
      record::waitFor(wakeUp, kPollInterval);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - begun;
      outcome = reasonToEnd(limits, elapsed.count());
    }
    if (!claim(Ender::Watchdog))
      return;
    const std::scoped_lock lock(saveMutex);
    if (saveWork)
      saveWork(*outcome);
    const bool hasCrashed = outcome->status == Status::Crashed;
    finish({std::move(*outcome),
            {},
            hasCrashed ? record::framesOfSignal(frames) : std::vector<StackFrame>()});
  }).detach();
}

void beforeFinish(std::function<void(Outcome &)> save) {
  const std::scoped_lock lock(saveMutex);
  saveWork = std::move(save);
}

void reportLimit(const char *message) {
  alarm(kReportSeconds);
  limitMessage = message;
  sem_post(&wakeUp);
  waitForExit();
}

void disarm() {
  if (!claim(Ender::Task))
    waitForExit();
}

} // namespace irscope::host::watchdog
