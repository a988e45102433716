#include "interpreter/dialects/Lanewise.h"

#include <cmath>

namespace irscope::interpreter {
namespace {

using llvm::APInt;

Exact integerPower(Integers x) {
  APInt result(x[0].getBitWidth(), 1);
  if (x[1].isNegative()) {
    if (x[0].isZero())
      return Batch::Trouble::Poison;
    if (x[0].isOne() || x[0].isAllOnes())
      return x[1][0] ? x[0] : result;
    return result - 1;
  }
  APInt square = x[0];
  for (unsigned bit = 0; bit < x[1].getActiveBits(); ++bit, square *= APInt(square))
    if (x[1][bit])
      result *= square;
  return result;
}

void floatPower(Batch &batch) {
  const Element &element = *batch.types.in[0];
  for (size_t lane = 0; lane < batch.count; ++lane)
    batch.put(lane, element.fromDouble(std::pow(element.toDouble(batch.get(0, lane)),
                                                batch.get(1, lane).integer)));
}

void sineAndCosine(Batch &batch) {
  const Element &element = *batch.types.in[0];
  for (size_t lane = 0; lane < batch.count; ++lane) {
    const double x = element.toDouble(batch.get(0, lane));
    batch.put(lane, element.fromDouble(std::sin(x)));
    batch.put(lane, element.fromDouble(std::cos(x)), 1);
  }
}

Ops::MakeKernel inDoubles(void (*compute)(Batch &)) {
  return [=](const Signature &types) {
    if (types.in[0]->lane == Lane::Wide)
      throw CannotRun("the type " + types.in[0]->name);
    return compute;
  };
}

/// A function of the C library.
struct Unary {
  const char *name;
  float (*single)(float);
  double (*real)(double);
};

constexpr auto kUnary = std::to_array<Unary>({
    {"math.acos", acosf, acos},    {"math.acosh", acoshf, acosh}, {"math.asin", asinf, asin},
    {"math.asinh", asinhf, asinh}, {"math.atan", atanf, atan},    {"math.atanh", atanhf, atanh},
    {"math.cbrt", cbrtf, cbrt},    {"math.ceil", ceilf, ceil},    {"math.cos", cosf, cos},
    {"math.cosh", coshf, cosh},    {"math.erf", erff, erf},       {"math.erfc", erfcf, erfc},
    {"math.exp", expf, exp},       {"math.exp2", exp2f, exp2},    {"math.expm1", expm1f, expm1},
    {"math.floor", floorf, floor}, {"math.log", logf, log},       {"math.log10", log10f, log10},
    {"math.log1p", log1pf, log1p}, {"math.log2", log2f, log2},    {"math.round", roundf, round},
    {"math.sin", sinf, sin},       {"math.sinh", sinhf, sinh},    {"math.tan", tanf, tan},
    {"math.tanh", tanhf, tanh},    {"math.trunc", truncf, trunc}, {"math.roundeven", rintf, rint},
});

} // namespace

void addMath(Ops &ops) {
  for (const Unary &unary : kUnary)
    ops.addKernel(unary.name, floatKernel<1>([&unary]<class Real>(Real x) {
                    if constexpr (std::is_same_v<Real, float>)
                      return unary.single(x);
                    else
                      return unary.real(x);
                  }));
  ops.addKernel("math.absf", floatKernel<1>([](auto x) { return std::fabs(x); }));
  ops.addKernel("math.sqrt", floatKernel<1>([](auto x) { return std::sqrt(x); }));
  ops.addKernel("math.rsqrt", floatKernel<1>([](auto x) { return 1 / std::sqrt(x); }));
  ops.addKernel("math.atan2", floatKernel<2>([](auto y, auto x) { return std::atan2(y, x); }));
  ops.addKernel("math.powf", floatKernel<2>([](auto x, auto y) { return std::pow(x, y); }));
  ops.addKernel("math.copysign",
                floatKernel<2>([](auto x, auto y) { return std::copysign(x, y); }));
  ops.addKernel("math.fma",
                floatKernel<3>([](auto a, auto b, auto c) { return std::fma(a, b, c); }));
  ops.addKernel("math.clampf", floatKernel<3>([](auto x, auto low, auto high) {
                  return std::max(std::min(x, high), low);
                }));
  ops.addKernel("math.isfinite", floatKernel<1, true>([](auto x) { return std::isfinite(x); }));
  ops.addKernel("math.isinf", floatKernel<1, true>([](auto x) { return std::isinf(x); }));
  ops.addKernel("math.isnan", floatKernel<1, true>([](auto x) { return std::isnan(x); }));
  ops.addKernel("math.isnormal", [](const Signature &types) {
    return onPatterns([semantics = types.in[0]->semantics](Integers x) -> Exact {
      return APInt(1, llvm::APFloat(*semantics, x[0]).isNormal());
    });
  });
  ops.addKernel("math.fpowi", inDoubles(floatPower));
  ops.addKernel("math.sincos", inDoubles(sineAndCosine));
  ops.addKernel("math.ipowi", patternKernel(integerPower));
  ops.addKernel("math.absi", patternKernel([](Integers x) -> Exact { return x[0].abs(); }));
  ops.addKernel("math.ctlz", patternKernel([](Integers x) -> Exact {
                  return APInt(x[0].getBitWidth(), x[0].countl_zero());
                }));
  ops.addKernel("math.cttz", patternKernel([](Integers x) -> Exact {
                  return APInt(x[0].getBitWidth(), x[0].countr_zero());
                }));
  ops.addKernel("math.ctpop", patternKernel([](Integers x) -> Exact {
                  return APInt(x[0].getBitWidth(), x[0].popcount());
                }));
}

} // namespace irscope::interpreter
