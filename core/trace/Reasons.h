#pragma once

#include "trace/Ids.h"

// The rows that say why a step happened. The rules of Rows.h apply.

namespace irscope {

enum class Placement : uint32_t {
  Unexplained, ///< Out of place, for a reason that could not be derived.
  InPlace,
  Forced, ///< The op demands in-place bufferization.
  Conflict,
  NotWritable,
  ParallelRegion,
};

/// One-Shot Analysis' decision on one tensor operand.
struct DecisionRow {
  StepIndex step = 0;
  OpId op{};
  uint32_t operand = 0;
  ValueId value{};
  Placement placement{};
  ValueId definition{}; ///< What the read expects, or the tensor that may not be written.
  OpId write{};
  ValueId written{};
  OpId read{};
  ValueId readValue{};
  OpId region{}; ///< The parallel op, or the loop that brings a conflict about.
  /// 1 where `bufferize-function-boundaries` is off: functions and calls then count as unknown ops.
  uint32_t skipsFunctions = 0;
  /// 1 where MLIR cannot bufferize `write`, and so only assumes that it writes.
  uint32_t assumesWrite = 0;

  [[nodiscard]] bool inPlace() const {
    return placement == Placement::InPlace || placement == Placement::Forced;
  }
};

/// From `step` on, the tensor in an operand shares a buffer with `alias`.
struct MergeRow {
  StepIndex step = 0;
  OpId op{};
  uint32_t operand = 0;
  ValueId alias{};
  uint32_t equivalent = 0;
};

enum class CopyReason : uint32_t { Unexplained, Decision, CopyBeforeWrite, LoopYield };

/// Why conflict resolution inserted the `bufferization.alloc_tensor` in `op`.
struct CopyRow {
  StepIndex step = 0;
  OpId op{};
  CopyReason reason{};
  StepIndex decision = 0;
  ValueId original{};
};

enum class BoundaryRole : uint32_t { Analysed, Assumed, Reads, Writes, Equivalent, MayAlias };

/// One thing that the analysis holds about a function's signature.
struct BoundaryRow {
  StepIndex step = 0;
  OpId function{};
  BoundaryRole role{};
  uint32_t argument = 0;
  uint32_t result = 0;
};

enum class HoistStop : uint32_t {
  Unknown,
  FunctionEntry,
  ParallelBarrier,
  SizeDependency,
  Escapes,
  NotALoop,
  AlreadyDominates,
};

/// What one hoisting pass did with one allocation.
struct HoistRow {
  StepIndex step = 0;
  PassId pass{};
  OpId op{};
  uint32_t moved = 0;
  HoistStop stop{};
  OpId from{};     ///< The op that enclosed it before.
  OpId to{};       ///< The op that encloses it now.
  ValueId value{}; ///< The size it depends on, or the alias through which it escapes.
};

/// An op that a hoisted allocation left, innermost first. Formats 1 and 2 may repeat a row.
struct CrossingRow {
  StepIndex step = 0;
  OpId crossed{};
};

/// One dimension of a lowered linalg op.
struct LoopRow {
  StepIndex step = 0;
  uint32_t dimension = 0;
  uint32_t reduction = 0;
  OpId loop{};
  ValueId induction{};
  ValueId bound{}; ///< The operand whose extent is the upper bound.
  uint32_t boundDimension = 0;
  ValueId indexReplacement{}; ///< What replaced this dimension's `linalg.index`.
};

/// The pattern of this step changed the IR and then returned failure, which MLIR forbids.
struct FailedPatternRow {
  StepIndex step = 0;
};

enum class Fallback : uint32_t {
  NoHooks,       ///< Patterns were found through MLIR's actions.
  NoActions,     ///< The program has its own action handler too, so patterns were not found.
  SearchGivenUp, ///< Some unannounced changes of a pass were looked for only at its end.
};

/// The recorder took a coarser route, so a step may hold several rewrites.
struct FallbackRow {
  StepIndex step = 0;
  Fallback fallback{};
  PassId pass{}; ///< None if it holds for all passes.
};

enum class Severity : uint32_t { Note, Remark, Warning, Error };

/// A note belongs to the diagnostic before it.
struct DiagnosticRow {
  StepIndex step = 0;
  Severity severity{};
  uint32_t line = 0;
  uint32_t column = 0;
  StringId message{};
};

} // namespace irscope
