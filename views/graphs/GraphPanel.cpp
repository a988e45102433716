#include "views/graphs/GraphPanel.h"

#include "graph/Dot.h"
#include "jobs/LayoutJob.h"

namespace irscope::views {
namespace {

constexpr auto kLayOut = "lay out";
constexpr std::chrono::seconds kTimeout(2);
constexpr size_t kFewestNodes = 4;
constexpr int kCachedLayouts = 500;
constexpr auto kEmpty =
    "The ops around each change appear here, with the values that flow between them.";

} // namespace

GraphPanel::GraphPanel(Workspace &workspace)
    : Panel(workspace, "graph", "Op graph",
            Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
      canvas_(add(new GraphCanvas(workspace))), layouts_(kCachedLayouts) {
  for (const char *name : {"Before", "After", "Change"}) {
    const auto mode = static_cast<GraphMode>(modes_.size());
    modes_.push_back(addControl(name, QString("Show the graph's %1 side").arg(name)));
    modes_.back()->setCheckable(true);
    connect(modes_.back(), &QToolButton::clicked, this, [this, mode] { setMode(mode); });
  }
  static_cast<QBoxLayout *>(controls()->layout())->addSpacing(12);
  connect(addControl("Fit", "Fit the graph into the panel"), &QToolButton::clicked, canvas_,
          &GraphCanvas::fit);
  connect(addControl("Export", "Export the graph"), &QToolButton::clicked, this,
          [this] { onExport(); });
  canvas_->onExpand = [this](const graph::Node &node) { expand(node); };
  setMode(GraphMode::Change);
}

void GraphPanel::whenDrawn(std::function<void()> proceed) {
  refreshNow();
  onDrawn_ = std::move(proceed);
  notifyIfDrawn();
}

void GraphPanel::notifyIfDrawn() {
  if (!tasks_.isPending(kLayOut) && onDrawn_)
    std::exchange(onDrawn_, nullptr)();
}

void GraphPanel::setMode(GraphMode mode) {
  for (size_t index = 0; index < modes_.size(); ++index) {
    modes_[index]->setChecked(index == static_cast<size_t>(mode));
    modes_[index]->setStyleSheet(modes_[index]->isChecked() ? "font-weight: 600" : "");
  }
  canvas_->setMode(mode);
}

void GraphPanel::refresh(int changes) {
  if (changes & Workspace::Opened) {
    tasks_.evict(kLayOut);
    options_ = {};
    canvas_->presentMessage(kEmpty);
  }
  const OpId selected = workspace_.selectedOp();
  const auto isSelected = [&](const graph::Node &node) {
    return node.target == Target(selected) || node.target == Target(workspace_.selectedValue());
  };
  if (changes == Workspace::Selected && !tasks_.isPending(kLayOut) &&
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
  isOutdated_ = tasks_.isPending(kLayOut);
  if (isOutdated_)
    return;
  std::tie(options_.from, options_.to) = workspace_.compared();
  graph::Graph graph = graph::graphOf(workspace_.trace(), workspace_.analyses().buffers, options_);
  if (graph.nodes.empty()) {
    canvas_->presentMessage(
        workspace_.isOpen() && workspace_.recording().isLog()
            ? "A log holds only text. Record from one of its dumps to see the graph."
            : kEmpty);
    return;
  }
  const QByteArray key = QByteArray::fromStdString(graph::toDot(graph, graph::DotUse::Layout));
  if (const graph::Layout *known = layouts_.object(key))
    canvas_->present({std::move(graph), *known});
  else
    layOut(std::move(graph), key);
}

void GraphPanel::layOut(graph::Graph graph, const QByteArray &key) {
  const auto done = [this, graph, key](const std::optional<graph::Layout> &layout) {
    if (layout)
      layouts_.insert(key, new graph::Layout(*layout));
    if (isOutdated_) {
      request();
    } else if (layout) {
      canvas_->present({graph, *layout});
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
  };
  tasks_.run(
      kLayOut,
      [graph = std::move(graph)](const jobs::Task &task) {
        return jobs::layOutWithin(kTimeout, graph, task.stop);
      },
      done,
      [this](const QString &message) {
        canvas_->presentMessage(message);
        notifyIfDrawn();
      });
}

} // namespace irscope::views
