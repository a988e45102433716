#pragma once

#include "graph/Units.h"
#include "graph/Whole.h"

namespace irscope::graph {

/// The nodes and boxes of a whole function, and which node stands for each op.
struct Placed {
  struct Place {
    size_t node = 0;
    /// For an op of a layer that is not drawn: the box of its repeat. The node is its twin's.
    int hiddenIn = -1;
    /// The op has no node of its own, and edges pass through it.
    bool isFolded = false;
    /// Its unit is open, so it has edges from the folded ops that are drawn.
    bool showsHelpers = false;
    /// It has a node only because a unit that uses it is open.
    bool isHelper = false;
  };

  /// The place of `op`, or of the nearest op around it that has one.
  [[nodiscard]] const Place *around(const Snapshot &ir, OpId op) const;

  Graph graph;
  std::unordered_map<OpId, Place> places;
  /// The ops whose regions are drawn.
  std::set<OpId> open;
  /// The dataflow of the function with no region open.
  Dataflow flow;
};

Placed place(const Snapshot &ir, const WholeOptions &options,
             const std::unordered_set<OpId> &foldedCopies);

} // namespace irscope::graph
