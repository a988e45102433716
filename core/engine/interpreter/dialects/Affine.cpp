#include "interpreter/dialects/Accesses.h"
#include "interpreter/dialects/Loops.h"
#include "interpreter/dialects/Reductions.h"
#include "interpreter/dialects/nests/LoopNest.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/IR/IntegerSet.h>

namespace irscope::interpreter {
namespace {

namespace affine = mlir::affine;

/// A map, and where its inputs are among the op's operands.
class Applied {
public:
  Applied(const PreparedOp &prepared, mlir::AffineMap map, unsigned firstOperand)
      : subscripts_(std::make_shared<Subscripts>(prepared, firstOperand, map)) {}

  Shape operator()(const PreparedOp &prepared) const { return (*subscripts_)(prepared); }
  [[nodiscard]] Subscripts *subscripts() const { return subscripts_.get(); }

private:
  std::shared_ptr<Subscripts> subscripts_;
};

int64_t least(Indices numbers) { return *llvm::min_element(numbers); }
int64_t greatest(Indices numbers) { return *llvm::max_element(numbers); }

Action prepareAffineFor(PreparedOp &first, affine::AffineForOp op) {
  Action action = [lower = Applied(first, op.getLowerBoundMap(), 0),
                   upper =
                       Applied(first, op.getUpperBoundMap(), op.getLowerBoundMap().getNumInputs()),
                   stride = op.getStepAsInt(),
                   firstCarried = op.getNumControlOperands()](PreparedOp &prepared) {
    runLoop(prepared, greatest(lower(prepared)), least(upper(prepared)), stride, firstCarried);
  };
  return asNestOr(first, std::move(action));
}

Action prepareIf(PreparedOp &first, affine::AffineIfOp op) {
  const mlir::IntegerSet set = op.getIntegerSet();
  const Applied constraints(first,
                            mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                                 set.getConstraints(), op.getContext()),
                            0);
  return [set, constraints](PreparedOp &prepared) {
    bool holds = true;
    for (const auto [index, value] : llvm::enumerate(constraints(prepared)))
      holds = holds && (set.isEq(index) ? value == 0 : value >= 0);
    runBranch(prepared, holds ? 0 : 1);
  };
}

Action prepareParallel(PreparedOp &first, affine::AffineParallelOp op) {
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
  return [=, strides = op.getSteps()](PreparedOp &prepared) {
    Shape from;
    Shape to;
    for (size_t dim = 0; dim < strides.size(); ++dim) {
      from.push_back(greatest(lower[dim](prepared)));
      to.push_back(least(upper[dim](prepared)));
    }
    for (const auto [index, identity] : llvm::enumerate(identities))
      prepared.give(identity, index);
    runInParallel(prepared, from, to, strides, [&] {
      const PreparedOp &yield = prepared.body().run();
      for (const auto [result, kernel, part] :
           llvm::zip(prepared.results, combiners, yield.operands))
        result->scalar = kernel.apply(prepared, {result->scalar, part->scalar});
    });
  };
}

/// Whether each index lies within its size. The outermost size may be left out.
template <class Op> bool isWithinBasis(PreparedOp &prepared, Op op, Indices index) {
  const Shape basis = prepared.integers(op.getStaticBasis(), op.getDynamicBasis());
  return llvm::equal(index.take_back(basis.size()), basis,
                     [](int64_t part, int64_t size) { return 0 <= part && part < size; });
}

/// The sizes of all but the outermost index.
template <class Op> Shape innerBasis(PreparedOp &prepared, Op op, size_t indices) {
  const Shape basis = prepared.integers(op.getStaticBasis(), op.getDynamicBasis());
  if (llvm::any_of(basis, [](int64_t size) { return size <= 0; }))
    prepared.fail(FaultKind::Undefined,
                  "has a size that is not positive in its basis " + listed(basis));
  return Shape(Indices(basis).take_back(indices - 1));
}

void delinearize(PreparedOp &prepared, affine::AffineDelinearizeIndexOp op) {
  const Shape basis = innerBasis(prepared, op, prepared.results.size());
  int64_t rest = prepared.integer(op.getLinearIndex());
  for (size_t dim = basis.size(); dim > 0; --dim) {
    prepared.giveInteger(llvm::mod(rest, basis[dim - 1]), dim);
    rest = llvm::divideFloorSigned(rest, basis[dim - 1]);
  }
  prepared.giveInteger(rest);
  // MLIR's folds assume that an outermost size, where one is given, is not exceeded.
  Shape outermost(prepared.results.size());
  outermost[0] = rest;
  if (!isWithinBasis(prepared, op, outermost))
    for (Cell *result : prepared.results)
      result->scalar = prepared.poison();
}

void linearize(PreparedOp &prepared, affine::AffineLinearizeIndexOp op) {
  const Shape index = prepared.integers(op.getMultiIndex());
  uint64_t position = index[0];
  for (const auto [size, part] :
       llvm::zip(innerBasis(prepared, op, index.size()), llvm::drop_begin(index)))
    position = position * size + part;
  prepared.give(op.getDisjoint() && !isWithinBasis(prepared, op, index)
                    ? prepared.poison()
                    : Scalar::ofInteger(position));
}

bool applyMap(PreparedOp &prepared) {
  Subscripts &subscripts = *prepared.shortcut.state<Subscripts *>();
  if (!subscripts.update())
    return false;
  prepared.shortcut.out->bits.integer = subscripts.values[0]->bits.integer;
  prepared.shortcut.out->taint = subscripts.values[0]->taint;
  return true;
}

/// For affine.apply, min and max.
Action prepareChoice(PreparedOp &first, mlir::AffineMap map, int64_t (*choose)(Indices)) {
  const Applied applied(first, map, 0);
  first.setShortcut(map.getNumResults() == 1 ? applyMap : nullptr, applied.subscripts());
  return [=](PreparedOp &prepared) {
    for (const Cell *operand : prepared.operands)
      if (operand->scalar.taint)
        return prepared.give(operand->scalar);
    prepared.giveInteger(choose(applied(prepared)));
  };
}

template <class Op> void addAccess(Ops &ops, Action (*prepare)(PreparedOp &, mlir::AffineMap)) {
  ops.addPrepared<Op>(
      [=](PreparedOp &prepared, Op op) { return prepare(prepared, op.getAffineMap()); });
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
  ops.addPrepared<affine::AffineApplyOp, affine::AffineMinOp>([](PreparedOp &prepared, auto op) {
    return prepareChoice(prepared, op.getAffineMap(), least);
  });
  ops.addPrepared<affine::AffineMaxOp>([](PreparedOp &prepared, auto op) {
    return prepareChoice(prepared, op.getAffineMap(), greatest);
  });
}

} // namespace irscope::interpreter
