#pragma once

#include <QRegularExpression>
#include <QTextCursor>
#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace irscope::views {

class SourceEditor;

/// Finds and replaces text in an editor. It takes F3 there.
class FindBar : public QWidget {
public:
  explicit FindBar(SourceEditor &editor);

  /// Starts from the editor's selection, if that is within a line.
  void open(bool replaces);

protected:
  bool eventFilter(QObject *watched, QEvent *event) override;

private:
  struct Match {
    int start = 0;
    int end = 0;
  };

  [[nodiscard]] QRegularExpression pattern() const;
  [[nodiscard]] QTextCursor cursorOn(const Match &match) const;
  /// What a key does in the editor or in one of the fields; or nothing.
  std::function<void()> actionOf(const QKeyEvent &key, const QObject *place);
  void search();
  /// Selects the next match in a direction, or with 0 the one at the caret. It wraps around.
  void go(int direction);
  void showMatches();
  void replace();
  void replaceAll();
  void close();

  SourceEditor &editor_;
  QLineEdit *wanted_;
  QLineEdit *replacement_;
  QCheckBox *matchesCase_;
  QCheckBox *wholeNames_;
  QLabel *count_;
  QList<QWidget *> replacing_;
  std::vector<Match> matches_;
};

} // namespace irscope::views
