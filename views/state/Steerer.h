#pragma once

#include "client/Tasks.h"
#include "views/state/Document.h"

#include <QObject>

namespace irscope::views {

class Project;

/// Overrules MLIR in the project's run, which is then recorded again.
class Steerer : public QObject {
  Q_OBJECT

public:
  explicit Steerer(Project &project);

  /// The new run opens where the override takes effect, and is checked.
  void add(const Override &given);

signals:
  void forked(const std::shared_ptr<irscope::views::Document> &former);
  void failed(const QString &message);

private:
  void remove(size_t index);
  void open(const std::shared_ptr<Document> &fork, const Override &given);

  Project &project_;
  client::Tasks tasks_;
};

} // namespace irscope::views
