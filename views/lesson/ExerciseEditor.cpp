#include "views/lesson/ExerciseEditor.h"

#include "views/ir/SourceEditor.h"
#include "views/lesson/LessonView.h"
#include "views/lesson/Pane.h"
#include "views/lesson/StopCard.h"
#include "views/look/Markup.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStyle>
#include <QTextBlock>

namespace irscope::views {
namespace {

constexpr auto kGrade = "grade";
constexpr int kLongestReply = 600;

QString paragraph(const QString &text) {
  return "<p>" + cutTo(text, kLongestReply).toHtmlEscaped() + "</p>";
}

QWidget *withPipeline(SourceEditor *editor, QLineEdit *pipeline, bool showsPipeline) {
  auto *row = new QWidget;
  auto *form = new QFormLayout(row);
  form->setContentsMargins(8, 4, 8, 2);
  form->addRow("Pipeline", pipeline);
  auto *both = new QWidget;
  auto *column = new QVBoxLayout(both);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(editor, 1);
  column->addWidget(row);
  row->setVisible(showsPipeline);
  return both;
}

/// Shades the lines that do not stand in `start`, and those that have moved up.
void markChanges(SourceEditor &editor, const QString &start) {
  const QStringList before = start.split('\n');
  QList<QTextCursor> changed;
  qsizetype next = 0;
  for (QTextBlock line = editor.document()->begin(); line.isValid(); line = line.next()) {
    const qsizetype found = before.indexOf(line.text(), next);
    if (found >= 0) {
      next = found + 1;
      continue;
    }
    changed << QTextCursor(line);
    changed.back().movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
  }
  editor.setMatches(changed);
  if (!changed.isEmpty())
    editor.showLine(changed.front().blockNumber() + 1);
}

} // namespace

ExerciseEditor::ExerciseEditor(Exercise exercise, const Workspace &lesson, StopCard &card,
                               ProgressBook &book, QString key)
    : exercise_(std::move(exercise)), card_(card), book_(book), key_(std::move(key)),
      editor_(makeLessonEditor(lesson, "Your answer", false)), pipeline_(new QLineEdit),
      view_(new LessonView(result_)) {
  result_.worker = lesson.worker;
  // With another pipeline, or none, a program would meet most goals unchanged.
  const bool editsPipeline = exercise_.solutionPipeline != exercise_.pipeline ||
                             exercise_.sameAs == Exercise::SameAs::Nothing;
  const Progress saved = book_.of(key_);
  editor_->setPlainText(saved.answer.isEmpty() ? qt(exercise_.input) : saved.answer);
  pipeline_->setText(editsPipeline && !saved.pipeline.isEmpty() ? saved.pipeline
                                                                : qt(exercise_.pipeline));
  pipeline_->setAccessibleName("Your pipeline");
  auto *pane =
      new Pane("lesson answer", "Your program", withPipeline(editor_, pipeline_, editsPipeline));
  pane->setNote("edit it here; Ctrl+R checks it");

  SourceEditor *solution = makeLessonEditor(lesson, "The solution", true);
  solution->setPlainText(qt(exercise_.solution));
  auto *solutionPipeline = new QLineEdit(qt(exercise_.solutionPipeline));
  solutionPipeline->setReadOnly(true);
  solutionPane_ = new Pane("lesson solution", "A solution",
                           withPipeline(solution, solutionPipeline, editsPipeline));
  connect(solutionPane_->addControl("Use it"), &QToolButton::clicked, this, [this] {
    replaceAnswer(exercise_.solution, exercise_.solutionPipeline);
    check();
  });

  auto *row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(6);
  for (QWidget *part : std::initializer_list<QWidget *>{pane, view_, solutionPane_}) {
    part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    row->addWidget(part, 1);
  }
  view_->hide();
  solutionPane_->hide();
  connect(editor_->document(), &QTextDocument::undoCommandAdded, this,
          [this] { editor_->setMarks({}, {}, 0); });
  connect(editor_, &QPlainTextEdit::textChanged, this, &ExerciseEditor::remember);
  connect(pipeline_, &QLineEdit::textChanged, this, &ExerciseEditor::remember);
  connect(pipeline_, &QLineEdit::returnPressed, this, &ExerciseEditor::check);
  connect(&result_, &Workspace::messageRequested, &lesson, &Workspace::messageRequested);
}

// The view points at the workspace, which goes before a widget's children do.
ExerciseEditor::~ExerciseEditor() {
  editor_->disconnect(this);
  delete view_;
}

std::string ExerciseEditor::answer() const { return editor_->toPlainText().toStdString(); }
std::string ExerciseEditor::pipeline() const { return pipeline_->text().toStdString(); }

void ExerciseEditor::remember() {
  book_.update(key_, [this](Progress &progress) {
    progress.answer = answer() == exercise_.input ? "" : qt(answer());
    progress.pipeline = pipeline() == exercise_.pipeline ? "" : qt(pipeline());
  });
}

void ExerciseEditor::present(const QString &place) {
  card_.setStop("Try it", place, qt(exercise_.text));
  QPushButton *run = card_.addButton("Check my program", [this] { check(); });
  run->setProperty("primary", true);
  run->style()->polish(run);
  if (!exercise_.hints.empty())
    card_.addButton("Give me a hint", [this] { showHint(); });
  if (!exercise_.solution.empty() &&
      (exercise_.solution != exercise_.input || exercise_.solutionPipeline != exercise_.pipeline))
    card_.addButton("Show a solution", [this] { showSolution(); });
  card_.addButton("Start again", [this] {
    leave();
    replaceAnswer(exercise_.input, exercise_.pipeline);
    view_->hide();
    solutionPane_->hide();
    card_.setReply(Tone::Neutral, "", "");
  });
  if (book_.of(key_).isSolved)
    card_.setReply(Tone::Good, "✓ You have solved this one before.", "");
}

void ExerciseEditor::leave() { tasks_.evict(kGrade); }

void ExerciseEditor::replaceAnswer(const std::string &text, const std::string &pipeline) {
  QTextCursor all(editor_->document());
  all.select(QTextCursor::Document);
  all.insertText(qt(text));
  editor_->moveCursor(QTextCursor::Start);
  pipeline_->selectAll();
  pipeline_->insert(qt(pipeline));
}

void ExerciseEditor::showHint() {
  const size_t count = exercise_.hints.size();
  const size_t index = nextHint_++ % count;
  card_.setReply(Tone::Info,
                 count > 1 ? QString("Hint %1 of %2.").arg(index + 1).arg(count) : "Hint.",
                 safeHtml(qt(exercise_.hints[index])));
}

void ExerciseEditor::showSolution() {
  view_->hide();
  solutionPane_->show();
  markChanges(*static_cast<SourceEditor *>(solutionPane_->findChild<QPlainTextEdit *>()),
              qt(exercise_.input));
}

void ExerciseEditor::check() {
  card_.setReply(Tone::Neutral, "Compiling and running it…", "");
  tasks_.run(
      kGrade,
      [exercise = exercise_, input = answer(), passes = pipeline(),
       worker = result_.worker](const client::Task &task) {
        return lessons::grade(exercise, input, passes, worker, task.stop);
      },
      [this](const lessons::Grade &grade) { showGrade(grade); },
      [this](const QString &message) {
        card_.setReply(Tone::Warning, "It could not be checked.", paragraph(message));
      });
}

void ExerciseEditor::showGrade(const lessons::Grade &grade) {
  using enum lessons::Grade::Kind;
  const bool isCompared = exercise_.sameAs != Exercise::SameAs::Nothing;
  const QString why = paragraph(qt(grade.explanation));
  if (grade.kind == Solved) {
    book_.update(key_, [](Progress &progress) { progress.isSolved = true; });
    card_.setReply(Tone::Good, isCompared ? "✓ Solved." : "✓ The goal is reached.", why);
  } else {
    card_.setReply(grade.kind == NotYet ? Tone::Bad : Tone::Warning,
                   grade.kind == NotYet ? "✗ Not yet." : "Not solved.", why);
  }

  std::vector<SourceEditor::Diagnostic> diagnostics;
  if (grade.error)
    for (const protocol::WorkerError::Diagnostic &each : grade.error->diagnostics)
      diagnostics.push_back({static_cast<int>(each.line), static_cast<int>(each.column),
                             qt(each.message).simplified(), each.severity == Severity::Error});
  editor_->setMarks({}, std::move(diagnostics), 0);
  view_->setVisible(!grade.error);
  if (grade.error)
    return;
  solutionPane_->hide();
  result_.open(Document::read(grade.session));
  view_->present({.step = result_.trace().stepCount(),
                  .showsStep = !grade.counterexample,
                  .showsPicture = grade.counterexample.has_value()},
                 {grade.counterexample.value_or(PlayRequest())}, kNever, true);
}

} // namespace irscope::views
