#pragma once

#include "interpreter/machine/Array.h"

#include <mlir/IR/AffineMap.h>

namespace irscope::interpreter {

/// An affine expression, prepared. Its inputs are the dimensions and then the symbols.
class Formula {
public:
  Formula(mlir::AffineExpr expr, unsigned dimensions);
  static std::vector<Formula> allOf(mlir::AffineMap map);

  /// Nothing if it divides by a number that is not positive.
  [[nodiscard]] std::optional<int64_t> at(Indices inputs) const {
    return with([&](unsigned input) { return inputs[input]; });
  }
  template <class Input> [[nodiscard]] std::optional<int64_t> with(Input input) const {
    // Unsigned, so that it wraps around.
    uint64_t sum = constant;
    for (const Term &term : terms)
      sum += static_cast<uint64_t>(input(term.input)) * term.factor;
    return isLinear() ? sum : plusRest(sum, input);
  }
  /// Whether it is `constant` and `terms` alone.
  [[nodiscard]] bool isLinear() const { return rest_.empty(); }

  struct Term {
    unsigned input;
    int64_t factor;
  };
  int64_t constant = 0;
  llvm::SmallVector<Term, 2> terms;

private:
  struct Nonlinear {
    mlir::AffineExprKind kind;
    int64_t factor;
    std::vector<Formula> sides;
  };

  [[nodiscard]] std::optional<int64_t> plusRest(uint64_t sum,
                                                llvm::function_ref<int64_t(unsigned)> input) const;
  void add(mlir::AffineExpr expr, int64_t factor, unsigned dimensions);

  std::vector<Nonlinear> rest_;
};

} // namespace irscope::interpreter
