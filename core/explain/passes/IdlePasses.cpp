#include "explain/passes/IdlePasses.h"

#include "analysis/passes/PassRuns.h"
#include "explain/passes/Obstacles.h"
#include "input/PassList.h"
#include "support/Sorting.h"
#include "trace/Inference.h"
#include "trace/Snapshot.h"

#include <map>

namespace irscope::explain {
namespace {

using analysis::PassRun;

struct PipelineSlot {
  PassRun first;
  bool isIdle = true;
  const AttemptRow *cause = nullptr;
};

/// Each op of a schedule has a step, whether or not it changes anything.
bool changesNothing(const Trace &trace, const PassRun &run) {
  const auto hasNo = [&]<class... Row>() {
    return (trace.rows<Row>(run.start + 1, run.end).empty() && ...);
  };
  return run.isIdle() ||
         (trace.pass(run.id).role == PassRole::Schedule &&
          hasNo.operator()<PlaceRow, VersionRow, RewiringRow, SignatureRow, BlockPlaceRow>());
}

/// By position, without the passes that another pass started.
std::map<uint32_t, PipelineSlot> slotsOf(const Recording &recording) {
  const Trace &trace = recording.trace;
  std::map<uint32_t, PipelineSlot> entries;
  PipelineSlot *last = nullptr;
  for (const PassRun &run : analysis::passRunsOf(trace))
    if (exists(run.id) && !exists(trace.pass(run.id).outer)) {
      last = &entries.try_emplace(trace.pass(run.id).position, PipelineSlot{run}).first->second;
      last->isIdle = last->isIdle && changesNothing(trace, run);
    }
  // It did not get to its end.
  if (last && !recording.succeeded())
    last->isIdle = false;
  for (const AttemptRow &row : trace.rows<AttemptRow>())
    if (const auto entry = entries.find(trace.pass(row.pass).position);
        !exists(row.op) && entry != entries.end() && !entry->second.cause)
      entry->second.cause = &row;
  return entries;
}

IdlePass idlePass(const Trace &trace, const PipelineSlot &entry) {
  const PassRow &pass = trace.pass(entry.first.id);
  IdlePass idle{std::string(trace.text(pass.name)), pass.position, entry.first.start, true,
                pass.anchor};
  idle.explanation << idle.name << " changed nothing.";
  if (entry.cause) {
    idle.hasCause = true;
    idle.step = entry.cause->step;
    idle.op = exists(entry.cause->other) ? entry.cause->other : idle.op;
    idle.explanation << " " << reasonOf(trace, *entry.cause);
  }
  return idle;
}

IdlePass unreachedPass(const Snapshot &ir, const input::ListedPass &leaf, uint32_t position) {
  const Trace &trace = ir.trace();
  const Namer name(trace);
  IdlePass idle{leaf.pass.name, position, ir.step(), false, OpId::Root};
  const std::vector<std::string> &anchors = leaf.anchors;
  const std::string &wanted = anchors.back();
  idle.explanation << leaf.pass.name << " never ran: the pipeline nests it under " << wanted
                   << ", and there was none directly in a "
                   << (anchors.size() > 1 ? anchors[anchors.size() - 2] : trace.opName(OpId::Root))
                   << ".";
  for (const OpId op : trace.opsBorn(0, ir.step())) {
    if (op == OpId::Root || trace.opName(op) != wanted)
      continue;
    idle.hasCause = true;
    idle.op = op;
    if (ir.contains(op))
      idle.explanation << " " << name(op) << " is in " << name(ir.parent(op))
                       << ", which the pipeline does not enter.";
    else
      idle.explanation << " " << name(op) << " was gone after " << Namer::step(trace.erasedAt(op))
                       << ".";
    break;
  }
  return idle;
}

/// Goes along the pipeline's text and its runs together. Empty if the two do not fit.
std::vector<IdlePass> unreachedPasses(const Recording &recording,
                                      const std::map<uint32_t, PipelineSlot> &entries) {
  const Trace &trace = recording.trace;
  std::vector<IdlePass> unreached;
  auto next = entries.begin();
  for (const input::ListedPass &leaf :
       input::listPasses(recording.origin.pipeline).value_or(input::PassList())) {
    const bool isPast = next == entries.end();
    const PassRow &pass = trace.pass(isPast ? PassId::None : next->second.first.id);
    const Snapshot ir(trace, isPast ? trace.stepCount() : next->second.first.start);
    if (!isPast && trace.text(pass.name) == leaf.pass.name &&
        ir.ancestors(pass.anchor).size() == leaf.anchors.size() &&
        (leaf.anchors.empty() || leaf.anchors.back() == "any" ||
         leaf.anchors.back() == trace.opName(pass.anchor)))
      ++next;
    else if (!leaf.anchors.empty())
      unreached.push_back(unreachedPass(ir, leaf, isPast ? kNever : pass.position));
    else
      return {};
  }
  return next == entries.end() ? unreached : std::vector<IdlePass>();
}

} // namespace

std::vector<IdlePass> idlePassesOf(const Recording &recording) {
  if (!recording.outcome || isFromLog(recording.trace))
    return {};
  const std::map<uint32_t, PipelineSlot> entries = slotsOf(recording);
  std::vector<IdlePass> idle;
  if (recording.succeeded() && recording.origin.compiler.empty())
    idle = unreachedPasses(recording, entries);
  for (const auto &[position, entry] : entries)
    if (entry.isIdle)
      idle.push_back(idlePass(recording.trace, entry));
  sortStably(idle, &IdlePass::position);
  return idle;
}

} // namespace irscope::explain
