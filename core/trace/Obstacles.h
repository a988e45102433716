#pragma once

#include "trace/Reasons.h"

namespace irscope {

/// What kept a pass from rewriting an op. The comments name the fields of an AttemptRow that each
/// uses. Enumerators are only ever appended.
enum class Obstacle : uint32_t {
  Unknown,
  Stated,    ///< The pattern gave `text` as its reason.
  NoPattern, ///< The driver had none for this op.
  Refused,   ///< MLIR's predicate `text` does not hold, and why is not known.

  // Dialect conversion.
  Illegal,
  NotLegalInFullConversion,
  Legal,       ///< `number` is 1 if a callback decided so.
  LegalWithin, ///< `other` is legal with all that is in it.
  NeitherLegalNorIllegal,
  RolledBack,      ///< It made the ops `detail`, and then one named `text` could not be legalized.
  FailedOnProduct, ///< As Stated, for an op named `detail` that another pattern made.

  // What a pass needs before it can do anything.
  MissingOption,  ///< `text`, or one of them if it is a list. `detail` is an example.
  OptionIsOff,    ///< `text`, which `other` needs.
  NeedsBuffers,   ///< `other` is on tensors.
  NeedsOtherOp,   ///< It works on ops named `text`, and `other` is none until the pass `detail`.
  NeedsAttribute, ///< `other` lacks `text`, which the pass `detail` adds.
  NeedsInterface, ///< `other` lacks `text`.
  AboveOption,    ///< `other` takes `detail` bytes, and the option `text` is `number`.

  // Elementwise fusion. `other` is the producer of `value`, and `witness` its consumer.
  ProducerHasOtherUses,
  ProducerOnBuffers,
  ProducerReduces,
  UsedAsOutput,
  ResultMapIsNoPermutation, ///< `text` is the map.
  LoopBoundLost,            ///< `number` is the dimension.
  NoNeighbour,
  OpInBetween, ///< `value` is the result of the op between them.

  // Vectorization.
  DynamicShape,    ///< Of `value`.
  UnevenTile,      ///< `other` steps by `detail` over `text`, which makes `value` dynamic. `number`
                   ///< would not.
  EmptyShape,      ///< Of `value`.
  VectorSizeCount, ///< `text` were given for `number` loops.
  VectorTooSmall,  ///< Dimension `number` has the extent `text`, and the vector size `detail`.
  ComplexIndexing, ///< `text` is the map of `value`.
  BodyType,        ///< `other` has the type `text`.
  BodyOp,          ///< `other`.
  ConvolutionRank, ///< `value` has the rank `number`.
  UnknownReduction, ///< Into `value`.
  PaddingNotConstant,
  PaddingInFront,    ///< Of dimension `number`.
  CarriesDependence, ///< The loop `other`.
  ScatteredAccess,   ///< `other`, along the loop `witness`.

  // Affine fusion. `other` is the earlier nest, `witness` the later, and `value` a buffer.
  KeptSinceItEscapes, ///< Through the op named `text` on line `number`.
  KeptSinceNotLocal,
  KeptForLaterAccess, ///< By the op named `text` on line `number`.
  NoOtherLoop,
  NoSharedBuffer,
  NonAffineAccess,     ///< Here `other` is the access.
  LoopHasResults,      ///< Here `other` is that loop.
  UnknownRegion,       ///< Here `other` is the op that has it.
  DependenceInBetween, ///< On the op named `text` on line `number`.
  ReversesDependence,
  NoSlice,
  WrongSlice,
  UnknownTripCount,     ///< Here `other` is the nest that has one.
  TooMuchRecomputation, ///< `number` percent more, where `text` percent is allowed.
  Unprofitable,
  SiblingLoadsTwice,
  SiblingsDiffer,
  OtherFusionMode, ///< `text`.

  // Empty-tensor elimination. `value` is the empty tensor, and `other` the op that inserts.
  NoEmptyTensor,
  EmptyIsUnused,
  NeverInserted,
  ChangesOnTheWay, ///< At `witness`.
  SourceOutOfPlace,
  DefinedTooLate, ///< Here `value` is what is needed before `witness`.

  // Common subexpressions. `other` is the op that is most like it.
  HasEffects, ///< `number` is an Effect.
  UnknownEffects,
  IsTerminator,
  HasSeveralBlocks,
  NoTwin,
  OperandDiffers,   ///< It has `value` as its operand `number`.
  AttributeDiffers, ///< `text`.
  TypeDiffers,
  BodyDiffers,
  NoDominance,
  Isolated, ///< By `witness`.
  ReadsInTwoBlocks,
  WriteInBetween, ///< `witness`.

  // Loop-invariant code motion. `other` is the loop.
  NotInLoop,
  DependsOnLoop, ///< Through `value`.
  TouchesMemory,
  NotSpeculatable,
  NestedInLoop, ///< In `witness`.

  // Affine tiling. `other` is a loop.
  ImperfectNest, ///< `witness` stands in it beside the next loop.
  NestNotAtTop,  ///< It is in `witness`.
  TilingReversesDependence,
  BoundDependsOnNest, ///< Through `value`.
  TiledLoopHasResults,

  // Hoisting of transfers and subsets. `other` is the loop, and `value` the buffer or tensor.
  TransferOnTensor,
  SubsetOnBuffer,
  ThroughView,   ///< `witness`.
  AccessDiffers, ///< From that of `witness`.
  OtherAccess,   ///< By `witness`.
  NotCarried,
  NoMatchingSubset,

  // Folding.
  FolderDeclined,
  FolderNeedsConstant, ///< In place of `value`.
  FolderNeedsSplat,    ///< In place of `value`.

  // Bufferization.
  NoTensor,
};

} // namespace irscope
