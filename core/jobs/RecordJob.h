#pragma once

#include "jobs/Request.h"
#include "session/Chunks.h"
#include "session/Exit.h"

#include <QProcess>

namespace irscope::jobs {

using session::Exit;

/// Runs irscope-record, so that nothing MLIR does can take this process down. The recorder ends
/// with this object, and with this process.
class RecordJob : public QObject {
  Q_OBJECT

public:
  explicit RecordJob(Request request, QObject *parent = nullptr);
  ~RecordJob() override;

  void start();
  /// The recorder writes out the steps that it has finished, and ends.
  void cancel();
  /// Starts it and runs an event loop until it is done.
  Exit run();

  [[nodiscard]] bool isRunning() const { return !exit_; }
  /// The session so far. Once the job is done it is whole, or empty if no input was recorded.
  [[nodiscard]] const std::string &bytes() const { return bytes_; }
  /// What MLIR and the recorder had to say, as they would on a terminal.
  [[nodiscard]] const QString &messages() const { return messages_; }
  /// The same, for an error that names the program itself.
  [[nodiscard]] std::string complaint() const {
    return messages_.trimmed().remove("irscope: ").toStdString();
  }
  [[nodiscard]] const Request &request() const { return request_; }

  /// Where irscope-record is, or would be.
  static QString program();

signals:
  void grew();
  void said(const QString &text);
  void finished();

private:
  void collect();
  void say(const QString &text);
  void conclude();
  Exit completeSession();
  void finish(Exit exit);

  Request request_;
  QProcess process_;
  std::string bytes_;
  QString messages_;
  bool cancelled_ = false;
  std::optional<Exit> exit_;
};

} // namespace irscope::jobs
