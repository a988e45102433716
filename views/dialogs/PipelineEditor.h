#pragma once

#include "client/Tasks.h"

#include <QPlainTextEdit>

class QCompleter;

namespace irscope::views {

/// A pipeline as text, which completes the names of MLIR's passes and of their options.
class PipelineEditor : public QPlainTextEdit {
public:
  explicit PipelineEditor(const QString &text);

protected:
  void keyPressEvent(QKeyEvent *event) override;

private:
  void parsePassList(const QString &listing);
  void complete();

  QCompleter *completer_;
  /// The options of each pass.
  QMap<QString, QStringList> passes_;
  client::Tasks tasks_;
};

} // namespace irscope::views
