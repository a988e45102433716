#include "input/Flags.h"
#include "input/Pipelines.h"
#include "trace/Text.h"
#include "views/look/Markup.h"
#include "views/panels/Panels.h"
#include "views/widgets/Labels.h"
#include "views/window/MainWindow.h"
#include "views/window/SearchBox.h"

#include <QCoreApplication>
#include <QMenu>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>
#include <QStyle>
#include <QToolBar>

namespace irscope::views {
namespace {

constexpr int kLongestPipeline = 48;
constexpr int kNarrowestSearch = 60;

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

} // namespace

void MainWindow::fillPipelineMenu(QMenu *menu) {
  menu->clear();
  const auto offer = [&](const QString &title, const std::string &pipeline,
                         bool allowsUnregistered) {
    QAction *action =
        menu->addAction(plainLabel(title), this, [this, pipeline, allowsUnregistered] {
          project_.rerunWith(pipeline, allowsUnregistered);
        });
    action->setToolTip(plainTip(qt(pipeline)));
    action->setCheckable(true);
    action->setChecked(pipeline == project_.request.origin.pipeline);
  };
  for (const input::Preset &preset : input::presets())
    offer(qt(preset.title), std::string(preset.pipeline), false);
  menu->addSeparator();
  for (const input::Offer &own : input::offeredPipelines(project_.source()))
    offer(qt(own.source) + ": " + titleOf(own.pipeline), own.pipeline,
          own.allowUnregisteredDialects);
  menu->addAction(command("Edit the pipeline…"));
}

void MainWindow::addToolBars() {
  QToolBar *bar = addToolBar("Tools");
  bar->setObjectName("mainBar");
  bar->setMovable(false);
  bar->addAction(command("Open…"));
  command("Open…")->setIconText("Open…");
  auto *pipeline = new QToolButton;
  pipeline->setObjectName("pipeline chooser");
  pipeline->setAccessibleName("Pipeline");
  pipeline->setPopupMode(QToolButton::InstantPopup);
  pipeline->setMenu(new QMenu(pipeline));
  pipeline->menu()->setToolTipsVisible(true);
  connect(pipeline->menu(), &QMenu::aboutToShow, this,
          [this, pipeline] { fillPipelineMenu(pipeline->menu()); });
  bar->addWidget(pipeline);
  bar->addWidget(new QLabel("    "));

  static constexpr std::array<std::pair<const char *, std::string_view>, 6> kButtons = {
      {{"First step", "|<"},
       {"Previous pass", "<<"},
       {"Previous rewrite", "<"},
       {"Next rewrite", ">"},
       {"Next pass", ">>"},
       {"Last step", ">|"}}};
  for (const auto &[text, shapes] : kButtons) {
    bar->addAction(command(text));
    command(text)->setIconVisibleInMenu(false);
    static_cast<QToolButton *>(bar->widgetForAction(command(text)))
        ->setAutoRepeat(shapes.size() == 1);
  }
  bar->addAction(command("Play"));
  auto *place = new ElidedLabel(Qt::AlignLeft, false);
  place->setObjectName("place");
  place->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  bar->addWidget(place);
  bar->addWidget(search_ = new SearchBox(workspace_, this));
  search_->setMinimumWidth(kNarrowestSearch);

  const auto update = [this, bar, pipeline, place](int changes) {
    place->setText(qt(concat(" Step ", workspace_.step(), " of ", workspace_.trace().stepCount())));
    if (!(changes & (Workspace::Opened | Workspace::Restyled)))
      return;
    const std::string &text = workspace_.isOpen() ? workspace_.recording().origin.pipeline
                                                  : project_.request.origin.pipeline;
    pipeline->setText("Pipeline: " + plainLabel(titleOf(text)) + "  ▾");
    pipeline->setToolTip(plainTip(qt(text)));
    search_->setMaximumWidth(theme().scaled(270));
    place->setMinimumWidth(theme().scaled(110));
    bar->setIconSize({theme().scaled(20), theme().scaled(16)});
    for (const auto &[name, shapes] : kButtons)
      command(name)->setIcon(iconOf(shapes));
  };
  connect(&workspace_, &Workspace::changed, bar, update);
  update(Workspace::Everything);

  addToolBarBreak();
  bar = addToolBar("Timeline");
  bar->setObjectName("timelineBar");
  bar->setMovable(false);
  bar->addWidget(makeTimeline(workspace_));
  // A tool bar takes its margins from the style sheet before it has its name.
  bar->style()->unpolish(bar);
  bar->style()->polish(bar);
  QEvent restyle(QEvent::StyleChange);
  QCoreApplication::sendEvent(bar, &restyle);
}

void MainWindow::addStatusBar() {
  auto *facts = new ElidedLabel;
  auto *progress = new QProgressBar;
  progress->setRange(0, 0);
  progress->setFixedWidth(120);
  progress->setTextVisible(false);
  progress->setAccessibleName("Recording");
  auto *cancel = new QPushButton("Cancel");
  cancel->setObjectName("cancel");
  cancel->setStyleSheet("padding: 0 10px");
  connect(cancel, &QPushButton::clicked, &project_.runner, &Runner::cancel);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(facts, 1);
  statusBar()->addPermanentWidget(progress);
  statusBar()->addPermanentWidget(cancel);

  const auto update = [this, facts, progress, cancel] {
    const Trace &trace = workspace_.trace();
    const bool isRunning = project_.runner.isRunning();
    QStringList parts{project_.name()};
    if (const std::string &version = workspace_.recording().origin.mlirVersion; !version.empty())
      parts << "MLIR " + qt(version);
    if (workspace_.isOpen())
      parts << qt(counted(trace.stepCount(), "step"));
    if (isRunning)
      parts << "Recording " + qt(trace.text(trace.pass(PassId{trace.passCount()}).name)) + "…";
    facts->setText("  " + parts.join("      "));
    progress->setVisible(isRunning);
    cancel->setVisible(isRunning);
  };
  connect(&workspace_, &Workspace::changed, facts, update);
  connect(&project_.runner, &Runner::runningChanged, facts, update);
  update();
}

} // namespace irscope::views
