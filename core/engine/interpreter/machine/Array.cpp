#include "interpreter/machine/Array.h"

#include "interpreter/machine/Stop.h"
#include "support/Text.h"

namespace irscope::interpreter {
namespace {

using VisitBoth = llvm::function_ref<void(int64_t atA, int64_t strideA, int64_t atB,
                                          int64_t strideB, size_t count)>;

/// Dimensions that are one run of memory in both arrays count as one.
void forEachBatchOfBoth(const Array &a, const Array &b, VisitBoth visit) {
  if (a.count() == 0)
    return;
  Shape sizes;
  Shape stridesA;
  Shape stridesB;
  const auto add = [&](int64_t size, int64_t strideA, int64_t strideB) {
    if (!sizes.empty() && stridesA.back() == size * strideA && stridesB.back() == size * strideB) {
      size *= sizes.pop_back_val();
      stridesA.pop_back();
      stridesB.pop_back();
    }
    sizes.push_back(size);
    stridesA.push_back(strideA);
    stridesB.push_back(strideB);
  };
  for (size_t dim = 0; dim < a.rank(); ++dim)
    if (a.sizes[dim] != 1)
      add(a.sizes[dim], a.strides[dim] * a.elementBytes(), b.strides[dim] * b.elementBytes());
  if (a.width > 1 || sizes.empty())
    add(a.width, a.element->bytes, b.element->bytes);
  const int64_t length = sizes.pop_back_val();
  Shape index(sizes.size());
  do {
    int64_t atA = a.firstByte();
    int64_t atB = b.firstByte();
    for (size_t dim = 0; dim < index.size(); ++dim) {
      atA += index[dim] * stridesA[dim];
      atB += index[dim] * stridesB[dim];
    }
    for (int64_t done = 0; done < length; done += kBatch)
      visit(atA + done * stridesA.back(), stridesA.back(), atB + done * stridesB.back(),
            stridesB.back(), std::min<int64_t>(kBatch, length - done));
  } while (advance(index, sizes));
}

template <size_t Bytes> void copyCellsOf(const Array &from, const Array &to) {
  const std::byte *source = from.buffer->data();
  std::byte *target = to.buffer->data();
  forEachBatchOfBoth(from, to,
                     [=](int64_t at, int64_t stride, int64_t toAt, int64_t toStride, size_t count) {
                       if (stride == Bytes && toStride == Bytes)
                         std::memcpy(target + toAt, source + at, count * Bytes);
                       else
                         for (; count > 0; --count, at += stride, toAt += toStride)
                           std::memcpy(target + toAt, source + at, Bytes);
                     });
}

/// For arrays of one element type with no undefined cell.
void copyCells(const Array &from, const Array &to) {
  constexpr std::array kBySize{copyCellsOf<1>, copyCellsOf<2>, copyCellsOf<4>, copyCellsOf<8>,
                               copyCellsOf<16>};
  kBySize.at(std::countr_zero(from.element->bytes))(from, to);
}

/// What a whole buffer must start as to hold the contents of `array`, if that needs no cells.
const Buffer::Start *startOf(const Array &array) {
  const Buffer::Start *start = array.buffer->start();
  if (!start || array.element != &array.buffer->element())
    return nullptr;
  return std::holds_alternative<Scalar>(*start) || (array.firstByte() == 0 && array.isDense())
             ? start
             : nullptr;
}

} // namespace

int64_t countOf(Indices sizes) {
  int64_t count = 1;
  for (const int64_t size : sizes)
    if (llvm::MulOverflow(count, size, count))
      count = INT64_MAX;
  return count;
}

Shape rowMajorStrides(Indices sizes) {
  Shape strides(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim-- > 1;)
    strides[dim - 1] = strides[dim] * sizes[dim];
  return strides;
}

Shape shapeOf(mlir::VectorType type) {
  Shape shape(type.getShape());
  for (const auto [size, isScalable] : llvm::zip(shape, type.getScalableDims()))
    size *= isScalable ? kVectorScale : 1;
  return shape;
}

Shape delinearized(int64_t position, Indices sizes) {
  Shape index(sizes.size());
  for (size_t dim = sizes.size(); dim-- > 0; position /= sizes[dim])
    index[dim] = position % sizes[dim];
  return index;
}

bool advance(llvm::MutableArrayRef<int64_t> index, Indices sizes) {
  for (size_t dim = index.size(); dim-- > 0;) {
    if (++index[dim] < sizes[dim])
      return true;
    index[dim] = 0;
  }
  return false;
}

void forEachIndex(Indices sizes, llvm::function_ref<void(Indices)> visit) {
  if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return;
  Shape index(sizes.size());
  do
    visit(index);
  while (advance(index, sizes));
}

std::string listed(Indices numbers) {
  return concat(
      '[', joined(llvm::map_range(numbers, [](int64_t each) { return concat(each); }), ", "), ']');
}

Array Array::make(const Element &element, Indices sizes, const Buffer::Start &start,
                  int64_t width) {
  return {std::make_shared<Buffer>(element, countOf({countOf(sizes), width}), start),
          &element,
          Shape(sizes),
          rowMajorStrides(sizes),
          0,
          width};
}

Array Array::make(mlir::ShapedType type, Indices sizes, const Buffer::Start &start, bool hasGaps) {
  auto vector = dyn_cast<mlir::VectorType>(type.getElementType());
  if (auto tensor = dyn_cast<mlir::RankedTensorType>(type);
      tensor && tensor.getEncoding() &&
      tensor.getEncoding().getDialect().getNamespace() == "sparse_tensor")
    throw CannotRun("a sparse tensor");
  Array array = make(elementOf(type), sizes, start, vector ? countOf(shapeOf(vector)) : 1);
  array.isMemRef = isa<mlir::BaseMemRefType>(type);
  auto memref = dyn_cast<mlir::MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return array;
  llvm::SmallVector<int64_t> strides;
  if (failed(memref.getStridesAndOffset(strides, array.offset)))
    throw CannotRun("a layout that is not strided");
  if (mlir::ShapedType::isDynamic(array.offset))
    array.offset = hasGaps ? 3 : 0;
  // Dynamic strides step over all that the static ones reach.
  int64_t reach = 1;
  for (const auto [size, stride] : llvm::zip(sizes, strides))
    if (mlir::ShapedType::isStatic(stride))
      reach = std::max(reach, size * std::abs(stride));
  reach += hasGaps ? 1 : 0;
  for (size_t dim = sizes.size(); dim-- > 0;)
    array.strides[dim] =
        mlir::ShapedType::isStatic(strides[dim])
            ? strides[dim]
            : std::exchange(reach, reach * std::max<int64_t>(sizes[dim], 1) + (hasGaps ? 1 : 0));
  const auto [first, end] = array.span();
  array.shift = first < 0 ? static_cast<int64_t>(-first) : 0;
  const auto cells = std::min<Int128>((end + array.shift) / array.element->bytes, INT64_MAX);
  array.buffer = std::make_shared<Buffer>(*array.element, static_cast<int64_t>(cells), start);
  // Seeded values go by index, so that they do not depend on the layout.
  if (std::holds_alternative<Seeding>(start) && (array.firstByte() != 0 || !array.isDense())) {
    // The cells between them hold other numbers.
    Seeding between = std::get<Seeding>(start);
    between.seed = mixed(between.seed, 0);
    array.buffer->reset(between);
    copy(make(*array.element, sizes, start, array.width), array);
  }
  return array;
}

int64_t Array::byteAt(Indices index) const {
  int64_t position = offset;
  for (size_t dim = 0; dim < index.size(); ++dim)
    position += index[dim] * strides[dim];
  return shift + position * elementBytes();
}

bool Array::contains(Indices index) const {
  for (size_t dim = 0; dim < index.size(); ++dim)
    if (index[dim] < 0 || index[dim] >= sizes[dim])
      return false;
  return true;
}

std::pair<Int128, Int128> Array::span() const {
  Int128 first = offset;
  Int128 last = offset;
  for (size_t dim = 0; dim < rank(); ++dim) {
    if (sizes[dim] == 0)
      return {0, 0};
    (strides[dim] < 0 ? first : last) += Int128{sizes[dim] - 1} * strides[dim];
  }
  return {shift + first * elementBytes(), shift + (last + 1) * elementBytes()};
}

bool Array::isInsideBuffer() const {
  const auto [first, end] = span();
  return first >= 0 && first <= end && end <= buffer->bytes();
}

bool Array::isDense() const {
  int64_t expected = 1;
  for (size_t dim = rank(); dim-- > 0; expected *= sizes[dim])
    if (sizes[dim] != 1 && strides[dim] != expected)
      return count() == 0;
  return true;
}

bool Array::coversBuffer() const {
  return firstByte() == 0 && isDense() && count() * elementBytes() == buffer->bytes();
}

Scalar Array::atByte(int64_t byte) const {
  Scalar value;
  buffer->read(*element, byte, 0, 1, &value.bits, &value.taint);
  return value;
}

void Array::setAtByte(int64_t byte, const Scalar &value) const {
  buffer->write(*element, byte, 0, 1, &value.bits, value.taint ? &value.taint : nullptr);
}

bool Array::read(int64_t first, size_t count, void *lanes, Taint *taints) const {
  if (isDense())
    return buffer->read(*element, firstByte() + first * element->bytes, element->bytes, count,
                        lanes, taints);
  if (width > 1)
    return scalars().read(first, count, lanes, taints);
  bool isOpen = false;
  std::fill_n(taints, count, 0);
  for (size_t done = 0; done < count;) {
    const Shape index = delinearized(first + static_cast<int64_t>(done), sizes);
    const size_t length = std::min<size_t>(count - done, sizes.back() - index.back());
    isOpen |=
        buffer->read(*element, byteAt(index), strides.back() * element->bytes, length,
                     static_cast<std::byte *>(lanes) + done * element->laneBytes, taints + done);
    done += length;
  }
  return isOpen;
}

Array Array::scalars() const {
  Array result = *this;
  if (width == 1)
    return result;
  for (int64_t &stride : result.strides)
    stride *= width;
  result.offset *= width;
  result.sizes.push_back(std::exchange(result.width, 1));
  result.strides.push_back(1);
  return result;
}

Array Array::slice(Indices offsets, Indices newSizes, Indices steps) const {
  Array result = *this;
  for (size_t dim = 0; dim < offsets.size(); ++dim) {
    result.offset += offsets[dim] * strides[dim];
    result.sizes[dim] = newSizes[dim];
    result.strides[dim] *= steps.empty() ? 1 : steps[dim];
  }
  return result;
}

Array Array::along(size_t dim, int64_t first, int64_t length, int64_t step) const {
  Array result = *this;
  result.offset += first * strides[dim];
  result.sizes[dim] = length;
  result.strides[dim] *= step;
  return result;
}

Array Array::row(Indices leading) const {
  Array result = *this;
  for (size_t dim = 0; dim < leading.size(); ++dim)
    result.offset += leading[dim] * strides[dim];
  result.sizes.erase(result.sizes.begin(), result.sizes.begin() + leading.size());
  result.strides.erase(result.strides.begin(), result.strides.begin() + leading.size());
  return result;
}

Array Array::permuted(Indices order) const {
  Array result = *this;
  for (size_t dim = 0; dim < order.size(); ++dim) {
    result.sizes[dim] = sizes[order[dim]];
    result.strides[dim] = strides[order[dim]];
  }
  return result;
}

Array Array::spread(Indices dims, Indices newSizes) const {
  Array view = *this;
  view.sizes = Shape(newSizes);
  view.strides.assign(newSizes.size(), 0);
  for (const auto [dim, size, stride] : llvm::zip(dims, sizes, strides))
    view.strides[dim] = size == 1 ? 0 : stride;
  return view;
}

Array Array::withoutRepeats() const {
  Array result = *this;
  for (size_t dim = 0; dim < rank(); ++dim)
    if (strides[dim] == 0)
      result.sizes[dim] = std::min<int64_t>(sizes[dim], 1);
  return result;
}

Array Array::reshaped(Indices newSizes) const {
  Array result = *this;
  result.sizes = Shape(newSizes);
  result.strides = rowMajorStrides(newSizes);
  return result;
}

Array Array::clone() const {
  Array result = make(*element, sizes, Scalar(), width);
  copy(*this, result);
  return result;
}

void forEachBatch(const Array &array, llvm::function_ref<void(int64_t, int64_t, size_t)> visit) {
  forEachBatchOfBoth(array, array, [&](int64_t at, int64_t stride, int64_t, int64_t, size_t count) {
    visit(at, stride, count);
  });
}

void copy(const Array &from, const Array &to) {
  if (from.count() == 0)
    return;
  if (from.buffer == to.buffer) {
    if (!isSameView(from, to))
      copy(from.clone(), to);
    return;
  }
  if (to.coversBuffer() && to.element == &to.buffer->element()) {
    if (const Buffer::Start *start = startOf(from)) {
      to.buffer->reset(*start);
      return;
    }
    to.buffer->discard();
  }
  if (from.element == to.element && plainDataOf(from) && plainDataOf(to)) {
    copyCells(from, to);
    return;
  }
  std::array<Int128, kBatch> lanes;
  std::array<Taint, kBatch> taints;
  forEachBatchOfBoth(
      from, to, [&](int64_t at, int64_t stride, int64_t toAt, int64_t toStride, size_t count) {
        const bool isOpen =
            from.buffer->read(*from.element, at, stride, count, lanes.data(), taints.data());
        to.buffer->write(*to.element, toAt, toStride, count, lanes.data(),
                         isOpen ? taints.data() : nullptr);
      });
}

void fill(const Array &array, const Scalar &value) {
  copy(Array::make(*array.element, array.sizes, value, array.width), array);
}

std::optional<Scalar> splatOf(const Array &array) {
  const Buffer::Start *start = startOf(array);
  const auto *splat = start ? std::get_if<Scalar>(start) : nullptr;
  return splat ? std::optional(*splat) : std::nullopt;
}

bool isSameView(const Array &a, const Array &b) {
  if (a.firstByte() != b.firstByte() || a.sizes != b.sizes || a.elementBytes() != b.elementBytes())
    return false;
  for (size_t dim = 0; dim < a.rank(); ++dim)
    if (a.sizes[dim] > 1 && a.strides[dim] != b.strides[dim])
      return false;
  return true;
}

bool shareCells(const Array &a, const Array &b) {
  if (a.buffer != b.buffer)
    return false;
  const auto first = static_cast<int64_t>(std::max(a.span().first, b.span().first));
  const auto end = static_cast<int64_t>(std::min(a.span().second, b.span().second));
  if (first >= end)
    return false;
  requireMemory((end - first) / 8);
  const unsigned grain = a.buffer->grain();
  std::vector<bool> isInA((end - first) >> grain);
  const auto forEachPiece = [&](const Array &array, auto visit) {
    forEachBatch(array, [&](int64_t at, int64_t stride, size_t count) {
      for (; count > 0; --count, at += stride)
        for (int64_t byte = std::max(at, first); byte < std::min(at + array.element->bytes, end);
             byte += 1 << grain)
          visit((byte - first) >> grain);
    });
  };
  bool shares = false;
  forEachPiece(a, [&](int64_t piece) { isInA[piece] = true; });
  forEachPiece(b, [&](int64_t piece) { shares = shares || isInA[piece]; });
  return shares;
}

Taint firstTaint(const Array &array) {
  if (!array.buffer->hasTaints() || array.count() == 0)
    return 0;
  if (const Buffer::Start *start = array.buffer->start())
    return std::get<Scalar>(*start).taint;
  Taint found = 0;
  std::array<Taint, kBatch> taints;
  forEachBatch(array, [&](int64_t at, int64_t stride, size_t count) {
    if (!found && array.buffer->readTaints(*array.element, at, stride, count, taints.data()))
      found = *llvm::find_if(taints, std::identity());
  });
  return found;
}

} // namespace irscope::interpreter
