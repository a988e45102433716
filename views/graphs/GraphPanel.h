#pragma once

#include "jobs/LayoutJob.h"
#include "views/graphs/GraphCanvas.h"
#include "views/widgets/Panel.h"

#include <QCache>

namespace irscope::views {

/// The op graph of the step. Graphviz runs in the background, for one graph at a time.
class GraphPanel : public Panel {
public:
  explicit GraphPanel(Workspace &workspace);
  ~GraphPanel() override;
  GraphPanel(const GraphPanel &) = delete;
  GraphPanel &operator=(const GraphPanel &) = delete;

  [[nodiscard]] GraphCanvas &canvas() const { return *canvas_; }
  void setMode(GraphMode mode);

  /// Called when Export is clicked.
  std::function<void()> onExport;

protected:
  void refresh(int changes) override;

private:
  void request();
  void layOut(graph::Graph graph, const QByteArray &key);
  void dropJob();
  void expand(const graph::Node &node);

  GraphCanvas *canvas_;
  std::vector<QToolButton *> modes_;
  graph::GraphOptions options_;
  QCache<QByteArray, graph::Layout> layouts_;
  jobs::LayoutJob *job_ = nullptr;
  bool isOutdated_ = false;
};

} // namespace irscope::views
