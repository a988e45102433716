#include "interpreter/dialects/nests/Products.h"

#include <llvm/Support/xxhash.h>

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

uint64_t digestOfElements(Machine &machine, const Array &array) {
  const int64_t count = array.count();
  const bool isSplat = splatOf(array).has_value();
  LaneStorage room;
  uint64_t digest = count;
  uint64_t part = 0;
  for (int64_t done = 0; done < count; done += kBatch) {
    const size_t length = std::min<int64_t>(kBatch, count - done);
    machine.spend(length);
    if (!isSplat || done == 0 || length < kBatch) {
      array.read(done, length, room.data.data(), room.taints.data());
      part = llvm::xxh3_64bits(
          {reinterpret_cast<const uint8_t *>(room.data.data()), length * array.element->laneBytes});
    }
    digest = mixed(digest, part);
  }
  return digest;
}

/// The same however the loops are ordered, split or padded with loops of one trip.
uint64_t hashOfLoops(const Nest &nest) {
  std::vector<Shape> loops;
  for (const auto [loop, size] : llvm::enumerate(nest.sizes)) {
    if (size == 1)
      continue;
    Shape &strides = loops.emplace_back();
    for (const Array &array : nest.operands)
      strides.push_back(array.strides[loop]);
    strides.push_back(size);
  }
  llvm::sort(loops);
  for (size_t inner = 0; inner < loops.size(); ++inner)
    for (size_t outer = inner + 1; outer < loops.size(); ++outer)
      if (llvm::equal(llvm::drop_end(loops[inner]), llvm::drop_end(loops[outer]),
                      [&](int64_t a, int64_t b) { return a * loops[inner].back() == b; })) {
        loops[inner].back() *= loops[outer].back();
        loops.erase(loops.begin() + outer--);
      }
  uint64_t hash = 0;
  for (const Shape &loop : loops)
    for (const int64_t number : loop)
      hash = mixed(hash, number);
  for (const Array &array : nest.operands)
    hash = mixed(hash, array.offset);
  return hash;
}

} // namespace

// Seeded weights are the same in each run of a check, so their digests are kept.
uint64_t digestOf(Machine &machine, const Array &array) {
  const Buffer::Start *start = array.buffer->start();
  const auto *seeding = start ? std::get_if<Seeding>(start) : nullptr;
  if (!seeding || !array.isDense() || array.element != &array.buffer->element())
    return digestOfElements(machine, array);
  const std::tuple key(seeding->seed, seeding->lowest, seeding->choices, seeding->isPositive,
                       array.element, array.offset, array.shift, array.count());
  static std::map<std::remove_const_t<decltype(key)>, uint64_t> known;
  if (const auto found = known.find(key); found != known.end())
    return found->second;
  return known[key] = digestOfElements(machine, array);
}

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
    multiplyAndAdd(element.lane, at, outer, inner);
  });
  for (const auto &[buffer, start] : transient)
    buffer->reset(start);
  return true;
}

bool writeHashed(PreparedOp &prepared, llvm::ArrayRef<Array> operands, const Nest &dense,
                 uint64_t body) {
  Machine &machine = prepared.machine;
  const auto outputs = operands.drop_front(dense.inputs);
  HashedOp hashed{prepared.op, mixed(body, hashOfLoops(dense))};
  hashed.multiplications = countOf(dense.sizes);
  if (machine.options.computes && machine.options.computes(hashed))
    return false;
  ++machine.outcome.hashedOps;
  // A hash has no element of its own to blame, so one undefined cell makes all of them undefined.
  for (const Array &array : operands)
    if (const Taint taint = firstTaint(array)) {
      for (const Array &output : outputs)
        fill(output, {{}, taint});
      return true;
    }
  hashed.digest = hashed.kind;
  for (const Array &array : operands) {
    hashed.digest =
        mixed(hashed.digest, hashed.operandDigests.emplace_back(digestOf(machine, array)));
    hashed.operands.emplace_back(array);
  }
  const uint64_t digest =
      machine.options.onHashed ? machine.options.onHashed(hashed) : hashed.digest;
  for (const auto [which, output] : llvm::enumerate(outputs))
    copy(Array::make(*output.element, output.sizes, Seeding{mixed(digest, which)}), output);
  return true;
}

} // namespace irscope::interpreter
