#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace irscope::views {

class ElidedLabel;
class SourceEditor;
class Workspace;

/// One widget under a title, in the look of a card. It has no tabs and cannot be moved.
class Pane : public QWidget {
public:
  Pane(const QString &name, const QString &title, QWidget *body);

  void setTitle(const QString &title);
  /// A few words at the right of the title.
  void setNote(const QString &note);
  QToolButton *addControl(const QString &text);
  /// Puts a panel's own controls in the place of the note.
  void setControls(QWidget *controls);

private:
  QBoxLayout *header_;
  QLabel *title_;
  ElidedLabel *note_;
};

/// An editor for a lesson's code. It wraps, follows the theme, and says what the ops of the
/// workspace's input do.
SourceEditor *makeLessonEditor(const Workspace &workspace, const QString &name, bool isReadOnly);

} // namespace irscope::views
