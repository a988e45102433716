#include "views/window/ToolBar.h"

#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "support/Text.h"
#include "views/commands/Commands.h"
#include "views/ir/SourcePanel.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"
#include "views/state/Project.h"
#include "views/stepping/Stepping.h"
#include "views/stepping/Track.h"
#include "views/window/PanelLayout.h"
#include "views/window/RunChooser.h"
#include "views/window/SearchBox.h"

#include <QMainWindow>
#include <QMenu>
#include <QPainter>
#include <QToolBar>

namespace irscope::views {
namespace {

constexpr int kLongestPipeline = 48;
constexpr int kNarrowestSearch = 60;
constexpr int kWidestSearch = 170;
constexpr int kWidestPipelineTitle = 150;

struct StepButton {
  CommandId id;
  std::string_view shapes;
};
constexpr auto kStepButtons = std::to_array<StepButton>({{"step.previous-pass", "<<"},
                                                         {"step.previous-rewrite", "<"},
                                                         {"step.next-rewrite", ">"},
                                                         {"step.next-pass", ">>"},
                                                         {"step.last", ">|"}});

/// Draws `shapes`: '<' and '>' are triangles, '|' is a bar. Fonts differ too much in these.
QIcon iconOf(std::string_view shapes) {
  constexpr int kSide = 64;
  QPixmap pixmap(kSide * 5 / 4, kSide);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().text);
  const auto widthOf = [](char shape) { return shape == '|' ? 11.0 : 32.0; };
  double x = pixmap.width() / 2.0;
  for (const char shape : shapes)
    x -= widthOf(shape) / 2;
  for (const char shape : shapes) {
    const double tip = shape == '>' ? x + 32 : x;
    const double base = shape == '>' ? x : x + 32;
    if (shape == '|')
      painter.drawRect(QRectF(x + 2, 14, 7, 36));
    else
      painter.drawPolygon(QPolygonF({{base, 14}, {tip, 32}, {base, 50}}));
    x += widthOf(shape);
  }
  painter.end();
  return pixmap;
}

QString titleOf(const std::string &pipeline) {
  const auto preset = std::ranges::find(input::presets(), pipeline, &input::Preset::pipeline);
  if (preset != input::presets().end())
    return qt(preset->name);
  QString text = qt(pipeline).simplified();
  if (text.startsWith("builtin.module("))
    text = text.section('(', 1).chopped(1);
  return text.isEmpty() ? "none" : cutTo(text, kLongestPipeline);
}

void fillPipelineMenu(QMenu *menu, Project &project, const Commands &commands) {
  menu->clear();
  const auto add = [&](const QString &title, const input::Offer &offer) {
    QAction *action = menu->addAction(plainLabel(title), &project, [&project, offer] {
      offer.source.empty() ? project.rerunWith(offer.pipeline, false) : project.rerunWith(offer);
    });
    action->setToolTip(plainTip(qt(offer.pipeline)));
    action->setCheckable(true);
    action->setChecked(offer.pipeline == project.request.origin.pipeline);
  };
  for (const input::Preset &preset : input::presets())
    add(qt(concat(preset.name, ": ", preset.title)), {.pipeline = std::string(preset.pipeline)});
  menu->addSeparator();
  for (const input::Offer &own : input::offeredPipelines(project.source(), project.sourcePath()))
    add(qt(own.source) + ": " + titleOf(own.pipeline), own);
  menu->addAction(commands.action("edit.pipeline"));
}

/// The pipeline, the buttons that step, the timeline and the search box. A timeline that needs more
/// room gets a row of its own.
class MainBar : public QWidget {
public:
  MainBar(PanelLayout &panels, Project &project, Commands &commands, FileCommands &files)
      : project_(project), commands_(commands), runs_(makeRunChooser(project, files)),
        timeline_(makeTimeline(project.workspace)),
        search_(new SearchBox(project.workspace, &panels.window())) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    pipeline_->setObjectName("pipeline chooser");
    pipeline_->setAccessibleName("Pipeline");
    pipeline_->setPopupMode(QToolButton::InstantPopup);
    pipeline_->setMenu(new QMenu(pipeline_));
    pipeline_->menu()->setToolTipsVisible(true);
    connect(pipeline_->menu(), &QMenu::aboutToShow, this,
            [this] { fillPipelineMenu(pipeline_->menu(), project_, commands_); });
    buttons_->setSpacing(4);
    buttons_->addWidget(runs_);
    buttons_->addWidget(pipeline_);
    for (const auto &[id, shapes] : kStepButtons) {
      commands.action(id)->setIconVisibleInMenu(false);
      addButton(id)->setAutoRepeat(shapes.size() == 1);
    }
    addButton("step.play");
    search_->setMinimumWidth(kNarrowestSearch);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(2);
    grid_->setSizeConstraint(QLayout::SetNoConstraint);
    grid_->addLayout(buttons_, 0, 0);
    grid_->addWidget(timeline_, 0, 1);
    grid_->addWidget(search_, 0, 2);
    grid_->setColumnStretch(1, 1);
    commands.bind("edit.find", [this, &source = panels.source()] {
      if (source.isVisible()) {
        source.find(false);
        return;
      }
      search_->setFocus();
      search_->selectAll();
    });
    connect(&project, &Project::opened, this, &MainBar::fit);
    connect(&project.workspace, &Workspace::changed, this, &MainBar::refresh);
    refresh(Workspace::Everything);
  }

