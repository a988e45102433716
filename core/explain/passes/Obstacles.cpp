#include "explain/passes/Obstacles.h"

#include "support/Sorting.h"
#include "trace/Obstacles.h"
#include "trace/Snapshot.h"

#include <set>

namespace irscope::explain {
namespace {

/// The fields of a row as words, and a sentence for each family of obstacles.
class ObstacleWording {
  using enum Obstacle;

public:
  ObstacleWording(const Trace &trace, const AttemptRow &row)
      : row_(row), ir_(trace, row.step), name_(trace), op_(name_(row.op)), other_(name_(row.other)),
        witness_(name_(row.witness)), value_(name_(row.value)), text_(trace.text(row.text)),
        detail_(trace.text(row.detail)), code_(literal(text_)) {}

  [[nodiscard]] Sentence sentence() const {
    for (const auto family : {&ObstacleWording::driver, &ObstacleWording::requirement,
                              &ObstacleWording::elementwiseFusion, &ObstacleWording::vectorization,
                              &ObstacleWording::affineFusion, &ObstacleWording::emptyTensor,
                              &ObstacleWording::redundancy, &ObstacleWording::tiling,
                              &ObstacleWording::subsets, &ObstacleWording::folding})
      if (Sentence words = (this->*family)(); !words.empty())
        return words;
    return Sentence("The reason is unknown: MLIR gives none.");
  }

private:
  [[nodiscard]] Sentence opByLine() const {
    return row_.number ? Sentence(text_) << " on line " << row_.number : Sentence(text_);
  }

