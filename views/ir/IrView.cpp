#include "views/ir/IrView.h"

#include "views/look/SentenceLayout.h"

#include <QScrollBar>

namespace irscope::views {
namespace {

constexpr size_t kContextRows = 2;
constexpr int kMostShapedWords = 10'000;
constexpr size_t kMostCachedRows = 500;
constexpr int kTopMargin = 2;
constexpr int kFewestColumns = 20;

/// Finds the numbers that some lines have in the whole text.
class LineCounter : public LineVisitor {
public:
  using Key = std::tuple<OpId, BlockId, uint32_t>;
  static Key keyOf(const Line &line) { return {line.op, line.label, line.part}; }

  void line(const Line &line) override {
    ++count_;
    if (const auto wanted = numbers.find(keyOf(line)); wanted != numbers.end())
      wanted->second = count_;
  }

  std::map<Key, uint32_t> numbers;

private:
  uint32_t count_ = 0;
};

} // namespace

IrView::IrView(Workspace &workspace, bool compares) : workspace_(workspace), compares_(compares) {
  installAccessible();
  setFrameShape(QFrame::NoFrame);
  setAccessibleName(compares ? "IR before and after the step" : "IR after the step");
  setAccessibleDescription("Up and Down move a caret. Enter selects what is at it.");
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  hideHandleWhenUnused(verticalScrollBar());
  setMouseTracking(true);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumHeight(60);
  connect(&workspace, &Workspace::askingChanged, viewport(), qOverload<>(&QWidget::update));
}

void IrView::setRunningOp(OpId op) {
  runningOp_ = op;
  if (exists(op) && !rowOf(op) && to_ == workspace_.compared().second)
    rebuild();
  if (const std::optional<size_t> row = rowOf(op))
    bringIntoView(*row, *row);
  layOutVisibleRows();
}

void IrView::setOptions(const Options &options) {
  if (options.fontScale != options_.fontScale)
    shapedText_.clear();
  options_ = options;
  refresh(Workspace::Stepped);
}

void IrView::refresh(int changes) {
  font_ = theme().mono;
  font_.setPixelSize(qRound(font_.pixelSize() * options_.fontScale));
  const QFontMetricsF metrics(font_);
  characterWidth_ = metrics.horizontalAdvance('m');
  lineHeight_ = qRound(metrics.height() * 1.25);
  if (changes & Workspace::Opened) {
    listing_ = {};
    runningOp_ = OpId::None;
  }
  if (shapedText_.size() > kMostShapedWords || changes & Workspace::Restyled)
    shapedText_.clear();
  const OpId selected = workspace_.selectedOp();
  if (changes &
      (Workspace::Opened | Workspace::Stepped | Workspace::Restyled | Workspace::Evaluated)) {
    // The row at the top stays there if it can, so that the text does not jump with every step.
    const auto top = visibleRows_.empty() || changes & Workspace::Opened
                         ? std::nullopt
                         : rows_[visibleRows_.front().row].after;
    listing_.revealed.clear();
    rebuild();
    verticalScrollBar()->setValue(static_cast<int>(top ? rowOf(top->line.op).value_or(0) : 0));
    scrollToChange();
  }
  if (changes & Workspace::Selected && exists(selected) && !isDragging_) {
    if (!rowOf(selected))
      rebuild();
    if (essentials_.select(std::holds_alternative<OpId>(workspace_.selection()) ? selected
                                                                                : OpId::None))
      measure();
    if (const std::optional<size_t> row = rowOf(selected))
      bringIntoView(*row, *row);
  }
  layOutVisibleRows();
}

void IrView::scrollToChange() {
  const auto isChanged = [this](const analysis::Row &row) {
    const auto matters = [this](const std::optional<analysis::Cell> &cell) {
      return cell && !cell->isGap &&
             (cell->mark != analysis::Mark::None || labels_[After].isPointedAt(cell->line.op) ||
              (cell->line.part == 0 &&
               std::ranges::any_of(mentions_, [&](const analysis::Mention &mention) {
                 return mention.op == cell->line.op &&
                        mention.role != analysis::Mention::Role::Definition;
               })));
    };
    return matters(row.after) || matters(row.before);
  };
  const auto first = std::ranges::find_if(rows_, isChanged);
  const auto last = std::ranges::find_if(rows_.rbegin(), rows_.rend(), isChanged);
  // Far from the subject there may be other changes, such as a global for a constant.
  if (first != rows_.end())
    bringIntoView(first - rows_.begin(), rows_.rend() - last - 1);
  if (const auto subject = mentions_.empty() ? std::nullopt : rowOf(mentions_.back().op))
    bringIntoView(*subject, *subject);
  if (firstCited_ < endOfCited_ && fits(firstCited_, endOfCited_ - 1))
    bringIntoView(firstCited_, endOfCited_ - 1);
  // Of many changes, the one that takes part in a fault matters most.
  if (const RunResult *run = runOf(After)) {
    const auto faulty = std::ranges::find_if(rows_, [run](const analysis::Row &row) {
      return row.after && row.after->mark != analysis::Mark::None &&
             !faultLabelOf(*run, row.after->line.op).isEmpty();
    });
    if (faulty != rows_.end())
      bringIntoView(faulty - rows_.begin(), faulty - rows_.begin());
  }
}

void IrView::numberLines() {
  uint32_t highest = 0;
  for (const Side side : {Before, After}) {
    printedNumbers_.at(side).clear();
    if (options_.numbersAsPrinted && !rows_.empty()) {
      LineCounter counter;
      for (size_t row = 0; row < rows_.size(); ++row)
        if (const auto &cell = cellOf(row, side))
          counter.numbers[LineCounter::keyOf(cell->line)];
      visitLines(snapshotOf(side), OpId::Root, 0, counter);
      for (size_t row = 0; row < rows_.size(); ++row) {
        const auto &cell = cellOf(row, side);
        printedNumbers_.at(side).push_back(cell ? counter.numbers[LineCounter::keyOf(cell->line)]
                                                : 0);
      }
    }
    for (size_t row = 0; row < rows_.size(); ++row)
      highest = std::max(highest, lineNumberOf(row, side));
  }
  numberDigits_ = highest ? std::max(static_cast<int>(QString::number(highest).size()), 2) : 0;
}

uint32_t IrView::lineNumberOf(size_t row, Side side) const {
  const std::optional<analysis::Cell> &cell = cellOf(row, side);
  if (!cell || cell->isGap)
    return 0;
  if (options_.numbersAsPrinted)
    return printedNumbers_.at(side)[row];
  return isHeadOfOp(*cell) ? workspace_.trace().op(cell->line.op).line : 0;
}

void IrView::measure() {
  ++revision_;
  rowCache_.clear();
  size_t lastTop = rows_.size();
  for (int room = viewport()->height() - kTopMargin;
       lastTop > 0 && (room -= cachedRow(lastTop - 1).height) >= 0;)
    --lastTop;
  verticalScrollBar()->setRange(
      0, static_cast<int>(std::min(lastTop, std::max<size_t>(rows_.size(), 1) - 1)));
  verticalScrollBar()->setPageStep(std::max(static_cast<int>(rows_.size() - lastTop), 1));
}

std::optional<size_t> IrView::rowOf(OpId op) const {
  for (const Side side : {After, Before})
    for (size_t row = 0; row < rows_.size(); ++row)
      if (const auto &cell = cellOf(row, side); cell && !cell->isGap && cell->line.op == op)
        return row;
  return std::nullopt;
}

bool IrView::fits(size_t top, size_t bottom) {
  int room = viewport()->height() - kTopMargin;
  for (size_t row = top; row <= bottom && room >= 0; ++row)
    room -= cachedRow(row).height;
  return room >= 0;
}

int IrView::screenLines(int most) {
  int lines = 0;
  for (size_t row = 0; row < rows_.size() && lines <= most; ++row)
    lines += cachedRow(row).height / lineHeight_;
  return lines;
}

void IrView::bringIntoView(size_t first, size_t last) {
  const auto top = static_cast<size_t>(verticalScrollBar()->value());
  if (top <= first && fits(top, last))
    return;
  size_t wanted = first - std::min(first, kContextRows);
  while (wanted < first && !fits(wanted, last))
    ++wanted;
  verticalScrollBar()->setValue(static_cast<int>(wanted));
}

QRect IrView::paneOf(Side side) const {
  const int half = hasBefore_ ? width() / 2 : 0;
  return side == Before ? QRect(0, 0, half, viewport()->height())
                        : QRect(half, 0, viewport()->width() - half, viewport()->height());
}

int IrView::gutterWidth() const { return qRound((3.4 + numberDigits_) * characterWidth_); }

QPointF IrView::pointOf(Side side, const LaidOutRow &laidOut, size_t screenLine, int offset) const {
  const ShownLine::Break &at = laidOut.lines.at(side).value().breaks[screenLine];
  return {paneOf(side).left() + gutterWidth() - horizontalScrollBar()->value() +
              (at.column + offset - at.start) * characterWidth_,
          static_cast<double>(laidOut.top + static_cast<int>(screenLine) * lineHeight_)};
}

QString IrView::tagOf(const analysis::Cell &cell, Side side) const {
  if (!isHeadOfOp(cell))
    return {};
  side = sideOf(cell, side);
  QStringList roles = labels_.at(side).of(cell.line.op);
  for (const analysis::Mention &mention : mentions_)
    if (cell.line.op == mention.op && mention.role != analysis::Mention::Role::Subject)
      roles << qt(explain::nameOf(mention.role));
  if (const RunResult *run = runOf(side))
    roles << faultLabelOf(*run, cell.line.op);
  roles.removeAll("");
  return roles.join(", ");
}

IrView::LaidOutRow IrView::layOutRow(size_t row) const {
  const int columns =
      static_cast<int>((paneOf(After).width() - gutterWidth() - 2) / characterWidth_);
  LaidOutRow laidOut{row, 0, lineHeight_};
  for (const Side side : {Before, After}) {
    const std::optional<analysis::Cell> &cell = cellOf(row, side);
    if (!cell || (side == Before && !hasBefore_))
      continue;
    const QString tag = tagOf(*cell, side);
    const int tagColumns =
        tag.isEmpty() ? 0 : static_cast<int>(badgeWidth(tag) / characterWidth_) + 2;
    const Side own = sideOf(*cell, side);
    const Side other = own == Before ? After : Before;
    const RunResult *run = isHeadOfOp(*cell) ? runOf(own) : nullptr;
    const ValueComment comment =
        run ? commentOn(snapshotOf(own), cell->line.op, *run, runOf(other)) : ValueComment();
    ShownLine &line = laidOut.lines.at(side).emplace(showLine(
        snapshotOf(own), *cell,
        cell->mark == analysis::Mark::Modified ? std::optional(snapshotOf(other)) : std::nullopt,
        {options_.shortensTypes, options_.wraps ? std::max(columns, kFewestColumns) : 0, tagColumns,
         comment, &essentials_, isUnified_}));
    if (lowering_)
      markDimensions(line, *lowering_, *cell);
    laidOut.height = std::max(laidOut.height, static_cast<int>(line.breaks.size()) * lineHeight_);
  }
  return laidOut;
}

const IrView::LaidOutRow &IrView::cachedRow(size_t row) {
  if (const auto known = rowCache_.find(row); known != rowCache_.end())
    return known->second;
  if (rowCache_.size() >= kMostCachedRows)
    rowCache_.clear();
  return rowCache_[row] = layOutRow(row);
}

void IrView::layOutVisibleRows() {
  visibleRows_.clear();
  qsizetype longest = 0;
  int top = kTopMargin;
  for (size_t row = verticalScrollBar()->value(); row < rows_.size() && top < viewport()->height();
       ++row) {
    LaidOutRow &laidOut = visibleRows_.emplace_back(cachedRow(row));
    laidOut.top = std::exchange(top, top + laidOut.height);
    for (const auto &line : laidOut.lines)
      longest = std::max(longest, line && !options_.wraps ? line->text.size() + 2 : 0);
  }
  const int hidden = qRound(static_cast<double>(longest) * characterWidth_) + gutterWidth() -
                     paneOf(After).width();
  setHorizontalScrollBarPolicy(options_.wraps ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAlwaysOn);
  horizontalScrollBar()->setRange(
      0, options_.wraps ? 0 : std::max(hidden, horizontalScrollBar()->value()));
  horizontalScrollBar()->setPageStep(paneOf(After).width());
  horizontalScrollBar()->setSingleStep(qRound(4 * characterWidth_));
  viewport()->update();
}

void IrView::resizeEvent(QResizeEvent * /*event*/) {
  // The panes and the folds follow the room, unless that would drop what the user has selected.
  if (anchor_ == cursor_ && !takesArrows_ && !rows_.empty() && workspace_.compared().first == from_)
    rebuild();
  measure();
  scrollToChange();
  refresh(Workspace::Selected);
}

void IrView::scrollContentsBy(int /*dx*/, int dy) {
  if (dy)
    layOutVisibleRows();
  viewport()->update();
}

std::optional<QPoint> IrView::placeOf(const Target &target) const {
  for (const Side side : {After, Before})
    for (const LaidOutRow &laidOut : visibleRows_)
      if (const std::optional<ShownLine> &line = laidOut.lines.at(side))
        for (size_t screenLine = 0; screenLine < line->breaks.size(); ++screenLine)
          for (int offset = line->breaks[screenLine].start; offset < line->endOf(screenLine);
               ++offset)
            if (line->targetAt(offset) == target)
              return (pointOf(side, laidOut, screenLine, offset) +
                      QPointF(characterWidth_ / 2, lineHeight_ / 2.0))
                  .toPoint();
  return std::nullopt;
}

} // namespace irscope::views
