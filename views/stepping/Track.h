#pragma once

#include "explain/stepping/Outline.h"

#include <QRectF>

namespace irscope::views {

/// Where the passes of a run go on the timeline. Each has room for its whole title, so a long
/// pipeline wraps into rows, as a text does.
class Track {
public:
  struct Segment : explain::Outline::Stretch {
    int row = 0;
    QRectF box;

    [[nodiscard]] double xOf(StepIndex step) const {
      return box.left() + box.width() * (step - first + 0.5) / (last - first + 1);
    }
  };

  static constexpr int kMargin = 8;
  static constexpr int kPadding = 6;
  static constexpr int kTop = 2;

  Track() = default;
  Track(const Trace &trace, const explain::Outline &outline, int width);

  [[nodiscard]] const std::vector<Segment> &segments() const { return segments_; }
  [[nodiscard]] int rowCount() const { return segments_.empty() ? 1 : segments_.back().row + 1; }
  /// With the gap below a row.
  [[nodiscard]] int rowHeight() const;
  /// Null for the input.
  [[nodiscard]] const Segment *segmentOf(StepIndex step) const;
  /// The nearest; the input lies left of the first row.
  [[nodiscard]] StepIndex stepAt(QPointF point) const;

private:
  std::vector<Segment> segments_;
};

} // namespace irscope::views
