#include "views/look/Markup.h"
#include "views/widgets/ItemList.h"

#include <QCache>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace irscope::views {
namespace {

constexpr int kMargin = RowLayout::kMargin;
constexpr int kMostCachedRows = 200;
/// A longer list asks for all the room there is.
constexpr int kMostMeasuredRows = 30;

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

  /// It lasts until the next call.
  [[nodiscard]] const RowLayout &layoutOf(const QModelIndex &index, int width) const {
    const std::pair key(index, width);
    Cached *known = cache_[key];
    if (known && std::exchange(known->generation, generation_) == generation_)
      return known->layout;
    const Item item = view_.itemAt(index);
    if (!known || known->layout.item() != item)
      cache_.insert(
          key, new Cached{{item, view_.workspace_.analyses().buffers, view_.titleLines_, width},
                          generation_});
    return cache_[key]->layout;
  }

  void forget() { cache_.clear(); }
  /// Most rows are the same after a step, and keep their layouts.
  void doubt() { ++generation_; }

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
  struct Cached {
    RowLayout layout;
    unsigned generation = 0;
  };

  ItemView &view_;
  unsigned generation_ = 0;
  mutable QCache<std::pair<QModelIndex, int>, Cached> cache_{kMostCachedRows};
};

ItemView::ItemView(Workspace &workspace, const QString &name, int titleLines)
    : workspace_(workspace), titleLines_(titleLines), delegate_(new Delegate(this)) {
  setAccessibleName(name);
  setItemDelegate(delegate_);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setHeaderHidden(true);
  setRootIsDecorated(false);
  setMouseTracking(true);
  setExpandsOnDoubleClick(false);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  // A scroll bar that came and went would change the width, and so the heights that call for it.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  hideHandleWhenUnused(verticalScrollBar());
  setFrameShape(NoFrame);
  connect(&workspace, &Workspace::changed, this, [this](int changes) {
    if (changes & ~(Workspace::Stepped | Workspace::Selected))
      delegate_->forget();
  });
}

void ItemView::reset() {
  delegate_->doubt();
  QTreeView::reset();
  updateGeometry();
}

Item ItemView::itemAt(const QModelIndex &index) const {
  return index.isValid() ? static_cast<const ItemModel *>(model())->item(index) : Item();
}

void ItemView::setPlaceholder(const QString &text) {
  placeholder_ = text;
  setAccessibleDescription(text);
  updateGeometry();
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
  QPainter(viewport()).fillRect(event->rect(), theme().card);
  QTreeView::paintEvent(event);
  if (model()->rowCount() > 0)
    return;
  QPainter painter(viewport());
  painter.setPen(theme().muted);
  painter.setFont(theme().small);
  painter.drawText(viewport()->rect().adjusted(kMargin, RowLayout::kGap, -kMargin, 0),
                   Qt::TextWordWrap, placeholder_);
}

QSize ItemView::sizeHint() const {
  const int rows = model()->rowCount();
  int total = rows > kMostMeasuredRows ? window()->height() : 0;
  for (int row = 0; row < rows && total < window()->height(); ++row)
    total += delegate_->layoutOf(model()->index(row, 0), viewport()->width()).height();
  if (rows == 0 && !placeholder_.isEmpty())
    total = QFontMetrics(theme().small)
                .boundingRect({0, 0, viewport()->width() - 2 * kMargin, 0}, Qt::TextWordWrap,
                              placeholder_)
                .height() +
            2 * RowLayout::kGap;
  return {0, total};
}

void ItemView::resizeEvent(QResizeEvent *event) {
  QTreeView::resizeEvent(event);
  if (!uniformRowHeights() && event->size().width() != event->oldSize().width()) {
    scheduleDelayedItemsLayout();
    updateGeometry();
  }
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
  return delegate_->layoutOf(index, box.width()).targetAt(point - box.topLeft());
}

void ItemView::activate(const QModelIndex &index) {
  if (!index.isValid())
    return;
  // A copy, since it may replace itself.
  if (const auto handler = onActivated) {
    handler(index);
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
  const bool isInTitle = event->pos().y() - visualRect(index).top() <
                         QFontMetrics(theme().ui).height() + RowLayout::kPadding;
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
    emit workspace_.contextMenuRequested(event->globalPosition().toPoint());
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
      delegate_->layoutOf(index, visualRect(index).width()).isElided())
    tip = qt(itemAt(index).title.text() + '\n' + itemAt(index).detail.text()).trimmed();
  if (tip.isEmpty())
    tip = qt(itemAt(index).tip.text());
  QToolTip::showText(help->globalPos(), plainTip(tip), this);
  return true;
}

} // namespace irscope::views
