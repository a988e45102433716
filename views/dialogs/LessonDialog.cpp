#include "support/Text.h"
#include "views/dialogs/Dialogs.h"
#include "views/ir/SourceEditor.h"
#include "views/lesson/Pane.h"
#include "views/look/Theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace irscope::views {
namespace {

constexpr int kAny = -1;
constexpr int kLargestLimit = 9999;

QPlainTextEdit *textField(const QString &name, std::string_view text, const QString &placeholder) {
  auto *edit = new QPlainTextEdit(qt(text));
  edit->setAccessibleName(name);
  edit->setPlaceholderText(placeholder);
  edit->setTabChangesFocus(true);
  edit->setMaximumHeight(theme().scaled(64));
  return edit;
}

class LessonDialog : public FormDialog {
public:
  LessonDialog(const Workspace &workspace, QWidget *parent)
      : FormDialog("Save as a lesson", "Save…", parent), origin_(workspace.recording().origin),
        former_(workspace.annotations().exercise),
        title_(new QLineEdit(qt(workspace.annotations().title))),
        task_(textField("Exercise", former_.text, "What to do, in Markdown; or nothing")),
        hints_(textField("Hints", joined(former_.hints, "\n"), "One on each line")),
        solution_(makeLessonEditor(workspace, "Solution", false)),
        pipeline_(
            new QLineEdit(qt(former_.text.empty() ? origin_.pipeline : former_.solutionPipeline))) {
    resize(theme().scaled(760), theme().scaled(600));
    title_->setAccessibleName("Title");
    solution_->setPlainText(qt(former_.text.empty() ? origin_.input.get() : former_.solution));
    sameAs_->addItems({"The same as the input", "The same as the solution"});
    sameAs_->setAccessibleName("It must compute");
    sameAs_->setCurrentIndex(former_.sameAs == Exercise::SameAs::Solution ? 1 : 0);
    form->addRow("Title", title_);
    form->addRow("Exercise", task_);
    form->addRow("Hints", hints_);
    form->addRow("Solution", solution_);
    form->addRow("Its pipeline", pipeline_);
    form->addRow("It must compute", sameAs_);
    addLimit("most_copies", "Most copies");
    addLimit("most_allocations", "Most allocations");
    const auto update = [this] {
      buttons->button(QDialogButtonBox::Ok)->setEnabled(!title().empty());
      for (int row = 2; row < form->rowCount(); ++row)
        form->itemAt(row, QFormLayout::FieldRole)->widget()->setEnabled(hasExercise());
    };
    update();
    title_->setFocus();
    connect(title_, &QLineEdit::textChanged, this, update);
    connect(task_, &QPlainTextEdit::textChanged, this, update);
    hasUnsavedText = [this, opened = exercise()] {
      return title_->isModified() || exercise() != opened;
    };
  }

  [[nodiscard]] std::string title() const { return title_->text().trimmed().toStdString(); }

  [[nodiscard]] Exercise exercise() const {
    if (!hasExercise())
      return {};
    Exercise made = former_;
    if (made.input != origin_.input.get()) {
      made.input = origin_.input;
      made.pipeline = origin_.pipeline;
    }
    made.text = task_->toPlainText().toStdString();
    made.hints.clear();
    for (const QString &hint : hints_->toPlainText().split('\n', Qt::SkipEmptyParts))
      made.hints.push_back(hint.toStdString());
    made.solution = solution_->toPlainText().toStdString();
    made.solutionPipeline = pipeline_->text().toStdString();
    made.sameAs = sameAs_->currentIndex() ? Exercise::SameAs::Solution : Exercise::SameAs::Input;
    for (const auto &[kind, limit] : limits_) {
      std::erase_if(made.goal, [&](const LessonClaim &claim) { return claim.kind == kind; });
      if (limit->value() != kAny)
        made.goal.push_back({kind, {concat(limit->value())}});
    }
    return made;
  }

private:
  [[nodiscard]] bool hasExercise() const { return !task_->toPlainText().trimmed().isEmpty(); }

  void addLimit(const std::string &kind, const QString &label) {
    auto *limit = new QSpinBox;
    limit->setAccessibleName(label);
    limit->setRange(kAny, kLargestLimit);
    limit->setSpecialValueText("any number");
    const auto claim = std::ranges::find(former_.goal, kind, &LessonClaim::kind);
    limit->setValue(claim == former_.goal.end() || claim->words.empty()
                        ? kAny
                        : qt(claim->words.front()).toInt());
    form->addRow(label, limit);
    limits_.emplace_back(kind, limit);
  }

  Origin origin_;
  Exercise former_;
  QLineEdit *title_;
  QPlainTextEdit *task_;
  QPlainTextEdit *hints_;
  SourceEditor *solution_;
  QLineEdit *pipeline_;
  QComboBox *sameAs_ = new QComboBox;
  std::vector<std::pair<std::string, QSpinBox *>> limits_;
};

} // namespace

void askForLesson(Workspace &workspace, QWidget *parent, std::function<void()> proceed) {
  auto *dialog = new LessonDialog(workspace, parent);
  QObject::connect(dialog, &QDialog::accepted, &workspace,
                   [&workspace, dialog, proceed = std::move(proceed)] {
                     workspace.editAnnotations("the lesson", [dialog](Annotations &all) {
                       all.title = dialog->title();
                       all.exercise = dialog->exercise();
                     });
                     proceed();
                   });
  dialog->open();
}

} // namespace irscope::views
