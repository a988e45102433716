#include "analysis/playback/WhatIfs.h"
#include "lessons/Staging.h"
#include "support/Text.h"
#include "trace/Lines.h"
#include "views/dialogs/Dialogs.h"
#include "views/look/Theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGroupBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>

namespace irscope::views {
namespace {

constexpr size_t kChoices = 4;
constexpr int kLongestOp = 60;

QLineEdit *field(const QString &name, std::string_view text, const QString &placeholder) {
  auto *edit = new QLineEdit(qt(text));
  edit->setAccessibleName(name);
  edit->setPlaceholderText(placeholder);
  return edit;
}

/// A box whose fields appear once it is checked.
QGroupBox *optionalBox(const QString &title, bool isChecked, QLayout *fields) {
  auto *inner = new QWidget;
  inner->setLayout(fields);
  fields->setContentsMargins(0, 0, 0, 0);
  auto *box = new QGroupBox(title);
  box->setAccessibleName(title);
  box->setCheckable(true);
  box->setChecked(isChecked);
  box->setFlat(true);
  (new QVBoxLayout(box))->addWidget(inner);
  inner->setVisible(isChecked);
  QObject::connect(box, &QGroupBox::toggled, inner, &QWidget::setVisible);
  return box;
}

/// A new note's picture starts from what the user ran last at its step.
Note withLastRun(Note note, const Document &document) {
  for (const std::shared_ptr<const Playback> &run : document.playbacks)
    if (run->request.step == note.step)
      note.picture = {run->request.entry, run->request.arguments};
  return note;
}

class NoteDialog : public FormDialog {
public:
  NoteDialog(const Trace &trace, const Note &note, QWidget *parent)
      : FormDialog(QString("Note on step %1").arg(note.step), "Save", parent), note_(note),
        title_(field("Title", note.title, "")), text_(new QPlainTextEdit(qt(note.text))) {
    setMinimumWidth(theme().scaled(620));
    text_->setPlaceholderText("Markdown");
    text_->setTabChangesFocus(true);
    code_->addItems({"What fits", "The input", "The IR of this step", "Both"});
    code_->setCurrentIndex(static_cast<int>(note.code));
    form->addRow("Title", title_);
    form->addRow("Text", text_);
    form->addRow("Code in a lesson", code_);
    addPicture({trace, note.step});
    addQuestion(note.step < trace.stepCount());
    hasUnsavedText = [this, opened = written(note)] { return written(note_) != opened; };
    text_->setFocus();
  }

  /// `note` with what the fields say.
  [[nodiscard]] Note written(Note note) const {
    note.title = title_->text().toStdString();
    note.text = text_->toPlainText().toStdString();
    note.code = static_cast<NoteCode>(code_->currentIndex());
    writePicture(note);
    writeQuestion(note);
    return note;
  }

private:
  struct ChoiceRow {
    QRadioButton *isRight;
    QLineEdit *text;
    QLineEdit *why;
  };

  void addPicture(const Snapshot &ir) {
    entry_ = field("Function", note_.picture.entry, "main, or else the first public one");
    arguments_ = field("Arguments", joined(note_.picture.arguments, "; "),
                       "as in [1, 2, 3, 4]; 99, or nothing for small numbers");
    whatIf_->addItem("Nothing is changed", 0U);
    if (ir.trace().opCount() <= kMostOpsForWhatIfs)
      ir.walk(OpId::Root, [&](OpId op) {
        if (const WhatIf whatIf = analysis::whatIfOn(ir, op); whatIf != WhatIf())
          whatIf_->addItem((whatIf.kind == WhatIf::Kind::Hoisted ? "Hoist " : "Leave out ") +
                               qt(oneLine(ir, op)).section(" : ", 0, 0).left(kLongestOp),
                           raw(op));
        return true;
      });
    whatIf_->setCurrentIndex(std::max(whatIf_->findData(raw(note_.picture.whatIf)), 0));
    whatIf_->setAccessibleName("What if");
    auto *fields = new QFormLayout;
    fields->addRow("Function", entry_);
    fields->addRow("Arguments", arguments_);
    fields->addRow("What if", whatIf_);
    form->addRow(picture_ = optionalBox("Show the memory picture",
                                        note_.panel == lessons::kPicturePanel, fields));
  }

  void writePicture(Note &note) const {
    if (!picture_->isChecked()) {
      if (note.panel == lessons::kPicturePanel)
        note.panel.clear();
      note.picture = {};
      return;
    }
    note.panel = lessons::kPicturePanel;
    note.picture.entry = entry_->text().remove('@').trimmed().toStdString();
    note.picture.arguments.clear();
    if (!arguments_->text().trimmed().isEmpty())
      for (const QString &argument : arguments_->text().split(';'))
        note.picture.arguments.push_back(argument.trimmed().toStdString());
    // In another run, the note has its own id for the op.
    if (const OpId chosen{whatIf_->currentData().toUInt()}; chosen != note_.picture.whatIf)
      note.picture.whatIf = chosen;
  }

