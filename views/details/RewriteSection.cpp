#include "analysis/bufferization/Materializations.h"
#include "views/details/DiagramView.h"
#include "views/details/Sections.h"

#include <QScrollArea>

namespace irscope::views {
namespace {

std::optional<explain::Diagram> diagramAt(const Workspace &workspace) {
  const Trace &trace = workspace.trace();
  const StepIndex step = workspace.step();
  if (const HoistRow *refused = workspace.refusedHoist())
    return explain::diagramOf(trace, *refused, false);
  if (const std::optional<analysis::Lowering> lowering = workspace.lowering())
    return lowering->loops().empty() ? std::nullopt : std::optional(explain::diagramOf(*lowering));
  if (!workspace.isOnStep())
    return std::nullopt;
  if (analysis::foldsMaterialization(trace, step))
    return explain::diagramOfMaterialization(trace, step);
  if (const Rows<HoistRow> hoists = trace.rowsAt<HoistRow>(step);
      trace.step(step).kind == StepKind::Hoist && !hoists.empty())
    return explain::diagramOf(trace, hoists.front(),
                              workspace.outline().is(step, explain::Landmark::Unsafe));
  return std::nullopt;
}

class RewriteSection : public Section {
public:
  explicit RewriteSection(Workspace &workspace)
      : Section(workspace, "rewrite", "Rewrite", Workspace::Stepped | Workspace::Analyzed),
        view_(new DiagramView(workspace)) {
    view_->setObjectName("diagram");
    auto *page = new QWidget;
    auto *column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(view_);
    column->addStretch();
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *scroller = add(new QScrollArea);
    scroller->setObjectName("plain");
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(page);
    page->setAutoFillBackground(false);
  }

  [[nodiscard]] bool applies() const override { return applies_; }
  [[nodiscard]] QSize sizeHint() const override { return view_->sizeHint(); }

protected:
  void refresh(int /*changes*/) override {
    const std::optional<explain::Diagram> diagram = diagramAt(workspace_);
    if (!std::exchange(applies_, diagram.has_value()) && !diagram)
      return;
    if (diagram) {
      setWindowTitle(qt(diagram->title));
      setNote(qt(diagram->note));
    }
    view_->setDiagram(diagram.value_or(explain::Diagram()));
    updateGeometry();
  }

private:
  DiagramView *view_;
  bool applies_ = false;
};

} // namespace

Section *makeRewriteSection(Workspace &workspace) { return new RewriteSection(workspace); }

} // namespace irscope::views
