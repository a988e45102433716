#include "views/widgets/WordCompleter.h"

#include "views/look/Theme.h"

#include <QAbstractItemView>
#include <QStringListModel>

namespace irscope::views {

WordCompleter::WordCompleter(QPlainTextEdit &editor) : QCompleter(&editor), editor_(editor) {
  setModel(new QStringListModel(this));
  setWidget(&editor);
  connect(this, qOverload<const QString &>(&QCompleter::activated), this,
          [this](const QString &word) {
            QTextCursor cursor = editor_.textCursor();
            cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor,
                                static_cast<int>(completionPrefix().size()));
            cursor.insertText(word);
          });
}

bool WordCompleter::takes(const QKeyEvent &event) const {
  constexpr std::array kKeys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Escape};
  return std::ranges::count(kKeys, event.key()) > 0 && popup()->isVisible();
}

void WordCompleter::offer(const QString &word, const QStringList &names) {
  static_cast<QStringListModel *>(model())->setStringList(names);
  setCompletionPrefix(word);
  // After a whole name, Enter must begin a new line.
  if (word.isEmpty() || completionCount() == 0 || names.contains(word)) {
    popup()->hide();
    return;
  }
  QRect place = editor_.cursorRect().translated(editor_.viewport()->pos());
  place.setWidth(theme().scaled(380));
  popup()->setFont(theme().mono);
  complete(place);
  popup()->setCurrentIndex(completionModel()->index(0, 0));
}

} // namespace irscope::views
