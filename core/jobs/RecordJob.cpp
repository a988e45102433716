#include "jobs/RecordJob.h"

#include "input/OldSyntax.h"
#include "input/SourceText.h"
#include "jobs/Files.h"
#include "session/Codec.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFileInfo>
#include <QTimer>

#include <csignal>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace irscope::jobs {
namespace {

constexpr int kGraceMilliseconds = 3000;
constexpr qsizetype kLongestMessages = 1 << 20;
constexpr rlim_t kStackBytes = 32 << 20;

// Runs in the child, between fork and exec.
void prepareChild() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The order of MLIR's work depends on addresses. A system may refuse this, which does no harm.
  personality(personality(0xFFFFFFFF) | ADDR_NO_RANDOMIZE);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min(kStackBytes, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

QStringList argumentsFor(const Request &request) {
  const Origin &origin = request.origin;
  QStringList arguments{"--name",          qt(origin.inputName),
                        "--pass-pipeline", qt(origin.pipeline),
                        "--timeout",       QString::number(request.limits.seconds),
                        "--max-steps",     QString::number(request.limits.steps),
                        "--max-memory-mb", QString::number(request.limits.memoryMegabytes),
                        "--max-nesting",   QString::number(request.limits.nesting),
                        "--size",          QString::number(origin.input.size())};
  for (const std::string &path : origin.dialectPlugins)
    arguments << "--load-dialect-plugin" << qt(path);
  for (const std::string &path : origin.passPlugins)
    arguments << "--load-pass-plugin" << qt(path);
  if (origin.allowUnregisteredDialects)
    arguments << "--allow-unregistered-dialect";
  if (request.audit)
    arguments << "--audit";
  return arguments;
}

} // namespace

RecordJob::RecordJob(Request request, QObject *parent)
    : QObject(parent), request_(std::move(request)) {
  process_.setChildProcessModifier(prepareChild);
  connect(&process_, &QProcess::readyReadStandardOutput, this, &RecordJob::collect);
  connect(&process_, &QProcess::readyReadStandardError, this,
          [this] { say(QString::fromUtf8(process_.readAllStandardError())); });
  connect(&process_, &QProcess::finished, this, &RecordJob::conclude);
  connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
    if (error != QProcess::FailedToStart)
      return;
    say(QFileInfo::exists(program())
            ? QString("irscope: cannot start %1: %2\n").arg(program(), process_.errorString())
            : QString("irscope: recording needs irscope-record and MLIR 22. Install the package "
                      "irscope-recorder. Sessions and lessons open without it.\n"));
    finish(Exit::BadInput);
  });
}

RecordJob::~RecordJob() {
  process_.disconnect(this);
  process_.kill();
  process_.waitForFinished();
}

QString RecordJob::program() {
  return qEnvironmentVariable("IRSCOPE_RECORDER",
                              QCoreApplication::applicationDirPath() + "/irscope-record");
}

void RecordJob::start() {
  QTimer::singleShot(0, this, [this] {
    const std::string &text = request_.origin.input;
    process_.start(program(), argumentsFor(request_));
    process_.write(text.data(), static_cast<qint64>(text.size()));
    process_.closeWriteChannel();
  });
}

Exit RecordJob::run() {
  QEventLoop loop;
  connect(this, &RecordJob::finished, &loop, &QEventLoop::quit);
  start();
  loop.exec();
  return exit_.value_or(Exit::Aborted);
}

void RecordJob::cancel() {
  cancelled_ = true;
  QTimer::singleShot(0, &process_, &QProcess::terminate);
  QTimer::singleShot(kGraceMilliseconds, &process_, &QProcess::kill);
}

void RecordJob::collect() {
  const QByteArray more = process_.readAllStandardOutput();
  bytes_.append(more.data(), more.size());
  emit grew();
}

void RecordJob::say(const QString &text) {
  messages_ += text.left(std::max<qsizetype>(kLongestMessages - messages_.size(), 0));
  emit said(text);
}

void RecordJob::conclude() {
  collect();
  say(QString::fromUtf8(process_.readAllStandardError()));
  const Exit exit = completeSession();
  if (exit == Exit::BadInput && !input::isBytecode(request_.origin.input))
    say(qt(input::upgrade(request_.origin.input).describe()));
  finish(exit);
}

// A recorder that was killed leaves a stream that ends anywhere, and has no outcome.
Exit RecordJob::completeSession() {
  session::ChunkScanner scanner;
  bool hasInput = false;
  bool hasOutcome = false;
  try {
    while (const std::optional<session::Chunk> chunk = scanner.next(bytes_)) {
      hasInput |= chunk->type == session::ChunkType::Steps;
      hasOutcome |= chunk->type == session::ChunkType::Outcome;
    }
  } catch (const session::FormatError &error) {
    say(QString("irscope: %1\n").arg(error.what()));
  }
  bytes_.resize(hasInput ? scanner.consumed() : 0);

  const int code = process_.exitCode();
  const bool exited = process_.exitStatus() == QProcess::NormalExit;
  if (exited && code <= static_cast<int>(Exit::AuditFailed) &&
      (hasOutcome ||
       (!hasInput && code >= static_cast<int>(Exit::BadInput) && !messages_.isEmpty())))
    return static_cast<Exit>(code);
  const bool lackedMemory = exited && code == static_cast<int>(Exit::Aborted);
  const QString cause =
      cancelled_     ? "the recording was cancelled"
      : lackedMemory ? "the system's memory limit was reached"
      : exited
          ? QString("the recorder ended early, with exit code %1").arg(code)
          : QString("the recorder was killed by signal %1 (%2)").arg(code).arg(strsignal(code));
  say("irscope: " + cause + '\n');
  if (hasInput && !hasOutcome)
    bytes_ += session::encode(
        Outcome{.status = cancelled_ || lackedMemory ? Status::Limit : Status::Crashed,
                .message = cause.toStdString(),
                .cancelled = cancelled_});
  return Exit::Aborted;
}

void RecordJob::finish(Exit exit) {
  exit_ = exit;
  emit finished();
}

} // namespace irscope::jobs
