#include "views/lesson/StopForm.h"

#include "analysis/playback/WhatIfs.h"
#include "client/Files.h"
#include "explain/stepping/Headline.h"
#include "lessons/Staging.h"
#include "support/Text.h"
#include "trace/Lines.h"

namespace irscope::views {
namespace {

using client::qt;

/// The picture is for small programs, and the form must open at once.
constexpr uint32_t kMostOpsForWhatIfs = 5000;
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
  box->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  (new QVBoxLayout(box))->addWidget(inner);
  inner->setVisible(isChecked);
  QObject::connect(box, &QGroupBox::toggled, inner, &QWidget::setVisible);
  return box;
}

} // namespace

StopForm::StopForm(const Trace &trace, const Note &note)
    : note_(note), title_(field("Title", note.title, "")),
      text_(new QPlainTextEdit(qt(note.text))) {
  text_->setAccessibleName("Text");
  text_->setPlaceholderText("Markdown");
  text_->setTabChangesFocus(true);

  text_->setFixedHeight(7 * text_->fontMetrics().height());
  code_->addItems({"What fits", "The input", "The IR of this step", "Both"});
  code_->setCurrentIndex(static_cast<int>(note.code));
  form_->addRow("Title", title_);
  form_->addRow("Text", text_);
  form_->addRow("Code", code_);
  addPicture({trace, note.step});
  addQuestion(trace);
  setFocusProxy(text_);
  const auto notify = [this] { onEdited(); };
  connect(text_, &QPlainTextEdit::textChanged, this, notify);
  for (const QLineEdit *each : findChildren<QLineEdit *>())
    connect(each, &QLineEdit::textChanged, this, notify);
  for (const QComboBox *each : findChildren<QComboBox *>())
    connect(each, &QComboBox::currentIndexChanged, this, notify);
  for (const QAbstractButton *each : findChildren<QAbstractButton *>())
    connect(each, &QAbstractButton::toggled, this, notify);
  for (const QGroupBox *each : {picture_, question_})
    connect(each, &QGroupBox::toggled, this, notify);
}

Note StopForm::written(Note note) const {
  note.title = title_->text().toStdString();
  note.text = text_->toPlainText().toStdString();
  note.code = static_cast<NoteCode>(code_->currentIndex());
  writePicture(note);
  writeQuestion(note);
  return note;
}

void StopForm::addPicture(const Snapshot &ir) {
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
  whatIf_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  auto *fields = new QFormLayout;
  fields->addRow("Function", entry_);
  fields->addRow("Arguments", arguments_);
  fields->addRow("What if", whatIf_);
  form_->addRow(picture_ = optionalBox("Show the memory picture",
                                       note_.panel == lessons::kPicturePanel, fields));
}

void StopForm::writePicture(Note &note) const {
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

void StopForm::addQuestion(const Trace &trace) {
  const bool isQuestion = !note_.choices.empty();
  auto *grid = new QGridLayout;
  for (size_t index = 0; index < std::max(kChoices, note_.choices.size()); ++index) {
    const auto at = [index](const std::vector<std::string> &all) {
      return index < all.size() ? all[index] : "";
    };
    const QString name = QString("Choice %1").arg(index + 1);
    const ChoiceRow row{new QRadioButton("Right"), field(name, at(note_.choices), name),
                        field(name + ": why", at(note_.explanations), "Why it is right or wrong")};
    row.isRight->setAccessibleName(name + " is right");
    // With a default, the first choice would mostly be the answer.
    row.isRight->setChecked(isQuestion && index == note_.answer);
    const auto line = static_cast<int>(index);
    grid->addWidget(row.text, line, 0);
    grid->addWidget(row.why, line, 1);
    grid->addWidget(row.isRight, line, 2);
    choices_.push_back(row);
  }
  // Asking ahead shows this step's IR, which may hold the answer.
  asksAhead_->setEnabled(note_.step < trace.stepCount());
  asksAhead_->setChecked(isQuestion && note_.asksAhead && asksAhead_->isEnabled());
  grid->addWidget(asksAhead_, grid->rowCount(), 0, 1, -1);
  form_->addRow(question_ = optionalBox("Ask a question", isQuestion, grid));
  // A note begins with its step's headline as its title, and that tells what the step does.
  connect(question_, &QGroupBox::toggled, this,
          [this, headline = qt(explain::titleOf(trace, note_.step).text())](bool isOn) {
            if (isOn && title_->text() == headline)
              title_->setText("A question");
          });
}

bool StopForm::isComplete() const {
  return !question_->isChecked() || std::ranges::any_of(choices_, [](const ChoiceRow &row) {
    return row.isRight->isChecked() && !row.text->text().trimmed().isEmpty();
  });
}

void StopForm::writeQuestion(Note &note) const {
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

} // namespace irscope::views
