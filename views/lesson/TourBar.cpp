#include "views/lesson/TourBar.h"

#include "lessons/Staging.h"
#include "views/look/Markup.h"
#include "views/widgets/Labels.h"

#include <QPushButton>

namespace irscope::views {

TourBar::TourBar(Project &project)
    : View(project.workspace, Workspace::Annotated), title_(wrappedLabel("")),
      text_(wrappedLabel("")), back_(new QPushButton("Back")), next_(new QPushButton("Next")) {
  setObjectName("tour");
  setAttribute(Qt::WA_StyledBackground);
  text_->setObjectName("tour text");
  next_->setProperty("primary", true);
  text_->setTextFormat(Qt::RichText);
  text_->setAlignment(Qt::AlignTop);
  auto *end = new QPushButton("Close");
  auto *head = new QHBoxLayout;
  head->addWidget(title_, 1);
  for (QPushButton *button : {back_, next_, end})
    head->addWidget(button, 0, Qt::AlignTop);
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(16, 8, 10, 10);
  column->setSpacing(4);
  column->addLayout(head);
  column->addWidget(text_);

  connect(back_, &QPushButton::clicked, this, [this] { advance(-1); });
  connect(next_, &QPushButton::clicked, this, [this] { advance(1); });
  connect(end, &QPushButton::clicked, this, &TourBar::leave);
  connect(&workspace_, &Workspace::tourStopRequested, this, &TourBar::goTo);
  connect(&project, &Project::opened, this, &TourBar::leave);
  connect(&project, &Project::tourReady, this, [this] { goTo(0); });
  hide();
}

int TourBar::stopCount() const {
  const Annotations &all = workspace_.annotations();
  return lessons::isLesson(all) ? 0 : static_cast<int>(all.notes.size());
}

void TourBar::leave() {
  stop_ = -1;
  hide();
}

void TourBar::advance(int direction) { goTo(stop_ < 0 ? 0 : stop_ + direction); }

void TourBar::goTo(int stop) {
  if (stop < 0 || stop >= stopCount())
    return;
  stop_ = stop;
  const Note note = workspace_.annotations().notes[stop];
  workspace_.jumpTo(note.step);
  workspace_.selectFor(note);
  emit workspace_.panelRequested("ir");
  // The overview stands at the input, and a comparison is not saved.
  if (!QStringList{"overview", "findings", "suggestions", "compare"}.contains(qt(note.panel)))
    emit workspace_.panelRequested(qt(note.panel));
  show();
  present();
}

void TourBar::refresh(int /*changes*/) {
  if (stop_ >= stopCount())
    leave();
  if (stop_ >= 0)
    present();
}

void TourBar::present() {
  const Note &note = workspace_.annotations().notes[stop_];
  const QString place = QString("%1 of %2 · ").arg(stop_ + 1).arg(stopCount());
  title_->setFont(theme().title);
  title_->setText((stopCount() > 1 ? place : "") + qt(note.title));
  text_->setText(safeHtml(qt(note.text)));
  text_->setVisible(!text_->text().isEmpty());
  back_->setEnabled(stop_ > 0);
  next_->setEnabled(stop_ + 1 < stopCount());
}

} // namespace irscope::views