  void addQuestion(bool hasNextStep) {
    auto *grid = new QGridLayout;
    for (size_t index = 0; index < std::max(kChoices, note_.choices.size()); ++index) {
      const auto at = [index](const std::vector<std::string> &all) {
        return index < all.size() ? all[index] : "";
      };
      const QString name = QString("Choice %1").arg(index + 1);
      const ChoiceRow row{
          new QRadioButton("Right"), field(name, at(note_.choices), name),
          field(name + ": why", at(note_.explanations), "Why it is right or wrong")};
      row.isRight->setAccessibleName(name + " is right");
      row.isRight->setChecked(index == note_.answer);
      const auto line = static_cast<int>(index);
      grid->addWidget(row.text, line, 0);
      grid->addWidget(row.why, line, 1);
      grid->addWidget(row.isRight, line, 2);
      connect(row.text, &QLineEdit::textChanged, this, &NoteDialog::checkQuestion);
      connect(row.isRight, &QRadioButton::clicked, this, &NoteDialog::checkQuestion);
      choices_.push_back(row);
    }
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    asksAhead_->setChecked(note_.asksAhead && hasNextStep);
    asksAhead_->setEnabled(hasNextStep);
    grid->addWidget(asksAhead_, grid->rowCount(), 0, 1, -1);
    form->addRow(question_ = optionalBox("Ask a question", !note_.choices.empty(), grid));
    connect(question_, &QGroupBox::toggled, this, &NoteDialog::checkQuestion);
  }

  void checkQuestion() {
    const bool hasAnswer = std::ranges::any_of(choices_, [](const ChoiceRow &row) {
      return row.isRight->isChecked() && !row.text->text().trimmed().isEmpty();
    });
    QPushButton *save = buttons->button(QDialogButtonBox::Ok);
    save->setEnabled(hasAnswer || !question_->isChecked());
    save->setToolTip(save->isEnabled() ? "" : "The right choice has no text");
  }

  void writeQuestion(Note &note) const {
    note.choices.clear();
    note.explanations.clear();
    if (!question_->isChecked())
      return;
    note.asksAhead = asksAhead_->isChecked();
    for (const ChoiceRow &row : choices_)
      if (!row.text->text().trimmed().isEmpty()) {
        if (row.isRight->isChecked())
          note.answer = note.choices.size();
        note.choices.push_back(row.text->text().toStdString());
        note.explanations.push_back(row.why->text().toStdString());
      }
  }

  /// The picture is for small programs, and the dialog must open at once.
  static constexpr uint32_t kMostOpsForWhatIfs = 5000;

  Note note_;
  QLineEdit *title_;
  QPlainTextEdit *text_;
  QComboBox *code_ = new QComboBox;
  QGroupBox *picture_ = nullptr;
  QLineEdit *entry_ = nullptr;
  QLineEdit *arguments_ = nullptr;
  QComboBox *whatIf_ = new QComboBox;
  QGroupBox *question_ = nullptr;
  std::vector<ChoiceRow> choices_;
  QCheckBox *asksAhead_ = new QCheckBox("The answer is what the compiler does at the next step");
};

} // namespace

void askForNote(Workspace &workspace, std::optional<size_t> index, QWidget *parent) {
  const Note note = index ? workspace.annotations().notes.at(*index)
                          : withLastRun(workspace.noteHere(), *workspace.document());
  auto *dialog = new NoteDialog(workspace.trace(), note, parent);
  // While the dialog is open, another run may take this one's place, and its notes.
  const auto save = [&workspace, run = workspace.document(), isNew = !index, note, dialog] {
    const bool isSameRun = workspace.document() == run;
    const auto isEdited = [&](const Note &each) {
      return !isNew &&
             (isSameRun ? each == note : each.title == note.title && each.text == note.text);
    };
    workspace.annotate([&](Annotations &all) {
      if (const auto found = std::ranges::find_if(all.notes, isEdited); found != all.notes.end()) {
        *found = dialog->written(*found);
        if (raw(found->picture.whatIf) > workspace.trace().opCount())
          found->picture.whatIf = OpId::None;
      } else if (isSameRun) {
        all.notes.push_back(dialog->written(note));
      } else {
        emit workspace.noteOrphaned(run, dialog->written(note));
      }
    });
    emit workspace.panelRequested("notes");
  };
  QObject::connect(dialog, &QDialog::accepted, &workspace, save);
  dialog->open();
}

} // namespace irscope::views
