#pragma once

#include "client/Tasks.h"
#include "suggest/Suggest.h"

#include <QObject>

#include <span>

namespace irscope::views {

class Project;

/// Searches for changes that make the project's run cheaper, and applies them.
class Suggester : public QObject {
  Q_OBJECT

public:
  explicit Suggester(Project &project);

  /// Does nothing while a search runs.
  void start();
  /// What was found stays.
  void stop();

  [[nodiscard]] bool isRunning() const;
  /// Whether a search of the open run has ended.
  [[nodiscard]] bool hasSearched() const { return hasSearched_; }
  /// What the search is doing, or why it could not be made.
  [[nodiscard]] const QString &activity() const { return activity_; }
  /// These change while the search runs, and are cleared when another run opens.
  [[nodiscard]] const suggest::Suggestions &results() const { return results_; }
  [[nodiscard]] const std::vector<suggest::Suggestion> &found() const { return results_.found; }
  /// Null once it is no longer listed.
  [[nodiscard]] const suggest::Suggestion *find(size_t id) const;
  /// The simplest of those that remove most of these ops of the ledger; null if none removes any.
  [[nodiscard]] const suggest::Suggestion *bestFor(std::span<const OpId> ops) const;

  /// Changes the source and the pipeline, and runs them. No file is written.
  void apply(const suggest::Suggestion &suggestion);
  /// Runs it beside the open run.
  void fork(const suggest::Suggestion &suggestion);
  /// The run that the open one was made from by `apply`; or null.
  [[nodiscard]] const std::shared_ptr<const Document> &formerRun() const { return formerRun_; }
  /// The other changes that had helped that run, while the search tests them on this one.
  [[nodiscard]] const std::vector<std::string> &retested() const { return retested_; }

signals:
  void changed();
  void applied(const QString &change);

private:
  void clear();
  void refuse(const QString &why);

  Project &project_;
  suggest::Suggestions results_;
  QString activity_;
  bool hasSearched_ = false;
  std::shared_ptr<const Document> formerRun_;
  std::vector<std::string> retested_;
  bool isApplying_ = false;
  client::Tasks tasks_;
};

} // namespace irscope::views
