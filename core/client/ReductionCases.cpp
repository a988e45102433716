#include "client/ReductionCases.h"

#include "analysis/passes/FailureSite.h"
#include "explain/exports/TestCases.h"
#include "input/SourceText.h"
#include "trace/Changes.h"
#include "trace/Printer.h"

namespace irscope::client {
namespace {

constexpr size_t kMostSuspects = 16;

OpPath pathOf(const Snapshot &ir, OpId op) {
  OpPath path;
  for (; op != OpId::Root; op = ir.parent(op)) {
    const BlockId block = ir.block(op);
    const std::vector<OpId> ops = ir.ops(block);
    const auto index = static_cast<uint32_t>(std::ranges::find(ops, op) - ops.begin());
    for (uint32_t region = 0; region < ir.trace().op(ir.parent(op)).regionCount; ++region) {
      const std::vector<BlockId> blocks = ir.blocks(ir.parent(op), region);
      if (const auto at = std::ranges::find(blocks, block); at != blocks.end())
        path.insert(path.begin(), {region, static_cast<uint32_t>(at - blocks.begin()), index});
    }
  }
  return path;
}

/// The op of `ir` that a later one comes from, or None.
OpId ancestorIn(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  while (exists(op) && trace.bornAt(op) > ir.step()) {
    const OpId source = exists(trace.op(op).original) ? trace.op(op).original
                                                      : trace.step(trace.bornAt(op)).subject;
    op = source < op ? source : OpId::None;
  }
  return exists(op) && ir.contains(op) ? op : OpId::None;
}

/// `pass` is None if it is not known.
protocol::Reduce taskFor(const Recording &recording, PassId pass,
                         const std::vector<OpId> &suspects) {
  const Trace &trace = recording.trace;
  const Origin &origin = recording.origin;
  protocol::Reduce task{origin};
  task.origin.input = {};
  while (exists(pass)) {
    StepIndex step = trace.stepCount();
    while (step > 0 && trace.step(step).pass >= pass)
      --step;
    const Snapshot ir(trace, step);
    task.cases.push_back(
        caseAt(ir, explain::pipelineOf(recording, ir, trace.pass(pass)), suspects));
    pass = trace.pass(pass).outer < pass ? trace.pass(pass).outer : PassId::None;
  }
  // A pass may depend on what an earlier one loaded, or on an order of uses that text does not
  // keep.
  TestCase &whole = task.cases.emplace_back(caseAt(Snapshot(trace, 0), origin.pipeline, suspects));
  if (!input::isBytecode(origin.input))
    whole.input = origin.input;
  return task;
}

} // namespace

TestCase caseAt(const Snapshot &ir, std::string pipeline, const std::vector<OpId> &suspects) {
  TestCase made{printIr(ir), std::move(pipeline)};
  for (const OpId suspect : suspects)
    if (const OpId op = ancestorIn(ir, suspect); exists(op) && made.suspects.size() < kMostSuspects)
      made.suspects.push_back(pathOf(ir, op));
  return made;
}

protocol::Reduce reductionOf(const Recording &recording) {
  const Trace &trace = recording.trace;
  const Outcome outcome = recording.ending();
  PassId pass{};
  for (const PassId each : trace.passes())
    if (trace.text(trace.pass(each).name) == outcome.pass)
      pass = each;
  // After an error, MLIR still runs the pass on the other functions.
  if (const auto site = analysis::failureSiteOf(recording);
      site && site->step && outcome.status == Status::Failed)
    pass = trace.step(*site->step).pass;
  std::vector<OpId> suspects{outcome.op};
  if (outcome.invalidFrom)
    suspects.push_back(trace.step(outcome.invalidFrom).subject);
  protocol::Reduce task = taskFor(recording, pass, suspects);
  task.symptom = {outcome.status == Status::Crashed ? Symptom::Kind::Crash
                  : !outcome.cycle.empty()          ? Symptom::Kind::Cycle
                                                    : Symptom::Kind::Error,
                  outcome.pass, outcome.opName, outcome.hasDiagnostic ? outcome.message : ""};
  return task;
}

protocol::Reduce reductionOf(const Recording &recording, const CheckResult &check,
                             const EvaluationRequest &request) {
  const Trace &trace = recording.trace;
  const StepIndex guilty = check.guilty.value_or(trace.stepCount());
  const StepRow &step = trace.step(guilty);
  std::vector<OpId> suspects{step.subject};
  for (const Fault &fault : check.faults)
    suspects.insert(suspects.end(), {fault.op, fault.other});
  if (!exists(step.subject))
    std::ranges::copy(changesOf(trace, guilty).all(), std::back_inserter(suspects));
  // The steps between the last that agrees and the guilty one could not be run.
  const StepIndex afterGood = check.before ? check.before->step + 1 : 1;
  const bool isInOnePass = trace.step(afterGood).pass == step.pass;
  const bool isKnown = afterGood == guilty;
  protocol::Reduce task = taskFor(recording, isInOnePass ? step.pass : PassId::None, suspects);
  task.symptom = {Symptom::Kind::WrongResult, std::string(passName(trace, guilty)),
                  std::string(isKnown && step.kind != StepKind::Pass ? trace.text(step.name) : ""),
                  faultKindOf(check)};
  task.call = {check.after ? check.after->entry : request.entry, request.arguments, request.seed,
               check.before && !check.before->faults.empty()};
  return task;
}

} // namespace irscope::client
