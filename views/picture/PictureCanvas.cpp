#include "views/picture/PictureCanvas.h"

#include "views/look/Markup.h"
#include "views/look/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace irscope::views {
namespace {

constexpr double kMostScale = 1.6;
constexpr double kLeastScale = 0.9;
/// Large text gives way to this share of its size before the picture scrolls.
constexpr double kLeastShare = 0.7;

} // namespace

PictureCanvas::PictureCanvas(const Workspace &workspace) : workspace_(workspace) {
  setAccessibleName("Memory picture");
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::StrongFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  hideHandleWhenUnused(verticalScrollBar());
}

void PictureCanvas::setLanes(const Lanes &lanes) {
  stills_.clear();
  composer_.reset();
  if (std::exchange(lanes_, lanes) != lanes)
    cursor_.reset();
  if (lanes.main)
    composer_.emplace(workspace_.trace(),
                      hasColours ? workspace_.analyses().buffers : analysis::Buffers(), lanes);
  fit();
  layOut();
}

void PictureCanvas::showMoment(MomentIndex moment, bool judges) {
  if (composer_)
    stills_ = composer_->stillsAt(moment, judges);
  if (cursor_ && !boxOf(*cursor_))
    cursor_.reset();
  layOut();
  setAccessibleDescription(composer_ ? composer_->describe(stills_) : QString());
}

void PictureCanvas::fit() {
  const double zoom = theme().zoom;
  if (composer_)
    scale_ = composer_->fit(viewport()->size(),
                            std::max(kLeastScale * std::min(zoom, 1.0), kLeastShare * zoom),
                            kMostScale * zoom);
}

void PictureCanvas::layOut() {
  sheet_ = composer_ && !stills_.empty() ? composer_->sheetOf(stills_, cursor_) : Sheet();
  QScrollBar &bar = *verticalScrollBar();
  const int room = viewport()->height();
  bar.setRange(0, std::max(static_cast<int>(sheet_.size.height() * scale_) - room, 0));
  bar.setPageStep(room);
  bar.setSingleStep(theme().scaled(20));
  // The caption is at the top, and stays in view if it can.
  const QRectF wanted = cursor_ ? cursorRect() : sheet_.focus;
  const int least = qRound((wanted.bottom() + 6) * scale_) - room;
  const int most = qRound((wanted.top() - 6) * scale_);
  bar.setValue(cursor_ ? std::min(std::max(bar.value(), least), most) : std::max(least, most));
  viewport()->update();
}

void PictureCanvas::resizeEvent(QResizeEvent * /*event*/) {
  fit();
  layOut();
}

QRectF PictureCanvas::placeOf(const QRectF &rect) const {
  return QRectF(rect.topLeft() * scale_, rect.size() * scale_)
      .translated(0, -verticalScrollBar()->value());
}

void PictureCanvas::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme().card);
  painter.save();
  painter.translate(0, -verticalScrollBar()->value());
  painter.scale(scale_, scale_);
  sheet_.paint(painter);
  if (cursor_) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().accent, 3));
    painter.drawRoundedRect(cursorRect().adjusted(-1, -1, 1, 1), 3, 3);
  }
  painter.restore();
  if (hasFocus() && composer_) {
    painter.setPen(theme().accent);
    painter.drawRect(viewport()->rect().adjusted(0, 0, -1, -1));
  }
}

const Sheet::Spot *PictureCanvas::spotAt(QPointF point) const {
  const auto found = std::ranges::find_if(
      sheet_.spots, [&](const Sheet::Spot &spot) { return placeOf(spot.rect).contains(point); });
  return found == sheet_.spots.end() ? nullptr : &*found;
}

QRectF PictureCanvas::cursorRect() const {
  for (const Sheet::Spot &spot : sheet_.spots)
    if (const auto *place = std::get_if<CellPlace>(&spot.target); place && *place == cursor_)
      return spot.rect;
  return {};
}

const analysis::Scene::Box *PictureCanvas::boxOf(const CellPlace &place) const {
  if (place.lane >= stills_.size())
    return nullptr;
  const auto &boxes = stills_[place.lane].scene.boxes;
  const auto found = std::ranges::find(boxes, place.store, &analysis::Scene::Box::store);
  return found == boxes.end() ? nullptr : &*found;
}

const PlaybackBuffer &PictureCanvas::storeOf(const CellPlace &place) const {
  return stills_[place.lane].playback->stores[place.store];
}

QString PictureCanvas::textOf(const CellPlace &place) const {
  const analysis::Scene::Box *box = boxOf(place);
  return box ? qt(explain::cellText(workspace_.trace(), *box, place.cell)) : QString();
}

