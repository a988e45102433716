#include "record/runs/CrashGuard.h"

#include "record/Signals.h"

#include <csignal>
#include <mutex>
#include <thread>

#include <semaphore.h>
#include <unistd.h>

namespace irscope::record {
namespace {

/// The interrupted thread may hold a lock that the report needs.
constexpr std::chrono::seconds kLongestReport{5};

struct Guards {
  std::mutex mutex;
  std::vector<const CrashGuard::Report *> reports;
  std::array<struct sigaction, NSIG> former{};
  pid_t process = 0; ///< A forked child has none of the threads that write.
  sem_t caught{};
  sem_t reported{};
  std::atomic<int> signal = 0;
  Frames frames;

  void report(const Outcome &outcome) {
    const std::scoped_lock lock(mutex);
    for (const CrashGuard::Report *each : reports)
      (*each)(outcome);
  }
};

/// Never destroyed, since it serves while the process exits.
Guards &guards() {
  static auto *const all = new Guards;
  return *all;
}

void onSignal(int number, siginfo_t *cause, void * /*context*/) {
  Guards &all = guards();
  const int error = errno;
  if (int none = 0; getpid() == all.process && all.signal.compare_exchange_strong(none, number)) {
    all.frames.take();
    sem_post(&all.caught);
    waitFor(all.reported, kLongestReport);
    all.signal = 0;
  }
  sigaction(number, &all.former[number], nullptr);
  // A fault comes again by itself, and so reaches the program's handler with its true address.
  if (cause->si_code <= 0 || number == SIGTRAP || isStopSignal(number))
    raise(number);
  errno = error;
}

void startReporter(Guards &all) {
  all.process = getpid();
  sem_init(&all.caught, 0, 0);
  sem_init(&all.reported, 0, 0);
  all.frames.take();
  const SignalsHeld held;
  std::thread([&all] {
    while (true)
      if (sem_wait(&all.caught) == 0) {
        all.report(outcomeOfSignal(all.signal, all.frames));
        sem_post(&all.reported);
      }
  }).detach();
  std::atexit([] {
    if (getpid() == guards().process)
      guards().report({.status = Status::Failed, .message = "the compiler exited"});
  });
}

void forEachSignal(const auto &visit) {
  std::ranges::for_each(kCrashSignals, visit);
  std::ranges::for_each(kStopSignals, visit);
}

} // namespace

SignalsHeld::SignalsHeld() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &former_);
}

SignalsHeld::~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &former_, nullptr); }

CrashGuard::CrashGuard(Report report) : report_(std::move(report)) {
  Guards &all = guards();
  const std::scoped_lock lock(all.mutex);
  if (all.process != getpid())
    startReporter(all);
  provideSignalStack();
  all.reports.push_back(&report_);
  struct sigaction action{};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  forEachSignal([&](int number) {
    if (struct sigaction now{}; sigaction(number, nullptr, &now) == 0 &&
                                now.sa_handler != SIG_IGN && now.sa_sigaction != onSignal)
      sigaction(number, &action, &all.former[number]);
  });
}

CrashGuard::~CrashGuard() {
  Guards &all = guards();
  const std::scoped_lock lock(all.mutex);
  std::erase(all.reports, &report_);
  forEachSignal([&](int number) {
    if (struct sigaction now{}; all.reports.empty() && sigaction(number, nullptr, &now) == 0 &&
                                now.sa_sigaction == onSignal)
      sigaction(number, &all.former[number], nullptr);
  });
}

} // namespace irscope::record
