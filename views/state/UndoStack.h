#pragma once

#include <QUndoStack>
#include <functional>

namespace irscope::views {

/// What the user has changed in a project: its text, its pipeline and its notes.
class UndoStack : public QUndoStack {
public:
  enum class Kind : uint8_t {
    Whole,
    Keystroke, ///< Joins the one before, unless there was a pause.
  };

  UndoStack();

  /// For a change that has been made. `what` is as in "the pipeline".
  void add(const QString &what, std::function<void()> undo, std::function<void()> redo,
           Kind kind = Kind::Whole);
};

} // namespace irscope::views
