#pragma once

#include "session/Playback.h"
#include "trace/Snapshot.h"

#include <map>

namespace irscope::analysis {

using Point = std::vector<int64_t>;

/// The iterations of the loops around a moment, as points of a grid.
struct IterationGrid {
  struct Axis {
    OpId loop{};
    ValueId counter{}; ///< None in a linalg op.
    /// The dimension of the linalg op that it is, or was lowered from: what `linalg.index` names.
    std::optional<uint32_t> dimension;
    bool isParallel = false;
    std::vector<int64_t> values; ///< Rising.
  };

  /// Outermost first.
  std::vector<Axis> axes;
  /// When each point that the playback kept begins.
  std::map<Point, MomentIndex> points;
  /// It lacks the axes whose loops are not entered just now.
  Point current;
};

std::optional<IterationGrid> gridAt(const Snapshot &ir, const Playback &playback,
                                    MomentIndex moment);

/// Whether `moment` is in the iteration that begins at `iteration`.
bool isWithin(const Playback &playback, MomentIndex moment, MomentIndex iteration);

/// Cells that two iterations of a parallel loop both touch, where the interpreter found a race.
struct Collision {
  OpId loop{};
  /// The moments at which the two iterations begin.
  MomentIndex earlier = 0;
  MomentIndex later = 0;
  const MemoryAccess *first = nullptr;
  const MemoryAccess *second = nullptr;
};

std::optional<Collision> collisionAt(const Snapshot &ir, const Playback &playback,
                                     MomentIndex moment);

} // namespace irscope::analysis
