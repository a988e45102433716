#include "views/state/Runner.h"

#include <QElapsedTimer>

namespace irscope::views {
namespace {

constexpr auto kRecord = "record";
constexpr int kSliceMilliseconds = 10;
constexpr int kPauseMilliseconds = 15;

} // namespace

Runner::Runner(Workspace &workspace) : workspace_(workspace) {
  readTimer_.setSingleShot(true);
  readTimer_.setInterval(kPauseMilliseconds);
  connect(&readTimer_, &QTimer::timeout, this, &Runner::readChunks);
}

void Runner::record(client::RecordRequest request) {
  abandon();
  busy_.emplace();
  document_ = std::make_shared<Document>();
  reader_ = std::make_unique<session::Reader>(document_->recording);
  const auto receive = [this](const std::string &chunks) {
    received_ += chunks;
    scheduleRead();
  };
  tasks_.run(
      kRecord,
      [request = std::move(request), worker = workspace_.worker,
       receive](const client::Task &task) {
        const auto forward = [&](std::string_view chunks) {
          task.post([receive, copy = std::string(chunks)] { receive(copy); });
        };
        return client::record(request, worker, {.onChunks = forward, .stop = task.stop}).error;
      },
      [this](const std::optional<WorkerError> &error) { error ? fail(*error) : scheduleRead(); },
      [this](const QString &message) { fail({WorkerError::Kind::Worker, message.toStdString()}); });
  emit runningChanged();
}

void Runner::cancel() { tasks_.stop(kRecord); }

void Runner::abandon() {
  if (!isRunning())
    return;
  readTimer_.stop();
  tasks_.evict(kRecord);
  received_ = std::string();
  document_->isComplete = true;
  busy_.reset();
  if (workspace_.document() == document_)
    workspace_.documentGrew();
  emit runningChanged();
}

void Runner::fail(const WorkerError &error) {
  abandon();
  emit failed(error);
}

void Runner::scheduleRead() {
  if (!readTimer_.isActive())
    readTimer_.start();
}

// Reads for a slice of time, so that the window answers however fast the chunks come.
void Runner::readChunks() {
  QElapsedTimer clock;
  clock.start();
  bool hasMore = true;
  std::string &bytes = *document_->bytes;
  try {
    while (hasMore && clock.elapsed() < kSliceMilliseconds) {
      hasMore = reader_->readChunk(received_);
      bytes.append(received_, bytes.size(), reader_->consumed() - bytes.size());
    }
  } catch (const session::FormatError &error) {
    fail({WorkerError::Kind::Worker, error.what()});
    return;
  }
  if (document_->recording.trace.hasInput() && workspace_.document() != document_) {
    const std::shared_ptr<Document> former = workspace_.document();
    const StepIndex step = workspace_.step();
    document_->outline.extend(document_->recording.trace);
    workspace_.open(document_);
    emit documentReplaced(former, step);
  }
  const bool isShown = workspace_.document() == document_;
  if (hasMore || tasks_.isPending(kRecord)) {
    if (isShown)
      workspace_.documentGrew();
    if (hasMore)
      readTimer_.start();
  } else if (isShown) {
    abandon();
    emit completed();
  } else {
    fail({WorkerError::Kind::Worker, "the recorder ended before it had written the input"});
  }
}

} // namespace irscope::views
