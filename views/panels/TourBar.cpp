#include "views/panels/TourBar.h"

#include "lessons/Tour.h"
#include "views/look/Markup.h"
#include "views/widgets/Labels.h"

#include <QPushButton>

namespace irscope::views {

TourBar::TourBar(Project &project)
    : View(project.workspace, Workspace::Annotated | Workspace::Analyzed), project_(project),
      title_(wrappedLabel("")), text_(wrappedLabel("")), verdict_(wrappedLabel("")),
      back_(new QPushButton("Back")), next_(new QPushButton("Next")) {
  setObjectName("tour");
  setAttribute(Qt::WA_StyledBackground);
  title_->setObjectName("tour title");
  text_->setObjectName("tour text");
  verdict_->setObjectName("tour verdict");
  next_->setObjectName("tour next");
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
  for (QWidget *part : std::initializer_list<QWidget *>{text_, buttons_, verdict_})
    column->addWidget(part);
  (new QHBoxLayout(buttons_))->setContentsMargins(0, 2, 0, 0);

  connect(back_, &QPushButton::clicked, this, [this] { advance(-1); });
  connect(next_, &QPushButton::clicked, this, [this] { advance(1); });
  connect(end, &QPushButton::clicked, this, &TourBar::leave);
  connect(&workspace_, &Workspace::tourStopRequested, this, &TourBar::goTo);
  connect(&project, &Project::opened, this, &TourBar::leave);
  connect(&project, &Project::tourReady, this,
          [this] { goTo(isAtExercise() ? stopCount() - 1 : 0); });
  hide();
}

const lessons::Exercise *TourBar::exercise() const {
  const std::optional<jobs::LessonFile> &file = project_.lesson();
  return file && !file->lesson.exercise.text.empty() ? &file->lesson.exercise : nullptr;
}

int TourBar::stopCount() const {
  return static_cast<int>(workspace_.annotations().notes.size()) + (exercise() ? 1 : 0);
}

void TourBar::leave() {
  stop_ = -1;
  isAtExercise_ = false;
  emit project_.lineHeld(0);
  hide();
}

void TourBar::advance(int direction) { goTo(stop_ < 0 ? 0 : stop_ + direction); }

void TourBar::goTo(int stop) {
  if (stop < 0 || stop >= stopCount())
    return;
  stop_ = stop;
  const std::vector<Note> &notes = workspace_.annotations().notes;
  isAtExercise_ = stop == std::ssize(notes);
  const std::optional<jobs::LessonFile> &file = project_.lesson();
  emit project_.lineHeld(
      isAtExercise_ && file ? lessons::lineToEdit(file->lesson.exercise, file->origin.input) : 0);
  if (isAtExercise_) {
    emit workspace_.panelRequested("source");
  } else {
    const Note note = notes[stop];
    workspace_.jumpTo(note.step);
    workspace_.selectFor(note);
    emit workspace_.panelRequested("ir");
    emit workspace_.panelRequested(qt(note.panel));
    if (!note.choices.empty())
      workspace_.setAsking(true);
  }
  show();
  present();
}

void TourBar::refresh(int /*changes*/) {
  if (isAtExercise())
    stop_ = stopCount() - 1;
  if (stop_ >= stopCount() ||
      (!isAtExercise() && stop_ >= std::ssize(workspace_.annotations().notes)))
    leave();
  if (stop_ >= 0)
    present();
}

QPushButton *TourBar::addButton(const QString &label) {
  auto *button = new QPushButton(plainLabel(label));
  static_cast<QBoxLayout *>(buttons_->layout())
      ->insertWidget(buttons_->layout()->count() - 1, button);
  buttons_->show();
  return button;
}

void TourBar::present() {
  while (const std::unique_ptr<QLayoutItem> item{buttons_->layout()->takeAt(0)})
    if (QWidget *button = item->widget()) {
      button->setParent(nullptr);
      button->deleteLater();
    }
  static_cast<QBoxLayout *>(buttons_->layout())->addStretch();
  buttons_->hide();
  verdict_->hide();
  title_->setFont(theme().title);
  verdict_->setFont(theme().bold);
  back_->setEnabled(stop_ > 0);
  next_->setEnabled(stop_ + 1 < stopCount());
  if (isAtExercise())
    presentExercise(*exercise());
  else
    presentNote(workspace_.annotations().notes[stop_]);
  if (stopCount() > 1)
    title_->setText(QString("%1 of %2 · ").arg(stop_ + 1).arg(stopCount()) + title_->text());
  text_->setVisible(!text_->text().isEmpty());
}

void TourBar::presentNote(const Note &note) {
  title_->setText(qt(note.title));
  text_->setText(safeHtml(qt(note.text)));
  for (size_t index = 0; index < note.choices.size(); ++index)
    connect(addButton(qt(note.choices[index])), &QPushButton::clicked, this, [this, note, index] {
      verdict_->setText(index == note.answer
                            ? "✓ Right. The next step is shown below."
                            : "✗ Not this time. The next step, below, shows what MLIR did.");
      verdict_->show();
      workspace_.stepTo(note.step + 1);
    });
}

void TourBar::presentExercise(const lessons::Exercise &exercise) {
  title_->setText("Try it");
  text_->setText(safeHtml(qt(exercise.text)));
  connect(addButton("Run my edit"), &QPushButton::clicked, &project_, &Project::rerun);
  connect(addButton("Show a solution"), &QPushButton::clicked, &project_, &Project::solveExercise);
  connect(addButton("Start again"), &QPushButton::clicked, this,
          [this] { emit workspace_.lessonRequested(); });
  if (!workspace_.document()->isComplete || project_.isLessonAsWritten())
    return;
  try {
    verdict_->setText(lessons::solves(exercise, workspace_.recording())
                          ? "✓ Solved: the new recording reaches the goal."
                          : "✗ Not yet: the new recording does not reach the goal.");
  } catch (const lessons::LessonError &error) {
    verdict_->setText(error.what());
  }
  verdict_->show();
}

} // namespace irscope::views
