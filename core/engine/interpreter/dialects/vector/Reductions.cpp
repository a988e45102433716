#include "interpreter/dialects/Reductions.h"

#include "interpreter/dialects/WholeArrays.h"
#include "interpreter/dialects/vector/Parts.h"

namespace irscope::interpreter {
namespace {

namespace vector = mlir::vector;
using Kind = mlir::arith::AtomicRMWKind;

Kind kindOf(vector::CombiningKind kind, const Element &element) {
  switch (kind) {
  case vector::CombiningKind::ADD:
    return element.isFloat() ? Kind::addf : Kind::addi;
  case vector::CombiningKind::MUL:
    return element.isFloat() ? Kind::mulf : Kind::muli;
  case vector::CombiningKind::MINUI:
    return Kind::minu;
  case vector::CombiningKind::MINSI:
    return Kind::mins;
  case vector::CombiningKind::MINNUMF:
    return Kind::minnumf;
  case vector::CombiningKind::MAXUI:
    return Kind::maxu;
  case vector::CombiningKind::MAXSI:
    return Kind::maxs;
  case vector::CombiningKind::MAXNUMF:
    return Kind::maxnumf;
  case vector::CombiningKind::AND:
    return Kind::andi;
  case vector::CombiningKind::OR:
    return Kind::ori;
  case vector::CombiningKind::XOR:
    return Kind::xori;
  case vector::CombiningKind::MINIMUMF:
    return Kind::minimumf;
  case vector::CombiningKind::MAXIMUMF:
    return Kind::maximumf;
  }
  throw CannotRun("this kind of reduction");
}

Kernel combiner(vector::CombiningKind kind, mlir::Type type) {
  return combinerOf(kindOf(kind, elementOf(type)), elementOf(type));
}

/// `accumulate`, for an op that a vector.mask may be around.
void accumulateMasked(PreparedOp &prepared, const Kernel &kernel, const Array &terms, Indices kept,
                      const Array &sums) {
  if (!prepared.machine.mask)
    return accumulate(prepared, kernel, terms, kept, sums);
  prepared.machine.spend(50 * terms.count());
  const Array spread = sums.spread(kept, terms.sizes);
  forEachIndex(terms.sizes, [&](Indices index) {
    if (isOn(prepared, prepared.machine.mask, index))
      spread.set(index, kernel.apply(prepared, {spread.at(index), terms.at(index)}));
  });
}

Array accumulatorOf(PreparedOp &prepared, mlir::Value operand) {
  return asArray(prepared[operand], operand.getType()).clone();
}

Action prepareReduction(PreparedOp &, vector::ReductionOp op) {
  const Element &element = elementOf(op.getType());
  return [kernel = combiner(op.getKind(), op.getType()),
          identity = identityOf(kindOf(op.getKind(), element), element)](PreparedOp &prepared) {
    const Array &terms = prepared.operands[0]->array;
    std::optional<Scalar> sum;
    if (prepared.operands.size() > 1)
      sum = prepared.operands[1]->scalar;
    forEachIndex(terms.sizes, [&](Indices index) {
      if (isOn(prepared, prepared.machine.mask, index))
        sum = sum ? kernel.apply(prepared, {*sum, terms.at(index)}) : terms.at(index);
    });
    prepared.give(sum.value_or(identity));
  };
}

Action prepareMultiReduction(PreparedOp &, vector::MultiDimReductionOp op) {
  Shape kept;
  for (const int64_t dim : llvm::seq(op.getSourceVectorType().getRank()))
    if (!llvm::is_contained(op.getReductionDims(), dim))
      kept.push_back(dim);
  return [op, kept, kernel = combiner(op.getKind(), op.getType())](PreparedOp &prepared) mutable {
    const Array sums = accumulatorOf(prepared, op.getAcc());
    accumulateMasked(prepared, kernel, prepared.operands[0]->array, kept, sums);
    giveVectorOrScalar(prepared, sums);
  };
}

/// Operand `which`, as wide as `element` and spread over the loops.
Array factorOf(PreparedOp &prepared, unsigned which, const Element &element, Indices dims,
               Indices sizes) {
  const Array own = asArray(*prepared.operands[which], prepared.op->getOperand(which).getType());
  if (own.element->isFloat() != element.isFloat())
    throw CannotRun("a mix of integers and floats");
  return converted(prepared, own, element).spread(dims, sizes);
}

Array productsOf(PreparedOp &prepared, const Array &a, const Array &b) {
  return mapped(prepared, a.element->isFloat() ? "arith.mulf" : "arith.muli", {a, b});
}

void combineProducts(PreparedOp &prepared, vector::CombiningKind kind, const Array &a,
                     const Array &b, Indices kept, const Array &sums) {
  if (kind == vector::CombiningKind::ADD && !prepared.machine.mask)
    addProducts(prepared, a, b, kept, sums);
  else
    accumulateMasked(prepared, combinerOf(kindOf(kind, *sums.element), *sums.element),
                     productsOf(prepared, a, b), kept, sums);
}

Action prepareContraction(PreparedOp &, vector::ContractionOp op) {
  std::array<Shape, 3> dims;
  Shape sizes(op.getIteratorTypes().size(), 1);
  for (const auto [map, type, own] :
       llvm::zip(op.getIndexingMapsArray(), op->getOperandTypes(), dims))
    if (auto shaped = dyn_cast<mlir::VectorType>(type))
      for (const auto [result, size] : llvm::enumerate(shapeOf(shaped))) {
        own.push_back(map.getDimPosition(result));
        sizes[own.back()] = size;
      }
  return [op, dims, sizes](PreparedOp &prepared) mutable {
    const Array sums = accumulatorOf(prepared, op.getAcc());
    combineProducts(prepared, op.getKind(), factorOf(prepared, 0, *sums.element, dims[0], sizes),
                    factorOf(prepared, 1, *sums.element, dims[1], sizes), dims[2], sums);
    giveVectorOrScalar(prepared, sums);
  };
}

void outerProduct(PreparedOp &prepared, vector::OuterProductOp op) {
  const Shape sizes = shapeOf(op.getResultVectorType());
  const Element &element = *prepared.operands[0]->array.element;
  const Array a = factorOf(prepared, 0, element, {0}, sizes);
  const Array b = factorOf(prepared, 1, element, {1}, sizes);
  if (!op.getAcc())
    return prepared.give(productsOf(prepared, a, b));
  const Array sums = accumulatorOf(prepared, op.getAcc());
  combineProducts(prepared, op.getKind(), a, b, Indices({0, 1}).take_front(sizes.size()), sums);
  prepared.give(sums);
}

/// As in MLIR's lowering, an inclusive scan does not use the initial value.
void scan(PreparedOp &prepared, vector::ScanOp op) {
  const Kernel kernel = combiner(op.getKind(), op.getSourceType());
  const Array &terms = prepared[op.getSource()].array;
  const Array result = resultVector(prepared);
  const Array last = accumulatorOf(prepared, op.getInitialValue());
  const size_t dim = op.getReductionDim();
  forEachIndex(last.sizes, [&](Indices row) {
    Shape index(row);
    int64_t &position = *index.insert(index.begin() + dim, 0);
    Scalar sum = last.at(row);
    for (; position < terms.sizes[dim]; ++position) {
      const Scalar before = sum;
      sum = op.getInclusive() && position == 0 ? terms.at(index)
                                               : kernel.apply(prepared, {sum, terms.at(index)});
      result.set(index, op.getInclusive() ? sum : before);
      last.set(row, result.at(index));
    }
  });
  prepared.give(result);
  prepared.give(last, 1);
}

} // namespace

void addVectorReductions(Ops &ops) {
  ops.addPrepared<vector::ReductionOp>(prepareReduction);
  ops.addPrepared<vector::MultiDimReductionOp>(prepareMultiReduction);
  ops.addPrepared<vector::ContractionOp>(prepareContraction);
  ops.add<vector::OuterProductOp>(outerProduct);
  ops.add<vector::ScanOp>(scan);
}

} // namespace irscope::interpreter
