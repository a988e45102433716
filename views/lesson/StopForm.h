#pragma once

#include "session/Annotations.h"
#include "trace/Snapshot.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QWidget>
#include <functional>

namespace irscope::views {

/// The fields of a note: its words, its picture and its question.
class StopForm : public QWidget {
public:
  StopForm(const Trace &trace, const Note &note);

  /// `note` with what the fields say.
  [[nodiscard]] Note written(Note note) const;
  /// False for a question whose right choice is not set.
  [[nodiscard]] bool isComplete() const;

  std::function<void()> onEdited = [] {};

private:
  struct ChoiceRow {
    QRadioButton *isRight;
    QLineEdit *text;
    QLineEdit *why;
  };

  void addPicture(const Snapshot &ir);
  void writePicture(Note &note) const;
  void addQuestion(const Trace &trace);
  void writeQuestion(Note &note) const;

  Note note_;
  QFormLayout *form_ = new QFormLayout(this);
  QLineEdit *title_;
  QPlainTextEdit *text_;
  QComboBox *code_ = new QComboBox;
  QGroupBox *picture_ = nullptr;
  QLineEdit *entry_ = nullptr;
  QLineEdit *arguments_ = nullptr;
  QComboBox *whatIf_ = new QComboBox;
  QGroupBox *question_ = nullptr;
  std::vector<ChoiceRow> choices_;
  QCheckBox *asksAhead_ = new QCheckBox("The answer is what the next step does");
};

} // namespace irscope::views
