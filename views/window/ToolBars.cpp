#include "views/window/ToolBars.h"

#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "support/Text.h"
#include "views/commands/Commands.h"
#include "views/ir/SourcePanel.h"
#include "views/look/Markup.h"
#include "views/state/Project.h"
#include "views/widgets/Labels.h"
#include "views/window/PanelLayout.h"
#include "views/window/Panels.h"
#include "views/window/RunChooser.h"
#include "views/window/SearchBox.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenu>
#include <QPainter>
#include <QStyle>
#include <QToolBar>

namespace irscope::views {
namespace {

constexpr int kLongestPipeline = 48;
constexpr int kNarrowestSearch = 60;
constexpr int kBarWithOpenButton = 800;
constexpr int kBarWithoutTitle = 860;

struct StepButton {
  CommandId id;
  std::string_view shapes;
};
constexpr std::array<StepButton, 6> kStepButtons = {{{"step.first", "|<"},
                                                     {"step.previous-pass", "<<"},
                                                     {"step.previous-rewrite", "<"},
                                                     {"step.next-rewrite", ">"},
                                                     {"step.next-pass", ">>"},
                                                     {"step.last", ">|"}}};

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
    return qt(preset->title);
  QString text = qt(pipeline).simplified();
  if (text.startsWith("builtin.module("))
    text = text.section('(', 1).chopped(1);
  return text.isEmpty()                   ? "none"
         : text.size() > kLongestPipeline ? text.left(kLongestPipeline) + "…"
                                          : text;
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
    add(qt(preset.title), {.pipeline = std::string(preset.pipeline)});
  menu->addSeparator();
  for (const input::Offer &own : input::offeredPipelines(project.source(), project.sourcePath()))
    add(qt(own.source) + ": " + titleOf(own.pipeline), own);
  menu->addAction(commands.action("run.edit-pipeline"));
}

class MainBar : public QToolBar {
public:
  MainBar(PanelLayout &panels, Project &project, Commands &commands, FileCommands &files)
      : QToolBar("Tools"), project_(project), commands_(commands),
        search_(new SearchBox(project.workspace, &panels.window())) {
    setObjectName("mainBar");
    setMovable(false);
    open_ = addAction("Open…", commands.action("file.open"), &QAction::trigger);
    open_->setToolTip(commands.action("file.open")->toolTip());
    runs_ = addWidget(makeRunChooser(project, files));
    connect(&project, &Project::opened, this, &MainBar::fit);
    pipeline_->setObjectName("pipeline chooser");
    pipeline_->setAccessibleName("Pipeline");
    pipeline_->setPopupMode(QToolButton::InstantPopup);
    pipeline_->setMenu(new QMenu(pipeline_));
    pipeline_->menu()->setToolTipsVisible(true);
    connect(pipeline_->menu(), &QMenu::aboutToShow, this,
            [this] { fillPipelineMenu(pipeline_->menu(), project_, commands_); });
    addWidget(pipeline_);
    addWidget(new QLabel("    "));
    for (const auto &[id, shapes] : kStepButtons) {
      QAction *action = commands.action(id);
      addAction(action);
      action->setIconVisibleInMenu(false);
      static_cast<QToolButton *>(widgetForAction(action))->setAutoRepeat(shapes.size() == 1);
    }
    addAction(commands.action("play.toggle"));
    place_->setObjectName("place");
    place_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    addWidget(place_);
    search_->setMinimumWidth(kNarrowestSearch);
    addWidget(search_);
    commands.bind("selection.find", [this, &source = panels.source()] {
      if (source.isVisible()) {
        source.find(false);
        return;
      }
      search_->setFocus();
      search_->selectAll();
    });
    connect(&project.workspace, &Workspace::changed, this, &MainBar::refresh);
    refresh(Workspace::Everything);
  }

protected:
  void resizeEvent(QResizeEvent *event) override {
    fit();
    QToolBar::resizeEvent(event);
  }

private:
  /// In a narrow window the pipeline's title gives way, and then the button that the menu has too.
  void fit() {
    runs_->setVisible(!project_.runs().empty());
    const int room =
        width() - (runs_->isVisible() ? widgetForAction(runs_)->sizeHint().width() : 0);
    open_->setVisible(room >= theme().scaled(kBarWithOpenButton));
    const Workspace &workspace = project_.workspace;
    const std::string &text = workspace.isOpen() ? workspace.recording().origin.pipeline
                                                 : project_.request.origin.pipeline;
    const QString title =
        QFontMetrics(theme().ui)
            .elidedText(titleOf(text), Qt::ElideRight, room - theme().scaled(kBarWithoutTitle));
    pipeline_->setText("Pipeline" + (title.size() > 1 ? ": " + plainLabel(title) : "") + "  ▾");
    pipeline_->setToolTip(plainTip(qt(text)));
  }

  void refresh(int changes) {
    const Workspace &workspace = project_.workspace;
    place_->setText(qt(concat(" Step ", workspace.step(), " of ", workspace.lastStep())));
    if (changes & (Workspace::Opened | Workspace::Restyled | Workspace::Grew))
      place_->setMinimumWidth(
          QFontMetrics(theme().ui)
              .horizontalAdvance(
                  QString(" Step %1 of %1 ")
                      .arg(QString(QString::number(workspace.lastStep()).size(), '0'))));
    if (!(changes & (Workspace::Opened | Workspace::Restyled)))
      return;
    fit();
    search_->setMaximumWidth(theme().scaled(270));
    setIconSize({theme().scaled(20), theme().scaled(16)});
    for (const auto &[id, shapes] : kStepButtons)
      commands_.action(id)->setIcon(iconOf(shapes));
  }

  Project &project_;
  Commands &commands_;
  QAction *open_ = nullptr;
  QAction *runs_ = nullptr;
  QToolButton *pipeline_ = new QToolButton;
  ElidedLabel *place_ = new ElidedLabel(Qt::AlignLeft, false);
  SearchBox *search_;
};

} // namespace

void addToolBars(PanelLayout &panels, Project &project, Commands &commands, FileCommands &files) {
  QMainWindow &window = panels.window();
  window.addToolBar(new MainBar(panels, project, commands, files));
  window.addToolBarBreak();
  QToolBar *bar = window.addToolBar("Timeline");
  bar->setObjectName("timelineBar");
  bar->setMovable(false);
  bar->addWidget(makeTimeline(project.workspace));
  // A tool bar takes its margins from the style sheet before it has its name.
  bar->style()->unpolish(bar);
  bar->style()->polish(bar);
  QEvent restyle(QEvent::StyleChange);
  QCoreApplication::sendEvent(bar, &restyle);
}

} // namespace irscope::views
