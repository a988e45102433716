#include "record/whynot/Requirements.h"

#include "input/Lowerings.h"
#include "input/Pipelines.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// A pass needs one of its options.
struct NeededOption {
  StringRef pass;
  StringRef options;
  StringRef example;
};

constexpr std::array kNeededOptions = std::to_array<NeededOption>({
    {"affine-super-vectorize", "virtual-vector-size", "virtual-vector-size=8"},
    {"arith-emulate-unsupported-floats", "source-types", "source-types=bf16"},
    {"arith-int-range-narrowing", "int-bitwidths-supported", "int-bitwidths-supported=8,16,32"},
    {"linalg-block-pack-matmul", "block-factors", "block-factors=32,16,64"},
    {"linalg-morph-ops",
     "named-to-category, category-to-generic, named-to-generic, generic-to-named",
     "named-to-generic"},
    {"sparse-vectorization", "vl", "vl=8"},
});

/// Null for an op that the pass is not meant for.
using Fitness = std::optional<Reason>;
/// The pass has what it needs for the op.
Fitness fits() { return Reason{Obstacle::Unknown}; }
bool isUnmet(const Fitness &fitness) { return fitness && fitness->obstacle != Obstacle::Unknown; }

/// `remedy` is the pass that would provide it.
Reason needs(Obstacle obstacle, Operation *op, StringRef what, StringRef remedy = {}) {
  return {.obstacle = obstacle, .other = op, .text = what.str(), .detail = remedy.str()};
}

Fitness linalgOnBuffers(Operation *op, const PassInvocation & /*setting*/) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured && isa_and_present<linalg::LinalgDialect>(op->getDialect()) &&
      !isa<linalg::YieldOp, linalg::IndexOp>(op)) {
    const input::Lowering &usual = *input::loweringsOf(op->getName().getStringRef()).front();
    return needs(Obstacle::NeedsInterface, op, "the LinalgOp interface",
                 usual.isTransform() ? usual.name() : "");
  }
  if (!structured)
    return std::nullopt;
  return structured.hasPureBufferSemantics() ? fits() : Reason{Obstacle::NeedsBuffers, op};
}

Fitness allocations(Operation *op, const PassInvocation & /*setting*/) {
  if (isa<tensor::EmptyOp, bufferization::AllocTensorOp>(op))
    return Reason{Obstacle::NeedsBuffers, op};
  return isa<memref::AllocOp, memref::AllocaOp>(op) ? fits() : std::nullopt;
}

Fitness smallAllocations(Operation *op, const PassInvocation &setting) {
  constexpr StringRef kLimit = "max-alloc-size-in-bytes";
  auto alloc = dyn_cast<memref::AllocOp>(op);
  if (!alloc)
    return isa<memref::AllocaOp>(op) ? std::nullopt : allocations(op, setting);
  const MemRefType type = alloc.getType();
  uint32_t limit = 0;
  if (!type.hasStaticShape() || !type.getElementType().isIntOrIndexOrFloat() ||
      StringRef(setting.option(kLimit)).getAsInteger(10, limit))
    return fits();
  const uint64_t bytes = llvm::divideCeil(
      type.getNumElements() * DataLayout::closest(op).getTypeSizeInBits(type.getElementType()), 8);
  if (bytes <= limit)
    return fits();
  return Reason{.obstacle = Obstacle::AboveOption,
                .other = op,
                .number = limit,
                .text = kLimit.str(),
                .detail = std::to_string(bytes)};
}

Fitness affineLoops(Operation *op, const PassInvocation & /*setting*/) {
  if (isa<scf::ForOp, scf::ParallelOp, scf::ForallOp, scf::WhileOp, linalg::LinalgOp>(op))
    return needs(Obstacle::NeedsOtherOp, op, affine::AffineForOp::getOperationName(),
                 isa<linalg::LinalgOp>(op) ? "convert-linalg-to-affine-loops" : "");
  return isa<affine::AffineForOp>(op) ? fits() : std::nullopt;
}

Fitness affineLoopsWithout(StringRef option, Operation *op, const PassInvocation &setting) {
  if (isa<affine::AffineForOp>(op) && op->getNumResults() > 0 && !setting.isSet(option))
    return needs(Obstacle::OptionIsOff, op, option);
  return affineLoops(op, setting);
}

Fitness vectorizableLoops(Operation *op, const PassInvocation &setting) {
  return affineLoopsWithout("vectorize-reductions", op, setting);
}

Fitness parallelizableLoops(Operation *op, const PassInvocation &setting) {
  return affineLoopsWithout("parallel-reductions", op, setting);
}

/// A named op counts if it would be fused as a generic one.
Fitness genericOps(Operation *op, const PassInvocation & /*setting*/) {
  if (isa<linalg::GenericOp>(op))
    return fits();
  auto named = dyn_cast<linalg::LinalgOp>(op);
  if (!named || named.getNumReductionLoops() > 0 || !op->hasOneUse())
    return std::nullopt;
  auto consumer = dyn_cast<linalg::LinalgOp>(*op->user_begin());
  if (!consumer || !consumer.isDpsInput(&*op->use_begin()))
    return std::nullopt;
  return needs(Obstacle::NeedsOtherOp, op, linalg::GenericOp::getOperationName(),
               "linalg-generalize-named-ops");
}

