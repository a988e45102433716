#include "views/dialogs/PipelineEditor.h"

#include "client/Files.h"
#include "client/Record.h"
#include "views/look/Theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QStringListModel>

namespace irscope::views {

PipelineEditor::PipelineEditor(const QString &text)
    : QPlainTextEdit(text), completer_(new QCompleter(new QStringListModel(this), this)) {
  setAccessibleName("Pipeline");
  setFont(theme().mono);
  setTabChangesFocus(true);
  setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  completer_->setWidget(this);
  completer_->setFilterMode(Qt::MatchContains);
  connect(completer_, qOverload<const QString &>(&QCompleter::activated), this,
          [this](const QString &word) {
            QTextCursor cursor = textCursor();
            cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor,
                                static_cast<int>(completer_->completionPrefix().size()));
            cursor.insertText(word);
          });

  tasks_.run(
      "list passes", [](const client::Task &task) { return client::listPasses(task.stop); },
      [this](const std::string &listing) { parsePassList(client::qt(listing)); });
}

// In MLIR's listing, options are indented further than their pass.
void PipelineEditor::parsePassList(const QString &listing) {
  static const QRegularExpression kFlag(R"(^( *)--?([\w-]+))", QRegularExpression::MultilineOption);
  QString pass;
  qsizetype passIndent = -1;
  for (const QRegularExpressionMatch &match : kFlag.globalMatch(listing)) {
    passIndent = passIndent < 0 ? match.capturedLength(1) : passIndent;
    if (match.capturedLength(1) <= passIndent)
      passes_[pass = match.captured(2)];
    else
      passes_[pass] << match.captured(2);
  }
  setAccessibleDescription(QString("Completes %1 passes").arg(passes_.size()));
}

void PipelineEditor::keyPressEvent(QKeyEvent *event) {
  const bool chooses = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ||
                       event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape;
  if (chooses && completer_->popup()->isVisible()) {
    event->ignore();
    return;
  }
  QPlainTextEdit::keyPressEvent(event);
  if (!event->text().isEmpty() && !chooses)
    complete();
}

void PipelineEditor::complete() {
  static const QRegularExpression kWord(R"((?:([\w-]+)\{(?:[^{}]* )?)?([\w-]*)$)");
  const QRegularExpressionMatch match = kWord.match(toPlainText().left(textCursor().position()));
  static_cast<QStringListModel *>(completer_->model())
      ->setStringList(match.capturedLength(1) ? passes_.value(match.captured(1)) : passes_.keys());
  completer_->setCompletionPrefix(match.captured(2));
  if (match.capturedLength(2) < 2 || completer_->completionCount() == 0) {
    completer_->popup()->hide();
    return;
  }
  QRect place = cursorRect();
  place.setWidth(theme().scaled(380));
  completer_->complete(place);
  completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

} // namespace irscope::views
