#include "interpreter/machine/Element.h"

#include "interpreter/machine/Stop.h"

#include <mlir/IR/BuiltinTypes.h>

#include <bit>
#include <map>
#include <mlir/Dialect/Quant/IR/QuantTypes.h>

namespace irscope::interpreter {
namespace {

using llvm::APFloat;
using llvm::APInt;
using std::bit_cast;

constexpr uint32_t kSign = 0x80000000;
constexpr uint32_t kExponent = 0x7f800000;

// The 16-bit floats have conversions that the compiler can vectorize. APFloat does all others.

float halfToFloat(uint16_t half) {
  const uint32_t magnitude = (half & 0x7fffU) << 13;
  const auto finite = bit_cast<uint32_t>(bit_cast<float>(magnitude) * 0x1p112F);
  return bit_cast<float>((half & 0x8000U) << 16 |
                         ((half & 0x7c00U) == 0x7c00U ? magnitude | kExponent : finite));
}

/// `value` must be a half already.
uint16_t floatToHalf(float value) {
  const auto bits = bit_cast<uint32_t>(value);
  const auto finite = bit_cast<uint32_t>(std::fabs(value) * 0x1p-112F);
  return (bits & kSign) >> 16 | (((bits & kExponent) == kExponent ? bits : finite) >> 13 & 0x7fffU);
}

float roundToHalf(float value) {
  // Adding a power of two 13 places above pushes out the bits that a half lacks.
  const auto power = bit_cast<float>(bit_cast<uint32_t>(value) & kExponent);
  const float shifter = std::min(std::max(power, 0x1p-14F), 0x1p16F) * 0x1p13F;
  const float rounded = std::fabs(value) + shifter - shifter;
  return std::copysign(rounded > 65504 ? INFINITY : rounded, value);
}

float roundToBrain(float value) {
  const auto bits = bit_cast<uint32_t>(value);
  const uint32_t rounded = std::isnan(value) ? bits | 0x400000U : bits + 0x7fffU + (bits >> 16 & 1);
  return bit_cast<float>(rounded & 0xffff0000U);
}

bool isHalf(const Element &element) { return element.semantics == &APFloat::IEEEhalf(); }
bool isBrain(const Element &element) { return element.semantics == &APFloat::BFloat(); }

/// Every value of a float type of one byte.
const std::array<float, 256> &tableOf(const Element &element) {
  static std::map<const Element *, std::array<float, 256>> tables;
  const auto [entry, isNew] = tables.try_emplace(&element);
  for (unsigned pattern = 0; isNew && pattern < 1U << element.bits; ++pattern)
    entry->second[pattern] = element.fromPattern(APInt(element.bits, pattern)).single;
  return entry->second;
}

template <class Cell, class Number, class Convert>
void loadAs(const std::byte *__restrict from, int64_t stride, size_t count, void *lanes,
            Convert convert) {
  auto *__restrict to = static_cast<Number *>(lanes);
  const auto each = [&](int64_t step) {
    for (size_t index = 0; index < count; ++index) {
      Cell cell;
      std::memcpy(&cell, from + static_cast<int64_t>(index) * step, sizeof cell);
      to[index] = convert(cell);
    }
  };
  // A constant stride lets the loop be vectorized.
  if (stride == sizeof(Cell))
    each(sizeof(Cell));
  else
    each(stride);
}

template <class Cell, class Number, class Convert>
void storeAs(const void *lanes, size_t count, std::byte *to, int64_t stride, Convert convert) {
  const auto *from = static_cast<const Number *>(lanes);
  const auto each = [&](int64_t step) {
    for (size_t index = 0; index < count; ++index) {
      const auto cell = static_cast<Cell>(convert(from[index]));
      std::memcpy(to + static_cast<int64_t>(index) * step, &cell, sizeof cell);
    }
  };
  if (stride == sizeof(Cell))
    each(sizeof(Cell));
  else
    each(stride);
}

template <class Number, class Change> void update(void *lanes, size_t count, Change change) {
  auto *numbers = static_cast<Number *>(lanes);
  for (size_t index = 0; index < count; ++index)
    numbers[index] = change(numbers[index]);
}

/// Calls `use` with a signed integer of that many bytes.
template <class Use> void withInteger(unsigned bytes, Use use) {
  switch (bytes) {
  case 1:
    return use(int8_t{});
  case 2:
    return use(int16_t{});
  case 4:
    return use(int32_t{});
  case 8:
    return use(int64_t{});
  default:
    return use(Int128{});
  }
}

Element describe(mlir::Type type) {
  Element element;
  llvm::raw_string_ostream(element.name) << type;
  if (type.isIntOrIndex()) {
    element.kind = Element::Kind::Integer;
    element.bits = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    element.isUnsigned = type.isUnsignedInteger() || element.bits == 1;
    element.lane = element.bits > 64 ? Lane::Wide : Lane::Integer;
  } else if (auto real = dyn_cast<mlir::FloatType>(type)) {
    element.kind = Element::Kind::Float;
    element.semantics = &real.getFloatSemantics();
    element.bits = APFloat::getSizeInBits(*element.semantics);
    element.lane = element.bits > 64 ? Lane::Wide : real.isF64() ? Lane::Double : Lane::Single;
  } else if (auto complex = dyn_cast<mlir::ComplexType>(type)) {
    element.kind = Element::Kind::Complex;
    element.part = &cellOf(complex.getElementType());
    element.bits = 2 * element.part->bits;
    element.lane = Lane::Wide;
    if (element.part->isInteger() && element.part->bits > 32)
      throw CannotRun("the type " + element.name);
  } else if (isa<mlir::BaseMemRefType>(type)) {
    element.kind = Element::Kind::MemRef;
  }
  if (element.bits == 0 || element.bits > 128 || isa<mlir::TensorType>(type))
    throw CannotRun("the type " + element.name);
  element.bytes = element.part ? 2 * element.part->bytes : std::bit_ceil((element.bits + 7) / 8);
  element.laneBytes = element.lane == Lane::Wide ? 16 : element.lane == Lane::Single ? 4 : 8;
  element.isPlain = element.bits == 8 * element.laneBytes;
  return element;
}

} // namespace

double Element::epsilon() const {
  return part ? part->epsilon()
         : semantics
             ? std::ldexp(1.0, 1 - static_cast<int>(APFloat::semanticsPrecision(*semantics)))
             : 0;
}

void Element::load(const std::byte *from, int64_t stride, size_t count, void *lanes) const {
  if (stride == 0 && count > 1) {
    Bits one;
    load(from, 0, 1, &one);
    fillLanes(lanes, count, one);
  } else if (isPlain) {
    withInteger(bytes, [&]<class Cell>(Cell) {
      loadAs<Cell, Cell>(from, stride, count, lanes, std::identity());
    });
  } else if (isInteger() && lane == Lane::Integer) {
    withInteger(bytes, [&]<class Cell>(Cell) {
      loadAs<Cell, int64_t>(from, stride, count, lanes, [](Cell cell) -> int64_t { return cell; });
    });
    if (bits != 8 * bytes)
      narrow(lanes, count);
  } else if (isHalf(*this)) {
    loadAs<uint16_t, float>(from, stride, count, lanes, [](uint16_t h) { return halfToFloat(h); });
  } else if (isBrain(*this)) {
    loadAs<uint16_t, uint32_t>(from, stride, count, lanes, [](uint32_t b) { return b << 16; });
  } else if (isFloat() && bytes == 1) {
    const std::array<float, 256> &table = tableOf(*this);
    loadAs<uint8_t, float>(from, stride, count, lanes, [&](uint8_t cell) { return table[cell]; });
  } else {
    for (size_t index = 0; index < count; ++index, from += stride) {
      std::array<uint64_t, 2> words{};
      std::memcpy(words.data(), from, bytes);
      setLane(lanes, index, fromPattern(APInt(128, words).trunc(bits)));
    }
  }
}

void Element::store(const void *lanes, size_t count, std::byte *to, int64_t stride) const {
  if (isPlain && std::cmp_equal(stride, bytes) && count > 1) {
    std::memmove(to, lanes, count * bytes);
  } else if (isPlain) {
    withInteger(bytes, [&]<class Cell>(Cell) {
      storeAs<Cell, Cell>(lanes, count, to, stride, std::identity());
    });
  } else if (isInteger() && lane == Lane::Integer) {
    const auto mask = llvm::maskTrailingOnes<uint64_t>(bits);
    withInteger(bytes, [&]<class Cell>(Cell) {
      storeAs<Cell, uint64_t>(lanes, count, to, stride, [=](uint64_t lane) { return lane & mask; });
    });
  } else if (isHalf(*this)) {
    storeAs<uint16_t, float>(lanes, count, to, stride, [](float f) { return floatToHalf(f); });
  } else if (isBrain(*this)) {
    storeAs<uint16_t, uint32_t>(lanes, count, to, stride, [](uint32_t f) { return f >> 16; });
  } else {
    for (size_t index = 0; index < count; ++index, to += stride)
      std::memcpy(to, toPattern(laneAt(lanes, index)).zext(128).getRawData(), bytes);
  }
}

void Element::narrow(void *lanes, size_t count) const {
  if (isPlain)
    return;
  if (isInteger()) {
    const unsigned spare = 8 * laneBytes - bits;
    if (bits == 32)
      update<int64_t>(lanes, count, [](int64_t lane) { return static_cast<int32_t>(lane); });
    else if (lane == Lane::Integer)
      update<int64_t>(lanes, count, [=](int64_t lane) { return lane << spare >> spare; });
    else
      update<Int128>(lanes, count, [=](Int128 lane) { return lane << spare >> spare; });
  } else if (part) {
    update<double>(lanes, 2 * count, [&](double x) { return part->toDouble(part->fromDouble(x)); });
  } else if (isHalf(*this)) {
    update<float>(lanes, count, [](float lane) { return roundToHalf(lane); });
  } else if (isBrain(*this)) {
    update<float>(lanes, count, [](float lane) { return roundToBrain(lane); });
  } else if (lane == Lane::Single) {
    update<float>(lanes, count, [&](float lane) { return fromFloat(APFloat(lane)).single; });
  }
}

Bits Element::laneAt(const void *lanes, size_t index) const {
  Bits value;
  withInteger(laneBytes, [&]<class Number>(Number) {
    std::memcpy(static_cast<void *>(&value), static_cast<const Number *>(lanes) + index,
                sizeof(Number));
  });
  return value;
}

void Element::setLane(void *lanes, size_t index, const Bits &value) const {
  fillLanes(static_cast<std::byte *>(lanes) + index * laneBytes, 1, value);
}

void Element::fillLanes(void *lanes, size_t count, const Bits &value) const {
  withInteger(laneBytes, [&]<class Number>(Number number) {
    std::memcpy(&number, &value, sizeof number);
    std::fill_n(static_cast<Number *>(lanes), count, number);
  });
}

APInt Element::toPattern(const Bits &value) const {
  if (part)
    return part->toPattern(part->fromDouble(value.complex.im))
        .concat(part->toPattern(part->fromDouble(value.complex.re)));
  if (lane == Lane::Wide)
    return APInt(128, bit_cast<std::array<uint64_t, 2>>(value.wide)).trunc(bits);
  if (lane != Lane::Single)
    return APInt(64, value.integer).trunc(bits);
  if (bits == 32 || isHalf(*this) || isBrain(*this)) {
    uint32_t cell = 0;
    store(&value, 1, reinterpret_cast<std::byte *>(&cell), 0);
    return {bits, cell};
  }
  return toFloat(value).bitcastToAPInt();
}

Bits Element::fromPattern(const APInt &pattern) const {
  Bits value;
  if (part) {
    value.complex = {
        part->toDouble(part->fromPattern(pattern.trunc(part->bits))),
        part->toDouble(part->fromPattern(pattern.extractBits(part->bits, part->bits)))};
  } else if (lane == Lane::Wide) {
    std::memcpy(&value.wide, pattern.sext(128).getRawData(), sizeof value.wide);
  } else if (lane != Lane::Single) {
    value.integer = pattern.getSExtValue();
  } else if (bits == 32 || isHalf(*this) || isBrain(*this)) {
    load(reinterpret_cast<const std::byte *>(pattern.getRawData()), 0, 1, &value);
  } else {
    value.single = APFloat(*semantics, pattern).convertToFloat();
  }
  return value;
}

APFloat Element::toFloat(const Bits &value) const {
  if (lane != Lane::Single)
    return {*semantics, toPattern(value)};
  APFloat number(value.single);
  bool losesInfo = false;
  number.convert(*semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return number;
}

Bits Element::fromFloat(APFloat value, llvm::RoundingMode mode) const {
  // APFloat aborts on what a format cannot say at all.
  if (value.isNaN() && !APFloat::semanticsHasNaN(*semantics))
    value = APFloat(0.0);
  if (!APFloat::semanticsHasSignedRepr(*semantics))
    value.clearSign();
  bool losesInfo = false;
  value.convert(*semantics, mode, &losesInfo);
  return fromPattern(value.bitcastToAPInt());
}

double Element::toDouble(const Bits &value) const {
  if (lane == Lane::Single)
    return value.single;
  if (lane == Lane::Double)
    return value.real;
  if (!isFloat())
    return toPattern(value).roundToDouble(!isUnsigned);
  APFloat number = toFloat(value);
  bool losesInfo = false;
  number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesInfo);
  return number.convertToDouble();
}

Bits Element::fromDouble(double value) const {
  Bits result;
  if (lane == Lane::Double)
    result.real = value;
  else if (isFloat() && bits == 32)
    result.single = static_cast<float>(value);
  else if (isFloat())
    result = fromFloat(APFloat(value));
  else if (part)
    result.complex = {part->toDouble(part->fromDouble(value)), 0};
  else
    result = fromInteger(static_cast<int64_t>(value));
  return result;
}

Bits Element::fromInteger(int64_t value) const {
  if (isFloat() || part)
    return fromDouble(static_cast<double>(value));
  Bits result;
  result.wide = value;
  narrow(&result, 1);
  return result;
}

Bits Element::neighbour(const Bits &value, bool isFartherOut) const {
  if (!isFartherOut && toDouble(value) == 0)
    return value;
  APInt pattern = toPattern(value);
  const Bits next = fromPattern(isFartherOut ? ++pattern : --pattern);
  const double was = toDouble(value);
  const double is = toDouble(next);
  return std::isfinite(is) && std::signbit(is) == std::signbit(was) ? next : value;
}

const Element &cellOf(mlir::Type type) {
  if (auto vector = dyn_cast<mlir::VectorType>(type))
    type = vector.getElementType();
  if (auto quantized = dyn_cast<mlir::quant::QuantizedType>(type))
    type = quantized.getStorageType();
  // By what the type says, and not by its address, which a later context may use again.
  using Key = std::tuple<const void *, unsigned, const Element *>;
  static std::map<Key, Element> elements;
  auto integer = dyn_cast<mlir::IntegerType>(type);
  auto complex = dyn_cast<mlir::ComplexType>(type);
  const Key key{type.getTypeID().getAsOpaquePointer(),
                integer ? integer.getWidth() * 4 + integer.getSignedness() : 0,
                complex ? &cellOf(complex.getElementType()) : nullptr};
  auto found = elements.find(key);
  if (found == elements.end()) {
    found = elements.emplace(key, describe(type)).first;
    if (found->second.kind >= Element::Kind::MemRef)
      found->second.name = isa<mlir::BaseMemRefType>(type) ? "memref" : "opaque";
  }
  return found->second;
}

const Element &elementOf(mlir::Type type) {
  auto shaped = dyn_cast<mlir::ShapedType>(type);
  return cellOf(shaped ? shaped.getElementType() : type);
}

} // namespace irscope::interpreter
