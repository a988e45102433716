#include "client/Files.h"
#include "explain/playback/ExecutedOps.h"
#include "views/look/Theme.h"
#include "views/picture/Blocks.h"

namespace irscope::views {
namespace {

using analysis::Scene;
using client::qt;
using explain::Sentence;
using Font = Sheet::Font;

constexpr size_t kMostNames = 4;
constexpr size_t kMostViews = 3;
constexpr double kRoundness = 9;

/// What happens to a cell just now.
struct Marks {
  bool isRead = false;
  bool isWritten = false;
  bool isCopied = false;
  bool isWrong = false;
};

/// Returns the colour for text on it.
QColor drawMarks(Sheet &sheet, const QRectF &rect, const Marks &marks, const QColor &colour) {
  const QRectF inner = rect.adjusted(2.5, 2.5, -2.5, -2.5);
  const QColor bad = theme().foreground(Tone::Bad);
  QColor ink = marks.isWrong ? bad : theme().text;
  if (marks.isCopied) {
    sheet.shapes.emplace_back(Sheet::Box{inner, theme().background(Tone::Good),
                                         theme().foreground(Tone::Good), 2, 3, true});
  } else if (marks.isWritten && !marks.isWrong) {
    constexpr int kLight = 125;
    sheet.shapes.emplace_back(Sheet::Box{inner, colour, {}, 0, 3});
    ink = qGray(colour.rgb()) > kLight ? Qt::black : Qt::white;
  }
  if (marks.isWrong)
    sheet.shapes.emplace_back(Sheet::Box{inner, theme().background(Tone::Bad), bad, 2.2, 3});
  else if (marks.isRead)
    sheet.shapes.emplace_back(Sheet::Box{inner, {}, theme().text, 2.2, 3});
  return ink;
}

class BoxDrawer {
public:
  BoxDrawer(const BlockContext &context, const Scene::Box &box);

  [[nodiscard]] Sheet block() const { return blockOf(context_, label(), cells(), legends()); }

private:
  [[nodiscard]] bool hasCursor() const {
    return context_.cursor && context_.cursor->lane == context_.lane &&
           context_.cursor->store == box_.store;
  }
  [[nodiscard]] QRectF rectOf(int64_t row, int64_t column) const {
    return {static_cast<double>(column) * context_.cellWidth,
            static_cast<double>(row) * kCellHeight, context_.cellWidth, kCellHeight};
  }
  /// Nothing outside the window or past the store's end.
  [[nodiscard]] std::optional<int64_t> cellAt(int64_t row, int64_t column) const;
  [[nodiscard]] bool isFramed(const Binding &name) const {
    return !name.cells.isAllOf(store_.cells);
  }
  [[nodiscard]] QString letter() const;
  [[nodiscard]] Marks marksOf(int64_t cell) const;
  [[nodiscard]] Sheet label() const;
  [[nodiscard]] Sheet cells() const;
  [[nodiscard]] std::vector<Legend> legends() const;
  void drawGround(Sheet &sheet, const QRectF &rect, int64_t cell) const;
  void drawValue(Sheet &sheet, const QRectF &rect, int64_t cell) const;
  void drawFrame(Sheet &sheet, size_t view) const;

