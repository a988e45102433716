#pragma once

#include <QPlainTextEdit>

namespace irscope::views {

class WordCompleter;

/// A pipeline as text, which completes the names of MLIR's passes and of their options.
class PipelineEditor : public QPlainTextEdit {
public:
  explicit PipelineEditor(const QString &text);

protected:
  void keyPressEvent(QKeyEvent *event) override;

private:
  void complete();

  WordCompleter *completer_;
};

} // namespace irscope::views
