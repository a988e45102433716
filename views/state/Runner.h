#pragma once

#include "client/Record.h"
#include "session/Reader.h"
#include "views/state/Workspace.h"

#include <QTimer>

namespace irscope::views {

using protocol::WorkerError;

/// Records into a workspace, which shows the steps as they arrive. What the workspace had stays
/// until the recorder has accepted the new input.
class Runner : public QObject {
  Q_OBJECT

public:
  explicit Runner(Workspace &workspace);

  void record(client::RecordRequest request);
  /// Ends the recording early, and keeps its finished steps.
  void cancel();
  /// Drops a recording that is under way, for something else to be opened.
  void abandon();
  [[nodiscard]] bool isRunning() const { return busy_.has_value(); }

signals:
  void runningChanged();
  /// The new document is in the workspace; it replaced `former`, which was at `step`.
  void documentReplaced(const std::shared_ptr<irscope::views::Document> &former,
                        irscope::StepIndex step);
  void completed();
  /// Nothing was recorded.
  void failed(const irscope::protocol::WorkerError &error);

private:
  void scheduleRead();
  void readChunks();
  void fail(const WorkerError &error);

  Workspace &workspace_;
  std::shared_ptr<Document> document_;
  std::unique_ptr<session::Reader> reader_;
  /// The session so far, of which the document has what was read.
  std::string received_;
  QTimer readTimer_;
  std::optional<client::Busy> busy_;
  client::Tasks tasks_;
};

} // namespace irscope::views
