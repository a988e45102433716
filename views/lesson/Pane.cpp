#include "views/lesson/Pane.h"

#include "explain/stepping/Ops.h"
#include "views/ir/SourceEditor.h"
#include "views/look/Appearance.h"
#include "views/widgets/Labels.h"
#include "views/widgets/Panel.h"

#include <QToolButton>

namespace irscope::views {

Pane::Pane(const QString &name, const QString &title, QWidget *body)
    : header_(new QHBoxLayout), title_(new QLabel), note_(new ElidedLabel(Qt::AlignRight)) {
  setObjectName(name);
  // Panes share the width evenly, whatever they hold.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto *head = new QFrame;
  head->setObjectName("paneHeader");
  head->setLayout(header_);
  header_->setContentsMargins(10, 0, 10, 0);
  header_->addWidget(title_);
  header_->addWidget(note_, 1);
  title_->setObjectName("paneTitle");
  title_->setTextFormat(Qt::PlainText);
  setTitle(title);
  auto *frame = new QFrame;
  frame->setObjectName("paneBody");
  auto *inner = new QVBoxLayout(frame);
  inner->setContentsMargins(1, 2, 1, 4);
  inner->addWidget(body);
  auto *column = tightColumn(this);
  column->addWidget(head);
  column->addWidget(frame, 1);
}

void Pane::setTitle(const QString &title) {
  title_->setText(title);
  setAccessibleName(title);
}

void Pane::setNote(const QString &note) { note_->setText(note); }

QToolButton *Pane::addControl(const QString &text) {
  auto *button = new QToolButton;
  button->setText(text);
  button->setAccessibleName(text);
  button->setFocusPolicy(Qt::TabFocus);
  header_->addWidget(button);
  return button;
}

void Pane::setControls(QWidget *controls) {
  note_->hide();
  header_->addWidget(controls, 1);
}

SourceEditor *makeLessonEditor(const Workspace &workspace, const QString &name, bool isReadOnly) {
  auto *editor = new SourceEditor;
  editor->setAccessibleName(name);
  editor->setReadOnly(isReadOnly);
  editor->setTabChangesFocus(true);
  editor->setLineWrapMode(QPlainTextEdit::WidgetWidth);
  editor->describeWord = [&workspace](int /*line*/, const QString &word) {
    const Trace &trace = workspace.trace();
    for (const OpId op : trace.opsBornAt(0))
      if (qt(trace.opName(op)) == word)
        return qt(explain::whatItDoes({trace, 0}, op).text());
    return QString();
  };
  editor->restyle();
  QObject::connect(&Appearance::instance(), &Appearance::changed, editor, &SourceEditor::restyle);
  return editor;
}

} // namespace irscope::views
