#pragma once

#include "views/look/SentenceLayout.h"
#include "views/state/Workspace.h"

namespace irscope::views {

/// A row of a panel: a title with a badge and a note, and an explanation below.
struct Item {
  QString badge;
  Tone tone = Tone::Neutral;
  uint32_t buffer = 0; ///< Colours the badge in place of the tone.
  Sentence title;
  QString note;
  Sentence detail;
  /// What a click selects, and where it goes.
  Target target;
  std::optional<StepIndex> step;
  /// Where the links of the explanation lead, if they are not there at the current step.
  std::optional<StepIndex> linkStep;
  /// For a tooltip, where there is no room for a detail.
  Sentence tip;
  /// A bar in the buffer's colour, from and to these shares of its room.
  std::optional<std::pair<double, double>> bar;
  int depth = 0;
  bool isAlarming = false; ///< The whole row is red.
  bool isFaint = false;
  bool isBold = false;
  bool isBreak = false;

  bool operator==(const Item &) const = default;
};

/// Where the parts of an item go in a row of some width.
class RowLayout {
public:
  static constexpr int kMargin = 8;
  static constexpr int kGap = 6;
  static constexpr int kPadding = 2;

  RowLayout(const Item &item, const analysis::Buffers &buffers, int titleLines, int width);

  [[nodiscard]] const Item &item() const { return item_; }
  [[nodiscard]] int height() const {
    return detailCorner_.y() + kPadding + (detail_ ? detail_->height() + kPadding : 0);
  }
  [[nodiscard]] bool isElided() const {
    return title_.isElided() || (detail_ && detail_->isElided());
  }
  [[nodiscard]] Target targetAt(QPoint point) const;
  void paint(QPainter &painter) const;

private:
  Item item_;
  int width_;
  int left_;
  int noteWidth_;
  int barWidth_;
  int badgeWidth_;
  bool badgeLeads_;
  QPoint titleCorner_;
  SentenceLayout title_;
  QPoint detailCorner_;
  std::optional<SentenceLayout> detail_;
};

} // namespace irscope::views
