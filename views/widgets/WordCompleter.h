#pragma once

#include <QCompleter>
#include <QPlainTextEdit>

namespace irscope::views {

/// Offers names for the word at an editor's caret.
class WordCompleter : public QCompleter {
public:
  explicit WordCompleter(QPlainTextEdit &editor);

  /// Whether the key belongs to the open list, so that the editor must ignore it.
  [[nodiscard]] bool takes(const QKeyEvent &event) const;
  /// Lists those of `names` that go with `word`, or closes the list if there is nothing to add.
  void offer(const QString &word, const QStringList &names);

private:
  QPlainTextEdit &editor_;
};

} // namespace irscope::views
