#include "interpreter/machine/Ops.h"

#include <complex>

namespace irscope::interpreter {
namespace {

using Complex = std::complex<double>;

Complex complexAt(const Batch &batch, size_t which, size_t lane) {
  if (which >= batch.types.in.size())
    return {};
  const Element &element = *batch.types.in[which];
  const Bits value = batch.get(which, lane);
  return element.part ? Complex(value.complex.re, value.complex.im) : element.toDouble(value);
}

/// Operands and results that are real have no imaginary part. All is computed in doubles.
Ops::MakeKernel complexKernel(Complex (*function)(Complex, Complex)) {
  return [=](const Signature &) {
    return [=](Batch &batch) {
      const Element &element = *batch.types.out[0];
      for (size_t lane = 0; lane < batch.count; ++lane) {
        const Complex result = function(complexAt(batch, 0, lane), complexAt(batch, 1, lane));
        Bits value;
        if (element.part) {
          value.complex = {result.real(), result.imag()};
          element.narrow(&value, 1);
        } else {
          value = element.fromDouble(result.real());
        }
        batch.put(lane, value);
      }
    };
  };
}

Complex power(Complex a, Complex b) { return b == 0.0 ? 1 : std::pow(a, b); }

} // namespace

void addComplex(Ops &ops) {
  using C = Complex;
  const auto add = [&](const char *name, C (*function)(C, C)) {
    ops.addKernel(concat("complex.", name), complexKernel(function));
  };
  add("abs", [](C a, C) -> C { return std::abs(a); });
  add("add", [](C a, C b) { return a + b; });
  add("angle", [](C a, C) -> C { return std::arg(a); });
  add("atan2",
      [](C y, C x) { return C(0, -1) * std::log((x + C(0, 1) * y) / std::sqrt(x * x + y * y)); });
  add("conj", [](C a, C) { return std::conj(a); });
  add("cos", [](C a, C) { return std::cos(a); });
  add("create", [](C a, C b) { return C(a.real(), b.real()); });
  add("div", [](C a, C b) { return a / b; });
  add("eq", [](C a, C b) -> C { return a == b; });
  add("exp", [](C a, C) { return std::exp(a); });
  add("expm1", [](C a, C) {
    const double half = std::sin(a.imag() / 2);
    return C(std::expm1(a.real()) * std::cos(a.imag()) - 2 * half * half, std::exp(a).imag());
  });
  add("im", [](C a, C) -> C { return a.imag(); });
  add("log", [](C a, C) { return std::log(a); });
  add("log1p", [](C a, C) {
    return std::abs(a) < 0.5 ? C(std::log1p(2 * a.real() + std::norm(a)) / 2, std::arg(a + 1.0))
                             : std::log(a + 1.0);
  });
  add("mul", [](C a, C b) { return a * b; });
  add("neg", [](C a, C) { return -a; });
  add("neq", [](C a, C b) -> C { return a != b; });
  add("pow", power);
  add("powi", power);
  add("re", [](C a, C) -> C { return a.real(); });
  add("rsqrt", [](C a, C) { return 1.0 / std::sqrt(a); });
  add("sign", [](C a, C) { return a == 0.0 ? a : a / std::abs(a); });
  add("sin", [](C a, C) { return std::sin(a); });
  add("sqrt", [](C a, C) { return std::sqrt(a); });
  add("sub", [](C a, C b) { return a - b; });
  add("tan", [](C a, C) { return std::tan(a); });
  add("tanh", [](C a, C) { return std::tanh(a); });
  ops.addAlias("complex.bitcast", "arith.bitcast");
  ops.addPrepared("complex.constant", [](PreparedOp &first) {
    const auto parts = first.op->getAttrOfType<mlir::ArrayAttr>("value");
    const auto partAt = [&](unsigned which) {
      auto real = dyn_cast<mlir::FloatAttr>(parts[which]);
      return real ? real.getValueAsDouble()
                  : cast<mlir::IntegerAttr>(parts[which]).getValue().signedRoundToDouble();
    };
    Scalar value;
    value.bits.complex = {partAt(0), partAt(1)};
    return prepareConstant(first, value);
  });
}

} // namespace irscope::interpreter
