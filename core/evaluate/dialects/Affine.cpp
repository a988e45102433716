#include "evaluate/dialects/Accesses.h"
#include "evaluate/dialects/Loops.h"
#include "evaluate/dialects/Reductions.h"
#include "evaluate/dialects/nests/LoopNest.h"
#include "evaluate/machine/Ops.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/IR/IntegerSet.h>

namespace irscope::evaluate {
namespace {

namespace affine = mlir::affine;

/// A map, and where its inputs are among the op's operands.
class Applied {
public:
  Applied(const Step &step, mlir::AffineMap map, unsigned firstOperand)
      : subscripts_(std::make_shared<Subscripts>(step, firstOperand, map)) {}

  Shape operator()(const Step &step) const { return (*subscripts_)(step); }
  [[nodiscard]] Subscripts *subscripts() const { return subscripts_.get(); }

private:
  std::shared_ptr<Subscripts> subscripts_;
};

int64_t least(Indices numbers) { return *llvm::min_element(numbers); }
int64_t greatest(Indices numbers) { return *llvm::max_element(numbers); }

Action prepareAffineFor(Step &first, affine::AffineForOp op) {
  Action action =
      [lower = Applied(first, op.getLowerBoundMap(), 0),
       upper = Applied(first, op.getUpperBoundMap(), op.getLowerBoundMap().getNumInputs()),
       stride = op.getStepAsInt(), firstCarried = op.getNumControlOperands()](Step &step) {
        runLoop(step, greatest(lower(step)), least(upper(step)), stride, firstCarried);
      };
  return asNestOr(first, std::move(action));
}

Action prepareIf(Step &first, affine::AffineIfOp op) {
  const mlir::IntegerSet set = op.getIntegerSet();
  const Applied constraints(first,
                            mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                                 set.getConstraints(), op.getContext()),
                            0);
  return [set, constraints](Step &step) {
    bool holds = true;
    for (const auto [index, value] : llvm::enumerate(constraints(step)))
      holds = holds && (set.isEq(index) ? value == 0 : value >= 0);
    runBranch(step, holds ? 0 : 1);
  };
}

Action prepareParallel(Step &first, affine::AffineParallelOp op) {
  std::vector<Applied> lower;
  std::vector<Applied> upper;
  for (unsigned dim = 0; dim < op.getNumDims(); ++dim) {
    lower.emplace_back(first, op.getLowerBoundMap(dim), 0);
    upper.emplace_back(first, op.getUpperBoundMap(dim), op.getLowerBoundsMap().getNumInputs());
  }
  std::vector<Kernel> combiners;
  std::vector<Scalar> identities;
  for (const auto [reduction, type] : llvm::zip(op.getReductions(), op.getResultTypes())) {
    if (isa<mlir::ShapedType>(type))
      throw CannotRun("a reduction of vectors");
    const auto kind = cast<mlir::arith::AtomicRMWKindAttr>(reduction).getValue();
    combiners.push_back(combinerOf(kind, elementOf(type)));
    identities.push_back(identityOf(kind, elementOf(type)));
  }
  return [=, strides = op.getSteps()](Step &step) {
    Shape from;
    Shape to;
    for (size_t dim = 0; dim < strides.size(); ++dim) {
      from.push_back(greatest(lower[dim](step)));
      to.push_back(least(upper[dim](step)));
    }
    for (const auto [index, identity] : llvm::enumerate(identities))
      step.give(identity, index);
    runInParallel(step, from, to, strides, [&] {
      const Step &yield = step.body().run();
      for (const auto [result, kernel, part] : llvm::zip(step.results, combiners, yield.operands))
        result->scalar = kernel.apply(step, {result->scalar, part->scalar});
    });
  };
}

/// The sizes of all but the outermost index.
template <class Op> Shape innerBasis(Step &step, Op op, size_t indices) {
  const Shape basis = step.integers(op.getStaticBasis(), op.getDynamicBasis());
  if (llvm::any_of(basis, [](int64_t size) { return size <= 0; }))
    step.fail(FaultKind::Undefined, "has the basis " + listed(basis));
  return Shape(Indices(basis).take_back(indices - 1));
}

void delinearize(Step &step, affine::AffineDelinearizeIndexOp op) {
  const Shape basis = innerBasis(step, op, step.results.size());
  int64_t rest = step.integer(op.getLinearIndex());
  for (size_t dim = basis.size(); dim > 0; --dim) {
    step.giveInteger(llvm::mod(rest, basis[dim - 1]), dim);
    rest = llvm::divideFloorSigned(rest, basis[dim - 1]);
  }
  step.giveInteger(rest);
}

void linearize(Step &step, affine::AffineLinearizeIndexOp op) {
  const Shape index = step.integers(op.getMultiIndex());
  uint64_t position = index[0];
  for (const auto [size, part] :
       llvm::zip(innerBasis(step, op, index.size()), llvm::drop_begin(index)))
    position = position * size + part;
  step.giveInteger(position);
}

bool applyMap(Step &step) {
  Subscripts &subscripts = *step.shortcut.state<Subscripts *>();
  if (!subscripts.update())
    return false;
  step.shortcut.out->bits.integer = subscripts.values[0]->bits.integer;
  step.shortcut.out->taint = subscripts.values[0]->taint;
  return true;
}

/// For affine.apply, min and max.
Action prepareChoice(Step &first, mlir::AffineMap map, int64_t (*choose)(Indices)) {
  const Applied applied(first, map, 0);
  first.setShortcut(map.getNumResults() == 1 ? applyMap : nullptr, applied.subscripts());
  return [=](Step &step) {
    for (const Cell *operand : step.operands)
      if (operand->scalar.taint)
        return step.give(operand->scalar);
    step.giveInteger(choose(applied(step)));
  };
}

template <class Op> void addAccess(Ops &ops, Action (*prepare)(Step &, mlir::AffineMap)) {
  ops.addPrepared<Op>([=](Step &step, Op op) { return prepare(step, op.getAffineMap()); });
}

} // namespace

void addAffine(Ops &ops) {
  addAccess<affine::AffineLoadOp>(ops, prepareLoad);
  addAccess<affine::AffineStoreOp>(ops, prepareStore);
  addAccess<affine::AffineVectorLoadOp>(ops, prepareVectorLoad);
  addAccess<affine::AffineVectorStoreOp>(ops, prepareVectorStore);
  ops.addInert<affine::AffineYieldOp, affine::AffinePrefetchOp>();
  ops.addPrepared<affine::AffineForOp>(prepareAffineFor);
  ops.addPrepared<affine::AffineIfOp>(prepareIf);
  ops.addPrepared<affine::AffineParallelOp>(prepareParallel);
  ops.add<affine::AffineDelinearizeIndexOp>(delinearize);
  ops.add<affine::AffineLinearizeIndexOp>(linearize);
  ops.addPrepared<affine::AffineApplyOp, affine::AffineMinOp>(
      [](Step &step, auto op) { return prepareChoice(step, op.getAffineMap(), least); });
  ops.addPrepared<affine::AffineMaxOp>(
      [](Step &step, auto op) { return prepareChoice(step, op.getAffineMap(), greatest); });
}

} // namespace irscope::evaluate
