#include "views/overview/CostPlot.h"

#include "support/Text.h"
#include "views/look/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace irscope::views {
namespace {

constexpr int kPlotMargin = 8;
constexpr int kLabelCharacters = 36;

} // namespace

CostPlot::CostPlot(Workspace &workspace) : workspace_(workspace) {
  setAccessibleName("Cost over the steps");
  setCursor(Qt::PointingHandCursor);
}

void CostPlot::setSamples(std::vector<analysis::CostSample> samples) {
  samples_ = std::move(samples);
  update();
}

QRectF CostPlot::plotArea() const {
  const int labels = kLabelCharacters * QFontMetrics(theme().small).averageCharWidth();
  return QRectF(rect()).adjusted(std::min(labels, width() / 2), 4, -kPlotMargin, -2);
}

double CostPlot::xOf(StepIndex step) const {
  return plotArea().left() +
         plotArea().width() * step / std::max<StepIndex>(workspace_.trace().stepCount(), 1);
}

void CostPlot::paintEvent(QPaintEvent * /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(theme().small);
  painter.setPen(theme().muted);
  if (samples_.empty()) {
    painter.drawText(rect().adjusted(kPlotMargin, 6, -kPlotMargin, 0), Qt::TextWordWrap,
                     "Allocations, copied bytes and the peak over the steps appear here once the "
                     "recording is complete.");
    return;
  }
  using analysis::Totals;
  struct Series {
    uint64_t (*value)(const Totals &);
    std::string (*label)(const Totals &);
  };
  constexpr std::array<Series, 3> kSeries = {
      {{[](const Totals &t) -> uint64_t { return t.allocations; },
        [](const Totals &t) { return counted(t.allocations, "allocation"); }},
       {[](const Totals &t) { return t.copied.known; },
        [](const Totals &t) { return "copied " + explain::textOf(t.copied); }},
       {[](const Totals &t) { return t.peak.known; },
        [](const Totals &t) { return "peak " + explain::textOf(t.peak); }}}};
  QRectF lane = plotArea();
  lane.setHeight(lane.height() / kSeries.size());
  for (const Series &series : kSeries) {
    uint64_t highest = 1;
    for (const analysis::CostSample &sample : samples_)
      highest = std::max(highest, series.value(sample.totals));
    QPainterPath path(lane.bottomLeft() - QPointF(0, 2));
    for (const analysis::CostSample &sample : samples_) {
      path.lineTo(xOf(sample.step), path.currentPosition().y());
      path.lineTo(xOf(sample.step), lane.bottom() - 2 -
                                        (lane.height() - 5) *
                                            static_cast<double>(series.value(sample.totals)) /
                                            static_cast<double>(highest));
    }
    painter.strokePath(path, QPen(theme().accent, 1.2));
    path.lineTo(lane.bottomRight() - QPointF(0, 2));
    painter.fillPath(path, theme().background(Tone::Info));
    const QRectF label(kPlotMargin, lane.top(), lane.left() - 2 * kPlotMargin, lane.height());
    painter.setPen(theme().text);
    painter.drawText(label, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(qt(series.label(samples_.back().totals)),
                                                      Qt::ElideRight,
                                                      static_cast<int>(label.width())));
    lane.translate(0, lane.height());
  }
}

void CostPlot::mousePressEvent(QMouseEvent *event) {
  const auto distance = [&](const analysis::CostSample &sample) {
    return std::abs(xOf(sample.step) - event->position().x());
  };
  if (!samples_.empty())
    workspace_.jumpTo(std::ranges::min_element(samples_, {}, distance)->step);
}

} // namespace irscope::views
