#include "driver/inquiry/Derivations.h"

#include <mlir/Dialect/Affine/Analysis/AffineAnalysis.h>
#include <mlir/Dialect/Affine/Analysis/LoopAnalysis.h>
#include <mlir/Dialect/Affine/Analysis/Utils.h>
#include <mlir/Dialect/Affine/LoopFusionUtils.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>

namespace irscope::record {
namespace {

using namespace mlir;
using namespace mlir::affine;
using Graph = MemRefDependenceGraph;
using Node = Graph::Node;

constexpr double kPercent = 100;

/// The first buffer that `op` takes.
Value bufferOf(Operation *op) {
  if (auto store = dyn_cast<AffineWriteOpInterface>(op))
    return store.getMemRef();
  const auto found = llvm::find_if(
      op->getOperands(), [](Value operand) { return isa<BaseMemRefType>(operand.getType()); });
  return found == op->operand_end() ? Value() : *found;
}

/// The first of `accesses` to a buffer that one of `others` takes too.
Operation *firstShared(ArrayRef<Operation *> accesses, ArrayRef<Operation *> others) {
  for (Operation *access : accesses)
    for (Operation *other : others)
      if (llvm::is_contained(access->getOperands(), bufferOf(other)))
        return access;
  return nullptr;
}

/// Whether `op` is part of `nest`, or makes or takes a buffer that the nest uses.
bool hasToDoWith(Operation *op, Operation *nest) {
  const auto isUsedInNest = [&](Value value) {
    return isa<BaseMemRefType>(value.getType()) &&
           llvm::any_of(value.getUsers(), [&](Operation *user) { return nest->isAncestor(user); });
  };
  return nest->isAncestor(op) ||
         (!op->getParentOfType<AffineForOp>() &&
          llvm::any_of(llvm::concat<Value>(op->getOperands(), op->getResults()), isUsedInNest));
}

/// Goes through the pass's conditions for two nests of one block, in the pass's order.
class Pair {
public:
  Pair(const Graph &graph, const Node &source, const Node &target, const PassInvocation &setting)
      : graph_(graph), source_(source), target_(target), setting_(setting) {}

  Reason reason() {
    Operation *consumed = firstShared(target_.loads, source_.stores);
    if (Operation *access = consumed ? nullptr : nonAffineAccess())
      return {.obstacle = Obstacle::NonAffineAccess, .other = access, .value = bufferOf(access)};
    Operation *shared = consumed ? consumed : firstShared(target_.loads, source_.loads);
    if (!shared)
      return because(Obstacle::NoSharedBuffer);
    buffer_ = bufferOf(shared);
    isSibling_ = !consumed;
    if (const std::string mode = setting_.option("mode");
        mode == (isSibling_ ? "producer" : "sibling"))
      return because(Obstacle::OtherFusionMode, mode);
    for (Operation *loop : {source_.op, target_.op})
      if (!isSibling_ && loop->getNumResults() > 0)
        return {Obstacle::LoopHasResults, loop};
    if (isSibling_ && source_.getLoadOpCount(buffer_) > 1 && target_.getLoadOpCount(buffer_) > 1)
      return because(Obstacle::SiblingLoadsTwice);
    if (isSibling_ && graph_.hasDependencePath(source_.id, target_.id))
      return dependenceInBetween();
    if (!graph_.getFusedLoopNestInsertionPoint(source_.id, target_.id))
      return dependenceInBetween();
    const std::optional<Reason> illegal = findSlices();
    return illegal ? *illegal : cost();
  }

private:
  [[nodiscard]] Reason because(Obstacle obstacle, std::string text = {}) const {
    return {obstacle, source_.op, target_.op, buffer_, 0, std::move(text)};
  }

  [[nodiscard]] Operation *nonAffineAccess() const {
    for (const auto &[accesses, others] : {std::pair(&source_.memrefStores, &target_.loads),
                                           {&source_.memrefStores, &target_.memrefLoads},
                                           {&target_.memrefLoads, &source_.stores}})
      if (Operation *access = firstShared(*accesses, *others))
        return access;
    return nullptr;
  }

