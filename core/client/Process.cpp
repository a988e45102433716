#include "client/Process.h"

#include <QEventLoop>
#include <QProcess>
#include <QTimer>

#include <csignal>
#include <deque>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#ifdef __SANITIZE_THREAD__
// TSan's own `clone` fails where QProcess starts a program, so this one goes around it.
using Clone = int(int (*)(void *), void *, int, void *, void *);
extern "C" Clone __clone;
extern "C" int unwatchedClone(int (*start)(void *), void *stack, int flags, void *argument,
                              void *pidFile) asm("clone");
int unwatchedClone(int (*start)(void *), void *stack, int flags, void *argument, void *pidFile) {
  return __clone(start, stack, flags, argument, pidFile);
}
#endif

namespace irscope::client {
namespace {

constexpr int kGraceMilliseconds = 3000;
constexpr int kFeedBytes = 1 << 20;
constexpr rlim_t kWorkerStackBytes = 32 << 20;

// Runs in the child, between fork and exec.
void prepareChild(bool isWorker) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (!isWorker)
    return;
  // Larger pipes carry weights with fewer switches between the processes.
  for (const int pipe : {STDIN_FILENO, STDOUT_FILENO})
    fcntl(pipe, F_SETPIPE_SZ, kFeedBytes);
  // The order of MLIR's work depends on addresses. A system may refuse this, which does no harm.
  personality(personality(0xFFFFFFFF) | ADDR_NO_RANDOMIZE);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min(kWorkerStackBytes, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

void deliver(const QByteArray &bytes, const std::function<void(std::string_view)> &receiver) {
  if (receiver && !bytes.isEmpty())
    receiver({bytes.data(), static_cast<size_t>(bytes.size())});
}

} // namespace

ProcessEnd runProcess(const Process &process, const std::stop_token &stop) {
  QProcess child;
  QEventLoop loop;
  child.setChildProcessModifier([isWorker = process.isWorker] { prepareChild(isWorker); });
  if (!process.preload.isEmpty()) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    const QString others = environment.value("LD_PRELOAD");
    environment.insert("LD_PRELOAD", others + (others.isEmpty() ? "" : ":") + process.preload);
    child.setProcessEnvironment(environment);
  }
  child.start(process.program, process.arguments);
  if (!child.waitForStarted(-1))
    return {ProcessEnd::NotStarted, 0, child.errorString()};
  // QProcess copies what it is given.
  std::deque<std::string_view> unwritten(process.input.begin(), process.input.end());
  const auto feed = [&] {
    while (!unwritten.empty() && child.bytesToWrite() < kFeedBytes) {
      const std::string_view piece = unwritten.front().substr(0, kFeedBytes);
      child.write(piece.data(), static_cast<qint64>(piece.size()));
      unwritten.front().remove_prefix(piece.size());
      if (unwritten.front().empty())
        unwritten.pop_front();
    }
    if (unwritten.empty())
      child.closeWriteChannel();
  };
  QObject::connect(&child, &QProcess::bytesWritten, &loop, feed);
  feed();

  // The receivers are called between turns of the loop, so that they may throw.
  for (const auto signal : {&QProcess::readyReadStandardOutput, &QProcess::readyReadStandardError})
    QObject::connect(&child, signal, &loop, &QEventLoop::quit);
  QObject::connect(&child, &QProcess::finished, &loop, &QEventLoop::quit);
  bool hasTimedOut = false;
  if (process.timeout.count())
    QTimer::singleShot(process.timeout, &child, [&] {
      hasTimedOut = true;
      child.kill();
    });
  const auto terminate = [&child] {
    child.terminate();
    QTimer::singleShot(kGraceMilliseconds, &child, &QProcess::kill);
  };
  const std::stop_callback onStop(
      stop, [&] { QMetaObject::invokeMethod(&child, terminate, Qt::QueuedConnection); });
  do {
    if (child.state() != QProcess::NotRunning)
      loop.exec();
    deliver(child.readAllStandardError(), process.onError);
    deliver(child.readAllStandardOutput(), process.onOutput);
  } while (child.state() != QProcess::NotRunning);
  return {hasTimedOut                                  ? ProcessEnd::TimedOut
          : child.exitStatus() == QProcess::NormalExit ? ProcessEnd::Exited
                                                       : ProcessEnd::Signalled,
          child.exitCode()};
}

} // namespace irscope::client
