#include "views/look/Markup.h"
#include "views/widgets/ItemList.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace irscope::views {
namespace {

constexpr int kMargin = 8;
constexpr int kGap = 6;
constexpr int kPadding = 2;
constexpr int kDetailLines = 8;

/// Where the parts of an item go in a row of some width.
class RowLayout {
public:
  RowLayout(const Item &item, const query::Buffers &buffers, int titleLines, int width, int left)
      : item_(item), width_(width), left_(left),
        noteWidth_(
            std::min(QFontMetrics(theme().small).horizontalAdvance(item.note) + 1, width / 2)),
        badgeWidth_(item.badge.isEmpty() ? 0 : badgeWidth(item.badge) + kGap),
        // In a list of one-line rows the titles line up, and the badges go to the right.
        badgeLeads_(titleLines > 1), titleCorner_(left + (badgeLeads_ ? badgeWidth_ : 0), kPadding),
        title_(item.title, buffers,
               {item.isBold ? theme().bold : theme().ui,
                item.isFaint ? theme().muted : theme().text, titleLines, false},
               width - left - badgeWidth_ - noteWidth_ - kMargin -
                   (item.note.isEmpty() ? 0 : kGap) - (item.isBreak ? 2 * kGap : 0)),
        detailCorner_(left + kMargin, kPadding + title_.height()) {
    if (!item.detail.empty())
      detail_.emplace(item.detail, buffers,
                      SentenceLayout::Style{theme().small, theme().muted, kDetailLines},
                      width - detailCorner_.x() - kMargin);
  }

  [[nodiscard]] int height() const {
    return detailCorner_.y() + kPadding + (detail_ ? detail_->height() + kPadding : 0);
  }
  [[nodiscard]] bool isCut() const { return title_.isCut() || (detail_ && detail_->isCut()); }

  [[nodiscard]] Target targetAt(QPoint point) const {
    return point.y() >= detailCorner_.y() && detail_ ? detail_->targetAt(point - detailCorner_)
                                                     : title_.targetAt(point - titleCorner_);
  }

  [[nodiscard]] std::optional<QPoint> placeOf(const Target &target) const {
    const std::optional<QPoint> place = detail_ ? detail_->placeOf(target) : std::nullopt;
    return place ? std::optional(*place + detailCorner_) : std::nullopt;
  }

  void paint(QPainter &painter) const {
    const int line = QFontMetrics(theme().ui).height() + 2;
    const int middle = kPadding + line / 2;
    int right = width_ - kMargin;
    title_.paint(painter, titleCorner_);
    if (detail_)
      detail_->paint(painter, detailCorner_);
    if (item_.isBreak) {
      painter.setRenderHint(QPainter::Antialiasing);
      painter.setPen(Qt::NoPen);
      painter.setBrush(theme().ink(Tone::Bad));
      painter.drawEllipse(QPoint(right - 4, middle), 4, 4);
      right -= 2 * kGap;
    }
    painter.setFont(theme().small);
    painter.setPen(theme().muted);
    painter.drawText(QRect(right - noteWidth_, kPadding, noteWidth_, line),
                     Qt::AlignRight | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(item_.note, Qt::ElideRight, noteWidth_));
    if (badgeWidth_)
      paintBadge(painter, {badgeLeads_ ? left_ : right - noteWidth_ - badgeWidth_ + kGap, middle},
                 item_.badge, item_.buffer ? theme().text : theme().ink(item_.tone),
                 item_.buffer ? theme().chip(item_.buffer) : theme().wash(item_.tone));
  }

private:
  Item item_;
  int width_;
  int left_;
  int noteWidth_;
  int badgeWidth_;
  bool badgeLeads_;
  QPoint titleCorner_;
  SentenceLayout title_;
  QPoint detailCorner_;
  std::optional<SentenceLayout> detail_;
};

} // namespace

QVariant ItemModel::data(const QModelIndex &index, int role) const {
  if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole))
    return {};
  const Item row = item(index);
  QStringList parts{row.badge, qt(row.title.text()), row.note, qt(row.detail.text())};
  parts.removeAll("");
  return parts.join(" | ");
}

class ItemView::Delegate : public QAbstractItemDelegate {
public:
  explicit Delegate(ItemView *view) : QAbstractItemDelegate(view), view_(*view) {}

  [[nodiscard]] RowLayout layoutOf(const QModelIndex &index, int width) const {
    return {view_.itemAt(index), view_.workspace_.insights().buffers, view_.titleLines_, width,
            view_.rootIsDecorated() ? 3 : kMargin};
  }

  void paint(QPainter *painter, const QStyleOptionViewItem &option,
             const QModelIndex &index) const override {
    painter->save();
    if (option.state & QStyle::State_Selected)
      painter->fillRect(option.rect, theme().selection);
    painter->translate(option.rect.topLeft());
    layoutOf(index, option.rect.width()).paint(*painter);
    painter->restore();
  }

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem & /*option*/,
                               const QModelIndex &index) const override {
    return {1, layoutOf(index, view_.viewport()->width()).height()};
  }

private:
  ItemView &view_;
};

