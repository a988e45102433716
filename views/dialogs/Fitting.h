#pragma once

class QDialog;
class QSize;
class QWidget;

namespace irscope::views {

/// Shrinks a dialog to `room`. What cannot shrink that far scrolls, above the buttons.
void fitInto(QDialog &dialog, QSize room);
/// Fits each dialog that opens to the screen, which has little room at 200% scaling.
void keepDialogsOnScreenOf(QWidget &window);

} // namespace irscope::views
