#include "views/lesson/LessonPage.h"

#include "analysis/stepping/Overrides.h"
#include "views/lesson/ExerciseEditor.h"
#include "views/lesson/LessonView.h"
#include "views/lesson/StopCard.h"
#include "views/look/Markup.h"

#include <QPushButton>
#include <QStyle>

namespace irscope::views {
namespace {

constexpr size_t kChoicesWithKeys = 9;
constexpr int kWidestTitle = 300;

QString explanationOf(const Note &note, size_t choice) {
  return choice < note.explanations.size() ? safeHtml(qt(note.explanations[choice])) : "";
}

} // namespace

LessonPage::LessonPage(const std::shared_ptr<Document> &document,
                       const client::WorkerOptions &worker, ProgressBook &book)
    : lesson_(document->recording.annotations), book_(book),
      key_(ProgressBook::keyOf(lesson_.title, document->recording.origin.input)),
      card_(new StopCard), view_(new LessonView(workspace_)),
      back_(card_->addNavigation("Back", "Left, or PgUp")),
      next_(card_->addNavigation("Next", "Right, Space, or PgDown")) {
  setObjectName("lesson page");
  setFocusPolicy(Qt::ClickFocus);
  next_->setObjectName("lesson next");
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->setSpacing(6);
  column->addWidget(card_);
  column->addWidget(view_, 1);
  workspace_.worker = worker;
  workspace_.open(document);
  if (!lesson_.exercise.text.empty()) {
    exercise_ = new ExerciseEditor(lesson_.exercise, workspace_, *card_, book, key_);
    column->addWidget(exercise_, 1);
    exercise_->hide();
  }
  connect(back_, &QPushButton::clicked, this, [this] { advance(-1); });
  connect(next_, &QPushButton::clicked, this, [this] {
    if (stop_ + 1 < stopCount() || isAsking())
      advance(1);
    else
      onNextLesson();
  });
  edit_ = card_->addNavigation("Edit", "Edit this stop (Ctrl+N)");
  connect(edit_, &QPushButton::clicked, this, [this] { onEdit(); });
  connect(card_->addNavigation("Full window", "All of irscope's panels, at this step"),
          &QPushButton::clicked, this, [this] { onFullWindow(); });
  addKeys();
}

// They point at the workspace, which goes before a widget's children do.
LessonPage::~LessonPage() {
  delete exercise_;
  delete view_;
}

void LessonPage::addKeys() {
  addKey(this, "Space", "", [this] { advance(1); });
  addKey(this, "Ctrl+R; Ctrl+Return", "", [this] {
    if (!note())
      exercise_->check();
  });
  for (size_t index = 0; index < kChoicesWithKeys; ++index)
    addKey(this, QString::number(index + 1), "", [this, index] { choose(index); });
}

int LessonPage::stopCount() const {
  return static_cast<int>(lesson_.notes.size()) + (exercise_ ? 1 : 0);
}

bool LessonPage::isOf(const Document &document) const {
  const Annotations &now = document.recording.annotations;
  return workspace_.document().get() == &document && now.title == lesson_.title &&
         now.notes == lesson_.notes && now.exercise == lesson_.exercise;
}

const Note *LessonPage::note() const {
  return stop_ < std::ssize(lesson_.notes) ? &lesson_.notes[stop_] : nullptr;
}

bool LessonPage::isAsking() const { return note() && !note()->choices.empty() && !isAnswered_; }

void LessonPage::begin() {
  const int furthest = std::min(book_.of(key_).furthestStop, stopCount() - 1);
  stop_ = 0;
  present(false);
  if (furthest > 1 && choices_.empty())
    card_->addButton(QString("Go on where I was, at %1 of %2").arg(furthest + 1).arg(stopCount()),
                     [this, furthest] { goTo(furthest); });
}

void LessonPage::goTo(int stop) {
  if (stop < 0 || stop >= stopCount())
    return;
  stop_ = stop;
  book_.update(key_, [stop](Progress &progress) {
    progress.furthestStop = std::max(progress.furthestStop, stop);
  });
  present(true);
}

void LessonPage::advance(int direction) {
  if (direction > 0 && isAsking())
    reveal("✓ marks the answer.");
  else
    goTo(stop_ + direction);
}

void LessonPage::present(bool mayRun) {
  const QString title = fontMetrics().elidedText(qt(lesson_.title), Qt::ElideRight, kWidestTitle);
  const QString place =
      (title.isEmpty() ? "" : title + " · ") + QString("%1 of %2").arg(stop_ + 1).arg(stopCount());
  const Note *shown = note();
  isAnswered_ = false;
  choices_.clear();
  setFocus();
  view_->setVisible(shown);
  if (exercise_) {
    exercise_->leave();
    exercise_->setVisible(!shown);
  }
  updateButtons();
  if (!shown) {
    exercise_->present(place);
    return;
  }
  card_->setStop(qt(shown->title), place, qt(shown->text));
  for (size_t index = 0; index < shown->choices.size(); ++index)
    choices_.push_back(
        card_->addButton(qt(shown->choices[index]), [this, index] { choose(index); }));
  if (const auto flip = shown->panel == lessons::kOverrideButton
                            ? analysis::flipOf(workspace_.trace(), shown->step)
                            : std::nullopt)
    card_->addButton(flip->kind == Override::Kind::InPlace ? "Write in place anyway"
                                                           : "Copy anyway",
                     [this, given = *flip] { onOverride(given); });
  stage(mayRun);
}

void LessonPage::stage(bool mayRun) { view_->present(*note(), isAnswered_, mayRun); }

void LessonPage::choose(size_t index) {
  if (index >= choices_.size())
    return;
  const Note &question = *note();
  if (index == question.answer) {
    reveal("✓ Right.");
    return;
  }
  choices_[index]->setText(plainLabel("✗ " + qt(question.choices[index])));
  card_->setReply(Tone::Bad, "✗ Not quite.", explanationOf(question, index));
}

void LessonPage::reveal(const QString &lead) {
  const Note &question = *note();
  if (question.answer < choices_.size())
    choices_[question.answer]->setText(plainLabel("✓ " + qt(question.choices[question.answer])));
  card_->setReply(Tone::Good, lead, explanationOf(question, question.answer));
  if (!std::exchange(isAnswered_, true))
    stage(true);
  updateButtons();
}

void LessonPage::updateButtons() {
  const bool isLast = stop_ + 1 == stopCount() && !isAsking();
  back_->setEnabled(stop_ > 0);
  edit_->setVisible(onEdit && note());
  next_->setProperty("primary", !isLast);
  next_->style()->polish(next_);
  next_->setEnabled(!isLast || onNextLesson);
  next_->setText(isAsking() ? "Show the answer" : isLast && onNextLesson ? "Next lesson" : "Next");
}

} // namespace irscope::views