Fitness mappedLoops(Operation *op, const PassInvocation & /*setting*/) {
  if (!isa<scf::ParallelOp>(op))
    return std::nullopt;
  if (op->hasAttr("mapping"))
    return fits();
  return needs(Obstacle::NeedsAttribute, op, "mapping", "gpu-map-parallel-loops");
}

Fitness privateFunctions(Operation *op, const PassInvocation &setting) {
  constexpr StringRef kOption = "modify-public-functions";
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function)
    return std::nullopt;
  if (llvm::none_of(function.getResultTypes(), llvm::IsaPred<MemRefType>))
    return llvm::any_of(function.getResultTypes(), llvm::IsaPred<TensorType>)
               ? Fitness({Obstacle::NeedsBuffers, op})
               : std::nullopt;
  return function.isPublic() && !setting.isSet(kOption) ? needs(Obstacle::OptionIsOff, op, kOption)
                                                        : fits();
}

Fitness bufferizableOps(Operation *op, const PassInvocation &setting) {
  constexpr StringRef kOption = "bufferize-function-boundaries";
  if (!bufferization::hasTensorSemantics(op) ||
      isa<bufferization::ToTensorOp, bufferization::ToBufferOp>(op))
    return std::nullopt;
  if (!isa<bufferization::BufferizableOpInterface>(op))
    return needs(Obstacle::NeedsInterface, op, "BufferizableOpInterface");
  return isa<func::FuncDialect>(op->getDialect()) && !setting.isSet(kOption)
             ? needs(Obstacle::OptionIsOff, op, kOption)
             : fits();
}

struct Requirement {
  StringRef pass;
  Fitness (*check)(Operation *op, const PassInvocation &setting);
};

constexpr std::array kRequirements = std::to_array<Requirement>({
    {"affine-loop-fusion", affineLoops},
    {"affine-loop-invariant-code-motion", affineLoops},
    {"affine-loop-tile", affineLoops},
    {"affine-loop-unroll", affineLoops},
    {"affine-loop-unroll-jam", affineLoops},
    {"affine-parallelize", parallelizableLoops},
    {"affine-super-vectorize", vectorizableLoops},
    {"buffer-hoisting", allocations},
    {"buffer-loop-hoisting", allocations},
    {"buffer-results-to-out-params", privateFunctions},
    {"convert-linalg-to-affine-loops", linalgOnBuffers},
    {"convert-linalg-to-loops", linalgOnBuffers},
    {"convert-linalg-to-parallel-loops", linalgOnBuffers},
    {"convert-parallel-loops-to-gpu", mappedLoops},
    {"linalg-fuse-elementwise-ops", genericOps},
    {"one-shot-bufferize", bufferizableOps},
    {"ownership-based-buffer-deallocation", allocations},
    {"promote-buffers-to-stack", smallAllocations},
});

std::optional<Reason> missingOption(const PassInvocation &setting) {
  const auto needed = std::ranges::find(kNeededOptions, setting.name(), &NeededOption::pass);
  if (needed == kNeededOptions.end() ||
      llvm::any_of(llvm::split(needed->options, ", "),
                   [&](StringRef option) { return setting.isSet(option); }))
    return std::nullopt;
  return Reason{.obstacle = Obstacle::MissingOption,
                .text = needed->options.str(),
                .detail = needed->example.str()};
}

} // namespace

std::string PassInvocation::option(StringRef key) const {
  const std::optional<input::Pipeline> parsed = input::parsePipeline(pass_);
  return parsed && !parsed->empty() ? input::optionOf(parsed->front(), key).value_or("") : "";
}

bool PassInvocation::isSet(StringRef key) const {
  return !llvm::is_contained<StringRef>({"", "{}", "false", "0"}, option(key));
}

std::optional<Reason> unmetRequirement(Operation *op, const PassInvocation &setting) {
  if (std::optional<Reason> missing = missingOption(setting))
    return missing;
  const auto requirement = std::ranges::find(kRequirements, setting.name(), &Requirement::pass);
  if (requirement == kRequirements.end())
    return std::nullopt;
  // A question about an op in a loop's body is one about the loop.
  for (Operation *outer = op; outer; outer = outer->getParentOp()) {
    if (outer != op && !isa<LoopLikeOpInterface, linalg::LinalgOp>(outer))
      continue;
    if (const Fitness fitness = requirement->check(outer, setting))
      return isUnmet(fitness) ? fitness : std::nullopt;
  }
  return std::nullopt;
}

std::optional<Reason> causeOfIdleness(const PassInvocation &setting) {
  if (std::optional<Reason> missing = missingOption(setting))
    return missing;
  const auto requirement = std::ranges::find(kRequirements, setting.name(), &Requirement::pass);
  if (requirement == kRequirements.end())
    return std::nullopt;
  std::optional<Reason> first;
  const WalkResult walked = setting.anchor()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Fitness fitness = requirement->check(op, setting);
    if (fitness && !isUnmet(fitness))
      return WalkResult::interrupt();
    if (!first)
      first = std::move(fitness);
    return WalkResult::advance();
  });
  return walked.wasInterrupted() ? std::nullopt : first;
}

} // namespace irscope::record
