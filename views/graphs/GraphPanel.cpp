#include "views/graphs/GraphPanel.h"

#include "graph/Functions.h"

namespace irscope::views {
namespace {

constexpr std::chrono::seconds kTimeout(2);
constexpr size_t kFewestNodes = 4;
constexpr auto kEmpty =
    "The ops around each change appear here, with the values that flow between them.";

} // namespace

GraphPanel::GraphPanel(Workspace &workspace)
    : Panel(workspace, "graph", "Op graph",
            Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
      canvas_(add(new GraphCanvas(workspace))),
      whole_(add(new WholeGraphView(workspace, WholeGraphView::Subject::OfStep))),
      layouts_(kTimeout) {
  QMenu *menu = addMenu("Change ▾", "Graph");
  modeButton_ = static_cast<QToolButton *>(menu->parent());
  for (const char *name : {"Before", "After", "Change"})
    modes_.push_back(menu->addAction(
        name, this, [this, mode = static_cast<GraphMode>(modes_.size())] { setMode(mode); }));
  modes_.push_back(menu->addAction("Whole function", this, &GraphPanel::showWhole));
  for (size_t index = 0; index < modes_.size(); ++index) {
    modes_[index]->setCheckable(true);
    modes_[index]->setShortcut(QString::number(index + 1));
  }
  menu->addSeparator();
  menu->addAction("Fit\t0", this, [this] { canvas().fit(); });
  menu->addAction("Zoom in\t+", this, [this] { canvas().zoomBy(GraphCanvas::kZoomStep); });
  menu->addAction("Zoom out\t−", this, [this] { canvas().zoomBy(1 / GraphCanvas::kZoomStep); });
  canvas_->onExpand = [this](const graph::Node &node) { expand(node); };
  whole_->onDrawn = [this] { notifyIfDrawn(); };
  arrange();
}

void GraphPanel::whenDrawn(std::function<void()> proceed) {
  refreshNow();
  if (showsWhole_)
    whole_->refreshNow();
  onDrawn_ = std::move(proceed);
  notifyIfDrawn();
}

void GraphPanel::notifyIfDrawn() {
  if (!layouts_.isPending() && !whole_->isDrawing() && onDrawn_)
    std::exchange(onDrawn_, nullptr)();
}

void GraphPanel::setMode(GraphMode mode) {
  canvas_->setMode(mode);
  isChosen_ = true;
  if (std::exchange(showsWhole_, false))
    invalidate(Workspace::Stepped | Workspace::Selected);
  arrange();
}

void GraphPanel::showWhole() {
  isChosen_ = showsWhole_ = true;
  arrange();
}

void GraphPanel::arrange() {
  const size_t chosen = showsWhole_ ? modes_.size() - 1 : static_cast<size_t>(canvas_->mode());
  for (size_t index = 0; index < modes_.size(); ++index)
    modes_[index]->setChecked(index == chosen);
  modeButton_->setText(modes_[chosen]->text() + " ▾");
  const bool hasFocus = canvas_->hasFocus() || whole_->canvas().hasFocus();
  canvas_->setVisible(!showsWhole_);
  whole_->setVisible(showsWhole_);
  setFocusProxy(&canvas());
  if (hasFocus)
    canvas().setFocus();
}

void GraphPanel::refresh(int changes) {
  if (changes & Workspace::Opened) {
    layouts_.evict();
    options_ = {};
    isChosen_ = false;
    canvas_->presentMessage(kEmpty);
  }
  if (!isChosen_ && workspace_.isOpen()) {
    isChosen_ = true;
    showsWhole_ = graph::isLarge({workspace_.trace(), 0});
    arrange();
  }
  if (showsWhole_)
    return;
  const OpId selected = workspace_.selectedOp();
  const auto isSelected = [&](const graph::Node &node) {
    return node.target == Target(selected) || node.target == Target(workspace_.selectedValue());
  };
  if (changes == Workspace::Selected && !layouts_.isPending() &&
      (!exists(selected) || std::ranges::any_of(canvas_->drawing().graph.nodes, isSelected))) {
    canvas_->showSelection();
    return;
  }
  if (changes & Workspace::Stepped) {
    options_.opened.clear();
    options_.focus.clear();
    options_.mostNodes = graph::GraphOptions().mostNodes;
  }
  // A loop that failed is about what it yields.
  if (const auto &outcome = workspace_.recording().outcome; outcome && exists(outcome->op))
    options_.collapsed.try_emplace(outcome->op, false);
  if (changes & Workspace::Selected)
    options_.focus = {selected};
  request();
  notifyIfDrawn();
}

void GraphPanel::expand(const graph::Node &node) {
  if (node.kind == graph::Node::Kind::Stub)
    options_.opened.push_back(node.target);
  else
    options_.collapsed[std::get<OpId>(node.target)] = !node.isCollapsed.value_or(false);
  request();
}

void GraphPanel::request() {
  // A held key would otherwise start and kill a process for every step.
  isOutdated_ = layouts_.isPending();
  if (isOutdated_)
    return;
  std::tie(options_.from, options_.to) = workspace_.compared();
  if (workspace_.showsResult())
    options_.from = options_.to;
  options_.closesIdleRegions = true;
  if (const HoistRow *refused = workspace_.refusedHoist(); refused && options_.focus.empty())
    options_.focus = {refused->op};
  graph::Graph graph = graph::graphOf(workspace_.trace(), workspace_.analyses().buffers, options_);
  if (graph.nodes.empty()) {
    canvas_->presentMessage(kEmpty);
    return;
  }
  layouts_.request(
      std::move(graph), [this](std::optional<Drawing> drawing) { present(std::move(drawing)); },
      [this](const QString &message) {
        canvas_->presentMessage(message);
        notifyIfDrawn();
      });
}

void GraphPanel::present(std::optional<Drawing> drawing) {
  if (isOutdated_) {
    request();
  } else if (drawing) {
    canvas_->present(std::move(*drawing));
    if (!options_.focus.empty())
      canvas_->showSelection();
  } else {
    options_.opened.clear();
    options_.mostNodes /= 2;
    if (options_.mostNodes >= kFewestNodes)
      request();
    else
      canvas_->presentMessage("Graphviz took too long, even for a small part of this graph.");
  }
  notifyIfDrawn();
}

} // namespace irscope::views
