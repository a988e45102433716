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
  OverriddenInPlace, ///< The other fields say why the analysis had refused.
  OverriddenOutOfPlace,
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
    return placement == Placement::InPlace || placement == Placement::Forced ||
           placement == Placement::OverriddenInPlace;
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
  Overridden,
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

/// An override of the session's origin first took effect, after `step`.
struct OverrideRow {
  StepIndex step = 0;
  uint32_t index = 0;
  OpId op{};
  StringId pattern{}; ///< The whole C++ name of a skipped pattern.
};

enum class Fallback : uint32_t {
  NoHooks,       ///< Patterns were found through MLIR's actions.
  NoActions,     ///< The program has its own action handler too, so patterns were not found.
  SearchGivenUp, ///< Some unannounced changes of a pass were looked for only at its end.
  MatchedDumps,  ///< The steps are the dumps of a log, whose ops were matched by likeness.
};

/// The recorder took a coarser route, so a step may hold several rewrites.
struct FallbackRow {
  StepIndex step = 0;
  Fallback fallback{};
  PassId pass{}; ///< None if it holds for all passes.
};

enum class Obstacle : uint32_t;

/// Why a pass did not rewrite an op of the IR after `step`. Obstacles.h says what the fields after
/// `obstacle` hold. A session has these only for failed legalizations and for passes that changed
/// nothing; the rest are recorded on demand.
struct AttemptRow {
  StepIndex step = 0;
  PassId pass{};
  OpId op{};
  StringId pattern{};
  Obstacle obstacle{};
  OpId other{};
  OpId witness{};
  ValueId value{};
  uint32_t number = 0;
  StringId text{};
  StringId detail{};
};

/// A dialect conversion has replaced or erased `op`, which stays in the IR until it ends.
struct SupersededRow {
  StepIndex step = 0;
  OpId op{};
};

/// The name of an `Erase` step in which a dialect conversion removes an op that it had replaced.
inline constexpr const char *kReplacedOp = "replaced op";

/// A dialect conversion ended after `step`. The next step shows what else it erased, or what it
/// undid.
struct ConversionRow {
  StepIndex step = 0;
  PassId pass{};
  StepIndex start = 0; ///< The last step before it.
  uint32_t failed = 0;
  OpId illegal{}; ///< The op that it failed on, if it failed on one.
};

enum class TransformStatus : uint32_t { Running, Succeeded, FailedSilenceably, Failed };

/// The innermost op of a schedule that was being applied during `step`.
struct TransformRow {
  StepIndex step = 0;
  uint32_t application = 0; ///< Counts from 1, in the order in which they begin.
  StepIndex start = 0;      ///< The last step before it began.
  OpId op{};                ///< None if the schedule is not part of the IR.
  StringId name{};
  StringId file{}; ///< None for the input.
  uint32_t line = 0;
  TransformStatus status{};
  StringId message{};
  uint32_t onlyMatches = 0; ///< 1 for an op whose failure is an answer.
  StringId wanted{};        ///< The names of the ops that a match looks for, joined by spaces.
};

/// One thing that a handle points at: an operand's when its op begins, a result's when it ends.
/// An empty handle has one row, and a large one has rows only for its first few.
struct HandleRow {
  StepIndex step = 0;
  uint32_t application = 0;
  uint32_t isResult = 0;
  uint32_t number = 0; ///< Of the operand or the result.
  ValueId handle{};
  uint32_t count = 0; ///< Of all that it points at.
  OpId op{};
  ValueId value{};
  StringId parameter{};
  StringId name{}; ///< Of a handle that is not part of the IR, as its file spells it.
};

enum class Severity : uint32_t { Note, Remark, Warning, Error };

/// A note belongs to the diagnostic before it.
struct DiagnosticRow {
  StepIndex step = 0;
  Severity severity{};
  uint32_t line = 0;
  uint32_t column = 0;
  StringId message{};
  uint32_t isPrinted = 0; ///< 1 for what a pass wrote to standard output or standard error.
};

} // namespace irscope
