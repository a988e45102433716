#pragma once

#include "trace/Ids.h"

// The rows that say what ops do, as MLIR's interfaces told the recorder. Whatever reads a trace
// goes by these, and never by an op's name. The rules of Rows.h apply.

namespace irscope {

enum class FormFlag : uint32_t {
  Terminator = 1U << 0,
  Function = 1U << 1,
  Call = 1U << 2,
  Loop = 1U << 3,
  Parallel = 1U << 4,  ///< Several threads or iterations run its regions at the same time.
  Allocates = 1U << 5, ///< Makes a buffer.
  OnStack = 1U << 6,
  Frees = 1U << 7,
  Generic = 1U << 8,
  HidesBody = 1U << 9,
  Materializes = 1U << 10, ///< Turns a tensor into a buffer, or a buffer into a tensor.
  Returns = 1U << 11,
  // Bit 12 is taken by older sessions; see logs/Migration.cpp.
  Unverified = 1U << 13,      ///< The op is not valid just now, so its interfaces were not asked.
  DeclaresEffects = 1U << 14, ///< It has no effects but those in its rows.
  Casts = 1U << 15,
  Converts = 1U << 16, ///< Stands between two types while a dialect conversion is incomplete.
  Constant = 1U << 17,
  Global = 1U << 18,
  GetsGlobal = 1U << 19,
  AllocatesTensor = 1U << 20,  ///< Its result gets a new buffer when it is bufferized.
  AllocatesPointer = 1U << 21, ///< Makes memory below the level of buffers, as `malloc` does.
  Reshapes = 1U << 22,         ///< Bufferizes to a view if the layout allows, and else to a copy.
  Conditional = 1U << 23,      ///< Runs one of its regions.
  MaySkipRegions = 1U << 24,
  AllocationScope = 1U << 25, ///< What its regions allocate on the stack ends with them.
  Asynchronous = 1U << 26,    ///< Goes on after the next op has begun.
  Awaits = 1U << 27,          ///< Waits for the ops whose tokens it takes.
  ExclusiveOr = 1U << 28,
  Subscript = 1U << 29,     ///< Computes an index from others.
  RestoresStack = 1U << 30, ///< Gives back what was allocated on the stack since some point.
  Opaque = 1U << 31,        ///< Its dialect is not known, and so neither is anything that it does.
};

/// An op's syntax and meaning, with holes for its values. Ops that read alike share one.
struct FormRow {
  StringId name{};
  uint32_t flags = 0;
  StringId symbol{}; ///< The symbol that the op defines or calls.
  StringId defaultDialect{};
  StringId constant{}; ///< The value of an integer constant.
  /// From 2 for a comparison. Two that differ in the lowest bit alone are each other's negation.
  uint32_t predicate = 0;
  StringId summary{}; ///< What ops of this name do, in a sentence; None if the recorder has none.

  [[nodiscard]] bool has(FormFlag flag) const { return (flags & raw(flag)) != 0; }
};

/// A form has one for each result, in order.
struct ResultRow {
  FormId form{};
  TypeId type{};
};

enum class FlowKind : uint32_t {
  SameAsResult, ///< The result is the same buffer.
  ViewAsResult, ///< The result is a part of it, or has its elements in another order.
  // In the rest, the operand is one of several that the target may be.
  ToResult,
  ToArgument,
  ToParentResult,
  ToParentArgument,
  ToSuccessor,
};

/// Where the tensor or buffer in an operand goes on to.
struct FlowRow {
  FormId form{};
  FlowKind kind{};
  uint32_t operand = 0;
  uint32_t target = 0; ///< The number of a result or of a block argument.
  uint32_t region = 0; ///< For an argument: the number of its region, or of the successor.

  [[nodiscard]] bool isView() const { return kind <= FlowKind::ViewAsResult; }
};

enum class Effect : uint32_t { Allocate, Free, Read, Write };
enum class Affected : uint32_t { AnyMemory, Operand, Result };

struct EffectRow {
  FormId form{};
  Effect effect{};
  Affected affected{};
  uint32_t number = 0; ///< Of the operand or the result.
};

enum class OperandRole : uint32_t {
  CopySource,
  CopyTarget,
  Stored,        ///< The buffer itself is stored to memory.
  Captured,      ///< It goes where no flow leads, so anything may keep or free it.
  AddressTaken,  ///< Only its address is looked at.
  DynamicSize,   ///< The next dynamic extent of the result.
  ByteCount,     ///< The size of what is allocated or copied.
  Condition,     ///< Chooses the first region or successor if true, and else the second.
  FreeCondition, ///< The next operand that the op frees is freed only if this is true.
};

struct OperandRoleRow {
  FormId form{};
  OperandRole role{};
  uint32_t operand = 0;
};

enum class BoundKind : uint32_t { Lower, Upper, Step };

/// One bound of one dimension of a loop.
struct BoundRow {
  FormId form{};
  uint32_t dimension = 0;
  BoundKind kind{};
  StringId constant{}; ///< None where it is the operand.
  uint32_t operand = 0;
};

/// How often the body of a loop runs, over all its dimensions, from `step` on.
struct TripCountRow {
  StepIndex step = 0;
  OpId loop{};
  StringId count{}; ///< In decimal; None if it is not static.
  uint32_t isUpperBound = 0;
};

/// An op that nothing declares to be a copy, but that bufferization made as one.
struct MemcpyRow {
  StepIndex step = 0;
  OpId op{};
  ValueId source{};
  ValueId target{};
};

} // namespace irscope
