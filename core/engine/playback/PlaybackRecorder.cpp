#include "playback/PlaybackRecorder.h"

#include "interpreter/machine/Constants.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Interfaces/CastInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::interpreter {
namespace {

using mlir::Operation;
using Kind = ExecutedOp::Kind;

/// A nest of loops gets so many moments, so that what follows it is seen too.
constexpr size_t kMostLoopMoments = 1000;
constexpr int64_t kMostFollowedPoints = 128;
constexpr size_t kMostAccesses = 256;

bool steersControl(Operation *op) {
  return isa<mlir::RegionBranchOpInterface, mlir::LoopLikeOpInterface, mlir::CallOpInterface>(op);
}

/// Whether a reader would miss the op if it were no moment.
bool isWorthShowing(const PreparedOp &prepared) {
  Operation *op = prepared.op;
  if (op->hasTrait<mlir::OpTrait::ConstantLike>())
    return prepared.results.empty() || prepared.results[0]->array;
  return !op->hasTrait<mlir::OpTrait::IsTerminator>() || op->getNumOperands() > 0 ||
         op->getNumSuccessors() > 0 || isa<mlir::FunctionOpInterface>(op->getParentOp());
}

std::vector<int64_t> pointOf(const Block &block, Operation *owner, const Machine &machine) {
  std::vector<int64_t> point;
  if (isa<mlir::linalg::LinalgOp>(owner))
    point.assign(machine.iteration.begin(), machine.iteration.end());
  if (auto loop = dyn_cast<mlir::LoopLikeOpInterface>(owner)) {
    const auto counters = loop.getLoopInductionVars();
    // affine.parallel does not name its counters, but they are its only arguments.
    const bool allCount = owner->getName().getStringRef() == "affine.parallel";
    for (const Cell *cell : block.arguments)
      if (allCount || (counters && llvm::is_contained(*counters, cell->source)))
        point.push_back(cell->scalar.bits.integer);
  }
  point.resize(std::min(point.size(), kMostPlayedRank));
  return point;
}

} // namespace

PreparedOp &PlaybackRecorder::run(Block &block) {
  PreparedOp &last = block.steps.back();
  machine_ = &last.machine;
  Operation *owner = last.op->getParentOp();
  Scope &scope = scopes_.back();
  const bool begins = last.op->getBlock()->isEntryBlock() &&
                      (owner == scope.op || isa<mlir::FunctionOpInterface>(owner));
  if (begins) {
    scope.skipsIteration = scope.wasEntered && now() >= scope.patience;
    scope.unseen += scope.skipsIteration && &owner->getRegion(0) == last.op->getParentRegion();
  }
  if (!scope.isFollowed || scope.skipsIteration) {
    memory_.distrust();
    const llvm::SaveAndRestore<Observer *> off(machine_->observer, nullptr);
    return block.run();
  }
  if (scope.hidesBody) {
    scope.wasEntered = true;
    const llvm::SaveAndRestore<Observer *> off(machine_->observer, nullptr);
    return block.run();
  }
  if (begins)
    enter(block, owner);
  else
    for (const Cell *cell : block.arguments)
      bind(cell->source, *cell, true);
  for (PreparedOp &prepared : block.steps) {
    if (isFull_)
      prepared.run();
    else
      runStep(prepared);
    for (Cell *cell : prepared.expiring)
      if (&prepared != &last && !cell->isVector)
        cell->array.buffer.reset();
  }
  return last;
}

void PlaybackRecorder::enter(Block &block, Operation *owner) {
  unbind(scopes_.back());
  scopes_.back().wasEntered = true;
  const bool isStructured = isa<mlir::linalg::LinalgOp>(owner);
  for (const Cell *cell : block.arguments)
    // A linalg op sets only the arguments that its body uses.
    if (!isStructured || !cell->source.use_empty())
      bind(cell->source, *cell, true);
  commit(Kind::Entered, owner);
  playback_.moments.back().point = pointOf(block, owner, *machine_);
}

