#include "interpreter/machine/Formula.h"

namespace irscope::interpreter {

using Kind = mlir::AffineExprKind;

Formula::Formula(mlir::AffineExpr expr, unsigned dimensions) { add(expr, 1, dimensions); }

std::vector<Formula> Formula::allOf(mlir::AffineMap map) {
  std::vector<Formula> formulas;
  for (const mlir::AffineExpr result : map.getResults())
    formulas.emplace_back(result, map.getNumDims());
  return formulas;
}

void Formula::add(mlir::AffineExpr expr, int64_t factor, unsigned dimensions) {
  if (auto number = dyn_cast<mlir::AffineConstantExpr>(expr)) {
    constant += factor * number.getValue();
  } else if (auto dim = dyn_cast<mlir::AffineDimExpr>(expr)) {
    terms.push_back({dim.getPosition(), factor});
  } else if (auto symbol = dyn_cast<mlir::AffineSymbolExpr>(expr)) {
    terms.push_back({dimensions + symbol.getPosition(), factor});
  } else {
    auto binary = cast<mlir::AffineBinaryOpExpr>(expr);
    auto right = dyn_cast<mlir::AffineConstantExpr>(binary.getRHS());
    if (expr.getKind() == Kind::Add) {
      add(binary.getLHS(), factor, dimensions);
      add(binary.getRHS(), factor, dimensions);
    } else if (expr.getKind() == Kind::Mul && right) {
      add(binary.getLHS(), factor * right.getValue(), dimensions);
    } else {
      rest_.push_back(
          {expr.getKind(),
           factor,
           {Formula(binary.getLHS(), dimensions), Formula(binary.getRHS(), dimensions)}});
    }
  }
}

std::optional<int64_t> Formula::plusRest(uint64_t sum,
                                         llvm::function_ref<int64_t(unsigned)> input) const {
  for (const Nonlinear &part : rest_) {
    const auto left = part.sides[0].with(input);
    const auto right = part.sides[1].with(input);
    if (!left || !right || (part.kind != Kind::Mul && *right <= 0))
      return std::nullopt;
    const uint64_t value = part.kind == Kind::Mul        ? static_cast<uint64_t>(*left) * *right
                           : part.kind == Kind::Mod      ? llvm::mod(*left, *right)
                           : part.kind == Kind::FloorDiv ? llvm::divideFloorSigned(*left, *right)
                                                         : llvm::divideCeilSigned(*left, *right);
    sum += value * part.factor;
  }
  return sum;
}

} // namespace irscope::interpreter
