#pragma once

#include "views/graphs/GraphCanvas.h"
#include "views/widgets/Panel.h"

#include <QCache>

namespace irscope::views {

/// The op graph of the step. Graphviz runs in the background, for one graph at a time.
class GraphPanel : public Panel {
public:
  explicit GraphPanel(Workspace &workspace);

  [[nodiscard]] GraphCanvas &canvas() const { return *canvas_; }
  void setMode(GraphMode mode);
  /// Calls `proceed` once the canvas has the graph of this step, even if it is hidden.
  void whenDrawn(std::function<void()> proceed);

  /// Called when Export is clicked.
  std::function<void()> onExport;

protected:
  void refresh(int changes) override;

private:
  void request();
  void layOut(graph::Graph graph, const QByteArray &key);
  void notifyIfDrawn();
  void expand(const graph::Node &node);

  GraphCanvas *canvas_;
  std::vector<QToolButton *> modes_;
  graph::GraphOptions options_;
  QCache<QByteArray, graph::Layout> layouts_;
  std::function<void()> onDrawn_;
  bool isOutdated_ = false;
  jobs::Tasks tasks_;
};

} // namespace irscope::views
