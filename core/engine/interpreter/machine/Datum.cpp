#include "interpreter/machine/Datum.h"

#include "support/Text.h"

namespace irscope::interpreter {
namespace {

bool startAlike(const Array &a, const Array &b) {
  const Buffer::Start *ours = a.buffer->start();
  const Buffer::Start *theirs = b.buffer->start();
  if (!ours || !theirs || &a.buffer->element() != &b.buffer->element())
    return false;
  if (const auto *seeding = std::get_if<Seeding>(ours))
    return std::holds_alternative<Seeding>(*theirs) && *seeding == std::get<Seeding>(*theirs) &&
           isSameView(a, b);
  const auto &splat = std::get<Scalar>(*ours);
  const auto *other = std::get_if<Scalar>(theirs);
  if (!other || splat.taint || other->taint)
    return other && splat.taint && other->taint;
  return std::memcmp(&splat.bits.wide, &other->bits.wide, a.element->laneBytes) == 0;
}

} // namespace

Number numberOf(const Element &element, const Scalar &scalar) {
  Number number;
  if (scalar.taint || element.kind >= Element::Kind::MemRef)
    return number;
  if (element.part) {
    number = {Number::Kind::Complex, 0, scalar.bits.complex.re, scalar.bits.complex.im};
  } else if (element.isFloat()) {
    number.kind = element.lane == Lane::Single ? Number::Kind::Single : Number::Kind::Double;
    number.real = element.toDouble(scalar.bits);
  } else if (element.lane == Lane::Wide && scalar.bits.wide != scalar.bits.integer) {
    const llvm::APInt pattern = element.toPattern(scalar.bits);
    number = {element.isUnsigned ? Number::Kind::WideUnsigned : Number::Kind::WideSigned,
              scalar.bits.integer, element.toDouble(scalar.bits)};
    number.high =
        (element.isUnsigned ? pattern.zext(128) : pattern.sext(128)).extractBitsAsZExtValue(64, 64);
  } else if (element.isUnsigned && element.bits <= 64) {
    number.kind = Number::Kind::Unsigned;
    number.integer = scalar.bits.integer & llvm::maskTrailingOnes<uint64_t>(element.bits);
  } else {
    number.kind = Number::Kind::Signed;
    number.integer = scalar.bits.integer;
  }
  return number;
}

void Datum::read(int64_t first, llvm::MutableArrayRef<Number> numbers) const {
  std::array<Int128, kBatch> lanes;
  std::array<Taint, kBatch> taints;
  for (size_t done = 0; done < numbers.size(); done += kBatch) {
    const size_t length = std::min(kBatch, numbers.size() - done);
    const bool isOpen = array_.read(first + done, length, lanes.data(), taints.data());
    for (size_t index = 0; index < length; ++index)
      numbers[done + index] = numberOf(
          element(), {element().laneAt(lanes.data(), index), isOpen ? taints[index] : Taint{}});
  }
}

Number Datum::at(int64_t position) const {
  return numberOf(element(), array_.at(delinearized(position, shape())));
}

Contents Datum::contents(size_t most, int64_t first) const {
  Contents contents;
  for (const int64_t size : shape())
    contents.type += concat(size, 'x');
  contents.type += element().name;
  contents.shape.assign(shape().begin(), shape().end());
  contents.count = count();
  contents.skipped = first;
  contents.first.resize(std::min<uint64_t>(most, contents.count - first));
  read(first, contents.first);
  return contents;
}

int64_t Datum::firstUnlike(const Datum &other, int64_t first) const {
  if (startAlike(array_, other.array_))
    return count();
  const size_t bytes = element().laneBytes;
  std::array<std::array<std::byte, kBatch * sizeof(Bits)>, 2> lanes;
  std::array<std::array<Taint, kBatch>, 2> taints;
  for (const int64_t end = count(); first < end; first += kBatch) {
    const size_t length = std::min<int64_t>(kBatch, end - first);
    const bool ours = array_.read(first, length, lanes[0].data(), taints[0].data());
    const bool theirs = other.array_.read(first, length, lanes[1].data(), taints[1].data());
    if (!ours && !theirs && std::memcmp(lanes[0].data(), lanes[1].data(), length * bytes) == 0)
      continue;
    for (size_t index = 0; index < length; ++index) {
      const bool isOpen = ours && taints[0][index];
      if (isOpen != (theirs && taints[1][index]) ||
          (!isOpen && std::memcmp(&lanes[0][index * bytes], &lanes[1][index * bytes], bytes) != 0))
        return first + index;
    }
  }
  return count();
}

} // namespace irscope::interpreter
