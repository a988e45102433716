#pragma once

#include "views/picture/Blocks.h"
#include "views/picture/Lanes.h"

namespace irscope::views {

/// Lays out the lanes of a picture at any moment, so that things keep their places from one moment
/// to the next. The trace must outlive it.
class Composer {
public:
  /// `lanes.main` must not be null.
  Composer(const Trace &trace, analysis::Buffers buffers, Lanes lanes);

  /// Chooses the arrangement that can be drawn largest in `room`, and returns that scale. If none
  /// fits at `leastScale`, sheets will be higher than `room`.
  double fit(QSizeF room, double leastScale, double mostScale);

  /// One for each lane: the input's, the main one and the what-if, as far as they are there.
  [[nodiscard]] std::vector<explain::Still> stillsAt(MomentIndex moment, bool judges) const;
  [[nodiscard]] Sheet sheetOf(const std::vector<explain::Still> &stills,
                              std::optional<CellPlace> cursor = std::nullopt) const;
  [[nodiscard]] QString describe(const std::vector<explain::Still> &stills) const;
  /// The cells that are drawn along with one.
  [[nodiscard]] CellWindow windowAt(const CellPlace &place) const;
  /// The main lane's first moment by which `lane` has come to `moment`.
  [[nodiscard]] MomentIndex clockAt(size_t lane, MomentIndex moment) const;
  /// The main lane's moment at which something first goes wrong in the last lane.
  [[nodiscard]] std::optional<MomentIndex> firstTrouble() const;

private:
  struct Arrangement {
    double width = 0;
    bool isSideBySide = false;
    int blockColumns = 1;
  };
  /// The heights of a lane's parts.
  struct Heights {
    double head = 0;
    double body = 0;
    double foot = 0;
  };
  struct Lane {
    explain::Narrator narrator;
    /// For each moment of the main lane.
    std::vector<MomentIndex> moments;
    double labelWidth = 0;
    /// Those that need the most room in each part.
    explain::Still longestHead, fullestBody, longestFoot;
    Heights reserved;
  };

  void addLane(const Trace &trace, const Playback &run, const Playback *reference);
  void findFullest(size_t lane);
  /// Reserves room by `arrangement_`, and returns the height of it all.
  double reserve();
  [[nodiscard]] double laneWidth() const;
  [[nodiscard]] double blockWidth() const;
  [[nodiscard]] double labelWidth(size_t lane) const;
  /// How many cells fit side by side in every lane.
  [[nodiscard]] int64_t leastRoom() const;
  [[nodiscard]] BlockContext contextOf(size_t lane, const explain::Still &still) const;
  [[nodiscard]] Sheet headOf(size_t lane, const explain::Still &still) const;
  [[nodiscard]] Sheet bodyOf(const BlockContext &context) const;
  [[nodiscard]] Sheet footOf(const explain::Still &still) const;

  analysis::Buffers buffers_;
  Lanes runs_;
  std::vector<Lane> lanes_;
  double cellWidth_ = 0;
  int64_t columnsWanted_ = 1;
  int64_t mostColumns_ = 1;
  Arrangement arrangement_;
};

} // namespace irscope::views
