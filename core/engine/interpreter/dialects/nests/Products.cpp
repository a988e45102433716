#include "interpreter/dialects/nests/Products.h"

#include "interpreter/dialects/nests/BlockedProducts.h"
#include "interpreter/machine/Rounding.h"

namespace irscope::interpreter {
namespace {

/// Larger inputs stay a function of their position.
constexpr int64_t kMostMaterializedBytes = 64 << 20;
constexpr int64_t kLeastTransientBytes = 4 << 20;

struct Loop {
  int64_t size = 1;
  int64_t a = 0;
  int64_t b = 0;
  int64_t c = 0;
};

template <class Real>
[[gnu::always_inline]] inline void multiplyAndAdd(const Real *__restrict a,
                                                  const Real *__restrict b, Real *__restrict c,
                                                  const Loop &outer, const Loop &inner) {
  for (int64_t k = 0; k < outer.size; ++k, a += outer.a, b += outer.b, c += outer.c) {
    if (inner.a == 0 && inner.b == 1 && inner.c == 1) {
      for (int64_t j = 0; j < inner.size; ++j)
        c[j] += *a * b[j];
    } else if (inner.a == 1 && inner.b == 1 && inner.c == 1) {
      for (int64_t j = 0; j < inner.size; ++j)
        c[j] += a[j] * b[j];
    } else {
      for (int64_t j = 0; j < inner.size; ++j)
        c[j * inner.c] += a[j * inner.a] * b[j * inner.b];
    }
  }
}

IRSCOPE_WIDE_VECTORS void multiplyAndAdd(Lane lane, const std::array<void *, 3> &at,
                                         const Loop &outer, const Loop &inner) {
  if (lane == Lane::Single)
    multiplyAndAdd(static_cast<float *>(at[0]), static_cast<float *>(at[1]),
                   static_cast<float *>(at[2]), outer, inner);
  else
    multiplyAndAdd(static_cast<double *>(at[0]), static_cast<double *>(at[1]),
                   static_cast<double *>(at[2]), outer, inner);
}

/// A copy of an input whose cells are neighbours along `loop`, if it is small and used often.
Array packedAlong(const Array &view, size_t loop) {
  Shape order = llvm::to_vector<4>(llvm::seq<int64_t>(view.rank()));
  std::swap(order[loop], order.back());
  const Array cells = view.withoutRepeats();
  if (view.strides[loop] <= 1 || cells.count() * 8 > view.count() ||
      cells.count() * view.elementBytes() > kMostMaterializedBytes)
    return view;
  Array packed = cells.permuted(order).clone().permuted(order);
  packed.buffer->materialize();
  packed.sizes = view.sizes;
  for (const auto [stride, original] : llvm::zip(packed.strides, view.strides))
    stride = original == 0 ? 0 : stride;
  return packed;
}

void multiplyRowByRow(Machine &machine, Nest nest) {
  const auto loopAt = [&](size_t loop) -> Loop {
    return {nest.sizes[loop], nest.operands[0].strides[loop], nest.operands[1].strides[loop],
            nest.operands[2].strides[loop]};
  };
  // Innermost is the parallel loop that is best to vectorize, and around it the last reduction.
  std::optional<size_t> parallel;
  std::optional<size_t> reduction;
  const auto merit = [&](size_t loop) {
    const Loop each = loopAt(loop);
    return std::min<int64_t>(each.size, 64) * (each.c != 1                  ? 1
                                               : each.a <= 1 && each.b <= 1 ? 4
                                                                            : 3);
  };
  for (size_t loop = 0; loop < nest.sizes.size(); ++loop) {
    if (loopAt(loop).c == 0)
      reduction = loop;
    else if (!parallel || merit(loop) >= merit(*parallel))
      parallel = loop;
  }
  if (parallel)
    for (Array &input : llvm::drop_end(nest.operands))
      input = packedAlong(input, *parallel);
  Loop inner = parallel ? loopAt(*parallel) : Loop();
  Loop outer = reduction ? loopAt(*reduction) : Loop();
  if (inner.b == 0) {
    std::swap(nest.operands[0], nest.operands[1]);
    std::swap(inner.a, inner.b);
    std::swap(outer.a, outer.b);
  }
  for (const auto loop : {parallel, reduction})
    if (loop)
      nest.sizes[*loop] = 1;
  forEachIndex(nest.sizes, [&](Indices index) {
    machine.spend(outer.size * inner.size + 20);
    std::array<void *, 3> at{};
    for (const auto [cell, array] : llvm::zip(at, nest.operands))
      cell = array.buffer->data() + array.byteAt(index);
    const auto multiply = [&] { multiplyAndAdd(nest.operands[2].element->lane, at, outer, inner); };
    if (RandomRounder::active)
      RandomRounder::active->runDirected(multiply);
    else
      multiply();
  });
}

} // namespace

bool multiplyAndAdd(Machine &machine, Nest nest) {
  const Element &element = *nest.operands[2].element;
  if (!element.isFloat() || !element.isPlain || element.lane == Lane::Wide)
    return false;
  for (const Array &array : nest.operands)
    if (array.element != &element || firstTaint(array.withoutRepeats()) ||
        array.firstByte() % element.bytes != 0 ||
        (!array.buffer->data() && array.buffer->bytes() > kMostMaterializedBytes))
      return false;
  if (nest.operands[0].buffer == nest.operands[2].buffer ||
      nest.operands[1].buffer == nest.operands[2].buffer)
    return false;
  // Weights that are read whole are quicker to make again than to keep.
  llvm::SmallVector<std::pair<std::shared_ptr<Buffer>, Buffer::Start>, 2> transient;
  for (const Array &input : llvm::drop_end(nest.operands))
    if (const Buffer::Start *start = input.buffer->start();
        start && input.buffer->bytes() >= kLeastTransientBytes &&
        input.withoutRepeats().count() * element.bytes >= input.buffer->bytes())
      transient.emplace_back(input.buffer, *start);
  for (const Array &array : nest.operands)
    array.buffer->materialize();
  nest.simplify();
  if (!multiplyInBlocks(machine, nest))
    multiplyRowByRow(machine, std::move(nest));
  for (const auto &[buffer, start] : transient)
    buffer->reset(start);
  return true;
}

} // namespace irscope::interpreter