  [[nodiscard]] Sentence driver() const {
    switch (row_.obstacle) {
    case Stated:
      return Sentence(text_);
    case FailedOnProduct:
      return Sentence(text_) << " (for the new " << detail_ << ")";
    case NoPattern:
      return Sentence("The pass has no pattern for ") << op_ << ".";
    case Refused:
      return Sentence("MLIR's ") << code_ << " refuses it; which condition fails is unknown.";
    case Illegal:
      return Sentence("The conversion's target marks ") << op_ << " as illegal.";
    case NotLegalInFullConversion:
      return Sentence("The conversion is a full one, and its target does not mark ")
             << op_ << " as legal.";
    case Legal:
      return Sentence("The conversion's target takes ")
             << op_ << " as legal" << (row_.number ? " with these types and attributes" : "")
             << ", so no pattern is tried on it.";
    case LegalWithin:
      return Sentence("The conversion's target takes ")
             << other_ << " as legal with all that is in it.";
    case NeitherLegalNorIllegal:
      return Sentence("The conversion is a partial one, and its target lets ") << op_ << " stay.";
    case RolledBack:
      return Sentence(ir_.trace().text(row_.pattern))
             << " applied" << (detail_.empty() ? "" : " and made ") << detail_
             << ", but was rolled back, since the " << text_
             << " that it left could not be legalized.";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence requirement() const {
    switch (row_.obstacle) {
    case MissingOption:
      return Sentence("It does nothing without ")
             << (text_.find(',') == std::string_view::npos ? "the option " : "one of the options ")
             << code_ << ". Give it one, such as " << literal(detail_) << ".";
    case OptionIsOff:
      return Sentence() << other_ << " needs the option " << code_ << ", which is off.";
    case NeedsBuffers:
      return Sentence("It works on buffers, and ")
             << other_ << " is still on tensors. Bufferize first.";
    case NoTensor:
      return Sentence(
          "It rewrites only ops that take or give a tensor, and this one does neither.");
    case NeedsOtherOp:
      return Sentence("It works only on ")
             << code_ << ", and " << other_ << " is not one."
             << (detail_.empty() ? Sentence() : Sentence(" ") << detail_ << " makes it one.");
    case NeedsAttribute:
      return Sentence() << other_ << " lacks the attribute " << code_ << ", which " << detail_
                        << " adds.";
    case NeedsInterface:
      return Sentence()
             << other_ << " does not implement " << code_
             << (detail_.empty()
                     ? Sentence(". Another pass has to lower it first.")
                     : Sentence(". No pass lowers it; the usual way is the transform op ")
                           << detail_ << ".");
    case AboveOption:
      return Sentence() << other_ << " takes " << detail_ << " bytes, and the option " << code_
                        << " allows " << row_.number << ".";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence otherUses() const {
    std::vector<Sentence::Piece> users;
    uint64_t uses = 0;
    const uint32_t results = ir_.trace().op(row_.other).resultCount;
    for (uint32_t index = 0; index < results; ++index) {
      const ValueId result = ir_.trace().result(row_.other, index);
      for (const OpId user : ir_.users(result)) {
        users.push_back(name_(user));
        uses += std::ranges::count(ir_.version(user).operands, raw(result), &ReferenceRow::id);
      }
    }
    return (results == 1 ? Sentence() << value_ << " has "
                         : Sentence("The results of ") << other_ << " have ")
           << uses << " uses, by " << listed(users)
           << ". The pass fuses a producer only if it has one use.";
  }

  [[nodiscard]] Sentence elementwiseFusion() const {
    switch (row_.obstacle) {
    case ProducerHasOtherUses:
      return otherUses();
    case ProducerOnBuffers:
      return Sentence() << other_ << " works on buffers, and only a producer on tensors is fused.";
    case ProducerReduces:
      return Sentence()
             << other_ << ", which gives " << value_
             << ", has a reduction. Only a producer whose loops are all parallel is fused.";
    case UsedAsOutput:
      return Sentence() << witness_ << " takes " << value_
                        << " in its outs, and only the producers of ins are fused.";
    case ResultMapIsNoPermutation:
      return Sentence() << other_ << " writes " << value_ << " through " << code_
                        << ", which is not a permutation.";
    case LoopBoundLost:
      return Sentence("With ") << value_ << " fused away, no operand would give the extent of loop "
                               << row_.number << " of " << witness_ << ".";
    case NoNeighbour:
      return Sentence("No other linalg op gives an operand of ")
             << other_ << " or takes its result.";
    case OpInBetween:
      return Sentence() << name_(ir_.definer(row_.value)) << " stands between " << other_ << " and "
                        << witness_ << ", and only direct neighbours are fused.";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence vectorization() const {
    const auto isDynamic = [&] {
      return Sentence() << value_ << " has the dynamic shape "
                        << name_.type(ir_.typeId(row_.value));
    };
    switch (row_.obstacle) {
    case DynamicShape:
      return isDynamic() << ". Without vector sizes, only static shapes are vectorized.";
    case UnevenTile:
      return Sentence("The tile size ")
             << detail_ << " does not divide " << text_ << ", so the last tile of "
             << name_.name(row_.other) << " is smaller and " << isDynamic()
             << ". Without vector sizes, only static shapes are vectorized: take a tile size that "
                "divides "
             << text_ << ", such as " << row_.number << ", or pad, peel or mask.";
    case EmptyShape:
      return Sentence() << value_ << " has an extent of 0, which no vector has.";
    case VectorSizeCount:
      return Sentence("It needs a vector size for each of its ")
             << row_.number << " dimensions, and got " << text_ << ".";
    case VectorTooSmall:
      return Sentence("The vector size ") << detail_ << " is less than the extent " << text_
                                          << " of dimension " << row_.number << ". Tile it first.";
    case ComplexIndexing:
      return Sentence() << value_ << " is indexed by " << code_
                        << ", which is not a projected permutation.";
    case BodyType:
      return Sentence() << other_ << " in its body has the type " << code_
                        << ", which no vector can hold.";
    case BodyOp:
      return Sentence() << other_ << " in its body has no form on vectors.";
    case ConvolutionRank:
      return Sentence("Only 1-D convolutions and poolings are vectorized, and ")
             << value_ << " has rank " << row_.number << ". Tile and decompose it first.";
    case UnknownReduction:
      return Sentence("The reduction into ")
             << value_ << " is not a single op that vectors have a reduction for.";
    case PaddingNotConstant:
      return Sentence("Its padding value is not a constant.");
    case PaddingInFront:
      return Sentence("It pads dimension ")
             << row_.number
             << " at its low end, and only padding at the high end becomes a masked read. The "
                "patterns of vectorize_padding take such an op.";
    case CarriesDependence:
      return Sentence("An iteration of ")
             << other_ << " may depend on an earlier one, so the loop is not parallel.";
    case ScatteredAccess:
      return Sentence() << other_ << " varies in more than one dimension along " << witness_ << ".";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence affineFusion() const {
    const Sentence both = Sentence() << other_ << " and " << witness_;
    const Sentence kept = Sentence("A slice of ")
                          << other_ << " was copied into " << witness_
                          << ", but the first nest stays, and with it all of " << value_
                          << ": the slice does not cover the nest, and ";
    switch (row_.obstacle) {
    case KeptSinceItEscapes:
      return Sentence() << kept << opByLine() << " is no affine access, so it makes " << value_
                        << " count as escaping.";
    case KeptSinceNotLocal:
      return Sentence() << kept << value_ << " counts as escaping, since it is not allocated here.";
    case KeptForLaterAccess:
      return Sentence() << kept << opByLine() << " uses " << value_ << " later.";
    case NoOtherLoop:
      return Sentence(
          "After the pass, no other affine loop is left in the same block as its loop.");
    case NoSharedBuffer:
      return Sentence() << witness_ << " loads from no buffer that " << other_ << " accesses.";
    case NonAffineAccess:
      return Sentence() << other_ << " accesses " << value_
                        << " and is not affine, so the pass cannot tell which elements it touches.";
    case LoopHasResults:
      return Sentence() << other_ << " has results, and the pass does not fuse such loops.";
    case UnknownRegion:
      return Sentence("The pass cannot analyze the region of ") << other_ << ".";
    case DependenceInBetween:
      return opByLine() << " stands between " << both << ", and depends on the first.";
    case ReversesDependence:
      return Sentence("Fusing ") << both << " would reverse a dependence.";
    case NoSlice:
      return Sentence("MLIR cannot compute which iterations of ")
             << other_ << " are needed by " << witness_ << "."
             << (text_.empty() ? Sentence()
                               : Sentence(" The bounds of ") << opByLine() << " are not constant.");
    case WrongSlice:
      return Sentence("The slice that ")
             << witness_ << " needs is not within the iterations of " << other_ << ".";
    case UnknownTripCount:
      return Sentence("The pass's cost model needs constant trip counts, and the nest of ")
             << other_ << " lacks one. The option maximal skips that model.";
    case TooMuchRecomputation:
      return Sentence("Fusing ") << both << " would compute " << row_.number
                                 << "% more, and the pass tolerates " << text_ << "%.";
    case Unprofitable:
      return Sentence("Fusing ") << both << " is legal, but the pass's cost model finds no gain.";
    case SiblingLoadsTwice:
      return Sentence() << both << " each load " << value_
                        << " more than once, and siblings are fused only on a single load.";
    case SiblingsDiffer:
      return Sentence() << both << " both read " << value_
                        << ", but the second does not cover the iterations of the first.";
    case OtherFusionMode:
      return Sentence("The option mode=") << text_ << " rules out fusing " << both << ".";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence emptyTensor() const {
    switch (row_.obstacle) {
    case NoEmptyTensor:
      return Sentence() << op_ << " neither is an empty tensor, nor writes into or inserts one.";
    case EmptyIsUnused:
      return Sentence("Nothing uses ") << value_ << ".";
    case NeverInserted:
      return Sentence("What is written into ")
             << value_
             << " is never inserted into another tensor, so no destination can take its place.";
    case ChangesOnTheWay:
      return Sentence("On the way from ")
             << value_ << " to " << other_ << ", " << witness_
             << " gives another type or another buffer, and the pass does not look through it.";
    case SourceOutOfPlace:
      return Sentence("The source of ") << other_ << " does not bufferize in place.";
    case DefinedTooLate:
      return Sentence("The slice for ")
             << other_ << " needs " << value_ << ", which is defined only after " << witness_
             << " has used the empty tensor.";
    default:
      return {};
    }
  }

  /// Of common subexpressions, and of loop invariants.
  [[nodiscard]] Sentence redundancy() const {
    const Sentence nearest = Sentence("The op most like it is ") << other_ << ", which has ";
    const Sentence equal = Sentence() << other_ << " is the same, but ";
    switch (row_.obstacle) {
    case HasEffects:
      return Sentence() << op_
                        << (Effect{row_.number} == Effect::Allocate ? " allocates"
                            : Effect{row_.number} == Effect::Free   ? " frees"
                                                                    : " writes")
                        << " memory, and only ops that at most read it are merged.";
    case UnknownEffects:
      return Sentence() << op_ << " does not declare its memory effects, so it may have any.";
    case IsTerminator:
      return Sentence() << op_ << " ends its block.";
    case HasSeveralBlocks:
      return Sentence() << op_ << " has a region of several blocks, which are not compared.";
    case NoTwin:
      return Sentence("After the pass, no other ")
             << name_.name(row_.op) << " is left to merge it with.";
    case OperandDiffers:
      return Sentence() << nearest << "another operand " << row_.number << ": " << value_
                        << " in place of " << name_(ir_.operand(row_.op, row_.number)) << ".";
    case AttributeDiffers:
      return Sentence() << nearest << "another attribute " << code_ << ".";
    case TypeDiffers:
      return Sentence() << nearest << "another result type.";
    case BodyDiffers:
      return Sentence() << nearest << "another body.";
    case NoDominance:
      return Sentence() << equal << "neither of the two dominates the other.";
    case Isolated:
      return Sentence() << equal << witness_ << " is isolated from above.";
    case ReadsInTwoBlocks:
      return Sentence() << equal << "ops that read memory are merged only within one block.";
    case WriteInBetween:
      return Sentence() << equal << "both read memory, and " << witness_
                        << " between them may write.";
    case NotInLoop:
      return Sentence() << op_ << " is in no loop.";
    case DependsOnLoop:
      return Sentence("It uses ") << value_ << ", which is defined in " << other_ << ".";
    case TouchesMemory:
      return Sentence() << op_ << " may touch memory, and only pure ops are moved.";
    case NotSpeculatable:
      return Sentence() << op_ << " is not safe to run when " << other_ << " has no iteration.";
    case NestedInLoop:
      return Sentence("It is inside ")
             << witness_ << ", and only the ops of the loop's own body are moved.";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence tiling() const {
    switch (row_.obstacle) {
    case ImperfectNest:
      return Sentence("Only the outermost perfect nest is tiled. That ends with ")
             << other_ << ", since " << witness_ << " stands beside the next loop.";
    case NestNotAtTop:
      return Sentence("Only nests that stand directly in a function are tiled, and ")
             << other_ << " is in " << witness_ << ".";
    case TilingReversesDependence:
      return Sentence("Tiling the nest of ") << other_ << " would reverse a dependence.";
    case BoundDependsOnNest:
      return Sentence("A bound of ")
             << other_ << " depends on " << value_ << ", and only rectangular nests are tiled.";
    case TiledLoopHasResults:
      return Sentence() << other_ << " has results, and such loops are not tiled.";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence subsets() const {
    switch (row_.obstacle) {
    case TransferOnTensor:
      return Sentence() << value_
                        << " is a tensor, and only transfers on buffers are hoisted. Those on "
                           "tensors are for loop-invariant-subset-hoisting.";
    case SubsetOnBuffer:
      return Sentence() << value_ << " is a buffer, and only subsets of tensors are hoisted.";
    case ThroughView:
      return Sentence() << value_ << " may have other names, because of " << witness_
                        << ", so no transfer on it is hoisted.";
    case AccessDiffers:
      return Sentence() << witness_ << " accesses another part of " << value_
                        << " in the loop, and the two may overlap.";
    case OtherAccess:
      return Sentence() << witness_ << " also uses " << value_ << " in the loop.";
    case NotCarried:
      return Sentence() << value_ << " is not carried by " << other_
                        << " from one iteration to the next.";
    case NoMatchingSubset:
      return Sentence("Only a read and a write of the same part of ")
             << value_ << " are hoisted, together, and " << other_ << " has no such pair.";
    default:
      return {};
    }
  }

  [[nodiscard]] Sentence folding() const {
    switch (row_.obstacle) {
    case FolderDeclined:
      return Sentence("Its folder was asked, and declined.");
    case FolderNeedsConstant:
      return Sentence("Its folder was asked, and declined since ")
             << value_ << " is not a constant.";
    case FolderNeedsSplat:
      return Sentence("Its folder was asked, and declined: it folds splat constants, and ")
             << value_ << " is not one.";
    default:
      return {};
    }
  }

  const AttemptRow &row_;
  Snapshot ir_;
  Namer name_;
  Sentence::Piece op_;
  Sentence::Piece other_;
  Sentence::Piece witness_;
  Sentence::Piece value_;
  std::string_view text_;
  std::string_view detail_;
  Sentence::Piece code_;
};

/// Lower for what is likelier to be the answer.
int rankOf(const AttemptRow &row) {
  using enum Obstacle;
  switch (row.obstacle) {
  case RolledBack:
  case FailedOnProduct:
    return 1;
  case Stated:
    return 2;
  case NoPattern:
  case Legal:
  case LegalWithin:
    return 3;
  case Unknown:
    return 4;
  case Illegal:
  case NotLegalInFullConversion:
  case NeitherLegalNorIllegal:
  case FolderDeclined:
  case FolderNeedsConstant:
  case FolderNeedsSplat:
    return 5;
  default:
    return 0;
  }
}

} // namespace

std::string_view nameOf(Attempt::Source source) {
  constexpr std::array kNames = {"mlir", "derived", "unknown"};
  return kNames.at(static_cast<size_t>(source));
}

Sentence reasonOf(const Trace &trace, const AttemptRow &row) {
  return ObstacleWording(trace, row).sentence();
}

std::vector<Attempt> attemptsOf(const Trace &trace, std::vector<AttemptRow> rows) {
  using enum Obstacle;
  sortStably(rows, rankOf);
  std::vector<Attempt> attempts;
  std::set<std::pair<std::string, std::string>> seen;
  for (const AttemptRow &row : rows) {
    Attempt attempt{
        std::string(trace.text(exists(row.pattern) ? row.pattern : trace.pass(row.pass).name)),
        reasonOf(trace, row),
        row.obstacle == Unknown                                     ? Attempt::Source::Unknown
        : row.obstacle == Stated || row.obstacle == FailedOnProduct ? Attempt::Source::Mlir
                                                                    : Attempt::Source::Derived,
        row.obstacle};
    const bool isExplained = row.obstacle == Unknown &&
                             std::ranges::count(attempts, attempt.pattern, &Attempt::pattern) > 0;
    if (!isExplained && seen.emplace(attempt.pattern, attempt.reason.text()).second)
      attempts.push_back(std::move(attempt));
  }
  return attempts;
}

Sentence sentenceFor(const Attempt &attempt) {
  if (attempt.source == Attempt::Source::Unknown)
    return Sentence(attempt.pattern) << " gives no reason.";
  if (attempt.source == Attempt::Source::Mlir)
    return Sentence(attempt.pattern) << " says “" << attempt.reason << "”.";
  return attempt.reason;
}

} // namespace irscope::explain
