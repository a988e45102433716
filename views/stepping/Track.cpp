#include "views/stepping/Track.h"

#include "client/Files.h"
#include "trace/Changes.h"
#include "views/look/Theme.h"

#include <QFontMetricsF>

namespace irscope::views {
namespace {

constexpr int kGap = 2;

/// Passes that take turns share a segment, unless `fits` has no room for all their names.
std::vector<Track::Segment> segmentsOf(const Trace &trace, const explain::Outline &outline,
                                       const std::function<bool(const std::string &)> &fits) {
  std::vector<Track::Segment> segments;
  const auto add = [&](const explain::Outline::Stretch &stretch) {
    if (!segments.empty() && segments.back().title == stretch.title)
      segments.back().last = stretch.last;
    else
      segments.push_back({stretch});
  };
  for (const explain::Outline::Stretch &stretch : outline.stretches(trace)) {
    if (fits(stretch.title))
      add(stretch);
    else
      for (StepIndex step = stretch.first; step <= stretch.last; step = segments.back().last + 1)
        add({step, outline.phases()[outline.phaseOf(step)].last,
             std::string(passName(trace, step))});
  }
  return segments;
}

} // namespace

Track::Track(const Trace &trace, const explain::Outline &outline, int width) {
  const QFontMetricsF metrics(theme().small);
  const double room = std::max(width - 2 * kMargin + kGap, 1);
  std::map<std::string, double> widths;
  const auto widthOf = [&](const std::string &title) {
    double &known = widths[title];
    if (known == 0)
      known = metrics.horizontalAdvance(client::qt(title)) + 2 * kPadding + kGap;
    return known;
  };
  segments_ =
      segmentsOf(trace, outline, [&](const std::string &title) { return widthOf(title) <= room; });
  std::vector<double> used{0};
  std::vector<double> steps{0};
  for (Segment &segment : segments_) {
    const double need = std::min(widthOf(segment.title), room);
    if (used.back() + need > room) {
      used.push_back(0);
      steps.push_back(0);
    }
    segment.row = static_cast<int>(used.size()) - 1;
    segment.box.setWidth(need);
    used.back() += need;
    steps.back() += segment.last - segment.first + 1;
  }
  // What is left of a row is shared by the number of steps.
  std::vector<double> ends(used.size(), kMargin);
  for (Segment &segment : segments_) {
    const double span = segment.box.width() + (room - used[segment.row]) *
                                                  (segment.last - segment.first + 1) /
                                                  steps[segment.row];
    segment.box = QRectF(ends[segment.row], kTop + segment.row * rowHeight(), span - kGap,
                         rowHeight() - kGap);
    ends[segment.row] += span;
  }
}

int Track::rowHeight() const { return theme().scaled(rowCount() > 1 ? 24 : 26) + kGap; }

const Track::Segment *Track::segmentOf(StepIndex step) const {
  const auto found = std::ranges::lower_bound(segments_, step, {}, &Segment::last);
  return step == 0 || found == segments_.end() ? nullptr : &*found;
}

StepIndex Track::stepAt(QPointF point) const {
  const int row = std::clamp(qFloor((point.y() - kTop) / rowHeight()), 0, rowCount() - 1);
  if (row == 0 && point.x() < kMargin)
    return 0;
  StepIndex step = 0;
  for (const Segment &segment : segments_)
    if (segment.row == row && (step == 0 || point.x() >= segment.box.left())) {
      const double share = std::max((point.x() - segment.box.left()) / segment.box.width(), 0.0);
      step = std::min(segment.first +
                          static_cast<StepIndex>(share * (segment.last - segment.first + 1)),
                      segment.last);
    }
  return step;
}

} // namespace irscope::views
