#pragma once

#include "trace/Ids.h"

// The rows that describe the IR and its changes. They are the session format: every field is 32
// bits wide, fields and enumerators are only ever appended, and zero is a field's default.

namespace irscope {

enum class TypeKind : uint32_t { Other, Tensor, Buffer };

struct TypeRow {
  StringId text{};
  TypeKind kind{};
  StringId shape{}; ///< "4x?x8"; empty for rank 0, "*" when unranked.
  StringId element{};
  uint32_t elementBytes = 0; ///< 0 when the element type has no known size.
  StringId layout{};         ///< None for the identity layout.
  StringId memorySpace{};
};

enum class FormFlag : uint32_t {
  Terminator = 1U << 0,
  Function = 1U << 1,
  Call = 1U << 2,
  Loop = 1U << 3,
  Parallel = 1U << 4,
  Allocates = 1U << 5,
  OnStack = 1U << 6,
  Frees = 1U << 7,
  Generic = 1U << 8,
  HidesBody = 1U << 9,
  Materializes = 1U << 10,
  Returns = 1U << 11,
  Verbatim = 1U << 12, ///< A line of a log rather than an op.
};

/// An op's syntax and meaning, with holes for its values. Ops that read alike share one.
struct FormRow {
  StringId name{};
  uint32_t flags = 0;
  StringId symbol{}; ///< The symbol that the op defines or calls.
  StringId defaultDialect{};
  StringId constant{}; ///< The value of an integer constant.

  [[nodiscard]] bool has(FormFlag flag) const { return (flags & raw(flag)) != 0; }
};

enum class TokenKind : uint32_t {
  Text,      ///< a: string
  Name,      ///< The op's name.
  Type,      ///< a: type
  Attribute, ///< a: string
  Operand,   ///< a: operand number
  Result,    ///< a: result number
  Argument,  ///< a: region number, b: argument of its entry block
  Successor, ///< a: successor number
  Region,    ///< a: region number, b: RegionStyle bits
  Newline,   ///< a: extra indentation
};

enum class RegionStyle : uint32_t { EntryArguments = 1, Terminator = 2, EmptyBlock = 4 };

struct TokenRow {
  FormId form{};
  TokenKind kind{};
  uint32_t a = 0;
  uint32_t b = 0;
};

enum class TraitKind : uint32_t {
  ResultType,            ///< Result `a` has type `b`.
  SameAsResult,          ///< Operand `a` is the same buffer as result `b`.
  ViewAsResult,          ///< Result `b` is a part of operand `a`.
  FlowsToResult,         ///< Operand `a` may become result `b`.
  FlowsToArgument,       ///< Operand `a` may become argument `b` of region `c`.
  FlowsToParentResult,   ///< Operand `a` may become result `b` of the enclosing op.
  FlowsToParentArgument, ///< Operand `a` may become argument `b` of the enclosing op's region `c`.
  FlowsToSuccessor,      ///< Operand `a` becomes argument `b` of successor `c`.
  BoundOperand,          ///< Bound `b` (lower, upper, step) of loop dimension `c` is operand `a`.
  BoundConstant,         ///< The same, but the constant spelled by string `a`.
  FreesOperand,          ///< Operand `a` is deallocated.
  StoresOperand,         ///< The buffer in operand `a` is itself stored to memory.
};

struct TraitRow {
  FormId form{};
  TraitKind kind{};
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t c = 0;
};

struct OpRow {
  StepIndex step = 0;
  ValueId firstResult{};
  uint32_t resultCount = 0;
  uint32_t regionCount = 0;
  uint32_t line = 0; ///< In the input; 0 when unknown.
  uint32_t column = 0;
  StringId location{}; ///< MLIR's location, where it says more than line and column.
  OpId original{};     ///< The op that this one is a clone of.
};

struct ValueRow {
  StringId stem{};
  uint32_t suffix = 0; ///< 0 for none, else the name is stem_(suffix - 1).
  uint32_t member = 0; ///< 0 for none, else the name ends in #(member - 1).
  OpId op{};           ///< Set for a result.
  BlockId block{};     ///< Set for a block argument.
};

/// An op's form and operands from `step` on. Its operands, then its successors, are the next
/// rows of the reference table.
struct VersionRow {
  StepIndex step = 0;
  OpId op{};
  FormId form{};
  uint32_t operandCount = 0;
  uint32_t successorCount = 0;
};

struct ReferenceRow {
  uint32_t id = 0;
};

/// Puts `op` into `block` behind `after`, or erases it when there is no block.
struct PlaceRow {
  StepIndex step = 0;
  OpId op{};
  BlockId block{};
  OpId after{};
};

/// Puts `block` into a region of `op` behind `after`, or removes it when there is no op.
struct BlockPlaceRow {
  StepIndex step = 0;
  BlockId block{};
  OpId op{};
  uint32_t region = 0;
  BlockId after{};
};

/// A block's arguments from `step` on: the next rows of the argument table. The first signature
/// of a block creates it.
struct SignatureRow {
  StepIndex step = 0;
  BlockId block{};
  uint32_t argumentCount = 0;
};

struct ArgumentRow {
  ValueId value{};
  TypeId type{};
};

struct ReplacementRow {
  StepIndex step = 0;
  ValueId from{};
  ValueId to{};
};

/// An entry of the file's `dialect_resources`.
struct ResourceRow {
  StepIndex step = 0;
  StringId dialect{};
  StringId key{};
  StringId value{};
};

/// One run of a pass on one op.
struct PassRow {
  StringId name{};
  StringId text{};       ///< With its options, in pipeline syntax.
  uint32_t position = 0; ///< Shared by the runs of one entry of the pipeline.
  OpId anchor{};
  PassId outer{}; ///< The run that started this one, as part of a pipeline of its own.
};

enum class StepKind : uint32_t {
  Pass,
  Analysis,
  CopyInsertion,
  Bufferize,
  Materialization,
  Pattern,
  Fold,
  Erase,
  Hoist,
  Lower,
};

struct StepRow {
  PassId pass{};
  StepKind kind{};
  StringId name{};
  OpId function{};
  OpId subject{}; ///< The op that was rewritten or decided on.
};

} // namespace irscope
