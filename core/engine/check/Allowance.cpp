#include "check/Allowance.h"

#include "interpreter/Walks.h"
#include "interpreter/machine/Rounding.h"

#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>

namespace irscope::interpreter {

namespace {

bool isDefined(const Number &number) { return number.kind != Number::Kind::Undefined; }

bool areEqual(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Infinite if one of them is not finite and the other is something else.
double distanceOf(const Number &a, const Number &b) {
  const auto part = [](double x, double y) {
    return areEqual(x, y) ? 0 : std::isfinite(x - y) ? std::abs(x - y) : INFINITY;
  };
  return std::max(part(a.real, b.real), part(a.imaginary, b.imaginary));
}

bool isFinite(const Number &number) {
  return std::isfinite(number.real) && std::isfinite(number.imaginary);
}

Int128 integerOf(const Number &number) {
  if (number.isWide())
    return Int128{number.high} << 64 | static_cast<uint64_t>(number.integer);
  return number.integer;
}

} // namespace

bool Allowance::accepts(const Number &before, const Number &after, Read readBefore,
                        Read readAfter) const {
  if (!isDefined(before) || !isDefined(after) || before.isReal() != after.isReal())
    return !isDefined(before);
  const double distance = distanceOf(before, after);
  if (before.isReal() ? distance == 0 : integerOf(before) == integerOf(after))
    return true;
  const int finiteSides = isFinite(before) + isFinite(after);
  const bool hasOneNaN = std::isnan(before.real) != std::isnan(after.real);
  if (allowsReordering && (overflowed ? finiteSides < 2 : finiteSides == 0 && hasOneNaN))
    return true;
  const auto reaches = [&](llvm::ArrayRef<Outcome> runs, Read read, const Number &own,
                           const Number &other) {
    return llvm::any_of(runs, [&](const Outcome &run) {
      const Number moved = read(run);
      if (!isDefined(moved))
        return false;
      if (own.isReal())
        return std::isinf(distance) ? std::isinf(distanceOf(own, moved))
                                    : distance <= factor * distanceOf(own, moved);
      // An integer that is made of floats may be anything between those that were seen.
      const auto [low, high] = std::minmax({integerOf(own), integerOf(moved)});
      return low <= integerOf(other) && integerOf(other) <= high;
    });
  };
  return reaches(ofBefore, readBefore, before, after) || reaches(ofAfter, readAfter, after, before);
}

bool allowsReordering(mlir::Operation *root) {
  return hasOp(root, [](mlir::Operation *op) {
    const llvm::StringRef name = op->getName().getStringRef();
    auto structured = dyn_cast<mlir::linalg::LinalgOp>(op);
    const bool reduces =
        (structured && structured.getNumReductionLoops() > 0) ||
        llvm::is_contained({"vector.reduction", "vector.multi_reduction", "vector.contract",
                            "vector.outerproduct", "vector.scan", "scf.reduce.return",
                            "affine.parallel", "linalg.softmax", "memref.atomic_rmw"},
                           name);
    return reduces || FastMath(op).hasAny || name.starts_with("tosa.") ||
           name.starts_with("complex.");
  });
}

} // namespace irscope::interpreter
