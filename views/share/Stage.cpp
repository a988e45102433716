#include "views/share/Stage.h"

#include "explain/stepping/Headline.h"
#include "views/details/DetailsPanel.h"
#include "views/graphs/GraphCanvas.h"
#include "views/ir/IrPanel.h"
#include "views/ir/SourceEditor.h"
#include "views/lesson/LessonView.h"
#include "views/lesson/Pane.h"
#include "views/lesson/StopCard.h"
#include "views/look/Appearance.h"
#include "views/picture/PictureView.h"
#include "views/stepping/Stepping.h"

namespace irscope::views {
namespace {

/// A new layout changes what the views list, and that their heights.
constexpr int kLayoutRounds = 3;
constexpr int kCodePixels = 18;

} // namespace

Stage::Stage(const Replay &replay, QSize size, bool hasCard)
    : isLesson_(replay.isLesson), hasCard_(hasCard), card_(new StopCard), step_(makeStepView()),
      stop_(new LessonView(workspace_)), code_(makeLessonEditor(workspace_, "The program", true)) {
  setAttribute(Qt::WA_DontShowOnScreen);
  Appearance::dressForPrint(*this);
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(4, 4, 4, 4);
  column->setSizeConstraint(QLayout::SetNoConstraint);
  column->addWidget(card_);
  for (QWidget *view : std::initializer_list<QWidget *>{step_, stop_, code_})
    column->addWidget(view, 1);
  for (PictureView *picture : findChildren<PictureView *>())
    picture->hideClock();
  workspace_.open(replay.document);
  setFixedSize(size);
  show();
}

// They point at the workspace, which goes before a widget's children do.
Stage::~Stage() {
  delete step_;
  delete stop_;
  delete code_;
}

QWidget *Stage::makeStepView() {
  auto *view = new QWidget;
  view->setObjectName("paneBody");
  auto *left = new QVBoxLayout;
  left->addWidget(makeHeadline(workspace_, new QWidget));
  left->addWidget(new IrPanel(workspace_), 1);
  auto *right = new QVBoxLayout;
  right->addWidget(graph_ = new GraphCanvas(workspace_), 1);
  right->addWidget(picture_ = new PictureView(workspace_), 2);
  right->addWidget(new DetailsPanel(workspace_), 1);
  auto *row = new QHBoxLayout(view);
  row->setContentsMargins(1, 0, 1, 1);
  row->setSpacing(0);
  row->addLayout(left, 5);
  row->addLayout(right, 3);
  for (QWidget *part : view->findChildren<QWidget *>(Qt::FindDirectChildrenOnly))
    part->setSizePolicy(QSizePolicy::Ignored, part->sizePolicy().verticalPolicy());
  return view;
}

void Stage::showOnly(const QWidget *view) {
  for (QWidget *each : std::initializer_list<QWidget *>{step_, stop_, code_})
    each->setVisible(each == view);
  settle();
}

void Stage::present(const Slide &slide, const QString &place, bool isAnswered) {
  const Note &note = slide.note;
  card_->showStill(note, place, isAnswered);
  card_->setVisible(hasCard_ && hasWords(workspace_.trace(), note));
  if (isLesson_ || !note.choices.empty()) {
    stop_->drawing = &slide.drawing;
    showOnly(stop_);
    stop_->present(note, isAnswered, false);
    return;
  }
  workspace_.pin(std::nullopt);
  workspace_.stepTo(note.step);
  workspace_.selectFor(note);
  const std::vector<Lanes> pictures = picturesAt(workspace_.document()->playbacks, note.step);
  picture_->setVisible(!pictures.empty());
  picture_->setLanes(pictures.empty() ? Lanes() : pictures.back(), kNever);
  graph_->setVisible(pictures.empty() && !slide.drawing.graph.nodes.empty());
  showOnly(step_);
  graph_->presentMessage({});
  if (!graph_->isHidden()) {
    graph_->present(slide.drawing);
    graph_->fit();
  }
}

void Stage::present(const Note &words, std::string_view code) {
  card_->showStill(words, {}, false);
  card_->show();
  code_->setPlainText(qt(code));
  QFont font = theme().mono;
  font.setPixelSize(kCodePixels);
  code_->setFont(font);
  showOnly(code_);
}

PictureView *Stage::picture() const {
  for (PictureView *picture : findChildren<PictureView *>())
    if (picture->isVisible())
      return picture;
  return nullptr;
}

QString Stage::description() const {
  QStringList parts;
  for (const QWidget *part : findChildren<QWidget *>(QRegularExpression("^headline ")))
    if (part->isVisible())
      parts << part->accessibleName();
  if (const PictureView *shown = picture())
    parts << shown->focusProxy()->accessibleDescription();
  return parts.join('\n');
}

void Stage::settle() {
  for (int round = 0; round < kLayoutRounds; ++round) {
    QList<QWidget *> parts = findChildren<QWidget *>();
    parts << this;
    for (QWidget *part : parts) {
      // What could be pressed in the window cannot be here.
      if (const auto *button = qobject_cast<QToolButton *>(part);
          button && !button->objectName().endsWith(" tab"))
        part->hide();
      if (auto *view = dynamic_cast<View *>(part); view && view->isVisible())
        view->refreshNow();
      QCoreApplication::sendPostedEvents(part, QEvent::LayoutRequest);
    }
  }
}

std::vector<Shape> Stage::shapes() {
  settle();
  return shapesOf(*this);
}

} // namespace irscope::views
