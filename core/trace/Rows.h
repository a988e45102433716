#pragma once

#include "trace/Ids.h"

#include <string_view>

// The rows that describe the IR and its changes. They are the session format: every field is 32
// bits wide, fields and enumerators are only ever appended, and zero is a field's default.

namespace irscope {

enum class TypeKind : uint32_t { Other, Tensor, Buffer };

struct TypeRow {
  StringId text{};
  TypeKind kind{};
  StringId shape{}; ///< "4x?x8"; empty for rank 0, "*" when unranked.
  StringId element{};
  uint32_t elementBytes = 0; ///< With padding, by the data layout; 0 when that gives no size.
  StringId layout{};         ///< None for the identity layout.
  StringId memorySpace{};
};

/// The comments say what a token's `number` is.
enum class TokenKind : uint32_t {
  Text,      ///< A string.
  Name,      ///< The op's name.
  Type,      ///< A type.
  Attribute, ///< A string.
  Operand,
  Result,
  Argument, ///< A region. `detail` is the argument of its entry block.
  Successor,
  Region,  ///< `detail` has RegionStyle bits.
  Newline, ///< The extra indentation.
};

enum class RegionStyle : uint32_t { EntryArguments = 1, Terminator = 2, EmptyBlock = 4 };

/// A piece of a form's syntax.
struct TokenRow {
  FormId form{};
  TokenKind kind{};
  uint32_t number = 0;
  uint32_t detail = 0;
};

/// In a location, and outside its quotes, this and a number stand for the string of that number.
inline constexpr std::string_view kLocationMark = "#@";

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
  BlockId block{};     ///< For a block argument, its first block. See Snapshot::blockOf.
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

/// An op with at least this many operands may be rewired.
inline constexpr uint32_t kWideOp = 64;

/// From `step` on, one operand of the op's last version from before that step is `value`. A new
/// version would repeat them all.
struct RewiringRow {
  StepIndex step = 0;
  OpId op{};
  uint32_t operand = 0;
  ValueId value{};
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

/// What a pass is for, where an explanation or a title depends on that.
enum class PassRole : uint32_t {
  Other,
  Canonicalization,
  BranchHoisting,
  LoopHoisting,
  LoopLowering,
  ParallelLoopLowering,
  AffineLoopLowering,
  Deallocation,         ///< Frees every buffer that its function owns.
  DeallocationLowering, ///< Simplifies or lowers what that inserted.
  SignatureChange,      ///< Changes how buffers are passed to and from functions.
  Schedule,             ///< Runs a script that is part of the IR, which may change any op.
};

/// One run of a pass on one op.
struct PassRow {
  StringId name{};
  StringId text{};       ///< With its options, in pipeline syntax.
  uint32_t position = 0; ///< Shared by the runs of one entry of the pipeline.
  OpId anchor{};
  PassId outer{}; ///< The run that started this one, as part of a pipeline of its own.
  PassRole role{};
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
  Attempt, ///< A pattern that did not apply, but printed something or made a remark.

};

struct StepRow {
  PassId pass{};
  StepKind kind{};
  StringId name{};
  OpId function{};
  OpId subject{}; ///< The op that was rewritten or decided on.
};

} // namespace irscope
