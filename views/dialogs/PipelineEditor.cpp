#include "views/dialogs/PipelineEditor.h"

#include "client/Files.h"
#include "views/look/Theme.h"
#include "views/state/CatalogLoader.h"
#include "views/widgets/WordCompleter.h"

#include <QRegularExpression>

namespace irscope::views {

PipelineEditor::PipelineEditor(const QString &text)
    : QPlainTextEdit(text), completer_(new WordCompleter(*this)) {
  setAccessibleName("Pipeline");
  setFont(theme().mono);
  setTabChangesFocus(true);
  setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);

  completer_->setFilterMode(Qt::MatchContains);
}

void PipelineEditor::keyPressEvent(QKeyEvent *event) {
  if (completer_->takes(*event)) {
    event->ignore();
    return;
  }
  QPlainTextEdit::keyPressEvent(event);
  if (!event->text().isEmpty())
    complete();
}

void PipelineEditor::complete() {
  static const QRegularExpression kWord(R"((?:([\w-]+)\{(?:[^{}]* )?)?([\w-]*)$)");
  const QRegularExpressionMatch match = kWord.match(toPlainText().left(textCursor().position()));
  QStringList names;
  for (const auto &[name, pass] : CatalogLoader::catalog().passes)
    if (!match.capturedLength(1))
      names << client::qt(name);
    else if (client::qt(name) == match.captured(1))
      for (const input::Catalog::Option &option : pass.options)
        names << client::qt(option.key);
  completer_->offer(match.capturedLength(2) < 2 ? "" : match.captured(2), names);
}

} // namespace irscope::views
