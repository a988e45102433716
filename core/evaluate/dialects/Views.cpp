#include "evaluate/dialects/Views.h"

#include "evaluate/machine/Constants.h"

namespace irscope::evaluate {
void requireFit(const Step &step, const Array &array) {
  if (fits(array, cast<mlir::ShapedType>(step.op->getResult(0).getType())))
    return;
  std::string what = "has the sizes " + listed(array.sizes);
  if (array.isMemRef)
    what += concat(", the strides ", listed(array.strides), " and the offset ", array.offset);
  step.fail(FaultKind::Undefined, what + ", which its type does not allow");
}

Array checkedSlice(Step &step, const Array &whole, Indices offsets, Indices sizes, Indices strides,
                   const llvm::SmallBitVector &dropped) {
  if (countOf(sizes) > 0)
    for (size_t dim = 0; dim < whole.rank(); ++dim) {
      const Int128 last = offsets[dim] + Int128{sizes[dim] - 1} * strides[dim];
      if (offsets[dim] < 0 || offsets[dim] >= whole.sizes[dim] || last < 0 ||
          last >= whole.sizes[dim])
        step.fail(FaultKind::OutOfBounds,
                  concat("has a slice at ", listed(offsets), " with the sizes ", listed(sizes),
                         " and the strides ", listed(strides), ", which does not fit in ",
                         listed(whole.sizes)));
    }
  Array slice = whole.slice(offsets, sizes, strides);
  for (size_t dim = dropped.size(); dim-- > 0;)
    if (dropped[dim]) {
      slice.sizes.erase(slice.sizes.begin() + dim);
      slice.strides.erase(slice.strides.begin() + dim);
    }
  return slice;
}

Array expanded(Step &step, const Array &source, Groups groups, Indices sizes) {
  Array result = source.reshaped(sizes);
  for (const auto [dim, group] : llvm::enumerate(groups)) {
    int64_t inner = 1;
    for (const int64_t part : llvm::reverse(group)) {
      result.strides[part] = source.strides[dim] * inner;
      inner = countOf({inner, sizes[part]});
    }
    if (inner != source.sizes[dim])
      step.fail(FaultKind::Undefined,
                concat("cannot expand ", listed(source.sizes), " to ", listed(sizes)));
  }
  if (result.count() != source.count())
    step.fail(FaultKind::Undefined, "expands one element to " + listed(sizes));
  if (!result.isMemRef)
    requireFit(step, result);
  return result;
}

Array collapsed(Step &step, const Array &source, Groups groups) {
  Array result = source;
  result.sizes.assign(groups.size(), 1);
  result.strides.resize(groups.size());
  for (const auto [dim, group] : llvm::enumerate(groups)) {
    int64_t &size = result.sizes[dim];
    int64_t &stride = result.strides[dim] = source.strides[group.back()];
    for (const int64_t part : llvm::reverse(group)) {
      if (source.sizes[part] == 1)
        continue;
      if (size == 1) {
        stride = source.strides[part];
      } else if (source.strides[part] != size * stride && source.count() > 0) {
        if (source.isMemRef)
          step.fail(FaultKind::Undefined, "joins dimensions that are not contiguous");
        step.machine.access(step.op, source, false);
        return collapsed(step, source.clone(), groups);
      }
      size *= source.sizes[part];
    }
  }
  if (result.count() != source.count())
    step.fail(FaultKind::Undefined, concat("collapses ", listed(source.sizes), " to one element"));
  return result;
}

void giveDim(Step &step) {
  const Array &array = step.operands[0]->array;
  const auto dim = static_cast<size_t>(step.integer(step.operands[1]->scalar));
  if (dim >= array.rank())
    step.fail(FaultKind::OutOfBounds, concat("asks for dimension ", static_cast<int64_t>(dim),
                                             " of ", listed(array.sizes)));
  step.giveInteger(array.sizes[dim]);
}

void giveRank(Step &step) { step.giveInteger(step.operands[0]->array.rank()); }

void giveCast(Step &step) {
  requireFit(step, step.operands[0]->array);
  step.give(step.take(0));
}

void giveReshaped(Step &step) {
  const Array &shape = step.read(step.op->getOperand(1));
  Shape sizes;
  for (int64_t dim = 0; dim < shape.count(); ++dim)
    sizes.push_back(step.integer(shape.at(dim)));
  const Array &source = step.operands[0]->array;
  if (countOf(sizes) != source.count() || llvm::any_of(sizes, [](int64_t n) { return n < 0; }))
    step.fail(FaultKind::Undefined,
              concat("cannot reshape ", listed(source.sizes), " to ", listed(sizes)));
  if (source.isMemRef && !source.isDense())
    step.fail(FaultKind::Undefined, "reshapes a memref that is not contiguous");
  if (!source.isDense())
    step.machine.access(step.op, source, false);
  Array result = source.dense().reshaped(sizes);
  requireFit(step, result);
  step.give(std::move(result));
}

} // namespace irscope::evaluate
