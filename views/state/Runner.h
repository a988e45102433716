#pragma once

#include "jobs/RecordJob.h"
#include "session/Reader.h"
#include "views/state/Workspace.h"

#include <QTimer>

namespace irscope::views {

/// Records into a workspace, which shows the steps as they arrive. What the workspace had stays
/// until the recorder has accepted the new input.
class Runner : public QObject {
  Q_OBJECT

public:
  explicit Runner(Workspace &workspace);

  void record(jobs::Request request);
  void cancel();
  /// Drops a recording that is under way, for something else to be opened.
  void abandon();
  [[nodiscard]] bool isRunning() const { return job_ != nullptr; }

signals:
  void runningChanged();
  /// The new document is in the workspace; it replaced `former`, which was at `step`.
  void began(const std::shared_ptr<irscope::views::Document> &former, irscope::StepIndex step);
  void completed();
  /// Nothing was recorded.
  void refused(const QString &messages);

private:
  void digest();
  void conclude();

  Workspace &workspace_;
  std::unique_ptr<jobs::RecordJob> job_;
  std::shared_ptr<Document> document_;
  std::unique_ptr<session::Reader> reader_;
  QTimer pace_;
  std::optional<Busy> busy_;
};

} // namespace irscope::views
