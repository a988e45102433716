#pragma once

#include "explain/stepping/Headline.h"
#include "views/ir/OpLabels.h"
#include "views/ir/ShownLine.h"
#include "views/state/Workspace.h"

#include <QAbstractScrollArea>
#include <QStaticText>

namespace irscope::views {

/// Before and After, side by side or in one pane. Only the rows in view are laid out.
/// IrRows.cpp chooses its rows, IrPainting.cpp has how it looks, IrInput.cpp how it answers the
/// mouse, IrCaret.cpp the keys, and IrAccessible.cpp what it tells a screen reader.
class IrView : public QAbstractScrollArea {
public:
  enum Side : uint8_t { Before, After };
  enum class Panes : uint8_t { Automatic, One, Two };
  struct Options {
    bool wraps = true;
    bool shortensTypes = true;
    bool showsAll = false;
    /// Else an op has the number of the source line that it came from, as sentences cite it.
    bool numbersAsPrinted = false;
    /// A lowering shows the op and its loops after their clean-ups, and not its step's own IR.
    bool tidiesLowering = true;
    Panes panes = Panes::Automatic;
    double fontScale = 1;
  };

  /// With `compares` false it shows After alone.
  IrView(Workspace &workspace, bool compares);

  /// Whether Before has a pane of its own.
  [[nodiscard]] bool hasBefore() const { return hasBefore_; }
  /// Whether one pane has both sides.
  [[nodiscard]] bool isUnified() const { return isUnified_; }
  std::function<void()> onRebuilt = [] {};
  /// The screen lines that all rows take, or more than `most`.
  [[nodiscard]] int screenLines(int most);
  [[nodiscard]] int lineHeight() const { return lineHeight_; }

  /// Catches up with Workspace::Change bits.
  void refresh(int changes);
  [[nodiscard]] const Options &options() const { return options_; }
  void setOptions(const Options &options);
  [[nodiscard]] const std::vector<analysis::Row> &rows() const { return rows_; }
  /// 0 for a row that has none.
  [[nodiscard]] uint32_t lineNumberOf(size_t row, Side side) const;
  /// Where a value or an op's name is on the screen, in the last pane that shows it.
  [[nodiscard]] std::optional<QPoint> placeOf(const Target &target) const;
  [[nodiscard]] QString selectedText() const;

  /// Points at the op that the program is at, or with None at none.
  void setRunningOp(OpId op);
  /// Takes the focus, and from then on the arrow keys, until Esc or the next step.
  void startCaret();

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void scrollContentsBy(int dx, int dy) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mouseReleaseEvent(QMouseEvent *event) override;
  void mouseDoubleClickEvent(QMouseEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  void wheelEvent(QWheelEvent *event) override;
  bool viewportEvent(QEvent *event) override;
  bool event(QEvent *event) override;
  bool focusNextPrevChild(bool isNext) override;

private:
  class Accessible;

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
    bool isOnText = false;
    int gutter = -1; ///< 0 for the column of breakpoints and numbers, 1 for the fold marker's.
  };

  [[nodiscard]] Snapshot snapshotOf(Side side) const {
    return {workspace_.trace(), side == Before ? from_ : to_};
  }
  [[nodiscard]] const std::optional<analysis::Cell> &cellOf(size_t row, Side side) const {
    return side == Before || (isUnified_ && !rows_[row].after) ? rows_[row].before
                                                               : rows_[row].after;
  }
  /// In one pane, a line that went is of Before.
  [[nodiscard]] Side sideOf(const analysis::Cell &cell, Side pane) const {
    return cell.mark == analysis::Mark::Erased ? Before : pane;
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
  [[nodiscard]] QString tipFor(const Hit &hit) const;
  void rebuild();
  void listChange();
  void choosePanes();
  /// Folds what lies between the lines that matter, if they would not be in view together.
  void foldBetweenCited();
  [[nodiscard]] bool fits(size_t top, size_t bottom);
  void numberLines();
  /// Shows more at a gap, or folds or unfolds an op.
  void toggle(const analysis::Cell &cell, Side side);
  void measure();
  void scrollToChange();
  void layOutVisibleRows();
  void bringIntoView(size_t first, size_t last);
  void paintRows(QPainter &painter) const;
  void paintCell(QPainter &painter, const LaidOutRow &laidOut, Side side) const;
  void paintGutter(QPainter &painter, const LaidOutRow &laidOut, Side side) const;
  void paintText(QPainter &painter, const LaidOutRow &laidOut, Side side) const;

  /// Null if the caret's side has no line in that row. It lasts until the next row is laid out.
  const ShownLine *lineAt(size_t row);
  /// The next row in a direction that has a line on the caret's side, or else `row`.
  [[nodiscard]] size_t rowAfter(size_t row, int direction) const;
  /// Of a character on the caret's side, if its row is in view.
  [[nodiscard]] std::optional<QRect> boxAt(TextPosition position) const;
  TextPosition verticallyFrom(TextPosition from, int screenLines);
  TextPosition horizontallyFrom(TextPosition from, int direction, bool byWord);
  std::optional<TextPosition> destinationOf(const QKeyEvent &event);
  bool actAtCaret(const QKeyEvent &event);
  void moveCaret(TextPosition to, bool extendsSelection);
  static void installAccessible();
  void announceCaret();

  Workspace &workspace_;
  bool compares_;
  bool hasBefore_ = false;
  bool isUnified_ = false;
  std::optional<analysis::Lowering> lowering_;
  QFont font_;
  /// The rows that the step and its headline are about lie between these.
  size_t firstCited_ = 0;
  size_t endOfCited_ = 0;
  Options options_;
  analysis::ListingOptions listing_;
  StepIndex from_ = 0;
  StepIndex to_ = 0;
  std::vector<analysis::Row> rows_;
  std::vector<analysis::Mention> mentions_;
  std::array<OpLabels, 2> labels_;
  Essentials essentials_;
  OpId runningOp_{};
  /// For each side and row, while lines are numbered as printed.
  std::array<std::vector<uint32_t>, 2> printedNumbers_;
  int numberDigits_ = 0;
  /// Rises whenever the text may have changed.
  unsigned revision_ = 0;
  std::unordered_map<size_t, LaidOutRow> rowCache_;
  std::vector<LaidOutRow> visibleRows_;
  /// Shaping is most of the cost of painting, and the same words come again and again.
  mutable QHash<QString, QStaticText> shapedText_;
  double characterWidth_ = 1;
  int lineHeight_ = 1;
  Side textSide_ = After;
  TextPosition anchor_;
  TextPosition cursor_;
  /// The column that Up and Down keep to, over shorter lines.
  std::optional<int> goalColumn_;
  bool hasCaret_ = false;
  /// The arrow keys move the caret, and do not step.
  bool takesArrows_ = false;
  bool isDragging_ = false;
};

} // namespace irscope::views
