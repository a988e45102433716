// A schedule fuses an op into a loop, and leaves the producer of its destination outside.

#include "analysis/bufferization/UnfusedProducers.h"
#include "explain/passes/Schedules.h"
#include "suggest/edits/Edits.h"
#include "support/Text.h"

namespace irscope::suggest {

std::vector<Fusion> fusionsFor(const Trace &trace, const std::vector<analysis::Entry> &ledger) {
  std::map<uint32_t, Fusion> byLine;
  for (const analysis::Entry &entry : ledger) {
    const auto unfused = entry.survives && entry.copies()
                             ? analysis::unfusedProducerBehind(trace, entry.reason)
                             : std::nullopt;
    if (!unfused)
      continue;
    const TransformRow &transform = *unfused->transform;
    const std::vector<analysis::Handle> handles = analysis::handlesOf(trace, transform);
    const std::string consumer =
        explain::nameOf(trace, *std::ranges::find(handles, true, &analysis::Handle::isResult)).text;
    if (!consumer.starts_with('%'))
      continue;
    const std::string_view any = "!transform.any_op";
    const std::string toOne = concat(" : (", any, ") -> ", any);
    const auto name = [&](std::string_view role) { return concat('%', role, '_', transform.line); };
    byLine[transform.line] = {
        &transform,
        trace.result(unfused->producer, 0),
        {concat(name("tile"), " = transform.get_producer_of_operand ", consumer, '[',
                unfused->operand, ']', toOne),
         concat(name("producer"), " = transform.get_producer_of_operand ", name("tile"), "[0]",
                toOne),
         concat(name("loop"), " = transform.get_parent_op ", name("tile"), toOne),
         concat(name("fused"), ":2 = transform.structured.fuse_into_containing_op ",
                name("producer"), " into ", name("loop"), " : (", any, ", ", any, ") -> (", any,
                ", ", any, ')')}};
  }
  const auto fusions = std::views::values(byLine);
  return {fusions.begin(), fusions.end()};
}

void fuseProducers(const Evidence &evidence) {
  const auto &[source, ir, paid, patch] = evidence;
  for (const Fusion &fusion : fusionsFor(ir.trace(), paid)) {
    if (!source.has(fusion.after->op))
      continue;
    const std::vector<OpId> ops = ir.ops(ir.block(fusion.after->op));
    patch.insertBefore(*std::next(std::ranges::find(ops, fusion.after->op)), fusion.lines);
    patch.commit(fusion.made);
  }
}

} // namespace irscope::suggest