ItemView::ItemView(Workspace &workspace, const QString &name, int titleLines)
    : workspace_(workspace), titleLines_(titleLines) {
  setAccessibleName(name);
  setItemDelegate(new Delegate(this));
  setHeaderHidden(true);
  setRootIsDecorated(false);
  setMouseTracking(true);
  setExpandsOnDoubleClick(false);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  // A scroll bar that came and went would change the width, and so the heights that call for it.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  hideWhenIdle(verticalScrollBar());
  setMinimumHeight(40);
}

Item ItemView::itemAt(const QModelIndex &index) const {
  return index.isValid() ? static_cast<const ItemModel *>(model())->item(index) : Item();
}

void ItemView::setPlaceholder(const QString &text) {
  placeholder_ = text;
  setAccessibleDescription(text);
  viewport()->update();
}

void ItemView::highlight(const QModelIndex &index) {
  if (index == currentIndex() && selectionModel()->isSelected(index))
    return;
  // In this order, since Qt measures all rows between those in view and one that is selected.
  selectionModel()->clear();
  if (!index.isValid())
    return;
  scrollTo(index);
  selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

void ItemView::paintEvent(QPaintEvent *event) {
  QTreeView::paintEvent(event);
  if (model()->rowCount() > 0)
    return;
  QPainter painter(viewport());
  painter.setPen(theme().muted);
  painter.setFont(theme().small);
  painter.drawText(viewport()->rect().adjusted(kMargin, kGap, -kMargin, 0), Qt::TextWordWrap,
                   placeholder_);
}

void ItemView::drawBranches(QPainter *painter, const QRect &box, const QModelIndex &index) const {
  if (selectionModel()->isSelected(index))
    painter->fillRect(box, theme().selection);
  if (!model()->hasChildren(index))
    return;
  painter->setPen(theme().muted);
  painter->drawText(box, Qt::AlignRight | Qt::AlignVCenter, isExpanded(index) ? "▾" : "▸");
}

void ItemView::resizeEvent(QResizeEvent *event) {
  QTreeView::resizeEvent(event);
  if (!uniformRowHeights() && event->size().width() != event->oldSize().width())
    scheduleDelayedItemsLayout();
}

// When scrolling by item, Qt needs this only for dragging, and would measure every row above.
int ItemView::verticalOffset() const {
  return verticalScrollMode() == ScrollPerItem ? verticalScrollBar()->value()
                                               : QTreeView::verticalOffset();
}

Target ItemView::linkAt(QPoint point) const {
  const QModelIndex index = indexAt(point);
  const QRect box = visualRect(index);
  if (!index.isValid() || titleLines_ == 1)
    return {};
  return static_cast<Delegate *>(itemDelegate())
      ->layoutOf(index, box.width())
      .targetAt(point - box.topLeft());
}

std::optional<QPoint> ItemView::placeOf(const QModelIndex &index, const Target &target) const {
  const QRect box = visualRect(index);
  const auto place =
      static_cast<Delegate *>(itemDelegate())->layoutOf(index, box.width()).placeOf(target);
  return place ? std::optional(*place + box.topLeft()) : std::nullopt;
}

void ItemView::activate(const QModelIndex &index) {
  if (!index.isValid())
    return;
  if (onActivated) {
    onActivated(index);
    return;
  }
  const Item item = itemAt(index);
  if (item.step)
    workspace_.jumpTo(*item.step);
  if (item.target.index())
    workspace_.reveal(item.target);
}

void ItemView::mousePressEvent(QMouseEvent *event) {
  const QPersistentModelIndex index = indexAt(event->pos());
  const Target link = linkAt(event->pos());
  const Item item = itemAt(index);
  const bool isOnRow = visualRect(index).contains(event->pos());
  const bool isInTitle =
      event->pos().y() - visualRect(index).top() < QFontMetrics(theme().ui).height() + kPadding;
  QTreeView::mousePressEvent(event);
  if (!isOnRow)
    return;
  if (event->button() == Qt::RightButton && onMenu) {
    onMenu(index, event->globalPosition().toPoint());
    return;
  }
  // A title's names are part of the row, where the row leads to a step.
  if (link.index() && !(isInTitle && (item.step || onActivated)))
    workspace_.reveal(link, item.linkStep);
  else
    activate(index);
  if (event->button() == Qt::RightButton)
    emit workspace_.menuWanted(event->globalPosition().toPoint());
}

void ItemView::mouseMoveEvent(QMouseEvent *event) {
  viewport()->setCursor(linkAt(event->pos()).index() ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ItemView::keyPressEvent(QKeyEvent *event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    activate(currentIndex());
    return;
  }
  const QPersistentModelIndex before = currentIndex();
  QTreeView::keyPressEvent(event);
  if (const Item item = itemAt(currentIndex());
      currentIndex() != before && (item.step || !onActivated))
    activate(currentIndex());
}

bool ItemView::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QTreeView::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const QModelIndex index = indexAt(help->pos());
  QString tip = workspace_.describe(linkAt(help->pos()));
  if (tip.isEmpty() && index.isValid() &&
      static_cast<Delegate *>(itemDelegate())->layoutOf(index, visualRect(index).width()).isCut())
    tip = qt(itemAt(index).title.text() + '\n' + itemAt(index).detail.text()).trimmed();
  QToolTip::showText(help->globalPos(), plainTip(tip), this);
  return true;
}

} // namespace irscope::views
