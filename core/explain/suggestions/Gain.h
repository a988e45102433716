#pragma once

#include "analysis/memory/Totals.h"

namespace irscope::explain {

/// The changes to a pipeline that `suggest` knows.
enum class TweakKind : uint8_t {
  BufferizeFunctions,
  ReturnAllocsFromLoops,
  ElementwiseToLinalg,
  TosaToLinalg,
  TopDown,
  FromTerminators,
  FuseElementwise,
  CseFirst,
  EliminateEmptyTensors,
  IdentityLayouts,
  DynamicLayouts,
  CleanUp,
  AllowUnknownOps,
  HoistBeforePromoting,
  Deallocate,
  FreeEarly
};
/// The changes to an input that it knows.
enum class EditName : uint8_t {
  OwnDestination,
  SliceLoopArgument,
  ComputeInPlace,
  ReadEarly,
  UpdateInput,
  FuseProducer
};

/// "fuse elementwise ops"
std::string_view describe(TweakKind tweak);
/// "read %t before the write", for the names of the values that it is about.
std::string describe(EditName edit, const std::vector<std::string> &values);

/// What a change was, and what the run with it came to beside the run without.
struct GainFacts {
  std::vector<std::string> edits; ///< Each as `describe` gives it.
  std::string repair;
  std::vector<std::string> adjustments;
  std::vector<TweakKind> tweaks;
  analysis::Totals before;
  analysis::Totals after;
  bool failedBefore = false;
  bool removesAllCasts = false;
  bool translates = false; ///< It did not before.
  bool wakesSchedule = false;
  bool freesAllBuffers = false;
  bool endsStackGrowth = false;
  bool addsLeak = false;
  std::string functionWithNewSignature;
};

struct Gain {
  std::string change;
  std::string effect; ///< What it measurably did, and its price.

  [[nodiscard]] std::string text() const { return change + ": " + effect; }
};

Gain gainOf(const GainFacts &facts);

} // namespace irscope::explain
