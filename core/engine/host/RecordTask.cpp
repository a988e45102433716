#include "driver/CycleDetector.h"
#include "driver/LogRun.h"
#include "driver/Run.h"
#include "host/Confinement.h"
#include "host/Tasks.h"
#include "host/Watchdog.h"
#include "input/SourceText.h"
#include "record/PrintedOutput.h"
#include "session/Writer.h"
#include "support/Text.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/BuryPointer.h>
#include <mlir/Pass/PassRegistry.h>

#include <cstring>

#include <llvm/Support/Path.h>
#include <malloc.h>

namespace irscope::host {
namespace {

constexpr int kLargeAllocation = 8 << 20;

void refuseDeepText(const Origin &origin, uint32_t maxNesting) {
  // A region in generic form opens two brackets, and an op's own syntax needs a few.
  const uint32_t brackets = 2 * maxNesting + 16;
  if (input::isBytecode(origin.input))
    return;
  if (const uint32_t line = input::lineNestedDeeperThan(origin.input, brackets))
    throw protocol::Refused({protocol::WorkerError::Kind::Limit,
                             concat(origin.inputName, ':', line, ": the input nests more than ",
                                    maxNesting, " levels (--max-nesting)")});
}

} // namespace

void perform(protocol::Record &task, const TaskContext &context) {
  // Left to itself, malloc moves this threshold by what other threads free, and addresses with it.
  mallopt(M_MMAP_THRESHOLD, kLargeAllocation);
  mallopt(M_TOP_PAD, kLargeAllocation);
  const protocol::Limits &limits = context.options.limits;
  Origin &origin = task.origin;
  // The client pads the name with NULs.
  origin.inputName.resize(std::strlen(origin.inputName.c_str()));
  origin.dialectPlugins = context.options.dialectPlugins;
  origin.passPlugins = context.options.passPlugins;
  origin.optTool = llvm::sys::path::filename(context.options.compiler);
  origin.recorderVersion = IRSCOPE_VERSION;

  refuseDeepText(origin, limits.nesting);
  std::optional<record::PrintedOutput> printed;
  if (origin.inputKind != InputKind::Log && !context.isDebugged)
    printed.emplace();
  const llvm::scope_exit disarm(watchdog::disarm);
  watchdog::beforeFinish([&](Outcome &outcome) {
    outcome.activity = "reading the input";
    if (printed)
      printed->take(0);
  });
  auto run = origin.inputKind == InputKind::Log
                 ? nullptr
                 : std::make_unique<record::Run>(
                       origin, context.registry,
                       record::RunOptions{task.audit, limits.nesting, task.unrecordedPipeline,
                                          task.question, task.stackQuestion, context.send,
                                          printed ? &*printed : nullptr});
  session::Writer writer(
      origin, [&](std::string_view bytes) { context.send(protocol::SessionChunks{bytes}); });
  std::vector<std::string> cycle;
  const auto finish = [&](Outcome &outcome) {
    if (printed)
      printed->take(0);
    outcome.cycle = cycle;
    outcome.denial = lastDenial();
    writer.finish(outcome);
  };
  watchdog::beforeFinish([&](Outcome &outcome) {
    if (run)
      run->activity().describe(outcome);
    finish(outcome);
  });
  const llvm::scope_exit disarmBeforeRunEnds(watchdog::disarm);
  const std::string tooMany =
      concat("the limit of ", counted(limits.steps, "step"), " was reached (--max-steps)");
  size_t steps = 0;
  const auto take = [&](Batch &rows) {
    steps += rows.steps.size();
    if (steps > limits.steps)
      watchdog::reportLimit(tooMany.c_str());
    for (const OverrideRow &row : rows.overrides)
      context.send(protocol::OverrideUsed{row.index});
    writer.add(rows);
  };
  record::CycleDetector detector;
  detector.onRewrite = [&](uint64_t rewrites) {
    if (rewrites > limits.steps)
      watchdog::reportLimit(tooMany.c_str());
  };
  detector.onCycle = [&](std::vector<std::string> names) {
    cycle = std::move(names);
    watchdog::reportLimit("the rewrites keep returning to the same IR");
  };
  Outcome outcome = run ? run->record(take) : record::recordLog(origin, context.registry, take);
  watchdog::disarm();
  finish(outcome);
  if (run && run->difference())
    context.send(protocol::AuditDifference{*run->difference()});
  // A failed pass may have left IR that cannot be taken apart.
  llvm::BuryPointer(std::move(run));
}

void perform(const protocol::Profile &task, const TaskContext &context) {
  context.send(record::profile(task.origin, context.registry, context.options.limits.nesting));
}

void perform(const protocol::ListPasses & /*task*/, const TaskContext &context) {
  mlir::printRegisteredPasses();
  mlir::MLIRContext all(context.registry, mlir::MLIRContext::Threading::DISABLED);
  all.loadAllAvailableDialects();
  llvm::outs() << "Ops:\n";
  for (const mlir::RegisteredOperationName op : all.getRegisteredOperations())
    llvm::outs() << "  " << op.getStringRef() << '\n';
}

} // namespace irscope::host
