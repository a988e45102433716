#pragma once

#include "interpreter/machine/Kernel.h"

#include <random>

namespace irscope::interpreter {

/// The fastmath flags of an op of any dialect, as far as they free its result.
struct FastMath {
  explicit FastMath(mlir::Operation *op);

  bool hasAny = false;
  bool noNaN = false;
  bool noInfinity = false;
  bool noSignedZero = false;
  bool contracts = false;
};

/// While one lives, kernels that are made round each inexact result up or down at random, and
/// choose the signs that are free: those of NaN, and of zero under `nsz`.
class RandomRounder {
public:
  RandomRounder(const RandomRounding &options, Outcome &outcome, mlir::MLIRContext *context);
  ~RandomRounder() { active = nullptr; }
  RandomRounder(const RandomRounder &) = delete;
  RandomRounder &operator=(const RandomRounder &) = delete;

  /// `exact` is the kernel of the op of that name. `make` makes it for other types.
  Compute wrap(llvm::StringRef name, const Signature &types, Compute exact,
               const std::function<Compute(const Signature &)> &make);
  /// Runs native arithmetic with the processor rounding up or down.
  void runDirected(llvm::function_ref<void()> work);

  static inline RandomRounder *active = nullptr;

private:
  struct Freedom;

  bool toss() { return random_() >> 63; }
  /// `exact` is the result with more bits, if that is known.
  Bits moved(const Element &element, Bits nearest, std::optional<double> exact,
             const Freedom &freedom);
  void moveComplex(Batch &batch);

  const RandomRounding &options_;
  Outcome &outcome_;
  const Element &double_;
  std::mt19937_64 random_;
};

} // namespace irscope::interpreter
