#pragma once

#include "explain/Headline.h"
#include "views/ir/OpLabels.h"
#include "views/ir/ShownLine.h"
#include "views/state/Workspace.h"

#include <QAbstractScrollArea>
#include <QStaticText>

namespace irscope::views {

/// Before and After side by side, in one scrolling area. Only the rows in view are laid out.
/// IrPainting.cpp has how it looks, and IrInput.cpp how it answers the mouse and keys.
class IrView : public QAbstractScrollArea {
public:
  struct Options {
    bool wraps = true;
    bool shortensTypes = true;
    bool showsAll = false;
  };

  /// With `compares` false it shows After alone.
  IrView(Workspace &workspace, bool compares);

  /// False too where the two sides read alike, and one is enough.
  [[nodiscard]] bool hasBefore() const { return hasBefore_; }

  /// Catches up with Workspace::Change bits.
  void refresh(int changes);
  [[nodiscard]] const Options &options() const { return options_; }
  void setOptions(const Options &options);
  [[nodiscard]] const std::vector<analysis::Row> &rows() const { return rows_; }
  /// Where a value or an op's name is on the screen, in the last pane that shows it.
  [[nodiscard]] std::optional<QPoint> placeOf(const Target &target) const;
  [[nodiscard]] QString selectedText() const;
  void paintRows(QPainter &painter) const;

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void scrollContentsBy(int dx, int dy) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mouseReleaseEvent(QMouseEvent *event) override;
  void mouseDoubleClickEvent(QMouseEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  bool viewportEvent(QEvent *event) override;

private:
  enum Side : uint8_t { Before, After };

  struct LaidOutRow {
    size_t row = 0;
    int top = 0;
    int height = 0;
    std::array<std::optional<ShownLine>, 2> lines;
  };
  /// A place in the text of one side.
  struct TextPosition {
    size_t row = 0;
    int offset = 0;
    auto operator<=>(const TextPosition &) const = default;
  };
  struct Hit {
    Side side = After;
    TextPosition position;
    const analysis::Cell *cell = nullptr;
    Target target;
    QString spanText;
    int gutter = -1; ///< 0 for the breakpoint's column, 1 for the fold marker's.
  };

  [[nodiscard]] Snapshot snapshotOf(Side side) const {
    return {workspace_.trace(), side == Before ? from_ : to_};
  }
  [[nodiscard]] const std::optional<analysis::Cell> &cellOf(size_t row, Side side) const {
    return side == Before ? rows_[row].before : rows_[row].after;
  }
  [[nodiscard]] QRect paneOf(Side side) const;
  [[nodiscard]] int gutterWidth() const;
  [[nodiscard]] QPointF pointOf(Side side, const LaidOutRow &laidOut, size_t screenLine,
                                int offset) const;
  [[nodiscard]] LaidOutRow layOutRow(size_t row) const;
  /// `layOutRow`, remembered.
  const LaidOutRow &cachedRow(size_t row);
  [[nodiscard]] std::optional<Hit> hitAt(QPoint point) const;
  [[nodiscard]] std::optional<size_t> rowOf(OpId op) const;
  [[nodiscard]] QString tagOf(const analysis::Cell &cell, Side side) const;
  [[nodiscard]] const RunResult *runOf(Side side) const {
    return workspace_.evaluation().runAt(side == Before ? from_ : to_);
  }
  void rebuild();
  void measure();
  void scrollToChange();
  void layOutVisibleRows();
  void bringIntoView(size_t first, size_t last);
  void paintCell(QPainter &painter, const LaidOutRow &laidOut, Side side) const;
  void paintGutter(QPainter &painter, const LaidOutRow &laidOut, Side side) const;
  void paintText(QPainter &painter, const LaidOutRow &laidOut, Side side) const;

  Workspace &workspace_;
  bool compares_;
  bool hasBefore_ = false;
  Options options_;
  analysis::ListingOptions listing_;
  StepIndex from_ = 0;
  StepIndex to_ = 0;
  std::vector<analysis::Row> rows_;
  std::vector<analysis::Mention> mentions_;
  std::array<OpLabels, 2> labels_;
  std::unordered_map<size_t, LaidOutRow> rowCache_;
  std::vector<LaidOutRow> visibleRows_;
  /// Shaping is most of the cost of painting, and the same words come again and again.
  mutable QHash<QString, QStaticText> shapedText_;
  double characterWidth_ = 1;
  int lineHeight_ = 1;
  Side textSide_ = After;
  TextPosition anchor_;
  TextPosition cursor_;
  bool isDragging_ = false;
};

} // namespace irscope::views
