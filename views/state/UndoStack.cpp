#include "views/state/UndoStack.h"

#include <QDeadlineTimer>

namespace irscope::views {
namespace {

constexpr int kMostChanges = 200;
constexpr int kTypingPauseMilliseconds = 1500;

class MadeChange : public QUndoCommand {
public:
  MadeChange(const QString &what, std::function<void()> undo, std::function<void()> redo,
             UndoStack::Kind kind)
      : QUndoCommand(what), undo_(std::move(undo)), redo_(std::move(redo)), kind_(kind) {}

  void undo() override { undo_(); }
  void redo() override {
    // The stack redoes what is pushed.
    if (std::exchange(wasPushed_, true))
      redo_();
  }

  [[nodiscard]] int id() const override { return kind_ == UndoStack::Kind::Keystroke ? 0 : -1; }
  bool mergeWith(const QUndoCommand *next) override {
    if (pause_.hasExpired())
      return false;
    pause_.setRemainingTime(kTypingPauseMilliseconds);
    redo_ = static_cast<const MadeChange *>(next)->redo_;
    return true;
  }

private:
  std::function<void()> undo_;
  std::function<void()> redo_;
  UndoStack::Kind kind_;
  QDeadlineTimer pause_{kTypingPauseMilliseconds};
  bool wasPushed_ = false;
};

} // namespace

UndoStack::UndoStack() { setUndoLimit(kMostChanges); }

void UndoStack::add(const QString &what, std::function<void()> undo, std::function<void()> redo,
                    Kind kind) {
  push(new MadeChange(what, std::move(undo), std::move(redo), kind));
}

} // namespace irscope::views
