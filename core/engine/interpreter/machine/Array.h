#pragma once

#include "interpreter/machine/Buffer.h"

#include <mlir/IR/BuiltinTypes.h>

namespace irscope::interpreter {

using Shape = llvm::SmallVector<int64_t, 4>;
using Indices = llvm::ArrayRef<int64_t>;

/// The machine that scalable vectors are run for.
inline constexpr int64_t kVectorScale = 2;

/// The product, or the largest integer if that is less.
int64_t countOf(Indices sizes);
Shape rowMajorStrides(Indices sizes);
Shape shapeOf(mlir::VectorType type);
Shape delinearized(int64_t position, Indices sizes);
/// Steps to the next index in row-major order; false after the last.
bool advance(llvm::MutableArrayRef<int64_t> index, Indices sizes);
void forEachIndex(Indices sizes, llvm::function_ref<void(Indices)> visit);
/// "[1, 2]"
std::string listed(Indices numbers);

/// A tensor, a vector or a memref: a strided view of a buffer. Nothing here checks an access.
struct Array {
  std::shared_ptr<Buffer> buffer;
  const Element *element = nullptr;
  Shape sizes;
  Shape strides;
  int64_t offset = 0;
  int64_t width = 1; ///< Scalars in an element, which may be a vector.
  int64_t shift = 0; ///< Bytes before the element at offset 0.
  bool isMemRef = false;
  /// A tensor whose users may write to the memref behind it.
  bool isWritable = false;

  /// Dense, on a buffer of its own.
  static Array make(const Element &element, Indices sizes, const Buffer::Start &start = Scalar(),
                    int64_t width = 1);
  /// The same with the element of `type`, and with its layout if it is a memref. With `hasGaps`, a
  /// dynamic offset is not 0 and dynamic strides skip cells.
  static Array make(mlir::ShapedType type, Indices sizes, const Buffer::Start &start = Scalar(),
                    bool hasGaps = false);

  explicit operator bool() const { return buffer != nullptr; }
  [[nodiscard]] size_t rank() const { return sizes.size(); }
  [[nodiscard]] int64_t count() const { return countOf(sizes); }
  [[nodiscard]] int64_t elementBytes() const { return width * element->bytes; }
  [[nodiscard]] int64_t firstByte() const { return shift + offset * elementBytes(); }
  [[nodiscard]] int64_t byteAt(Indices index) const;
  [[nodiscard]] bool contains(Indices index) const;
  /// The first byte, and the one after the last.
  [[nodiscard]] std::pair<Int128, Int128> span() const;
  [[nodiscard]] bool isInsideBuffer() const;
  [[nodiscard]] bool isDense() const;
  [[nodiscard]] bool coversBuffer() const;

  [[nodiscard]] Scalar atByte(int64_t byte) const;
  void setAtByte(int64_t byte, const Scalar &value) const;
  [[nodiscard]] Scalar at(Indices index) const { return atByte(byteAt(index)); }
  void set(Indices index, const Scalar &value) const { setAtByte(byteAt(index), value); }
  /// For a dense array.
  [[nodiscard]] Scalar flat(int64_t position) const {
    return atByte(firstByte() + position * element->bytes);
  }
  void setFlat(int64_t position, const Scalar &value) const {
    setAtByte(firstByte() + position * element->bytes, value);
  }
  /// At most a batch of scalars, in row-major order. Returns whether it filled `taints`.
  bool read(int64_t first, size_t count, void *lanes, Taint *taints) const;

  /// With the scalars of a vector element as one more dimension.
  [[nodiscard]] Array scalars() const;
  /// Without `steps`, they are 1.
  [[nodiscard]] Array slice(Indices offsets, Indices newSizes, Indices steps = {}) const;
  /// A slice of one dimension.
  [[nodiscard]] Array along(size_t dim, int64_t first, int64_t length, int64_t step = 1) const;
  /// What is left when the first dimensions are fixed.
  [[nodiscard]] Array row(Indices leading) const;
  [[nodiscard]] Array permuted(Indices order) const;
  /// A view of `newSizes` whose dimensions `dims` are this array's. It repeats along the others,
  /// and where it has the size 1.
  [[nodiscard]] Array spread(Indices dims, Indices newSizes) const;
  /// With a size of 1 where the stride is 0.
  [[nodiscard]] Array withoutRepeats() const;
  /// For a dense array.
  [[nodiscard]] Array reshaped(Indices newSizes) const;
  /// A dense value with the same contents.
  [[nodiscard]] Array clone() const;
  /// Itself if it is dense.
  [[nodiscard]] Array dense() const { return isDense() ? *this : clone(); }
};

/// Calls `visit` with the first byte, the stride and the count of each batch of scalars.
void forEachBatch(const Array &array, llvm::function_ref<void(int64_t, int64_t, size_t)> visit);
/// The sizes must agree.
void copy(const Array &from, const Array &to);
void fill(const Array &array, const Scalar &value);
/// The one value of all cells, if that is known without looking at them.
std::optional<Scalar> splatOf(const Array &array);
/// Whether each index names the same cell in both.
bool isSameView(const Array &a, const Array &b);
bool shareCells(const Array &a, const Array &b);
/// Of the first cell that is undefined, or 0.
Taint firstTaint(const Array &array);

/// The cells of a dense array, if it has them and none is undefined.
inline std::byte *plainDataOf(const Array &array) {
  const Buffer &buffer = *array.buffer;
  return buffer.data() && !buffer.hasTaints() ? buffer.data() + array.firstByte() : nullptr;
}
/// The same for a vector that nothing else uses, so that the next one of its type can take its
/// place.
inline std::byte *spareDataOf(const Array &vector) {
  return vector.buffer.use_count() == 1 ? plainDataOf(vector) : nullptr;
}

/// What an SSA value holds: a scalar, unless there is an array.
struct Value {
  Value() = default;
  Value(const Scalar &scalar) : scalar(scalar) {}
  Value(Array array) : array(std::move(array)) {}

  Scalar scalar;
  Array array;
};

} // namespace irscope::interpreter
