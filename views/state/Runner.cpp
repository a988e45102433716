#include "views/state/Runner.h"

#include <QElapsedTimer>

namespace irscope::views {
namespace {

constexpr int kSliceMilliseconds = 10;
constexpr int kPauseMilliseconds = 15;

} // namespace

Runner::Runner(Workspace &workspace) : workspace_(workspace) {
  pace_.setSingleShot(true);
  pace_.setInterval(kPauseMilliseconds);
  connect(&pace_, &QTimer::timeout, this, &Runner::digest);
}

void Runner::record(jobs::Request request) {
  abandon();
  busy_.emplace();
  document_ = std::make_shared<Document>();
  reader_ = std::make_unique<session::Reader>(document_->recording);
  job_ = std::make_unique<jobs::RecordJob>(std::move(request));
  const auto wake = [this] {
    if (!pace_.isActive())
      pace_.start();
  };
  connect(job_.get(), &jobs::RecordJob::grew, this, wake);
  connect(job_.get(), &jobs::RecordJob::finished, this, wake);
  job_->start();
  emit runningChanged();
}

void Runner::cancel() {
  if (job_)
    job_->cancel();
}

void Runner::abandon() {
  if (!job_)
    return;
  pace_.stop();
  // What has arrived is a session that is cut off.
  document_->bytes = job_->bytes();
  document_->isComplete = true;
  job_.reset();
  busy_.reset();
  if (workspace_.document() == document_)
    workspace_.documentGrew();
  emit runningChanged();
}

// Takes in chunks for a slice of time, so that the window answers however fast they come.
void Runner::digest() {
  QElapsedTimer clock;
  clock.start();
  bool hasMore = !job_->bytes().empty();
  try {
    while (hasMore && clock.elapsed() < kSliceMilliseconds)
      hasMore = reader_->readChunk(job_->bytes());
  } catch (const session::FormatError &error) {
    abandon();
    emit refused(error.what());
    return;
  }
  std::string &bytes = document_->bytes;
  bytes.append(job_->bytes(), bytes.size(), reader_->consumed() - bytes.size());
  if (document_->recording.trace.hasInput() && workspace_.document() != document_) {
    const std::shared_ptr<Document> former = workspace_.document();
    const StepIndex step = workspace_.step();
    document_->outline.extend(document_->recording.trace);
    workspace_.open(document_);
    emit began(former, step);
  }
  if (!hasMore && !job_->isRunning()) {
    conclude();
    return;
  }
  if (workspace_.document() == document_)
    workspace_.documentGrew();
  if (hasMore)
    pace_.start();
}

void Runner::conclude() {
  const QString messages = job_->messages();
  abandon();
  if (workspace_.document() == document_)
    emit completed();
  else
    emit refused(messages);
}

} // namespace irscope::views
