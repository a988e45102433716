#include "views/details/LifetimeChart.h"

#include "support/Text.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace irscope::views {
namespace {

constexpr int kMargin = 8;

} // namespace

LifetimeChart::LifetimeChart(Workspace &workspace) : workspace_(workspace) {
  setFrameShape(QFrame::NoFrame);
  setAccessibleName("Buffer lifetimes");
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumHeight(40);
}

int LifetimeChart::rowHeight() { return QFontMetrics(theme().small).height() + 5; }

void LifetimeChart::setMemory(analysis::FunctionMemory memory) {
  const bool isOther = std::exchange(memory_, std::move(memory)).function != memory_.function;
  setAccessibleDescription(qt(concat(counted(memory_.lifetimes.size(), "buffer"), ", peak ",
                                     explain::textOf(memory_.peak))));
  updateRange();
  updateGeometry();
  if (isOther)
    verticalScrollBar()->setValue(
        static_cast<int>(std::ranges::find(memory_.lifetimes, true, &analysis::Lifetime::isAtPeak) -
                         memory_.lifetimes.begin()));
  showSelection();
}

void LifetimeChart::updateRange() {
  const int visible = viewport()->height() / rowHeight();
  verticalScrollBar()->setRange(0,
                                std::max(static_cast<int>(memory_.lifetimes.size()) - visible, 0));
  verticalScrollBar()->setPageStep(visible);
}

void LifetimeChart::resizeEvent(QResizeEvent * /*event*/) { updateRange(); }

bool LifetimeChart::isSelected(const analysis::Lifetime &life) const {
  const analysis::Buffers &buffers = workspace_.analyses().buffers;
  return life.value == selected_ || (buffers.numberOf(selected_) &&
                                     buffers.numberOf(selected_) == buffers.numberOf(life.value));
}

void LifetimeChart::followSelection() {
  if (std::exchange(selected_, workspace_.valueInFocus()) != selected_)
    showSelection();
}

void LifetimeChart::showSelection() {
  const auto found = std::ranges::find_if(memory_.lifetimes,
                                          [this](const auto &life) { return isSelected(life); });
  const auto row = static_cast<int>(found - memory_.lifetimes.begin());
  QScrollBar &bar = *verticalScrollBar();
  if (found != memory_.lifetimes.end() &&
      (row < bar.value() || row >= bar.value() + bar.pageStep()))
    bar.setValue(row);
  viewport()->update();
}

const analysis::Lifetime *LifetimeChart::at(QPoint point) const {
  const size_t row = verticalScrollBar()->value() + point.y() / rowHeight();
  return row < memory_.lifetimes.size() ? &memory_.lifetimes[row] : nullptr;
}

void LifetimeChart::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), theme().card);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(theme().small);
  painter.setPen(theme().muted);
  if (memory_.lifetimes.empty()) {
    painter.drawText(viewport()->rect().adjusted(kMargin, 6, -kMargin, 0), Qt::TextWordWrap,
                     "The buffers that the function allocates appear here, each from its "
                     "allocation until it is freed.");
    return;
  }
  const int left = viewport()->width() / 2;
  const double scale = static_cast<double>(viewport()->width() - left - kMargin) / memory_.length;
  for (int y = 2; y < viewport()->height() && at({0, y}); y += rowHeight()) {
    const analysis::Lifetime &life = *at({0, y});
    const uint32_t buffer = workspace_.analyses().buffers.numberOf(life.value);
    const QRect label(kMargin, y, left - 2 * kMargin, rowHeight() - 2);
    if (isSelected(life))
      painter.fillRect(0, y - 1, viewport()->width(), rowHeight(), theme().selection);
    const QString size = painter.fontMetrics().elidedText(qt(life.bytes.asBytes()), Qt::ElideRight,
                                                          label.width() / 2);
    painter.setPen(theme().muted);
    painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter, size);
    painter.setPen(theme().text);
    painter.drawText(label, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(
                         qt(concat(analysis::Buffers::letter(buffer), "  ",
                                   workspace_.trace().valueName(life.value))),
                         Qt::ElideRight,
                         label.width() - painter.fontMetrics().horizontalAdvance(size) - 4));
    // A thin line goes on to where it is freed, and to the edge if it never is.
    if (life.heldUntil > life.last) {
      const double middle = y + (rowHeight() - 2) / 2.0;
      painter.setPen(QPen(theme().buffer(buffer), 1.5));
      painter.drawLine(QPointF(left + (life.last + 1) * scale, middle),
                       QPointF(left + (life.heldUntil + 1) * scale, middle));
    }
    // The buffers that make the peak have an outline.
    painter.setPen(life.isAtPeak ? QPen(theme().buffer(buffer), 1.5) : Qt::NoPen);
    painter.setBrush(theme().bufferFill(buffer));
    painter.drawRoundedRect(QRectF(left + life.first * scale, y + 2,
                                   std::max((life.last - life.first + 1) * scale, 3.0),
                                   rowHeight() - 6),
                            3, 3);
  }
  const double peak = left + (memory_.peakAt + 0.5) * scale;
  painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
  painter.drawLine(
      QPointF(peak, 0),
      QPointF(peak,
              std::min<double>(viewport()->height(),
                               static_cast<double>(memory_.lifetimes.size()) * rowHeight() + 2)));
}

void LifetimeChart::mousePressEvent(QMouseEvent *event) {
  if (const analysis::Lifetime *life = at(event->pos()))
    workspace_.select(life->value);
}

bool LifetimeChart::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QAbstractScrollArea::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const analysis::Lifetime *life = at(help->pos());
  const QString about = life ? workspace_.describe(life->value) +
                                   (life->isLeftBehind ? "\nNot freed" : "") +
                                   (life->isAtPeak ? "\nPart of the peak\n\n" : "\n\n")
                             : "";
  QToolTip::showText(help->globalPos(), plainTip(about + qt(explain::kMemoryAssumptions)), this);
  return true;
}

} // namespace irscope::views
