#pragma once

#include "views/graphs/WholeGraphView.h"

namespace irscope::views {

/// The op graph of the step, or of the whole function. A large input opens on the whole.
class GraphPanel : public Panel {
public:
  explicit GraphPanel(Workspace &workspace);

  [[nodiscard]] GraphCanvas &canvas() const { return showsWhole_ ? whole_->canvas() : *canvas_; }
  void setMode(GraphMode mode);
  void showWhole();
  /// Calls `proceed` once the canvas has the graph of this step, even if it is hidden.
  void whenDrawn(std::function<void()> proceed);

protected:
  void refresh(int changes) override;

private:
  void request();
  void present(std::optional<Drawing> drawing);
  void arrange();
  void notifyIfDrawn();
  void expand(const graph::Node &node);

  GraphCanvas *canvas_;
  WholeGraphView *whole_;
  bool showsWhole_ = false;
  /// Whether the user, or the size of the input, has said which of the two to show.
  bool isChosen_ = false;
  QToolButton *modeButton_ = nullptr;
  std::vector<QAction *> modes_;
  graph::GraphOptions options_;
  std::function<void()> onDrawn_;
  bool isOutdated_ = false;
  Layouts layouts_;
};

} // namespace irscope::views
