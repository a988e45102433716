#include "views/ir/IrView.h"

#include <QAccessibleWidget>
#include <QScrollBar>

namespace irscope::views {

/// The side that has the caret, as a read-only text. Each line starts with its mark, as in a diff.
class IrView::Accessible : public QAccessibleWidget, public QAccessibleTextInterface {
public:
  explicit Accessible(IrView &view)
      : QAccessibleWidget(&view, QAccessible::EditableText), view_(view) {}

  void *interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::TextInterface ? static_cast<QAccessibleTextInterface *>(this)
                                              : QAccessibleWidget::interface_cast(type);
  }
  [[nodiscard]] QAccessible::State state() const override {
    QAccessible::State state = QAccessibleWidget::state();
    state.readOnly = state.multiLine = state.selectableText = true;
    return state;
  }
  [[nodiscard]] QString text(QAccessible::Text kind) const override {
    if (kind == QAccessible::Description)
      return QString(view_.textSide_ == Before ? "Before, step %1. " : "After, step %1. ")
                 .arg(view_.snapshotOf(view_.textSide_).step()) +
             QAccessibleWidget::text(kind);
    return kind == QAccessible::Value ? whole() : QAccessibleWidget::text(kind);
  }

  [[nodiscard]] QString text(int start, int end) const override {
    return whole().mid(start, end - start);
  }
  [[nodiscard]] int characterCount() const override { return static_cast<int>(whole().size()); }
  [[nodiscard]] int cursorPosition() const override { return offsetOf(view_.cursor_); }
  void setCursorPosition(int offset) override { setSelection(0, offset, offset); }

  [[nodiscard]] int selectionCount() const override { return view_.anchor_ != view_.cursor_; }
  void selection(int /*index*/, int *start, int *end) const override {
    *start = offsetOf(std::min(view_.anchor_, view_.cursor_));
    *end = offsetOf(std::max(view_.anchor_, view_.cursor_));
  }
  void setSelection(int /*index*/, int start, int end) override {
    if (whole().isEmpty())
      return;
    view_.anchor_ = positionOf(start);
    view_.moveCaret(positionOf(end), start != end);
  }
  void addSelection(int start, int end) override { setSelection(0, start, end); }
  void removeSelection(int /*index*/) override { setCursorPosition(cursorPosition()); }

  [[nodiscard]] QRect characterRect(int offset) const override {
    const std::optional<QRect> box = view_.boxAt(positionOf(offset));
    return box ? QRect(view_.viewport()->mapToGlobal(box->topLeft()), box->size()) : QRect();
  }
  [[nodiscard]] int offsetAtPoint(const QPoint &point) const override {
    const std::optional<Hit> hit = view_.hitAt(view_.viewport()->mapFromGlobal(point));
    return hit && hit->side == view_.textSide_ ? offsetOf(hit->position) : -1;
  }
  void scrollToSubstring(int start, int /*end*/) override {
    view_.verticalScrollBar()->setValue(static_cast<int>(positionOf(start).row));
  }
  QString attributes(int /*offset*/, int *start, int *end) const override {
    *start = 0;
    *end = characterCount();
    return {};
  }

private:
  static constexpr int kMarkColumns = 2;

  const QString &whole() const {
    if (std::exchange(revision_, view_.revision_) == view_.revision_)
      return text_;
    text_.clear();
    starts_ = {0};
    for (size_t row = 0; row < view_.rows_.size(); ++row) {
      if (const std::optional<analysis::Cell> &cell = view_.cellOf(row, view_.textSide_)) {
        const QString tag = view_.tagOf(*cell, view_.textSide_);
        text_ += qt(signOf(cell->mark)).leftJustified(kMarkColumns) +
                 view_.layOutRow(row).lines.at(view_.textSide_).value().text +
                 (tag.isEmpty() ? "" : " // " + tag) + '\n';
      }
      starts_.push_back(static_cast<int>(text_.size()));
    }
    return text_;
  }

  [[nodiscard]] int offsetOf(TextPosition position) const {
    if (whole().isEmpty())
      return 0;
    const int start = starts_[position.row];
    const int length = starts_[position.row + 1] - start;
    return start +
           (length ? kMarkColumns + std::min(position.offset, length - kMarkColumns - 1) : 0);
  }

  [[nodiscard]] TextPosition positionOf(int offset) const {
    if (whole().isEmpty())
      return {};
    offset = std::clamp(offset, 0, characterCount() - 1);
    const size_t row = std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1;
    return {row, std::max(offset - starts_[row] - kMarkColumns, 0)};
  }

  IrView &view_;
  mutable std::optional<unsigned> revision_;
  mutable QString text_;
  /// Of each row, and then the end.
  mutable std::vector<int> starts_;
};

void IrView::installAccessible() {
  // Qt keeps a factory once, however often it is installed.
  QAccessible::installFactory([](const QString &, QObject *object) -> QAccessibleInterface * {
    auto *view = dynamic_cast<IrView *>(object);
    return view ? new Accessible(*view) : nullptr;
  });
}

void IrView::announceCaret() {
  QAccessibleInterface *self =
      QAccessible::isActive() ? QAccessible::queryAccessibleInterface(this) : nullptr;
  const QAccessibleTextInterface *text = self ? self->textInterface() : nullptr;
  if (!text)
    return;
  int start = 0;
  int end = 0;
  text->selection(0, &start, &end);
  QAccessibleTextSelectionEvent selected(this, start, end);
  QAccessibleTextCursorEvent moved(this, text->cursorPosition());
  if (start != end)
    QAccessible::updateAccessibility(&selected);
  QAccessible::updateAccessibility(&moved);
}

} // namespace irscope::views