  [[nodiscard]] Reason dependenceInBetween() const {
    for (Operation *op = source_.op->getNextNode(); op != target_.op; op = op->getNextNode())
      for (const Graph::Edge &edge : graph_.outEdges.lookup(source_.id))
        if (graph_.getNode(edge.id)->op == op) {
          Reason reason =
              because(Obstacle::DependenceInBetween, op->getName().getStringRef().str());
          reason.number = statedPosition(op->getLoc()).line;
          return reason;
        }
    return because(isSibling_ ? Obstacle::ReversesDependence : Obstacle::Refused,
                   "getFusedLoopNestInsertionPoint");
  }

  /// Says why, if no depth is legal.
  std::optional<Reason> findSlices() {
    SmallVector<Operation *> accesses;
    target_.getLoadOpsForMemref(buffer_, &accesses);
    if (!isSibling_)
      target_.getStoreOpsForMemref(buffer_, &accesses);
    FusionResult shallowest = FusionResult::Success;
    for (unsigned depth = getInnermostCommonLoopDepth(accesses);
         depth > getNestingDepth(target_.op); --depth) {
      ComputationSliceState slice;
      shallowest = canFuseLoops(
          cast<AffineForOp>(source_.op), cast<AffineForOp>(target_.op), depth, &slice,
          isSibling_ ? FusionStrategy(buffer_) : FusionStrategy(FusionStrategy::ProducerConsumer));
      if (shallowest.value == FusionResult::Success)
        slices_.push_back(std::move(slice));
    }
    if (!slices_.empty())
      return std::nullopt;
    switch (shallowest.value) {
    case FusionResult::FailBlockDependence:
      return dependenceInBetween();
    case FusionResult::FailFusionDependence:
      return because(Obstacle::ReversesDependence);
    case FusionResult::FailComputationSlice:
      return because(Obstacle::NoSlice);
    case FusionResult::FailIncorrectSlice:
      return because(Obstacle::WrongSlice);
    default:
      return conditionIn(source_.op).value_or(conditionIn(target_.op).value_or(refusal()));
    }
  }

  /// MLIR reports a slice that it cannot compute or validate as a failed precondition.
  [[nodiscard]] Reason refusal() const {
    Operation *unbounded = nullptr;
    for (Operation *nest : {target_.op, source_.op})
      nest->walk([&](AffineForOp loop) {
        if (!loop.hasConstantBounds())
          unbounded = loop.getOperation();
      });
    if (!unbounded)
      return because(Obstacle::Refused, "canFuseLoops");
    Reason reason = because(Obstacle::NoSlice, unbounded->getName().getStringRef().str());
    reason.number = statedPosition(unbounded->getLoc()).line;
    return reason;
  }

  static std::optional<Reason> conditionIn(Operation *nest) {
    std::optional<Reason> found;
    nest->walk([&](AffineIfOp condition) { found = {Obstacle::UnknownRegion, condition}; });
    return found;
  }

  Reason cost() {
    if (isSibling_ && llvm::none_of(slices_, [](auto &slice) { return slice.isMaximal() == true; }))
      return because(Obstacle::SiblingsDiffer);
    auto source = cast<AffineForOp>(source_.op);
    auto target = cast<AffineForOp>(target_.op);
    const bool isCyclic = hasCyclicDependence(source);
    if (setting_.isSet("maximal") && !isCyclic)
      return because(Obstacle::Unknown);
    LoopNestStats sourceStats;
    LoopNestStats targetStats;
    if (!getLoopNestStats(source, &sourceStats))
      return {Obstacle::UnknownTripCount, source};
    if (!getLoopNestStats(target, &targetStats))
      return {Obstacle::UnknownTripCount, target};
    const auto apart = static_cast<double>(getComputeCost(source, sourceStats) +
                                           getComputeCost(target, targetStats));
    std::optional<double> leastExtra;
    for (const ComputationSliceState &slice : slices_)
      if (int64_t fused = 0;
          getFusionComputeCost(source, sourceStats, target, targetStats, slice, &fused))
        leastExtra =
            std::min(leastExtra.value_or(HUGE_VAL), static_cast<double>(fused) / apart - 1);
    double tolerance = 0;
    if (!isCyclic)
      llvm::to_float(setting_.option("compute-tolerance"), tolerance);
    if (!(leastExtra > tolerance))
      return because(Obstacle::Unprofitable);
    Reason reason =
        because(Obstacle::TooMuchRecomputation, std::to_string(std::lround(tolerance * kPercent)));
    reason.number = static_cast<uint32_t>(std::min(std::ceil(*leastExtra * kPercent), 1e9));
    return reason;
  }

