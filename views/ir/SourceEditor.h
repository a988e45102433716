#pragma once

#include <QPlainTextEdit>

#include <functional>
#include <set>

namespace irscope::views {

class WordCompleter;

/// A text editor for MLIR, with highlighting, line numbers, breakpoints and diagnostics.
class SourceEditor : public QPlainTextEdit {
public:
  struct Diagnostic {
    int line = 0;
    int column = 0;
    QString message;
    bool isError = true;
  };

  SourceEditor();

  /// The start of each line, for a text that would take the editor seconds. Nothing for any other.
  static std::optional<std::string> shortened(std::string_view text);

  std::function<void(int line)> onGutterClicked;
  /// Gives the tooltip for a word, or nothing.
  std::function<QString(int line, const QString &word)> describeWord;
  /// Gives the names that may complete a word: values for one that starts with `%`, else ops.
  std::function<QStringList(const QString &start)> completions;

  /// `current` is the line of the selected op, or 0.
  void setMarks(std::set<int> breakpoints, std::vector<Diagnostic> diagnostics, int current);
  /// Shades what a search has found.
  void setMatches(const QList<QTextCursor> &matches);
  void showLine(int line);
  void restyle();

protected:
  bool event(QEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  void paintEvent(QPaintEvent *event) override;
  bool eventFilter(QObject *watched, QEvent *event) override;
  bool viewportEvent(QEvent *event) override;

private:
  /// Returns whether the key was one that indents.
  bool indent(const QKeyEvent &event);
  void complete();
  void fitGutter();
  void paintGutter();
  [[nodiscard]] QRectF boxOf(const QTextBlock &block) const;

  QWidget *gutter_ = new QWidget(this);
  class Highlighter;
  Highlighter *highlighter_;
  WordCompleter *completer_;
  QList<QTextEdit::ExtraSelection> marks_;
  QList<QTextEdit::ExtraSelection> matches_;
  std::set<int> breakpoints_;
  std::vector<Diagnostic> diagnostics_;
};

} // namespace irscope::views
