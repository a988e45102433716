#include "analysis/passes/Attempts.h"

#include "analysis/provenance/Lineage.h"

namespace irscope::analysis {
namespace {

bool haveOneSite(const Trace &first, OpId one, const Trace &second, OpId other) {
  return first.op(one).line == second.op(other).line &&
         first.op(one).column == second.op(other).column &&
         first.opName(one) == second.opName(other);
}

} // namespace

std::vector<Encounter> encountersOf(const Trace &trace, OpId op, std::string_view pass) {
  std::vector<Encounter> encounters;
  for (const PassRun &run : passRunsOf(trace)) {
    if (!exists(run.id) || trace.text(trace.pass(run.id).name) != pass)
      continue;
    const bool isNew = run.has(trace.bornAt(op));
    const Snapshot ir(trace, isNew ? trace.bornAt(op) : run.start);
    const OpId met = follow(ir, op);
    if (const OpId anchor = trace.pass(run.id).anchor;
        exists(met) && (anchor == met || ir.encloses(anchor, met)))
      encounters.push_back({run, met});
  }
  return encounters;
}

Question questionFor(const Trace &trace, const std::vector<Encounter> &encounters) {
  Question question;
  for (const auto &[run, op] : encounters) {
    question.pass = trace.text(trace.pass(run.id).name);
    if (std::ranges::count(question.sites, op, &Question::Site::op) == 0)
      question.sites.push_back(
          {op, trace.op(op).line, trace.op(op).column, std::string(trace.opName(op))});
  }
  return question;
}

std::optional<StepIndex> rewriteOf(const Trace &trace, const Encounter &encounter) {
  const auto &[run, op] = encounter;
  const StepIndex erased = trace.erasedAt(op);
  const ValueId result = trace.result(op, 0);
  if (run.has(erased)
          ? trace.step(erased).kind == StepKind::Erase
          : trace.users(result, run.end).empty() && !trace.users(result, run.start).empty())
    for (StepIndex step = std::min(run.end, erased); step > run.start; --step)
      if (!trace.users(result, step - 1).empty())
        return step;
  for (StepIndex step = std::min(run.end, erased); step > run.start; --step)
    if (trace.step(step).subject == op && trace.step(step).kind != StepKind::Analysis)
      return step;
  if (run.has(erased))
    return erased;
  // An op also changes its place when the op around it is made anew.
  const OpId parent = Snapshot(trace, run.end).parent(op);
  if (parent != Snapshot(trace, run.start).parent(op) && trace.bornAt(parent) <= run.start)
    return trace.stayOf(op, run.end).from;
  return std::nullopt;
}

bool isSameOp(const Trace &first, const Trace &second, OpId op) {
  return raw(op) <= std::min(first.opCount(), second.opCount()) &&
         first.bornAt(op) == second.bornAt(op) && haveOneSite(first, op, second, op);
}

std::vector<AttemptRow> attemptsOn(const Trace &trace, const std::vector<Encounter> &encounters,
                                   const Trace &asked) {
  const std::vector<PassRun> runs = passRunsOf(asked);
  const auto isAbout = [&](const AttemptRow &row, const Encounter &encounter) {
    if (asked.pass(row.pass).position != trace.pass(encounter.run.id).position ||
        !haveOneSite(trace, encounter.op, asked, row.op))
      return false;
    // Ops that a pass made may share a site.
    return trace.bornAt(encounter.op) == 0 || !isSameOp(trace, asked, encounter.op) ||
           std::ranges::count(lineage(asked, row.op), encounter.op) > 0;
  };
  std::vector<AttemptRow> rows;
  for (const AttemptRow &row : asked.rows<AttemptRow>()) {
    if (!exists(row.op) ||
        std::ranges::none_of(encounters, [&](const auto &each) { return isAbout(row, each); }))
      continue;
    const OpId left = follow(Snapshot(asked, runs[raw(row.pass)].end), row.op);
    if (!exists(left) || asked.opName(left) != asked.opName(row.op))
      continue;
    if (!rows.empty() && asked.pass(rows.back().pass).position != asked.pass(row.pass).position)
      rows.clear();
    rows.push_back(row);
  }
  return rows;
}

} // namespace irscope::analysis
