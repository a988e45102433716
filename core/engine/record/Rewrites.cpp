#include "record/Rewrites.h"

#include "record/whynot/Attempts.h"
#include "support/Hash.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>

namespace irscope::record {
namespace {

using namespace mlir;

bool isMaterializationPair(Operation *op) {
  auto toBuffer = dyn_cast<bufferization::ToBufferOp>(op);
  return toBuffer && op->getOperand(0) &&
         toBuffer.getTensor().getDefiningOp<bufferization::ToTensorOp>();
}

/// Of the op itself, which a pattern may edit with no word to its rewriter.
uint64_t fingerprint(Operation *op) {
  const auto addressOf = [](auto item) {
    return reinterpret_cast<uintptr_t>(item.getAsOpaquePointer());
  };
  uint64_t hash = hashOf(addressOf(op->getRawDictionaryAttrs()),
                         op->getPropertiesStorageSize() ? size_t{op->hashProperties()} : 0);
  for (const OpOperand &operand : op->getOpOperands())
    hash = mixed(hash, addressOf(operand.get()));
  for (const Type type : op->getResultTypes())
    hash = mixed(hash, addressOf(type));
  return hash;
}

} // namespace

void Rewrites::touch(Operation *op, const char *done) {
  noteChange(op);
  if (stepper_.isOpen())
    return;
  if (const OpId id = mirror().idOf(op); exists(id))
    stepper_.activity().touch(done, op->getName().getStringRef(), id);
}

void Rewrites::replace(Operation *op, ValueRange values) {
  noteChange(op);
  if (watcher_)
    watcher_->beforeReplace(op, values);
  for (const auto [from, to] : llvm::zip(op->getResults(), values))
    mirror().replaced(from, to);
  if (standsAlone())
    replacing_ = op;
}

void Rewrites::erase(Operation *op, Action perform) {
  noteChange(op);
  if (!standsAlone()) {
    eraseDirectly(op, perform);
    return;
  }
  StepLabel label{StepKind::Erase, op->getName().getStringRef()};
  if (std::exchange(replacing_, nullptr) == op)
    label.kind = isMaterializationPair(op) ? StepKind::Materialization : StepKind::Fold;
  stepper_.setSubject(op);
  {
    const llvm::SaveAndRestore nested(driven_, false);
    perform();
  }
  stepper_.commitIfChanged(label);
}

void Rewrites::eraseDirectly(Operation *op, Action perform) {
  if (!watcher_ || stepper_.isOpen() || !watcher_->erase(op, perform))
    perform();
}

void Rewrites::unlink(Operation *op) {
  if (conversions_.isActive() && !stepper_.isOpen())
    conversions_.commitErasure(op);
}

void Rewrites::transformLoop(Operation *loop, Action perform) {
  if (!watcher_ || stepper_.isOpen() || !watcher_->transformLoop(loop, perform))
    perform();
}

void Rewrites::move(Operation *op, Block *destination, Action perform) {
  noteChange(op);
  if (watcher_ && !stepper_.isOpen() && watcher_->move(op, destination, perform))
    return;
  perform();
  touch(op, "moved");
  mirror().linked(op);
  // The greedy driver gathers constants at the top of their function.
  if (standsAlone() && op->hasTrait<OpTrait::ConstantLike>()) {
    stepper_.setSubject(op);
    stepper_.commitIfChanged({StepKind::Fold, op->getName().getStringRef()});
  }
}

LogicalResult Rewrites::fold(Operation *op, SmallVectorImpl<OpFoldResult> &results,
                             Attempt perform) {
  const bool alone = standsAlone() && !mirror().isDirty();
  const StringRef name = op->getName().getStringRef();
  // MLIR reads the value of a constant by folding it.
  if (!stepper_.isOpen() && !stepper_.steering().isEmpty() &&
      !op->hasTrait<OpTrait::ConstantLike>() && stepper_.steering().skips(StepKind::Fold, name, op))
    return failure();
  const bool isOptional = isGreedy_ && !stepper_.isOpen() && !op->hasTrait<OpTrait::ConstantLike>();
  if (isOptional && stepper_.steering().isPastLimit())
    return failure();
  if (alone)
    stepper_.open(op, "folding");
  const LogicalResult folded = perform();
  if (failed(folded) && inquiry_ && (alone || conversions_.isActive()) &&
      !op->hasTrait<OpTrait::ConstantLike>() && op->getNumResults() > 0 && inquiry_->concerns(op))
    inquiry_->foldFailed(op);
  if (alone)
    stepper_.close();
  if (failed(folded))
    return folded;
  if (isOptional)
    stepper_.steering().countOptionalRewrite();
  // A fold may change its op and still return values.
  mirror().modified(op);
  if (alone && results.empty()) {
    const StepIndex before = stepper_.step();
    stepper_.commitIfChanged({StepKind::Fold, name});
    if (stepper_.step() == before)
      stepper_.activity().countRewrite(name);
  }
  return folded;
}

StringRef Rewrites::labelOf(StringRef debugName, StringRef opName) {
  std::string &shortName = patternNames_[{debugName.data(), debugName.size()}];
  if (shortName.empty())
    shortName = shortPatternName(debugName);
  return hasOwnName(shortName) ? StringRef(shortName) : opName;
}

LogicalResult Rewrites::tryPatterns(Operation *op, PatternRewriter &rewriter,
                                    PatternCallbacks callbacks,
                                    function_ref<LogicalResult(PatternCallbacks)> perform) {
  const bool converts = conversions_.isActive() && rewriter.canRecoverFromRewriteFailure();
  const OpId asked = inquiry_ && inquiry_->concerns(op) ? mirror().idOf(op) : OpId::None;
  if (!converts && !exists(asked))
    return perform(callbacks);

  const bool outermost = attempts_ == nullptr;
  const StringRef opName = op->getName().getStringRef();
  const size_t superseded = conversions_.mark();
  Attempts attempts(op, rewriter, attempts_);
  StringRef name;
  const auto begin = [&](const Pattern &pattern) {
    name = pattern.getDebugName();
    attempts.begin();
    callbacks.begin(pattern);
    if (converts)
      conversions_.supersedeIfIllegal(op);
  };
  const auto fails = [&] {
    conversions_.rollBackTo(superseded);
    attempts.failed(labelOf(name, opName));
    callbacks.failed();
  };
  const auto refused = [&] {
    conversions_.rollBackTo(superseded);
    attempts.refused(labelOf(name, opName));
  };
  const LogicalResult applied = perform({callbacks.allows, begin, fails, refused});
  if (failed(applied))
    attempts.giveUp();
  if (exists(asked))
    write(stepper_, asked, attempts.reasons());
  if (converts && outermost && failed(applied))
    conversions_.gaveUpOn(op, std::move(attempts.reasons()));
  return applied;
}

LogicalResult Rewrites::applyPatterns(Operation *op, PatternRewriter &rewriter,
                                      function_ref<LogicalResult(PatternCallbacks)> perform) {
  if (!stepper_.isOpen() && stepper_.hasSpoken())
    stepper_.settle();
  const bool outermost = stepper_.open(op, "rewriting");
  const bool materializes = outermost && isMaterializationPair(op);
  const StringRef opName = op->getName().getStringRef();
  if (outermost && watcher_)
    watcher_->beforePatterns(op);
  StringRef name;
  std::optional<uint64_t> untouched;
  const auto allows = [&](const Pattern &pattern) {
    Steering &steering = stepper_.steering();
    if (outermost && isGreedy_ && steering.isPastLimit())
      return false;
    return steering.isEmpty() ||
           !steering.skips(StepKind::Pattern, labelOf(pattern.getDebugName(), opName), op,
                           pattern.getDebugName());
  };
  const auto begin = [&](const Pattern &pattern) {
    name = pattern.getDebugName();
    if (outermost && stepper_.listener)
      stepper_.listener->attempt();
    stepper_.activity().tryPattern(name);
    if (outermost && !untouched)
      untouched = fingerprint(op);
  };
  const auto blame = [&] {
    if (!outermost)
      return;
    if (stepper_.subjectIfAlive() && fingerprint(op) != untouched) {
      mirror().modified(op);
      untouched.reset();
    }
    if (stepper_.flush()) {
      stepper_.rows().failedPatterns.push_back({stepper_.step()});
      stepper_.commit({StepKind::Pattern, labelOf(name, opName)});
    } else if (stepper_.hasSpoken()) {
      stepper_.commit({StepKind::Attempt, labelOf(name, opName)});
    }
  };
  const LogicalResult applied = tryPatterns(op, rewriter, {allows, begin, blame, [] {}}, perform);
  if (!stepper_.close())
    return applied;
  if (failed(applied) && !mirror().isDirty()) {
    stepper_.dropStep();
    return applied;
  }

  if (isGreedy_ && succeeded(applied))
    stepper_.steering().countOptionalRewrite();
  // Not every pattern announces what it does to its op and to the ops in it.
  if (Operation *survivor = stepper_.subjectIfAlive())
    mirror().modified(survivor);
  const StepIndex before = stepper_.step();
  finishPattern(labelOf(name, opName), materializes);
  if (stepper_.step() != before)
    conversions_.afterStep();
  return applied;
}

void Rewrites::applyPattern(Operation *op, function_ref<std::string()> name, Action perform) {
  const bool materializes = stepper_.open(op, "rewriting") && isMaterializationPair(op);
  if (watcher_)
    watcher_->beforePatterns(op);
  perform();
  if (stepper_.close())
    finishPattern(shortPatternName(name()), materializes);
}

void Rewrites::finishPattern(StringRef name, bool materializes) {
  StepLabel label{StepKind::Pattern, name};
  if (stepper_.flush()) {
    if (materializes && !stepper_.subjectIfAlive())
      label = {StepKind::Materialization, bufferization::ToBufferOp::getOperationName()};
    if (watcher_)
      watcher_->afterPattern(label);
  }
  stepper_.commitIfChanged(label);
}

LogicalResult Rewrites::driveGreedily(Attempt perform) {
  if (stepper_.isOpen())
    return perform();
  stepper_.searchAnchor();
  stepper_.settle();
  const llvm::SaveAndRestore driven(driven_, true);
  const llvm::SaveAndRestore greedy(isGreedy_, true);
  return perform();
}

LogicalResult Rewrites::simplifyRegions(Operation *owner, Attempt perform) {
  stepper_.open(owner, "simplifying the regions of");
  const LogicalResult simplified = perform();
  if (stepper_.close() && succeeded(simplified)) {
    mirror().reconcile(owner);
    stepper_.commitIfChanged({StepKind::Erase, "dead code"});
  }
  return simplified;
}

void Rewrites::vectorize(Operation *op, const VectorizationRequest &request,
                         function_ref<bool()> perform) {
  if (inquiry_ && inquiry_->concerns(op))
    inquiry_->vectorize(op, request,
                        stepper_.isOpen() ? "VectorizationPattern" : schedule_.current(), perform);
  else
    perform();
}

void Rewrites::beginTransform(transform::TransformState &state, Operation *transform) {
  if (stepper_.open(transform, "applying")) {
    driven_ = false;
    schedule_.begin(state, transform);
  }
  stepper_.close();
}

void Rewrites::endTransform(transform::TransformState &state, Operation *transform,
                            const DiagnosedSilenceableFailure &result) {
  if (stepper_.isOpen())
    return;
  driven_ = false;
  schedule_.end(state, transform, result, inquiry_);
}

} // namespace irscope::record
