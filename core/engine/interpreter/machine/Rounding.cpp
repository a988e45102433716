#include "interpreter/machine/Rounding.h"

#include <cfenv>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

namespace {

/// How far an approximation of a math function is moved, as a share of the result or of 1.
constexpr double kApproximationError = 0x1p-17;
/// A complex op is lowered to several real ones, each of which rounds.
constexpr double kComplexRoundings = 2;

bool isArithmetic(llvm::StringRef name) {
  return llvm::is_contained(
      {"arith.addf", "arith.subf", "arith.mulf", "arith.divf", "vector.fma", "math.fma"}, name);
}

bool mayRound(llvm::StringRef name) {
  const auto [dialect, op] = name.split('.');
  return isArithmetic(name) ||
         ((dialect == "math" || dialect == "complex") &&
          !llvm::is_contained({"absf", "copysign", "ceil", "floor", "round", "roundeven", "trunc",
                               "clampf", "create", "neg", "conj", "re", "im"},
                              op));
}

/// No wider type tells whether a double was rounded. One that ends in many zeros mostly was not.
bool looksExact(double value) { return (std::bit_cast<uint64_t>(value) & 0xfffff) == 0; }

} // namespace

FastMath::FastMath(mlir::Operation *op) {
  const auto read = [this]<class Flags>(Flags flags) {
    hasAny = flags != Flags::none;
    noNaN = bitEnumContainsAll(flags, Flags::nnan);
    noInfinity = bitEnumContainsAll(flags, Flags::ninf);
    noSignedZero = bitEnumContainsAll(flags, Flags::nsz);
    contracts = bitEnumContainsAll(flags, Flags::contract);
  };
  if (auto fast = dyn_cast_or_null<mlir::arith::ArithFastMathInterface>(op);
      fast && fast.getFastMathFlagsAttr())
    read(fast.getFastMathFlagsAttr().getValue());
  if (auto fast = dyn_cast_or_null<mlir::LLVM::FastmathFlagsInterface>(op);
      fast && fast.getFastmathAttr())
    read(fast.getFastmathAttr().getValue());
}

struct RandomRounder::Freedom {
  bool rounds;
  bool isApproximated;
  bool hasFreeZero;
};

RandomRounder::RandomRounder(const RandomRounding &options, Outcome &outcome,
                             mlir::MLIRContext *context)
    : options_(options), outcome_(outcome), double_(cellOf(mlir::Float64Type::get(context))),
      random_(options.seed) {
  active = this;
}

Bits RandomRounder::moved(const Element &element, Bits nearest, std::optional<double> exact,
                          const Freedom &freedom) {
  const double value = element.toDouble(nearest);
  if (std::isnan(value) || (value == 0 && freedom.hasFreeZero)) {
    outcome_.wasRounded = true;
    return toss() ? element.fromDouble(-value) : nearest;
  }
  if (std::isinf(value) || !freedom.rounds)
    return nearest;
  if (freedom.isApproximated) {
    outcome_.wasRounded = true;
    const double error = kApproximationError * std::max(std::abs(value), 1.0);
    nearest = element.fromDouble(toss() ? value + error : value - error);
  }
  if (exact ? *exact == value : looksExact(value))
    return nearest;
  outcome_.wasRounded = true;
  return toss() ? nearest
                : element.neighbour(nearest, exact ? std::abs(*exact) > std::abs(value) : toss());
}

void RandomRounder::moveComplex(Batch &batch) {
  const Element &element = *batch.types.out[0];
  outcome_.wasRounded = true;
  for (size_t lane = 0; lane < batch.count; ++lane) {
    Bits value = element.laneAt(batch.out[0], lane);
    const double error =
        kComplexRoundings * element.epsilon() * std::hypot(value.complex.re, value.complex.im);
    if (!std::isfinite(error))
      continue;
    value.complex.re += toss() ? error : -error;
    value.complex.im += toss() ? error : -error;
    element.narrow(&value, 1);
    batch.put(lane, value);
  }
}

Compute RandomRounder::wrap(llvm::StringRef name, const Signature &types, Compute exact,
                            const std::function<Compute(const Signature &)> &make) {
  const Element &element = *types.out[0];
  const FastMath flags(types.op);
  // A narrowing cast rounds as it must, unless a flag lets it be dropped.
  const Freedom freedom{mayRound(name) || (name == "arith.truncf" && flags.contracts),
                        options_.approximated.contains(name.str()),
                        flags.noSignedZero || name.ends_with("numf")};
  if (element.part && freedom.rounds)
    return [this, exact = std::move(exact)](Batch &batch) {
      exact(batch);
      moveComplex(batch);
    };
  if (!element.isFloat() || element.lane == Lane::Wide || !(freedom.rounds || freedom.hasFreeZero))
    return exact;
  auto wideTypes = std::make_shared<Signature>(types);
  for (const Element *&each : llvm::concat<const Element *>(wideTypes->in, wideTypes->out))
    each = each->isFloat() ? &double_ : each;
  std::optional<Compute> wide;
  if (element.lane == Lane::Single)
    wide = make(*wideTypes);
  const bool adds = name == "arith.addf" || name == "arith.subf";
  return [=, this, &element, exact = std::move(exact),
          overflows = isArithmetic(name) && name != "arith.divf"](Batch &batch) {
    exact(batch);
    std::array<std::array<double, kBatch>, 5> room;
    Batch again(*wideTypes, batch.count);
    again.in = batch.in;
    again.out = {room[3].data(), room[4].data()};
    for (const auto [which, operand] : llvm::enumerate(batch.types.in)) {
      if (!operand->isFloat())
        continue;
      again.in[which] = room[which].data();
      for (size_t lane = 0; lane < batch.count; ++lane)
        room[which][lane] = operand->toDouble(batch.get(which, lane));
    }
    if (wide)
      (*wide)(again);
    for (size_t lane = 0; lane < batch.count; ++lane) {
      const Bits nearest = element.laneAt(batch.out[0], lane);
      const double value = element.toDouble(nearest);
      std::optional<double> precise = wide ? std::optional(room[3][lane]) : std::nullopt;
      // A sum that lost a whole term may look exact, and is not.
      if (!wide && adds &&
          std::abs(value) == std::max(std::abs(room[0][lane]), std::abs(room[1][lane])) &&
          room[0][lane] != 0 && room[1][lane] != 0)
        precise = 2 * value;
      outcome_.overflowed |= overflows && std::isinf(value) && std::isfinite(room[0][lane]) &&
                             std::isfinite(room[1][lane]);
      batch.put(lane, moved(element, nearest, precise, freedom));
    }
  };
}

void RandomRounder::runDirected(llvm::function_ref<void()> work) {
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(toss() ? FE_UPWARD : FE_DOWNWARD);
  work();
  std::fesetround(FE_TONEAREST);
  outcome_.wasRounded |= std::fetestexcept(FE_INEXACT) != 0;
  outcome_.overflowed |= std::fetestexcept(FE_OVERFLOW) != 0;
}

} // namespace irscope::interpreter
