#include "recorder/Watchdog.h"

#include "record/Process.h"
#include "session/Exit.h"
#include "trace/Text.h"

#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <semaphore.h>
#include <unistd.h>

namespace irscope::recorder {
namespace {

constexpr int kExitCode = static_cast<int>(session::Exit::Aborted);
constexpr long kPollNanoseconds = 20'000'000;
constexpr unsigned kReportSeconds = 20;
constexpr size_t kReserveBytes = 16 << 20;

// Signal handlers reach these.
sem_t wakeUp;
std::atomic<bool> ending = false;
std::atomic<int> caughtSignal = 0;
std::atomic<const char *> limitMessage = nullptr;
record::Frames frames;
/// Given back when memory runs out, so that there is some to write the session with.
std::atomic<void *> reserve = nullptr;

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
  static std::array<char, 1 << 16> handlerStack;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&stack, nullptr);
  frames.take();
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGTERM, SIGINT})
    sigaction(number, &action, nullptr);
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);
}

std::optional<Outcome> reasonToEnd(double seconds, double elapsed, uint32_t memoryMegabytes) {
  const int number = caughtSignal;
  if (const char *message = limitMessage)
    return Outcome{.status = Status::Limit, .message = message};
  if (number)
    return record::outcomeOfSignal(number, frames);
  if (seconds > 0 && elapsed > seconds) {
    std::ostringstream message;
    message << "the time limit of " << seconds << " s was reached (--timeout)";
    return Outcome{.status = Status::Limit, .message = message.str()};
  }
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  if (memoryMegabytes && (pages * sysconf(_SC_PAGESIZE)) >> 20 > memoryMegabytes)
    return Outcome{.status = Status::Limit,
                   .message = concat("the memory limit of ", memoryMegabytes,
                                     " MB was reached (--max-memory-mb)")};
  return std::nullopt;
}

[[noreturn]] void outOfMemory() {
  free(reserve.exchange(nullptr));
  // The threads that write the session cannot wait for it to be written. The parent completes it.
  if (gettid() != getpid())
    _exit(kExitCode);
  Watchdog::reportLimit("the system's memory limit was reached");
}

} // namespace

Watchdog::Watchdog(double seconds, uint32_t memoryMegabytes, Report report) {
  sem_init(&wakeUp, 0, 0);
  catchSignals();
  reserve = malloc(kReserveBytes);
  std::set_new_handler(outOfMemory);
  record::onOutOfMemory(outOfMemory);
  std::thread([=, report = std::move(report), start = std::chrono::steady_clock::now()] {
    while (true) {
      timespec until{};
      clock_gettime(CLOCK_MONOTONIC, &until);
      until.tv_nsec += kPollNanoseconds;
      until.tv_sec += until.tv_nsec / std::nano::den;
      until.tv_nsec %= std::nano::den;
      sem_clockwait(&wakeUp, CLOCK_MONOTONIC, &until);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      if (std::optional<Outcome> outcome = reasonToEnd(seconds, elapsed.count(), memoryMegabytes)) {
        if (ending.exchange(true))
          return;
        report(std::move(*outcome));
        _exit(kExitCode);
      }
    }
  }).detach();
}

void Watchdog::reportLimit(const char *message) {
  alarm(kReportSeconds);
  limitMessage = message;
  sem_post(&wakeUp);
  waitForExit();
}

void Watchdog::disarm() {
  if (ending.exchange(true))
    waitForExit();
}

} // namespace irscope::recorder
