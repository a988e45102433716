#include "interpreter/dialects/Reductions.h"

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

/// `array`, with one dimension for each of `sizes`. Its own are those at `dims`.
Array spread(const Array &array, Indices dims, Indices sizes) {
  Array view = array;
  view.sizes = Shape(sizes);
  view.strides.assign(sizes.size(), 0);
  for (const auto [dim, stride] : llvm::zip(dims, array.strides))
    view.strides[dim] = stride;
  return view;
}

/// Combines each term that is on into the element of `sums` at its index.
void accumulate(PreparedOp &prepared, const Kernel &kernel, const Array &terms, const Array &sums) {
  prepared.machine.spend(50 * terms.count());
  forEachIndex(terms.sizes, [&](Indices index) {
    if (isOn(prepared, prepared.machine.mask, index))
      sums.set(index, kernel.apply(prepared, {sums.at(index), terms.at(index)}));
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

void reduceDimensions(PreparedOp &prepared, vector::MultiDimReductionOp op) {
  const Array &terms = prepared[op.getSource()].array;
  Shape kept;
  for (size_t dim = 0; dim < terms.rank(); ++dim)
    if (!llvm::is_contained(op.getReductionDims(), dim))
      kept.push_back(dim);
  const Array sums = accumulatorOf(prepared, op.getAcc());
  accumulate(prepared, combiner(op.getKind(), op.getType()), terms,
             spread(sums, kept, terms.sizes));
  giveVectorOrScalar(prepared, sums);
}

/// Both are first made as wide as `element`.
Array productsOf(PreparedOp &prepared, const Element &element, Array a, Array b) {
  std::array<Value, 2> factors{std::move(a), std::move(b)};
  for (Value &factor : factors) {
    const Element &own = *factor.array.element;
    if (own.isFloat() != element.isFloat())
      throw CannotRun("a mix of integers and floats");
    if (&own != &element)
      factor =
          Ops::all()
              .kernelOf(own.isFloat() ? "arith.extf" : "arith.extsi", {nullptr, {&own}, {&element}})
              .map(prepared, &factor)[0];
  }
  return combinerOf(element.isFloat() ? Kind::mulf : Kind::muli, element)
      .map(prepared, {&factors.front(), &factors.back()})[0];
}

void contract(PreparedOp &prepared, vector::ContractionOp op) {
  const Array sums = accumulatorOf(prepared, op.getAcc());
  const std::array arrays{prepared[op.getLhs()].array, prepared[op.getRhs()].array, sums};
  std::array<Shape, 3> dims;
  Shape sizes(op.getIteratorTypes().size(), 1);
  for (const auto [map, array, own] : llvm::zip(op.getIndexingMapsArray(), arrays, dims))
    for (const auto [result, size] : llvm::enumerate(array.sizes)) {
      own.push_back(map.getDimPosition(result));
      sizes[own.back()] = size;
    }
  accumulate(prepared, combiner(op.getKind(), op.getType()),
             productsOf(prepared, *sums.element, spread(arrays[0], dims[0], sizes),
                        spread(arrays[1], dims[1], sizes)),
             spread(sums, dims[2], sizes));
  giveVectorOrScalar(prepared, sums);
}

void outerProduct(PreparedOp &prepared, vector::OuterProductOp op) {
  const Shape sizes = shapeOf(op.getResultVectorType());
  const Array products =
      productsOf(prepared, elementOf(op.getType()), spread(prepared[op.getLhs()].array, {0}, sizes),
                 spread(asArray(prepared[op.getRhs()], op.getRhs().getType()), {1}, sizes));
  if (!op.getAcc())
    return prepared.give(products);
  const Array sums = accumulatorOf(prepared, op.getAcc());
  accumulate(prepared, combiner(op.getKind(), op.getType()), products, sums);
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
  ops.add<vector::MultiDimReductionOp>(reduceDimensions);
  ops.add<vector::ContractionOp>(contract);
  ops.add<vector::OuterProductOp>(outerProduct);
  ops.add<vector::ScanOp>(scan);
}

} // namespace irscope::interpreter
