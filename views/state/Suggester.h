#pragma once

#include "client/Tasks.h"
#include "suggest/Suggest.h"

#include <QObject>

#include <span>

namespace irscope::views {

class Project;

/// Searches for changes that make the project's run cheaper, applies them, and undoes that.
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
  [[nodiscard]] bool canUndo() const { return !applied_.empty(); }
  void undo();

signals:
  void changed();
  void applied(const QString &change);
  void undone();

private:
  struct Applied {
    std::string sourceBefore;
    std::string sourceAfter;
    std::string pipeline;
    client::Selection selection;
  };

  void clear();
  void refuse(const QString &why);

  Project &project_;
  suggest::Suggestions results_;
  QString activity_;
  bool hasSearched_ = false;
  std::vector<Applied> applied_;
  client::Tasks tasks_;
};

} // namespace irscope::views