std::optional<CellPlace> PictureCanvas::neighbourOf(std::optional<CellPlace> place,
                                                    int direction) const {
  std::vector<CellPlace> all;
  qsizetype own = -1;
  for (size_t lane = 0; lane < stills_.size(); ++lane)
    for (const analysis::Scene::Box &box : stills_[lane].scene.boxes) {
      const int64_t cells = stills_[lane].playback->stores[box.store].cells;
      if (place && place->lane == lane && place->store == box.store)
        own = std::ssize(all);
      if (cells > 0)
        all.push_back({lane, box.store, std::clamp<int64_t>(box.focus, 0, cells - 1)});
    }
  const qsizetype wanted = own + direction;
  return wanted >= 0 && wanted < std::ssize(all) ? all[wanted] : place;
}

void PictureCanvas::moveCursor(std::optional<CellPlace> place) {
  cursor_ = place;
  layOut();
  setAccessibleDescription(cursor_ || !composer_ ? cursorText() : composer_->describe(stills_));
  onCursorMoved();
}

bool PictureCanvas::takesKey(int key, bool acts) {
  std::optional<CellPlace> next;
  if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    next = neighbourOf(cursor_, 1);
    next = next == cursor_ ? neighbourOf(std::nullopt, 1) : next;
  } else if (!cursor_ || !composer_) {
    return false;
  } else if (key != Qt::Key_Escape) {
    const PlaybackBuffer &store = storeOf(*cursor_);
    const int64_t pitch = composer_->windowAt(*cursor_).pitch;
    const std::map<int, int64_t> distances{{Qt::Key_Left, -1},
                                           {Qt::Key_Right, 1},
                                           {Qt::Key_Up, -pitch},
                                           {Qt::Key_Down, pitch},
                                           {Qt::Key_Home, -cursor_->cell},
                                           {Qt::Key_End, store.cells - 1 - cursor_->cell}};
    const auto distance = distances.find(key);
    if (distance == distances.end())
      return false;
    const int64_t cell = cursor_->cell + distance->second;
    next = cell >= 0 && cell < store.cells ? CellPlace{cursor_->lane, cursor_->store, cell}
                                           : neighbourOf(cursor_, cell < 0 ? -1 : 1);
  }
  if (acts)
    moveCursor(next);
  return true;
}

void PictureCanvas::mousePressEvent(QMouseEvent *event) {
  const Sheet::Spot *spot = spotAt(event->position());
  if (const auto *place = spot ? std::get_if<CellPlace>(&spot->target) : nullptr)
    moveCursor(*place);
  else if (!spot)
    moveCursor(std::nullopt);
  else if (const auto iteration = std::get<Sheet::Iteration>(spot->target); composer_)
    onIterationChosen(composer_->clockAt(iteration.lane, iteration.begins));
}

/// Over a buffer that is not shown whole, the wheel moves the window.
void PictureCanvas::wheelEvent(QWheelEvent *event) {
  const Sheet::Spot *spot = spotAt(event->position());
  const auto *place = spot ? std::get_if<CellPlace>(&spot->target) : nullptr;
  const QPoint turn = event->angleDelta();
  if (place && composer_ && !turn.isNull()) {
    const PlaybackBuffer &store = storeOf(*place);
    const CellWindow window = composer_->windowAt(*place);
    const int64_t direction = turn.x() + turn.y() < 0 ? 1 : -1;
    const bool isSideways = turn.x() != 0 || event->modifiers().testFlag(Qt::ShiftModifier);
    const int64_t row = isSideways      ? window.top
                        : direction < 0 ? window.top - 1
                                        : window.top + window.rows;
    const int64_t column = !isSideways     ? window.left
                           : direction < 0 ? window.left - 1
                                           : window.left + window.columns;
    const int64_t cell = row * window.pitch + column;
    if (row >= 0 && column >= 0 && column < window.pitch && cell < store.cells) {
      moveCursor(CellPlace{place->lane, place->store, cell});
      return;
    }
  }
  QAbstractScrollArea::wheelEvent(event);
}

bool PictureCanvas::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QAbstractScrollArea::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const Sheet::Spot *spot = spotAt(help->pos());
  const auto *place = spot ? std::get_if<CellPlace>(&spot->target) : nullptr;
  QToolTip::showText(help->globalPos(),
                     place  ? plainTip(textOf(*place))
                     : spot ? "Go to this iteration"
                            : "",
                     this);
  return true;
}

} // namespace irscope::views
