#pragma once

#include "views/picture/Composer.h"
#include "views/state/Workspace.h"

#include <QAbstractScrollArea>

namespace irscope::views {

/// Draws one moment of a picture, as large as fits. It has a cursor for reading cells one by one,
/// which also moves the window onto a large buffer.
class PictureCanvas : public QAbstractScrollArea {
public:
  explicit PictureCanvas(const Workspace &workspace);

  /// Shows nothing until `showMoment`.
  void setLanes(const Lanes &lanes);
  void showMoment(MomentIndex moment, bool judges);
  /// Null while there are no lanes.
  [[nodiscard]] const Composer *composer() const { return composer_ ? &*composer_ : nullptr; }
  [[nodiscard]] const std::vector<explain::Still> &stills() const { return stills_; }
  /// Where a part of the sheet is in the viewport.
  [[nodiscard]] QRectF placeOf(const QRectF &rect) const;
  /// What the cursor is on, or nothing.
  [[nodiscard]] QString cursorText() const { return cursor_ ? textOf(*cursor_) : QString(); }
  /// Whether the key is the cursor's; with `acts`, it is also carried out.
  bool takesKey(int key, bool acts);

  /// Whether names have their buffers' colours, from the next lanes on.
  bool hasColours = true;
  std::function<void(MomentIndex)> onIterationChosen;
  std::function<void()> onCursorMoved;

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void wheelEvent(QWheelEvent *event) override;
  bool viewportEvent(QEvent *event) override;

private:
  [[nodiscard]] const Sheet::Spot *spotAt(QPointF point) const;
  [[nodiscard]] const analysis::Scene::Box *boxOf(const CellPlace &place) const;
  [[nodiscard]] const PlaybackBuffer &storeOf(const CellPlace &place) const;
  [[nodiscard]] QString textOf(const CellPlace &place) const;
  [[nodiscard]] QRectF cursorRect() const;
  /// The first cell of the box before or after that of `place`, or of the first box.
  [[nodiscard]] std::optional<CellPlace> neighbourOf(std::optional<CellPlace> place,
                                                     int direction) const;
  void moveCursor(std::optional<CellPlace> place);
  void fit();
  void layOut();

  const Workspace &workspace_;
  Lanes lanes_;
  std::optional<Composer> composer_;
  std::vector<explain::Still> stills_;
  Sheet sheet_;
  double scale_ = 1;
  std::optional<CellPlace> cursor_;
};

} // namespace irscope::views
