#include "evaluate/dialects/Loops.h"
#include "evaluate/dialects/Reductions.h"
#include "evaluate/dialects/Views.h"
#include "evaluate/machine/Formula.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/IR/IntegerSet.h>

namespace irscope::evaluate {
namespace {

namespace affine = mlir::affine;

/// A map, and where its inputs are among the op's operands.
class Applied {
public:
  Applied(mlir::AffineMap map, unsigned firstOperand)
      : formulas_(Formula::allOf(map)), first_(firstOperand), inputs_(map.getNumInputs()) {}

  Shape operator()(const Step &step) const {
    const Shape inputs = step.integersAt(first_, inputs_);
    Shape results;
    for (const Formula &formula : formulas_) {
      const auto result = formula.at(inputs);
      if (!result)
        step.fail(FaultKind::Undefined, "divides by a number that is not positive");
      results.push_back(*result);
    }
    return results;
  }

private:
  std::vector<Formula> formulas_;
  unsigned first_;
  unsigned inputs_;
};

int64_t least(Indices numbers) { return *llvm::min_element(numbers); }
int64_t greatest(Indices numbers) { return *llvm::max_element(numbers); }

Action prepareFor(Step &, affine::AffineForOp op) {
  return [lower = Applied(op.getLowerBoundMap(), 0),
          upper = Applied(op.getUpperBoundMap(), op.getLowerBoundMap().getNumInputs()),
          stride = op.getStepAsInt(), firstCarried = op.getNumControlOperands()](Step &step) {
    runLoop(step, greatest(lower(step)), least(upper(step)), stride, firstCarried);
  };
}

Action prepareIf(Step &, affine::AffineIfOp op) {
  const mlir::IntegerSet set = op.getIntegerSet();
  const Applied constraints(mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                                 set.getConstraints(), op.getContext()),
                            0);
  return [set, constraints](Step &step) {
    bool holds = true;
    for (const auto [index, value] : llvm::enumerate(constraints(step)))
      holds = holds && (set.isEq(index) ? value == 0 : value >= 0);
    runBranch(step, holds ? 0 : 1);
  };
}

Action prepareParallel(Step &, affine::AffineParallelOp op) {
  std::vector<Applied> lower;
  std::vector<Applied> upper;
  for (unsigned dim = 0; dim < op.getNumDims(); ++dim) {
    lower.emplace_back(op.getLowerBoundMap(dim), 0);
    upper.emplace_back(op.getUpperBoundMap(dim), op.getLowerBoundsMap().getNumInputs());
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

void addAccesses(Ops &ops) {
  ops.addPrepared<affine::AffineLoadOp>([](Step &, affine::AffineLoadOp op) {
    return [index = Applied(op.getAffineMap(), 1)](Step &step) {
      load(step, step.operands[0]->array, index(step));
    };
  });
  ops.addPrepared<affine::AffineStoreOp>([](Step &, affine::AffineStoreOp op) {
    return [index = Applied(op.getAffineMap(), 2)](Step &step) {
      store(step, step.operands[1]->array, index(step), *step.operands[0]);
    };
  });
  ops.addPrepared<affine::AffineVectorLoadOp>([](Step &, affine::AffineVectorLoadOp op) {
    return [index = Applied(op.getAffineMap(), 1), type = op.getVectorType()](Step &step) {
      step.give(vectorView(step, step.operands[0]->array, index(step), type, false).clone());
    };
  });
  ops.addPrepared<affine::AffineVectorStoreOp>([](Step &, affine::AffineVectorStoreOp op) {
    return [index = Applied(op.getAffineMap(), 2), type = op.getVectorType()](Step &step) {
      copy(step.operands[0]->array,
           vectorView(step, step.operands[1]->array, index(step), type, true));
    };
  });
}

} // namespace

void addAffine(Ops &ops) {
  addAccesses(ops);
  ops.addInert<affine::AffineYieldOp, affine::AffinePrefetchOp>();
  ops.addPrepared<affine::AffineForOp>(prepareFor);
  ops.addPrepared<affine::AffineIfOp>(prepareIf);
  ops.addPrepared<affine::AffineParallelOp>(prepareParallel);
  ops.add<affine::AffineDelinearizeIndexOp>(delinearize);
  ops.add<affine::AffineLinearizeIndexOp>(linearize);
  ops.addPrepared<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
      [](Step &, auto op) {
        return [map = Applied(op.getAffineMap(), 0),
                choose = isa<affine::AffineMaxOp>(*op) ? greatest : least](Step &step) {
          for (const Cell *operand : step.operands)
            if (operand->scalar.taint)
              return step.give(operand->scalar);
          step.giveInteger(choose(map(step)));
        };
      });
}

} // namespace irscope::evaluate
