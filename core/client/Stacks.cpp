#include "client/Stacks.h"

#include "analysis/stepping/Overrides.h"
#include "client/Record.h"
#include "explain/passes/Failure.h"
#include "explain/passes/Stacks.h"
#include "protocol/Codec.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <climits>

namespace irscope::client {
namespace {

constexpr double kSecondsToSymbolize = 120;

} // namespace

bool isOwnFrame(const StackFrame &frame) {
  return frame.module == workerPath().toStdString() || contains(frame.module, "libirscope-") ||
         contains(frame.function, "irscope::") || frame.symbol.starts_with("__wrap_");
}

std::vector<StackFrame> symbolized(std::vector<StackFrame> frames, const std::stop_token &stop) {
  std::vector<StackFrame> named;
  if (!frames.empty())
    callWorker(
        {{.limits = {.seconds = kSecondsToSymbolize}}, protocol::Symbolize{std::move(frames)}},
        {.onReply = protocol::receiverOf([&](const StepStack &stack) { named = stack.frames; }),
         .stop = stop});
  return named;
}

StepStack stackOf(const Recording &recording, StepIndex step, OpId newOp,
                  const WorkerOptions &worker, const std::stop_token &stop) {
  const Trace &trace = recording.trace;
  if (step == 0)
    throw UserError(exists(newOp) ? "that op is in the input, so no pass made it"
                                  : "step 0 is the input, which no pass made");
  requireMlirInput(recording.origin);
  RecordRequest request = requestThrough(recording, trace.step(step).pass);
  request.stackQuestion = {analysis::siteOf(trace, step),
                           exists(newOp)
                               ? std::optional(raw(newOp) - raw(*trace.opsBornAt(step).begin()))
                               : std::nullopt};
  std::optional<StepStack> stack;
  const Recording second =
      recordAgain(recording, request, worker,
                  {.stop = stop, .onStack = [&](const StepStack &taken) { stack = taken; }});
  if (!stack)
    throw UserError(second.ending().status > Status::Failed
                        ? explain::describeAbort(second.ending())
                        : concat("the second run did not take step ", step,
                                 "; a plugin may have changed since, so record the run again"));
  if (std::vector<StackFrame> named = symbolized(stack->frames, stop); !named.empty())
    stack->frames = std::move(named);
  std::erase_if(stack->frames, isOwnFrame);
  return *stack;
}

DebuggerCall debuggerCallFor(const Recording &recording, StepIndex step, WorkerOptions worker,
                             const std::string &debugger, const std::vector<std::string> &arguments,
                             const std::string &requestPath) {
  const StepStack stack = stackOf(recording, step, OpId::None, worker);
  const bool isInPattern =
      std::ranges::any_of(stack.frames,
                          [](const StackFrame &frame) {
                            return contains(frame.function, "PatternApplicator::matchAndRewrite");
                          }) &&
      recording.trace.step(step).name !=
          recording.trace.pass(recording.trace.step(step).pass).name &&
      recording.trace.step(step).kind != StepKind::Attempt;
  const StackFrame destination = isInPattern ? *explain::authorOf(stack.frames) : StackFrame();

  protocol::Record task{recording.origin};
  // Padded as for a recording, so that MLIR gets the same addresses and works in the same order.
  task.origin.inputName.resize(std::max<size_t>(task.origin.inputName.size(), PATH_MAX));
  task.stackQuestion = {analysis::siteOf(recording.trace, step), {}, stack.event, destination};
  worker.limits.steps = UINT32_MAX;
  const WorkerCommand started = workerCommand(worker);
  const protocol::Request request{worker, std::move(task)};
  DebuggerCall call{{debugger}, joined(protocol::Encoded(request).pieces(), "")};

  // A name takes the debugger past the function's prologue, so that it can show the arguments.
  const bool hasName =
      !destination.symbol.empty() && std::ranges::all_of(destination.symbol, [](unsigned char c) {
        return std::isalnum(c) || c == '_';
      });
  const bool isLldb = contains(debugger, "lldb");
  std::vector<std::string> commands{isLldb ? "breakpoint set -o true -n irscopeRewriteBegins"
                                           : "tbreak irscopeRewriteBegins",
                                    "run"};
  if (isInPattern)
    commands.insert(
        commands.end(),
        {isLldb ? concat("breakpoint set -o true ",
                         hasName ? "-n " + destination.symbol : "-a *(void**)&irscopeDestination")
                : concat("tbreak ", hasName ? destination.symbol : "**(void**)&irscopeDestination"),
         "continue"});
  if (!worker.compiler.empty())
    commands.insert(commands.begin(), isLldb ? "settings set target.process.stop-on-exec false"
                                             : "set breakpoint pending on");
  if (!isLldb)
    call.words.emplace_back("-q");
  for (const std::string &command : commands)
    call.words.insert(call.words.end(), {isLldb ? "-o" : "-ex", command});
  call.words.insert(call.words.end(), arguments.begin(), arguments.end());
  call.words.emplace_back(isLldb ? "--" : "--args");
  // The debugger itself must not get the library.
  if (!started.preload.isEmpty())
    call.words.insert(call.words.end(),
                      {"/usr/bin/env", "LD_PRELOAD=" + started.preload.toStdString()});
  call.words.insert(call.words.end(),
                    {started.program.toStdString(), protocol::kWorkerFlag, requestPath});
  return call;
}

} // namespace irscope::client
