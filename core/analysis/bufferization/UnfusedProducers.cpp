#include "analysis/bufferization/UnfusedProducers.h"

#include "analysis/bufferization/Roots.h"
#include "analysis/passes/Schedules.h"
#include "analysis/provenance/Lineage.h"

namespace irscope::analysis {

std::optional<UnfusedProducer> unfusedProducerBehind(const Trace &trace, const Reason &reason) {
  const DecisionRow *decision = decisionBehind(trace, reason);
  const TransformRow *transform =
      decision ? transformBehind(trace, blamedFor(trace, reason)) : nullptr;
  if (!transform)
    return std::nullopt;
  const uint32_t application = transform->application;
  while (transform &&
         (transform->application != application || transform->status == TransformStatus::Running))
    transform = transformAt(trace, transform->step + 1);
  if (!transform)
    return std::nullopt;
  const Snapshot ir(trace, transform->step);
  for (const Handle &handle : handlesOf(trace, *transform)) {
    if (!handle.isResult || handle.number != 0 || handle.count != 1)
      continue;
    const OpId consumer = handle.payload.front().op;
    // A linalg op's destinations are its last operands.
    const auto operands = static_cast<uint32_t>(ir.version(consumer).operands.size());
    for (uint32_t operand = operands - std::min(operands, trace.op(consumer).resultCount);
         operand < operands; ++operand) {
      const OpId slice = trace.value(ir.operand(consumer, operand)).op;
      const OpId producer = trace.value(ir.operand(slice, 0)).op;
      if (trace.opName(slice) == "tensor.extract_slice" &&
          trace.opName(producer).starts_with("linalg.") &&
          ir.parent(producer) != ir.parent(consumer))
        return UnfusedProducer{transform, producer, operand};
    }
  }
  return std::nullopt;
}

} // namespace irscope::analysis