void PlaybackRecorder::runStep(PreparedOp &prepared) {
  requireFit(prepared);
  if (isa<mlir::CallOpInterface>(prepared.op) ||
      (!prepared.regions.empty() && !prepared.op->hasTrait<mlir::OpTrait::IsTerminator>())) {
    runScope(prepared);
    return;
  }
  // A slice of a tensor is read from its source, though the machine does not copy it.
  const Array source = prepared.operands.empty() ? Array() : prepared.operands[0]->array;
  prepared.act();
  if (!isWorthShowing(prepared))
    return;
  for (const Cell *cell : prepared.results) {
    bind(cell->source, *cell, isa<mlir::CastOpInterface>(prepared.op));
    if (source && cell->array.buffer == source.buffer && accesses_.empty() &&
        source.buffer->home == Buffer::Home::Value && !isa<mlir::CastOpInterface>(prepared.op))
      touched(prepared.op, cell->array, false);
  }
  // What a linalg body yields is written only after it.
  if (!prepared.op->hasTrait<mlir::OpTrait::IsTerminator>() ||
      !isa<mlir::linalg::LinalgOp>(prepared.op->getParentOp()))
    commit(Kind::Ran, prepared.op);
}

void PlaybackRecorder::runScope(PreparedOp &prepared) {
  Operation *op = prepared.op;
  Scope inner{op, steersControl(op)};
  inner.patience = scopes_.back().patience;
  if (!isa<mlir::CallOpInterface>(op))
    inner.patience = std::min(inner.patience, now() + kMostLoopMoments);
  scopes_.push_back(std::move(inner));
  prepared.act();
  Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  if (isFull_)
    return;
  unbind(scope);
  for (const Cell *cell : prepared.results)
    bind(cell->source, *cell, scope.isFollowed);
  if (scope.wasEntered && prepared.results.empty() && !scope.unseen)
    return;
  commit(scope.wasEntered ? Kind::Left : Kind::Ran, op);
  playback_.moments.back().unseen = scope.unseen;
}

/// Whoever gets a buffer finds its cells by its type.
void PlaybackRecorder::requireFit(const PreparedOp &prepared) const {
  if (!program_.mayMisfit() || !(isa<mlir::CallOpInterface>(prepared.op) ||
                                 prepared.op->hasTrait<mlir::OpTrait::ReturnLike>()))
    return;
  for (const Cell *cell : prepared.operands)
    if (const auto type = dyn_cast<mlir::MemRefType>(cell->source.getType());
        type && !fits(cell->array, type))
      machine_->report(FaultKind::Undefined, prepared.op,
                       concat("hands over cells with the strides ", listed(cell->array.strides),
                              " and the offset ", cell->array.offset, " as ", llvm::to_string(type),
                              ", so other cells would be read"));
}

void PlaybackRecorder::touched(Operation *op, const Array &cells, bool writes) {
  if (accesses_.size() < kMostAccesses)
    accesses_.push_back({op, cells, writes});
  else
    memory_.distrust();
}

bool PlaybackRecorder::followsIterations(PreparedOp &prepared, llvm::ArrayRef<Array> arrays,
                                         Indices sizes) {
  auto op = cast<mlir::linalg::LinalgOp>(prepared.op);
  Scope &scope = scopes_.back();
  scope.hidesBody = ir_.is(program_.idOf(prepared.op), FormFlag::HidesBody) ||
                    program_.idOf(prepared.body().steps.back().op) == program_.idOf(prepared.op);
  // To fill or to copy is one moment: the iterations would tell nothing.
  const bool computes = !isa<mlir::linalg::FillOp, mlir::linalg::CopyOp>(prepared.op);
  scope.isFollowed = countOf(sizes) <= kMostFollowedPoints && computes;
  // Handing a destination over to the result is no read.
  accesses_.clear();
  const size_t inputs = op.getNumDpsInputs();
  for (const auto [which, array] : llvm::enumerate(arrays)) {
    if (!array)
      continue;
    if (scope.isFollowed) {
      // The result is seen as it fills up, so its name must outlast each iteration.
      if (which >= inputs && !array.isMemRef) {
        Scope inner = std::move(scopes_.back());
        scopes_.pop_back();
        bind(op.getTiedOpResult(&op->getOpOperand(which)), array, false);
        scopes_.push_back(std::move(inner));
      }
      continue;
    }
    if (op.payloadUsesValueFromOperand(&op->getOpOperand(which)))
      touched(op, array, false);
    if (which >= inputs)
      touched(op, array, true);
  }
  return scopes_.back().isFollowed;
}

