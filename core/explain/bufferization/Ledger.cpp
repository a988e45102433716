#include "explain/bufferization/Ledger.h"

namespace irscope::explain {

using namespace analysis;

Sentence operandsOf(const Trace &trace, const Entry &entry) {
  const Namer name(trace);
  if (entry.kind == EntryKind::Alloc || entry.kind == EntryKind::Alloca)
    return Sentence() << name(trace.result(entry.op, 0));
  const auto [source, target] = transferOf({trace, trace.stepCount()}, entry.op);
  if (!exists(source) || !exists(target))
    return Sentence() << name(entry.op);
  return Sentence() << name(source) << " → " << name(target);
}

std::string costText(const Entry &entry) {
  return entry.bytes.asBytes() + (entry.runs.exact() == 1 ? "" : " × " + entry.runs.asCount());
}

Sentence costOf(const Quantity &bytes, const Quantity &runs) {
  return Sentence() << "Costs " << bytes.asBytes() << ", "
                    << (runs.exact() == 1 ? "once" : runs.asCount() + " times") << " per call.";
}

} // namespace irscope::explain
