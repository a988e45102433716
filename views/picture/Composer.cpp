#include "views/picture/Composer.h"

#include "client/Files.h"
#include "explain/playback/ExecutedOps.h"
#include "views/look/Theme.h"

namespace irscope::views {
namespace {

using client::qt;
using explain::Sentence;
using explain::Still;
using Font = Sheet::Font;

constexpr double kMargin = 12;
constexpr double kTopMargin = 7;
constexpr double kGap = 8;
constexpr double kNarrowestCell = 38;
constexpr double kWidestCell = 60;
constexpr size_t kLongestReal = 9;
constexpr double kNarrowestLane = 230;
constexpr double kUsualWidth = 600;
constexpr int kMostBlockColumns = 3;
constexpr size_t kMostSamples = 16;

double cellWidthFor(const Playback &run) {
  constexpr size_t kMostMeasured = 400;
  size_t longest = 0;
  for (size_t index = 0; index < run.values.size(); index += run.values.size() / kMostMeasured + 1)
    longest = std::max(longest, explain::shortText(run.values[index].number).size());
  // A complex number takes the room of two.
  return std::clamp(widthOf("0", Font::Digits) * static_cast<double>(longest) + 12, kNarrowestCell,
                    longest > kLongestReal ? 2 * kWidestCell : kWidestCell);
}

/// Room for most names on one line, and for the words under them.
double labelWidthFor(const Trace &trace, const Playback &run) {
  constexpr double kNarrowest = 68;
  constexpr double kWidest = 150;
  size_t longest = 0;
  for (const Binding &name : run.bindings)
    if (name.store != kNoBuffer && name.cells.isAllOf(run.stores[name.store].cells))
      longest = std::max(longest, trace.valueName(name.value).size());
  const double names = widthOf("0", Font::Code) * static_cast<double>(longest) + 12;
  return std::ranges::any_of(run.stores, &PlaybackBuffer::isBuffer)
             ? std::clamp(names, kNarrowest + 12, kWidest) + kLetterWidth
             : std::clamp(names, kNarrowest, kWidest);
}

/// From the cells of one block to those of another, through the gutters.
void drawArrow(Sheet &sheet, QPointF from, QPointF to, double labelWidth) {
  constexpr double kHead = 4;
  const QPointF start = from + QPointF(labelWidth + kGutter - 2, kCellHeight / 2);
  const QPointF end = to + QPointF(labelWidth + kGutter - 2, kCellHeight / 2);
  const QPointF out(kGutter - 4, 0);
  QPolygonF points{start, start - out};
  if (from.x() != to.x())
    points << QPointF((start - out).x(), to.y() - kGap / 2)
           << QPointF((end - out).x(), to.y() - kGap / 2);
  points << end - out << end;
  const QColor colour = theme().foreground(Tone::Good);
  sheet.shapes.emplace_back(Sheet::Line{points, colour, 2});
  sheet.shapes.emplace_back(
      Sheet::Line{{end + QPointF(-kHead, -kHead), end, end + QPointF(-kHead, kHead)}, colour, 2});
}

/// The values that are single numbers.
Sheet numbersOf(const BlockContext &context, double width) {
  constexpr double kHeight = 21;
  constexpr qsizetype kLongestName = 24;
  Sheet sheet;
  QPointF at;
  for (const Binding *number : context.still.scene.numbers) {
    const bool isWrong = context.still.wrongNumbers.contains(number);
    const bool isNew = number->from == context.still.moment && number->from > 0;
    const QString text = qt(context.ir.trace().valueName(number->value)).left(kLongestName) +
                         " = " + qt(explain::shortText(number->number)) + (isWrong ? " ✗" : "");
    const QSizeF size(widthOf(text, Font::Code) + 14, kHeight);
    if (at.x() > 0 && at.x() + size.width() > width)
      at = {0, at.y() + kHeight + 3};
    const QColor bad = theme().foreground(Tone::Bad);
    Sheet chip{.size = size};
    chip.shapes.emplace_back(Sheet::Box{{{}, size},
                                        isWrong ? theme().background(Tone::Bad)
                                        : isNew ? theme().selection
                                                : theme().header,
                                        isWrong ? bad
                                        : isNew ? theme().accent
                                                : theme().border,
                                        1,
                                        5});
    chip.writeInMiddle({{}, size}, text, Font::Code, isWrong ? bad : theme().text);
    sheet.add(std::move(chip), at);
    at.rx() += size.width() + 5;
  }
  return sheet;
}

} // namespace

Composer::Composer(const Trace &trace, analysis::Buffers buffers, Lanes lanes)
    : buffers_(std::move(buffers)), runs_(std::move(lanes)), arrangement_{kUsualWidth} {
  if (runs_.input)
    addLane(trace, *runs_.input, nullptr);
  addLane(trace, *runs_.main, runs_.input.get());
  if (runs_.whatIf)
    addLane(trace, *runs_.whatIf, runs_.main.get());
  for (size_t lane = 0; lane < lanes_.size(); ++lane)
    findFullest(lane);
}

void Composer::addLane(const Trace &trace, const Playback &run, const Playback *reference) {
  lanes_.push_back({{trace, run, reference},
                    analysis::alignedMoments(trace, *runs_.main, run),
                    labelWidthFor(trace, run)});
  cellWidth_ = std::max(cellWidth_, cellWidthFor(run));
  for (const PlaybackBuffer &store : run.stores) {
    columnsWanted_ = std::max(columnsWanted_, columnsWanted(store));
    mostColumns_ = std::max(mostColumns_, store.columns());
  }
}

void Composer::findFullest(size_t lane) {
  Lane &own = lanes_[lane];
  const size_t last = std::max<size_t>(own.narrator.run().moments.size(), 1) - 1;
  const size_t samples = std::min(last, kMostSamples);
  double highest = -1;
  for (size_t sample = 0; sample <= samples; ++sample) {
    const Still still = own.narrator.at(samples ? sample * last / samples : 0);
    if (still.caption.text().size() >= own.longestHead.caption.text().size())
      own.longestHead = still;
    if (sample == samples || still.verdict.text().size() > own.longestFoot.verdict.text().size())
      own.longestFoot = still;
    if (const double height = bodyOf(contextOf(lane, still)).size.height(); height >= highest) {
      highest = height;
      own.fullestBody = still;
    }
  }
}

double Composer::laneWidth() const {
  const double columns = arrangement_.isSideBySide ? static_cast<double>(lanes_.size()) : 1;
  return arrangement_.width / columns - 2 * kMargin;
}

double Composer::blockWidth() const {
  return (laneWidth() + kMargin) / arrangement_.blockColumns - kMargin;
}

double Composer::labelWidth(size_t lane) const {
  return arrangement_.isSideBySide
             ? lanes_[lane].labelWidth
             : std::ranges::max_element(lanes_, {}, &Lane::labelWidth)->labelWidth;
}

int64_t Composer::leastRoom() const {
  const double label = std::ranges::max_element(lanes_, {}, &Lane::labelWidth)->labelWidth;
  return static_cast<int64_t>((blockWidth() - label - kGutter) / cellWidth_);
}

double Composer::reserve() {
  double total = 0;
  for (size_t lane = 0; lane < lanes_.size(); ++lane) {
    Lane &own = lanes_[lane];
    const double foot = footOf(own.longestFoot).size.height();
    own.reserved = {headOf(lane, own.longestHead).size.height() + kGap,
                    bodyOf(contextOf(lane, own.fullestBody)).size.height(),
                    foot > 0 ? foot + kGap : 0};
    const double height =
        own.reserved.head + own.reserved.body + own.reserved.foot + 2 * kTopMargin;
    total = arrangement_.isSideBySide ? std::max(total, height) : total + height;
  }
  return total;
}

double Composer::fit(QSizeF room, double leastScale, double mostScale) {
  constexpr int kScales = 8;
  // Cells that stand one above the other are easier to compare, which is worth some size.
  constexpr double kCostOfColumn = 0.82;
  constexpr double kCostOfNarrowWindow = 0.6;
  constexpr int64_t kAmpleColumns = 8;
  struct Candidate {
    Arrangement arrangement;
    double scale;
    double worth;
  };
  std::vector<Candidate> candidates;
  for (int index = 0; index < kScales; ++index)
    for (const bool isSideBySide : {false, true})
      for (int columns = 1; columns <= kMostBlockColumns; ++columns) {
        const double scale = std::lerp(leastScale, mostScale, index / (kScales - 1.0));
        arrangement_ = {room.width() / scale, isSideBySide, columns};
        if (leastRoom() >= columnsWanted_ && laneWidth() >= kNarrowestLane &&
            (!isSideBySide || lanes_.size() > 1))
          candidates.push_back(
              {arrangement_, scale,
               scale * std::pow(kCostOfColumn, columns) *
                   (leastRoom() < std::min(mostColumns_, kAmpleColumns) ? kCostOfNarrowWindow
                                                                        : 1)});
      }
  std::ranges::sort(candidates, {}, [](const Candidate &each) {
    return std::pair(-each.worth, each.arrangement.isSideBySide);
  });
  Candidate best{{std::max(room.width() / leastScale, kNarrowestLane)}, leastScale, 0};
  double leastHeight = std::numeric_limits<double>::infinity();
  for (const Candidate &candidate : candidates) {
    arrangement_ = candidate.arrangement;
    const double height = reserve() * candidate.scale;
    if (height <= room.height())
      return candidate.scale;
    if (height < leastHeight) {
      leastHeight = height;
      best = candidate;
    }
  }
  arrangement_ = best.arrangement;
  reserve();
  // Room that is kept for later moments would only have to be scrolled past.
  for (Lane &lane : lanes_)
    lane.reserved = {.head = lane.reserved.head};
  return best.scale;
}

std::vector<Still> Composer::stillsAt(MomentIndex moment, bool judges) const {
  std::vector<Still> stills;
  stills.reserve(lanes_.size());
  for (const Lane &lane : lanes_)
    stills.push_back(
        lane.narrator.at(moment < lane.moments.size() ? lane.moments[moment] : kNever, judges));
  return stills;
}

MomentIndex Composer::clockAt(size_t lane, MomentIndex moment) const {
  const std::vector<MomentIndex> &moments = lanes_[lane].moments;
  return std::ranges::lower_bound(moments, moment) - moments.begin();
}

std::optional<MomentIndex> Composer::firstTrouble() const {
  const std::optional<MomentIndex> trouble = lanes_.back().narrator.firstTrouble();
  return trouble ? std::optional(clockAt(lanes_.size() - 1, *trouble)) : std::nullopt;
}

BlockContext Composer::contextOf(size_t lane, const Still &still) const {
  return {lanes_[lane].narrator.ir(), buffers_,  still, lane, blockWidth(),
          labelWidth(lane),           cellWidth_};
}

CellWindow Composer::windowAt(const CellPlace &place) const {
  const Lane &lane = lanes_[place.lane];
  return windowOn(lane.narrator.run().stores[place.store], place.cell,
                  contextOf(place.lane, lane.fullestBody).room(cellWidth_));
}

Sheet Composer::headOf(size_t lane, const Still &still) const {
  Sheet head = views::sheetOf(lanes_[lane].narrator.title(), buffers_, Font::Title, theme().text,
                              laneWidth());
  Sheet key = keyOf(contextOf(lane, still));
  if (const double left = laneWidth() - key.size.width(); left >= head.size.width())
    head.add(std::move(key), {left, 1});
  head.append(views::sheetOf(still.caption, buffers_, Font::Body,
                             still.faults ? theme().foreground(Tone::Bad) : theme().text,
                             laneWidth()),
              2);
  return head;
}

Sheet Composer::bodyOf(const BlockContext &context) const {
  const analysis::Scene &scene = context.still.scene;
  Sheet body;
  int placed = 0;
  double top = 0;
  const auto place = [&](Sheet block) {
    const int column = placed++ % arrangement_.blockColumns;
    if (column == 0 && placed > 1)
      top = body.size.height() + kGap;
    const QPointF corner(column * (blockWidth() + kMargin), top);
    body.add(std::move(block), corner);
    return corner;
  };
  std::map<BufferIndex, QPointF> corners;
  for (const analysis::Scene::Box &box : scene.boxes)
    corners[box.store] = place(boxBlock(context, box));
  if (context.still.grid)
    place(gridBlock(context, *context.still.grid));
  if (const auto &copy = scene.copy;
      copy && copy->from != copy->to && corners.contains(copy->from) && corners.contains(copy->to))
    drawArrow(body, corners[copy->from], corners[copy->to], context.labelWidth);
  if (scene.hiddenBoxes)
    body.append(views::sheetOf(Sentence("and ") << scene.hiddenBoxes << " more, not used lately",
                               buffers_, Font::Small, theme().muted, laneWidth()),
                kGap / 2);
  body.append(numbersOf(context, laneWidth()), kGap);
  return body;
}

Sheet Composer::footOf(const Still &still) const {
  Sheet foot = views::sheetOf(still.printed, buffers_, Font::Body, theme().text, laneWidth());
  if (!still.verdict.empty())
    foot.append(
        views::sheetOf(Sentence(still.isRight ? "✓ " : "✗ ") << still.verdict, buffers_, Font::Body,
                       theme().foreground(still.isRight ? Tone::Good : Tone::Bad), laneWidth()),
        2);
  return foot;
}

Sheet Composer::sheetOf(const std::vector<Still> &stills, std::optional<CellPlace> cursor) const {
  Sheet all;
  std::vector<QPointF> corners;
  for (size_t index = 0; index < lanes_.size(); ++index) {
    const Heights &reserved = lanes_[index].reserved;
    BlockContext context = contextOf(index, stills[index]);
    context.cursor = cursor;
    Sheet lane = headOf(index, stills[index]);
    const double top = std::max(lane.size.height() + kGap, reserved.head);
    lane.add(bodyOf(context), {0, top});
    lane.append(footOf(stills[index]), kGap);
    if (!stills[index].verdict.empty())
      lane.focus |= QRectF(0, lane.size.height() - kCellHeight, 1, kCellHeight);
    lane.size.rheight() =
        std::max(lane.size.height(), top + reserved.body + reserved.foot) + kTopMargin;
    corners.push_back(arrangement_.isSideBySide
                          ? QPointF(static_cast<double>(index) * (laneWidth() + 2 * kMargin), 0)
                          : QPointF(0, all.size.height()));
    // The later lane is the one that is asked about.
    all.focus = {};
    lane.focus |= QRectF(0, 0, 1, top);
    all.add(std::move(lane), corners.back() + QPointF(kMargin, kTopMargin));
  }
  all.size.setWidth(arrangement_.width);
  for (const QPointF &corner : std::span(corners).subspan(1))
    all.shapes.emplace_back(
        Sheet::Line{{corner, corner + (arrangement_.isSideBySide ? QPointF(0, all.size.height())
                                                                 : QPointF(all.size.width(), 0))},
                    theme().border});
  return all;
}

QString Composer::describe(const std::vector<Still> &stills) const {
  QStringList texts;
  for (size_t lane = 0; lane < lanes_.size(); ++lane)
    texts << qt(lanes_[lane].narrator.describe(stills[lane]));
  return texts.join('\n');
}

} // namespace irscope::views
