#include "interpreter/dialects/Loops.h"

namespace irscope::interpreter {
namespace {

void requirePositive(PreparedOp &prepared, Int128 stride) {
  if (stride <= 0)
    prepared.fail(FaultKind::Undefined,
                  concat("has the step ", static_cast<int64_t>(stride), ", which is not positive"));
}

} // namespace

void runLoop(PreparedOp &prepared, Int128 lower, Int128 upper, Int128 stride,
             unsigned firstCarried) {
  requirePositive(prepared, stride);
  if (lower >= upper) {
    prepared.passTo(prepared.results, firstCarried);
    return;
  }
  Block &body = prepared.body();
  const auto carried = llvm::ArrayRef(body.arguments).drop_front();
  Cell &counter = *body.arguments[0];
  const mlir::Type type = counter.source.getType();
  const unsigned spare = type.isIndex() ? 0 : 64 - type.getIntOrFloatBitWidth();
  prepared.passTo(carried, firstCarried);
  while (lower < upper) {
    counter.scalar = Scalar::ofInteger(static_cast<int64_t>(lower) << spare >> spare);
    lower += stride;
    body.run().passTo(lower < upper ? carried : prepared.results);
  }
}

void runInParallel(PreparedOp &prepared, Indices lower, Indices upper, Indices strides,
                   llvm::function_ref<void()> iterate) {
  Shape trips;
  for (const auto [from, to, stride] : llvm::zip(lower, upper, strides)) {
    requirePositive(prepared, stride);
    trips.push_back(std::clamp<Int128>((Int128{to} - from + stride - 1) / stride, 0, INT64_MAX));
  }
  Races &races = prepared.machine.races;
  races.enterLoop(prepared.op);
  prepared.machine.inAnyOrder(trips, [&](Indices trip) {
    for (size_t dim = 0; dim < trip.size(); ++dim)
      prepared.body().arguments[dim]->scalar =
          Scalar::ofInteger(lower[dim] + trip[dim] * strides[dim]);
    races.nextIteration();
    iterate();
  });
  races.leaveLoop();
}

void runBranch(PreparedOp &prepared, unsigned region) {
  if (!prepared.regions[region].empty())
    run(prepared.regions[region]).passTo(prepared.results);
}

} // namespace irscope::interpreter
