#pragma once

#include "graph/Layout.h"

#include <QProcess>
#include <QTimer>

namespace irscope::jobs {

/// Has Graphviz lay out one graph, in a process that ends with this object.
class LayoutJob : public QObject {
  Q_OBJECT

public:
  LayoutJob(graph::Graph graph, int milliseconds, QObject *parent = nullptr);
  ~LayoutJob() override;

  /// Blocks. Throws UserError.
  static graph::Layout run(const graph::Graph &graph);

signals:
  void done(const irscope::graph::Layout &layout);
  void tooSlow();
  void failed(const QString &message);

private:
  void conclude();

  graph::Graph graph_;
  QProcess process_;
  QTimer timer_;
};

} // namespace irscope::jobs
