#pragma once

#include "client/Evaluate.h"
#include "client/RecordRequest.h"
#include "views/state/Workspace.h"

namespace irscope::views {

/// Has the worker run the workspace's IR, and puts the results into its document. It does one
/// thing at a time, and only when asked.
class Checker : public QObject {
  Q_OBJECT

public:
  explicit Checker(Workspace &workspace);

  /// The entry, arguments, seed and time limit that the user chose.
  EvaluationRequest options;
  /// `options`, asking also for the values that the IR view shows.
  [[nodiscard]] EvaluationRequest request() const;

  // These throw client::UserError while the recording goes on.
  /// Whether the last step behaves as the input does.
  void check();
  /// Runs the IR on both sides of a suspect step, and goes there if they differ.
  void demonstrate(StepIndex step);
  /// Runs the two steps that Before and After show.
  void runComparedSteps();

  /// Earlier results stay.
  void cancel();
  /// Empty unless it is running.
  [[nodiscard]] const QString &activity() const { return activity_; }

signals:
  void activityChanged();
  void failed(const QString &message);

private:
  /// `work` takes the session's bytes and a client::EvaluateControl.
  template <class Work, class Done> void start(const Work &work, const Done &done);
  void setActivity(const QString &activity);

  Workspace &workspace_;

  QString activity_;
  client::Tasks tasks_;
};

} // namespace irscope::views
