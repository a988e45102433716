#pragma once

#include "interpreter/machine/Array.h"
#include "session/Evaluation.h"

namespace irscope::interpreter {

/// What a scalar, vector, tensor or memref holds, for reading after a run. It needs no MLIRContext,
/// and copies of it share their elements. Positions are row-major, whatever the layout.
class Datum {
public:
  Datum() = default;
  explicit Datum(const Array &array) : array_(array.scalars()) {}

  /// Empty for a scalar. The scalars of a vector element are one more dimension.
  [[nodiscard]] Indices shape() const { return array_.sizes; }
  [[nodiscard]] int64_t count() const { return array_.count(); }
  /// Has `name`, `isFloat()` and `epsilon()`. Equal types have one address.
  [[nodiscard]] const Element &element() const { return *array_.element; }

  /// Elements that are no numbers, such as memrefs, read as undefined.
  void read(int64_t first, llvm::MutableArrayRef<Number> numbers) const;
  [[nodiscard]] Number at(int64_t position) const;
  [[nodiscard]] Contents contents(size_t most, int64_t first = 0) const;
  [[nodiscard]] bool hasAnyShape() const { return array_.buffer->hasAnyShape; }
  [[nodiscard]] const Array &array() const { return array_; }
  /// The first position from `first` on where the bits differ or only one is undefined, or count().
  /// Both must have one element type and count. Seeded elements that nothing wrote take no time.
  [[nodiscard]] int64_t firstUnlike(const Datum &other, int64_t first = 0) const;
  /// A copy that later writes of a run do not reach. Throws LimitReached.
  [[nodiscard]] Datum kept() const { return Datum(array_.clone()); }
  /// Elements that are a function of their position take none.
  [[nodiscard]] int64_t bytesHeld() const {
    return array_.buffer->start() ? 0 : array_.buffer->bytes();
  }

private:
  Array array_;
};

Number numberOf(const Element &element, const Scalar &scalar);

} // namespace irscope::interpreter
