#pragma once

#include "analysis/bufferization/Ledger.h"
#include "graph/Graph.h"

namespace irscope::graph {

struct WholeOptions {
  /// The IR is that of `to`. What changed since `from` is marked.
  StepIndex from = 0;
  StepIndex to = 0;
  OpId function{};
  /// The user's choices, by the key of a node: whether it is open, and which layer it shows.
  std::map<uint64_t, bool> isOpen;
  std::map<uint64_t, uint32_t> layers;
  /// The repeats around this op show its layer.
  OpId focus{};
  /// Whether to open all that hides the focus.
  bool revealsFocus = false;
  /// A level with more parts has them grouped into stretches.
  size_t mostNodes = 120;
  /// For ops of the input, their part of the run time, from 0 to 1.
  std::vector<std::pair<OpId, double>> timeShares;
};

/// All of one function, with repeated layers drawn once. The copies that the final IR pays for
/// are counted on the ops that caused them, whether or not they have been made by this step.
Graph wholeGraphOf(const Trace &trace, const analysis::Buffers &buffers,
                   const std::vector<analysis::Entry> &ledger, const WholeOptions &options);

} // namespace irscope::graph