  const Graph &graph_;
  const Node &source_;
  const Node &target_;
  const PassInvocation &setting_;
  Value buffer_;
  bool isSibling_ = false;
  std::vector<ComputationSliceState> slices_;
};

/// For each pair of nests in `block` that `op` has to do with.
Reasons reasonsIn(Block &block, Operation *op, const PassInvocation &setting) {
  const auto nests = llvm::to_vector(block.getOps<AffineForOp>());
  if (nests.size() < 2)
    return {};
  Graph graph(block);
  if (!graph.init()) {
    for (Operation &each : block)
      if (each.getNumRegions() > 0 && !isa<RegionBranchOpInterface>(each))
        return {{Obstacle::UnknownRegion, &each}};
    return {{.obstacle = Obstacle::Refused, .text = "MemRefDependenceGraph::init"}};
  }
  const auto concerns =
      llvm::map_to_vector(nests, [&](auto nest) { return hasToDoWith(op, nest); });
  Reasons reasons;
  // Neighbours first.
  for (size_t distance = 1; distance < nests.size(); ++distance)
    for (size_t first = 0, second = distance; second < nests.size(); ++first, ++second) {
      if (!concerns[first] && !concerns[second])
        continue;
      Reason reason = Pair(graph, *graph.getForOpNode(nests[first]),
                           *graph.getForOpNode(nests[second]), setting)
                          .reason();
      if (distance == 1 || reason.obstacle != Obstacle::NoSharedBuffer)
        reasons.push_back(std::move(reason));
    }
  return reasons;
}

/// A use of `buffer` that makes the pass take it to be seen elsewhere.
Operation *escapeOf(Value buffer) {
  for (Operation *user : buffer.getUsers())
    if (!isa<AffineMapAccessInterface>(user))
      return user;
  return nullptr;
}

} // namespace

Reasons whyNotFusedAffine(Operation *op, const PassInvocation &setting) {
  Reasons reasons;
  for (Operation *outer = op; outer != setting.anchor(); outer = outer->getParentOp())
    if (outer == op || isa<AffineForOp>(outer))
      llvm::append_range(reasons, reasonsIn(*outer->getBlock(), op, setting));
  if (reasons.empty() && (isa<AffineForOp>(op) || op->getParentOfType<AffineForOp>()))
    reasons.push_back({Obstacle::NoOtherLoop});
  return reasons;
}

Reasons whyNestIsKept(Operation *op, Operation *source, Operation *target,
                      const ComputationSliceState &slice, const Mirror &mirror) {
  if ((!hasToDoWith(op, source) && !hasToDoWith(op, target)) || slice.isMaximal() == true)
    return {};
  LoopNestStateCollector accesses;
  accesses.collect(source);
  for (Operation *store : accesses.storeOpInsts) {
    const Value buffer = bufferOf(store);
    const auto because = [&](Obstacle obstacle, Operation *user) -> Reasons {
      const OpNode *node = mirror.node(user);
      return {{obstacle, source, target, buffer, node ? node->line : 0,
               user ? user->getName().getStringRef().str() : ""}};
    };
    Operation *definer = buffer.getDefiningOp();
    if (!definer || !hasSingleEffect<MemoryEffects::Allocate>(definer, buffer))
      return because(Obstacle::KeptSinceNotLocal, nullptr);
    if (Operation *user = escapeOf(buffer))
      return because(Obstacle::KeptSinceItEscapes, user);
    for (Operation *user : buffer.getUsers())
      if (Operation *later = source->getBlock()->findAncestorOpInBlock(*user);
          later && later != target && source->isBeforeInBlock(later))
        return because(Obstacle::KeptForLaterAccess, user);
  }
  return {};
}

} // namespace irscope::record
