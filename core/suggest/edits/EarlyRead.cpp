// A tensor is copied before a write only because a later op reads it, and that op could come first.

#include "analysis/bufferization/Decisions.h"
#include "suggest/edits/Edits.h"

namespace irscope::suggest {
namespace {

void hoistReads(const Evidence &evidence, const DecisionRow &decision) {
  const auto &[source, ir, paid, patch] = evidence;
  const OpId read = source.inputOp(decision.read);
  OpId write = source.inputOp(decision.write);
  if (!exists(read) || !exists(write) || !ir.contains(decision.readValue))
    return;
  while (exists(write) && !exists(ancestorIn(ir, read, ir.block(write))))
    write = ir.parent(write);
  if (!exists(write))
    return;
  // The analysis names one read, and the copy stays for as long as any comes later.
  std::vector<OpId> readers;
  for (const OpId user : ir.users(decision.readValue)) {
    const OpId reader = ancestorIn(ir, user, ir.block(write));
    if (!exists(reader) || !ir.precedes(write, reader) || isNamed(ir, user, "tensor.dim"))
      continue;
    if (user == read && updates(ir, user, decision.readValue))
      return;
    if (!updates(ir, user, decision.readValue))
      readers.push_back(reader);
  }
  for (const OpId op : patch.toHoist(readers, write).value_or(std::vector<OpId>()))
    patch.moveBefore(op, write);
  patch.commit(decision.readValue);
}

} // namespace

void readBeforeWriting(const Evidence &evidence) {
  for (const analysis::Entry &entry : evidence.paid)
    if (const DecisionRow *decision = analysis::decisionAt(evidence.ir.trace(), entry.reason.step);
        entry.copies() && decision && decision->placement == Placement::Conflict &&
        !exists(decision->region))
      hoistReads(evidence, *decision);
}

} // namespace irscope::suggest
