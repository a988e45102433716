#pragma once

#include <llvm/ADT/APFloat.h>
#include <mlir/IR/Types.h>

// Has a function compiled once more, for processors with wider vectors.
#ifdef __x86_64__
#define IRSCOPE_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define IRSCOPE_WIDE_VECTORS
#endif

namespace irscope::interpreter {

using Int128 = __int128;

/// A number as it is computed with. Integers are sign-extended, so `true` is -1. Floats of up to
/// 32 bits are `single`, and those of more than 64 are their bits in `wide`.
union Bits {
  Int128 wide = 0;
  int64_t integer;
  float single;
  double real;
  struct {
    double re, im;
  } complex;

  template <class Number> Number &as() {
    if constexpr (std::is_same_v<Number, float>)
      return single;
    else if constexpr (std::is_same_v<Number, double>)
      return real;
    else if constexpr (sizeof(Number) == sizeof integer)
      return reinterpret_cast<Number &>(integer);
    else
      return reinterpret_cast<Number &>(wide);
  }
};

/// Why a value is undefined: uninitialized or poison. It indexes the machine's table; 0 is not
/// undefined.
using Taint = uint16_t;

struct Scalar {
  Bits bits;
  Taint taint = 0;

  static Scalar ofInteger(int64_t value) {
    Scalar scalar;
    scalar.bits.integer = value;
    return scalar;
  }
};

/// How many elements are computed at once. An array of so many, each a member of Bits, is "lanes".
inline constexpr size_t kBatch = 512;

/// Which member of Bits a type uses.
enum class Lane : uint8_t { Integer, Single, Double, Wide };

/// A scalar type. Equal types have one address.
struct Element {
  /// A `MemRef` is a handle that the machine gave out. An `Opaque` can only be passed around.
  enum class Kind : uint8_t { Integer, Float, Complex, MemRef, Opaque };

  std::string name;
  Kind kind = Kind::Opaque;
  Lane lane = Lane::Integer;
  unsigned bits = 64;
  unsigned bytes = 8; ///< In memory; a power of two.
  unsigned laneBytes = 8;
  bool isUnsigned = false;
  /// Whether a lane and a cell of memory are the same bytes.
  bool isPlain = true;
  const llvm::fltSemantics *semantics = nullptr;
  const Element *part = nullptr; ///< Of a complex number.

  [[nodiscard]] bool isFloat() const { return kind == Kind::Float; }
  [[nodiscard]] bool isInteger() const { return kind == Kind::Integer; }
  /// The distance from 1 to the next number.
  [[nodiscard]] double epsilon() const;

  /// `stride` is in bytes.
  void load(const std::byte *from, int64_t stride, size_t count, void *lanes) const;
  void store(const void *lanes, size_t count, std::byte *to, int64_t stride) const;
  /// Makes lanes that were computed in a wider type values of this one.
  void narrow(void *lanes, size_t count) const;

  [[nodiscard]] Bits laneAt(const void *lanes, size_t index) const;
  void setLane(void *lanes, size_t index, const Bits &value) const;
  void fillLanes(void *lanes, size_t count, const Bits &value) const;

  [[nodiscard]] llvm::APInt toPattern(const Bits &value) const;
  [[nodiscard]] Bits fromPattern(const llvm::APInt &pattern) const;
  [[nodiscard]] llvm::APFloat toFloat(const Bits &value) const;
  [[nodiscard]] Bits
  fromFloat(llvm::APFloat value,
            llvm::RoundingMode mode = llvm::RoundingMode::NearestTiesToEven) const;
  /// For integers and floats.
  [[nodiscard]] double toDouble(const Bits &value) const;
  [[nodiscard]] Bits fromDouble(double value) const;
  [[nodiscard]] Bits fromInteger(int64_t value) const;
  /// The next float away from zero or towards it; the same one if that is not finite.
  [[nodiscard]] Bits neighbour(const Bits &value, bool isFartherOut) const;
};

/// The scalars that `type` is or holds. Throws CannotRun.
const Element &elementOf(mlir::Type type);
/// The same for a type that is the element of another, where a memref is a handle.
const Element &cellOf(mlir::Type type);

} // namespace irscope::interpreter
