#include "interpreter/dialects/Reductions.h"

#include "interpreter/machine/Ops.h"

namespace irscope::interpreter {

using Kind = mlir::arith::AtomicRMWKind;

Kernel combinerOf(Kind kind, const Element &element) {
  if (kind == Kind::assign)
    throw CannotRun("a reduction that assigns");
  std::string name = ("arith." + stringifyEnum(kind)).str();
  if (llvm::is_contained({Kind::maxs, Kind::maxu, Kind::mins, Kind::minu}, kind))
    name += 'i';
  return Ops::all().binary(name, element);
}

Scalar identityOf(Kind kind, const Element &element) {
  switch (kind) {
  case Kind::mulf:
  case Kind::muli:
    return {element.fromInteger(1)};
  case Kind::andi:
  case Kind::minu:
    return {element.fromInteger(-1)};
  case Kind::maxs:
    return {element.fromPattern(llvm::APInt::getSignedMinValue(element.bits))};
  case Kind::mins:
    return {element.fromPattern(llvm::APInt::getSignedMaxValue(element.bits))};
  case Kind::maximumf:
    return {element.fromDouble(-INFINITY)};
  case Kind::minimumf:
    return {element.fromDouble(INFINITY)};
  case Kind::maxnumf:
  case Kind::minnumf:
    return {element.fromDouble(NAN)};
  default:
    return {};
  }
}

} // namespace irscope::interpreter
