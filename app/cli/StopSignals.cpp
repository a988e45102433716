#include "cli/StopSignals.h"

#include <csignal>

#include <sys/eventfd.h>
#include <unistd.h>

namespace irscope::cli {
namespace {

/// A handler may do next to nothing, so it wakes the event loop through this.
int wakeUp = -1;

// NOLINTNEXTLINE(bugprone-signal-handler): eventfd_write is one call of write.
void onSignal(int /*number*/) { eventfd_write(wakeUp, 1); }

} // namespace

StopSignals::StopSignals()
    : notifier_(wakeUp = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), QSocketNotifier::Read) {
  QObject::connect(&notifier_, &QSocketNotifier::activated, [this] {
    notifier_.setEnabled(false);
    source_.request_stop();
  });
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    formerHandlers_.emplace_back(number, std::signal(number, onSignal));
  // Under nohup, SIGHUP stays ignored.
  if (formerHandlers_.back().second == SIG_IGN)
    std::signal(SIGHUP, SIG_IGN);
  // Whatever reads the messages may have got the same signal.
  formerHandlers_.emplace_back(SIGPIPE, std::signal(SIGPIPE, SIG_IGN));
}

StopSignals::~StopSignals() {
  for (const auto &[number, handler] : formerHandlers_)
    std::signal(number, handler);
  notifier_.setEnabled(false);
  close(wakeUp);
}

} // namespace irscope::cli
