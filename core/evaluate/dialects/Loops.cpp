#include "evaluate/dialects/Loops.h"

namespace irscope::evaluate {
namespace {

void requirePositive(Step &step, Int128 stride) {
  if (stride <= 0)
    step.fail(FaultKind::Undefined, concat("has the step ", static_cast<int64_t>(stride)));
}

} // namespace

void runLoop(Step &step, Int128 lower, Int128 upper, Int128 stride, unsigned firstCarried) {
  requirePositive(step, stride);
  if (lower >= upper) {
    step.passTo(step.results, firstCarried);
    return;
  }
  Block &body = step.body();
  const auto carried = llvm::ArrayRef(body.arguments).drop_front();
  Cell &counter = *body.arguments[0];
  const mlir::Type type = counter.source.getType();
  const unsigned spare = type.isIndex() ? 0 : 64 - type.getIntOrFloatBitWidth();
  step.passTo(carried, firstCarried);
  while (lower < upper) {
    counter.scalar = Scalar::ofInteger(static_cast<int64_t>(lower) << spare >> spare);
    lower += stride;
    body.run().passTo(lower < upper ? carried : step.results);
  }
}

void runInParallel(Step &step, Indices lower, Indices upper, Indices strides,
                   llvm::function_ref<void()> iterate) {
  Shape trips;
  for (const auto [from, to, stride] : llvm::zip(lower, upper, strides)) {
    requirePositive(step, stride);
    trips.push_back(std::clamp<Int128>((Int128{to} - from + stride - 1) / stride, 0, INT64_MAX));
  }
  Races &races = step.machine.races;
  races.enterLoop(step.op);
  forEachIndex(trips, [&](Indices trip) {
    for (size_t dim = 0; dim < trip.size(); ++dim)
      step.body().arguments[dim]->scalar = Scalar::ofInteger(lower[dim] + trip[dim] * strides[dim]);
    races.nextIteration();
    iterate();
  });
  races.leaveLoop();
}

void runBranch(Step &step, unsigned region) {
  if (!step.regions[region].empty())
    run(step.regions[region]).passTo(step.results);
}

} // namespace irscope::evaluate