void PlaybackRecorder::endIteration(PreparedOp &prepared) {
  const Scope &scope = scopes_.back();
  if (!scope.isFollowed || scope.skipsIteration)
    return;
  if (!scope.hidesBody) {
    commit(Kind::Ran, prepared.body().steps.back().op);
    return;
  }
  // With no body in its text, each iteration is one moment.
  commit(Kind::Entered, prepared.op);
  playback_.moments.back().point = pointOf(prepared.body(), prepared.op, *machine_);
}

void PlaybackRecorder::bind(mlir::Value name, const Value &value, bool mayBeKnown) {
  const ValueId id = program_.idOf(name);
  const mlir::Type type = name.getType();
  Binding binding{id, now()};
  if (value.array) {
    Memory::Place place =
        value.array.buffer->home != Buffer::Home::Value
            ? memory_.ofBuffer(value.array, id)
            : memory_.ofValue(value.array,
                              isa<mlir::VectorType>(type) ? PlaybackBuffer::Kind::Vector
                                                          : PlaybackBuffer::Kind::Tensor,
                              id, mayBeKnown);
    binding.store = place.store;
    binding.cells = std::move(place.cells);
  } else if (type.isIntOrIndexOrFloat() || isa<mlir::ComplexType>(type)) {
    binding.number = numberOf(elementOf(type), value.scalar);
    binding.number.integer &= type.isInteger(1) ? 1 : -1;
  } else {
    return;
  }
  if (!exists(id))
    return;
  // A recursive call has names of its own; a branch back to a block gives the same ones anew.
  std::vector<size_t> &own = scopes_.back().bindings;
  const auto [earlier, isFirst] = bindingOf_.try_emplace(name);
  if (!isFirst && std::ranges::binary_search(own, earlier->second))
    playback_.bindings[earlier->second].until = now();
  own.push_back(earlier->second = playback_.bindings.size());
  playback_.bindings.push_back(std::move(binding));
}

void PlaybackRecorder::unbind(Scope &scope) {
  for (const size_t index : std::exchange(scope.bindings, {}))
    playback_.bindings[index].until = std::min(playback_.bindings[index].until, now());
}

void PlaybackRecorder::placeAccesses() {
  for (const auto &[op, cells, writes] : std::exchange(accesses_, {})) {
    Memory::Place place = memory_.find(cells);
    // Tensors may share cells, so the op's own names tell which is meant.
    llvm::SmallVector<mlir::Value> names(op->getResults());
    names.insert(writes ? names.end() : names.begin(), op->operand_begin(), op->operand_end());
    for (const mlir::Value name : names)
      if (const auto found = bindingOf_.find(name);
          place.store == kNoBuffer && found != bindingOf_.end())
        if (const BufferIndex store = playback_.bindings[found->second].store; store != kNoBuffer)
          place = memory_.within(store, cells);
    memory_.touch(place, writes);
  }
}

void PlaybackRecorder::commit(Kind kind, Operation *op) {
  placeAccesses();
  memory_.settle();
  playback_.moments.push_back(
      {.kind = kind,
       .op = program_.idOf(op),
       .depth = static_cast<uint32_t>(scopes_.size()),
       .faults = static_cast<uint32_t>(machine_ ? machine_->outcome.faults.size() : 0)});
  isFull_ = now() + 1 >= kMostMoments || memory_.isFull();
  if (isFull_ && machine_)
    machine_->observer = nullptr;
}

void PlaybackRecorder::finish(const Outcome &outcome) {
  machine_ = nullptr;
  if (playback_.moments.empty()) {
    playback_.stores.clear();
    playback_.bindings.clear();
    playback_.values.clear();
    return;
  }
  if (isFull_) {
    memory_.distrust();
    commit(Kind::Ended, nullptr);
  } else if (outcome.ending != Ending::Returned) {
    // An op that was not run has touched nothing, but a fault is about what it tried to touch.
    if (outcome.ending != Ending::Faulted)
      accesses_.clear();
    commit(Kind::Ran, outcome.stoppedAt);
  }
  playback_.moments.back().faults = outcome.faults.size();
}

} // namespace irscope::interpreter