  [[nodiscard]] QSize sizeHint() const override { return {0, grid_->sizeHint().height()}; }
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
  void resizeEvent(QResizeEvent * /*event*/) override { fit(); }

private:
  QToolButton *addButton(CommandId id) {
    auto *button = new QToolButton;
    button->setDefaultAction(commands_.action(id));
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    buttons_->addWidget(button);
    return button;
  }

  void fit() {
    const Workspace &workspace = project_.workspace;
    const std::string &text = workspace.isOpen() ? workspace.recording().origin.pipeline
                                                 : project_.request.origin.pipeline;
    const QString title =
        QFontMetrics(theme().ui)
            .elidedText(titleOf(text), Qt::ElideRight, theme().scaled(kWidestPipelineTitle));
    pipeline_->setText("Pipeline: " + plainLabel(title) + " ▾");
    pipeline_->setToolTip(plainTip(qt(text)));
    runs_->setVisible(!project_.runs().empty());
    const int room =
        width() - buttons_->sizeHint().width() - search_->maximumWidth() - 2 * grid_->spacing();
    const bool needsRow = room < theme().scaled(kWidestSearch) ||
                          Track(workspace.trace(), workspace.outline(), room).rowCount() > 1;
    if (std::exchange(hasTimelineRow_, needsRow) == needsRow)
      return;
    grid_->removeWidget(timeline_);
    needsRow ? grid_->addWidget(timeline_, 1, 0, 1, -1) : grid_->addWidget(timeline_, 0, 1);
    updateGeometry();
  }

  void refresh(int changes) {
    if (changes & Workspace::Restyled) {
      search_->setMaximumWidth(theme().scaled(kWidestSearch));
      for (const auto &[id, shapes] : kStepButtons)
        commands_.action(id)->setIcon(iconOf(shapes));
      for (QToolButton *button : findChildren<QToolButton *>(Qt::FindDirectChildrenOnly))
        button->setIconSize({theme().scaled(18), theme().scaled(14)});
    }
    if (changes & (Workspace::Opened | Workspace::Restyled | Workspace::Grew))
      fit();
  }

  Project &project_;
  Commands &commands_;
  QGridLayout *grid_ = new QGridLayout(this);
  QHBoxLayout *buttons_ = new QHBoxLayout;
  QWidget *runs_;
  QToolButton *pipeline_ = new QToolButton;
  View *timeline_;
  SearchBox *search_;
  bool hasTimelineRow_ = false;
};

} // namespace

void fillToolBar(PanelLayout &panels, Project &project, Commands &commands, FileCommands &files) {
  QToolBar *bar = panels.window().addToolBar("Tools");
  bar->setObjectName("mainBar");
  bar->setMovable(false);
  bar->addWidget(new MainBar(panels, project, commands, files));
}

} // namespace irscope::views