  const BlockContext &context_;
  const explain::Still &still_ = context_.still;
  const Playback &run_ = *still_.playback;
  const Scene::Box &box_;
  const PlaybackBuffer &store_ = run_.stores[box_.store];
  uint32_t number_ = context_.buffers.numberOf(store_.firstName);
  CellWindow window_;
  /// The newest names that see only some cells, or see them as another type; one for each frame.
  std::vector<const Binding *> views_;
};

QColor colourOfFrame(size_t view) {
  return std::array{theme().opName, theme().foreground(Tone::Warning), theme().accent}.at(view);
}

BoxDrawer::BoxDrawer(const BlockContext &context, const Scene::Box &box)
    : context_(context), box_(box),
      window_(windowOn(store_, hasCursor() ? context.cursor.value_or(CellPlace()).cell : box.focus,
                       context.room(context.cellWidth))) {
  for (const Binding *name : box.names)
    if (isFramed(*name) ? std::ranges::count(views_, name->cells, &Binding::cells) == 0
                        : context.ir.typeId(name->value) != context.ir.typeId(store_.firstName))
      views_.push_back(name);
  if (views_.size() > kMostViews)
    views_.erase(views_.begin(), views_.end() - kMostViews);
}

std::optional<int64_t> BoxDrawer::cellAt(int64_t row, int64_t column) const {
  const int64_t cell = (window_.top + row) * window_.pitch + window_.left + column;
  if (row < 0 || row >= window_.rows || column < 0 || column >= window_.columns ||
      cell >= store_.cells)
    return std::nullopt;
  return cell;
}

/// A loop or a call makes several buffers with one letter, which are then counted.
QString BoxDrawer::letter() const {
  int all = 0;
  int own = 0;
  for (const PlaybackBuffer &other : run_.stores)
    if (other.isBuffer() && context_.buffers.numberOf(other.firstName) == number_) {
      ++all;
      own = &other == &store_ ? all : own;
    }
  return qt(analysis::Buffers::letter(number_)) + (all > 1 ? QString::number(own) : "");
}

Marks BoxDrawer::marksOf(int64_t cell) const {
  Marks marks;
  for (const MemoryAccess &touch : run_.accessesAt(still_.moment))
    if (touch.store == box_.store && touch.cells.contains(cell))
      (touch.writes ? marks.isWritten : marks.isRead) = true;
  const auto &copy = still_.scene.copy;
  marks.isCopied = copy && copy->to == box_.store && copy->cells.contains(cell);
  const auto &collision = still_.collision;
  marks.isWrong = still_.wrongCells.contains({box_.store, cell}) ||
                  (collision ? collision->second->store == box_.store &&
                                   collision->first->cells.contains(cell) &&
                                   collision->second->cells.contains(cell)
                             : still_.faults && (marks.isRead || marks.isWritten));
  return marks;
}

Sheet BoxDrawer::label() const {
  const explain::Namer name(context_.ir.trace());
  std::vector<const Binding *> whole;
  // A callee may use its caller's name.
  std::set<std::string> seen;
  for (const Binding *each : box_.names)
    if (!isFramed(*each) && seen.insert(name(each->value).text).second)
      whole.push_back(each);
  const size_t dropped = whole.size() - std::min(whole.size(), kMostNames);
  Sentence names;
  for (size_t index = 0; index < whole.size(); ++index)
    if (index == 0 || index > dropped)
      names << name(whole[index]->value) << (index == 0 && dropped ? " … " : "  ");
  if (box_.names.empty())
    names << name(store_.firstName).text;
  const bool isWarning = box_.isLeft || (box_.names.empty() && !box_.isFreed);
  const QString text = store_.isBuffer() ? letter() : QString();
  const bool hasLetters = std::ranges::any_of(run_.stores, &PlaybackBuffer::isBuffer);
  const double indent = hasLetters ? std::max(kLetterWidth, widthOf(text, Font::Title) + 6) : 0;
  Sheet words =
      sheetOf(names, context_.buffers, Font::Code,
              box_.names.empty() ? theme().muted : theme().text, context_.labelWidth - indent);
  words.append(sheetOf(Sentence(explain::noteOn(context_.ir.trace(), store_, box_)),
                       context_.buffers, Font::Small,
                       isWarning ? theme().foreground(Tone::Warning) : theme().muted,
                       context_.labelWidth - indent),
               0);
  Sheet sheet;
  if (!text.isEmpty())
    sheet.writeInMiddle({0, 0, indent - 6, std::min(words.size.height(), kCellHeight)}, text,
                        Font::Title, box_.isFreed ? theme().muted : theme().buffer(number_));
  sheet.add(std::move(words), {indent, 0});
  return sheet;
}

void BoxDrawer::drawGround(Sheet &sheet, const QRectF &rect, int64_t cell) const {
  const auto value = box_.values.find(cell);
  const bool isOpen = value != box_.values.end() && value->second->kind == Number::Kind::Undefined;
  if (box_.isFreed) {
    sheet.shapes.emplace_back(Sheet::Box{rect, theme().window, theme().border});
  } else if (store_.isBuffer()) {
    sheet.shapes.emplace_back(Sheet::Box{rect, isOpen ? theme().card : theme().bufferFill(number_),
                                         theme().buffer(number_)});
  }
}

void BoxDrawer::drawValue(Sheet &sheet, const QRectF &rect, int64_t cell) const {
  const Marks marks = marksOf(cell);
  const bool isMarked = marks.isRead || marks.isWritten || marks.isCopied || marks.isWrong;
  const QColor ink = drawMarks(sheet, rect, marks, theme().buffer(number_));
  if (isMarked && (sheet.focus.isNull() || marks.isWrong))
    sheet.focus = rect;
  if (box_.isFreed) {
    sheet.shapes.emplace_back(
        Sheet::Line{{rect.bottomLeft(), rect.topRight()}, marks.isWrong ? ink : theme().muted});
    return;
  }
  const auto value = box_.values.find(cell);
  const bool isKnown = value != box_.values.end() && value->second->kind != Number::Kind::Undefined;
  const QString text = isKnown                      ? qt(explain::shortText(*value->second))
                       : value == box_.values.end() ? "·"
                                                    : "?";
  const Font font = widthOf(text, Font::Digits) > rect.width() - 6 ? Font::SmallDigits
                    : isMarked                                     ? Font::BoldDigits
                                                                   : Font::Digits;
  sheet.writeInMiddle(rect, text, font, isKnown || isMarked ? ink : theme().muted);
}

void BoxDrawer::drawFrame(Sheet &sheet, size_t view) const {
  const auto has = [&](int64_t row, int64_t column) {
    const std::optional<int64_t> cell = cellAt(row, column);
    return cell && views_[view]->cells.contains(*cell);
  };
  // Frames on the same cells lie one around the other.
  const double margin = 2.0 * static_cast<double>(std::ranges::count_if(
                                  std::span(views_).first(view),
                                  [&](const Binding *each) { return isFramed(*each); }));
  for (int64_t row = 0; row < window_.rows; ++row)
    for (int64_t column = 0; column < window_.columns; ++column) {
      if (!has(row, column))
        continue;
      const std::array ends{!has(row, column - 1), !has(row - 1, column), !has(row, column + 1),
                            !has(row + 1, column)};
      const QRectF rect = rectOf(row, column)
                              .adjusted(ends[0] ? -margin : 0, ends[1] ? -margin : 0,
                                        ends[2] ? margin : 0, ends[3] ? margin : 0);
      const std::array corners{rect.bottomLeft(), rect.topLeft(), rect.topRight(),
                               rect.bottomRight(), rect.bottomLeft()};
      for (size_t side = 0; side < ends.size(); ++side)
        if (ends.at(side))
          sheet.shapes.emplace_back(
              Sheet::Line{{corners.at(side), corners.at(side + 1)}, colourOfFrame(view), 2.6});
    }
}

Sheet BoxDrawer::cells() const {
  if (store_.cells == 0)
    return sheetOf(Sentence("no cells"), context_.buffers, Font::Body, theme().muted,
                   context_.labelWidth);
  Sheet sheet;
  const QRectF all = rectOf(0, 0) | rectOf(window_.rows - 1, window_.columns - 1);
  sheet.size = all.size();
  // A value is one thing, and has no cells that could be written apart.
  if (!store_.isBuffer())
    sheet.shapes.emplace_back(Sheet::Box{all, theme().header, theme().muted, 1, kRoundness});
  for (int64_t row = 0; row < window_.rows; ++row)
    for (int64_t column = 0; column < window_.columns; ++column)
      if (const std::optional<int64_t> cell = cellAt(row, column)) {
        drawGround(sheet, rectOf(row, column), *cell);
        sheet.spots.push_back({rectOf(row, column), CellPlace{context_.lane, box_.store, *cell}});
      }
  for (size_t view = 0; view < views_.size(); ++view)
    if (isFramed(*views_[view]))
      drawFrame(sheet, view);
  for (const Sheet::Spot &spot : sheet.spots)
    drawValue(sheet, spot.rect, std::get<CellPlace>(spot.target).cell);
  return sheet;
}

std::vector<Legend> BoxDrawer::legends() const {
  std::vector<Legend> lines;
  const explain::Namer name(context_.ir.trace());
  for (size_t view = 0; view < views_.size(); ++view) {
    const Binding &each = *views_[view];
    Sentence words = Sentence() << name(each.value);
    for (const Binding *other : box_.names)
      if (isFramed(each) && other > &each && other->cells == each.cells &&
          words.pieces().size() < 2 * kMostNames)
        words << " " << name(other->value);
    if (isFramed(each))
      lines.push_back(
          {words << " " << explain::layoutText(each.cells), theme().text, colourOfFrame(view)});
    else
      lines.push_back(
          {words << " sees these cells as " << name.type(context_.ir.typeId(each.value)).text,
           theme().text});
  }
  const int64_t first = cellAt(0, 0).value_or(0);
  const int64_t last = cellAt(window_.rows - 1, window_.columns - 1).value_or(store_.cells - 1);
  if (first > 0 || last + 1 < store_.cells || store_.shape.size() > 2 ||
      (store_.cells > 0 && window_.pitch != store_.columns()))
    lines.push_back({Sentence(explain::windowText(store_, first, last)), theme().muted});
  return lines;
}

} // namespace

Sheet boxBlock(const BlockContext &context, const Scene::Box &box) {
  return BoxDrawer(context, box).block();
}

Sheet keyOf(const BlockContext &context) {
  const explain::Still &still = context.still;
  Sheet sheet;
  const auto add = [&](const Marks &marks, const QColor &colour, const char *word) {
    const double left = sheet.size.width() + 10;
    drawMarks(sheet, {left, 0, 18, 16}, marks, colour);
    sheet.add(sheetOf(Sentence(word), context.buffers, Font::Small, theme().muted, context.width),
              {left + 21, 0.5});
  };
  const std::span<const MemoryAccess> touches = still.playback->accessesAt(still.moment);
  if (still.faults)
    return sheet;
  if (std::ranges::count(touches, false, &MemoryAccess::writes))
    add({.isRead = true}, {}, "read");
  if (still.scene.copy)
    add({.isCopied = true}, {}, "copied");
  else if (const auto write = std::ranges::find(touches, true, &MemoryAccess::writes);
           write != touches.end())
    add({.isWritten = true},
        theme().buffer(context.buffers.numberOf(still.playback->stores[write->store].firstName)),
        still.playback->stores[write->store].isBuffer() ? "written" : "new");
  return sheet;
}

} // namespace irscope::views
