#include "check/EvaluationContext.h"

#include "support/Text.h"

namespace irscope::interpreter {
namespace {

constexpr size_t kBriefElements = 64;
constexpr size_t kNamesListed = 8;
/// For MLIR, the session and the IR.
constexpr int64_t kReservedBytes = int64_t{384} << 20;

std::string listOf(const std::vector<Program::Function> &functions) {
  std::vector<std::string> names;
  for (const Program::Function &function : llvm::ArrayRef(functions).take_front(kNamesListed))
    names.push_back('@' + function.name);
  return joined(names, ", ") + (functions.size() > kNamesListed ? ", …" : "");
}

} // namespace

double EvaluationContext::secondsLeft() const {
  constexpr double kForever = 1e8;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  return request_.seconds > 0 ? std::max(request_.seconds - spent.count(), 0.0) : kForever;
}

double EvaluationContext::secondsForOneRun() const {
  constexpr double kLeast = 30;
  const double share = secondsLeft() * 0.6;
  return request_.seconds > 0 ? std::min(share, std::max(kLeast, request_.seconds / 10)) : share;
}

void EvaluationContext::announce(std::string activity, StepIndex step) {
  if (send_ && std::exchange(announced_, activity) != activity)
    send_(protocol::Progress{std::move(activity), step});
}

std::shared_ptr<const Program> EvaluationContext::load(const Trace &trace, StepIndex step) {
  if (llvm::is_contained(request_.crashedSteps, step))
    return std::make_shared<Program>(step, "crashes MLIR or the evaluator");
  announce("Reading " + nameOfStep(step), step);
  return std::make_shared<Program>(dialects_, trace, step);
}

Options EvaluationContext::options(double seconds) const {
  const int64_t bytes = int64_t{request_.memoryMegabytes} << 20;
  return {.seed = request_.seed,
          .seconds = std::min(seconds, secondsLeft()),
          .memoryBytes = std::max(bytes - kReservedBytes, bytes / 4)};
}

Execution EvaluationContext::run(const std::shared_ptr<const Program> &program,
                                 const std::string &function, llvm::ArrayRef<Argument> arguments,
                                 const Options &options) {
  announce(concat("Running @", function, " of ", nameOfStep(program->step())), program->step());
  return {program, function, interpreter::run(program->find(function), arguments, options)};
}

RunResult EvaluationContext::resultOf(const Execution &execution, bool isBrief) const {
  const Program &program = *execution.program;
  const Outcome &outcome = execution.outcome;
  RunResult result{.step = program.step(),
                   .status = outcome.status(),
                   .message = outcome.message,
                   .entry = execution.function,
                   .printed = outcome.printed.text,
                   .allocations = outcome.allocations,
                   .copies = outcome.copies,
                   .peakBytes = outcome.peakBytes};
  for (const Datum &argument : outcome.arguments)
    result.arguments.push_back(argument.contents(kBriefElements));
  size_t room = isBrief ? 0 : request_.mostElements;
  for (const Datum &each : outcome.results)
    room -= std::min(
        room,
        result.results.emplace_back(each.contents(std::max(room, kBriefElements))).first.size());
  for (const OpFault &fault : outcome.faults)
    result.faults.push_back(
        {fault.kind, program.idOf(fault.op), program.idOf(fault.other), fault.explanation});
  if (result.message.empty() && !result.faults.empty())
    result.message = result.faults.front().explanation;
  if (result.message.empty() && outcome.hashedOps)
    result.message = "Large contractions and convolutions wrote numbers made from a hash.";
  for (const auto &[value, preview] : outcome.previews)
    if (const ValueId id = program.idOf(value); exists(id))
      result.previews.push_back({id, preview.contents, preview.varies});
  std::ranges::sort(result.previews, {}, &Preview::value);
  return result;
}

StepIndex stepIn(const Trace &trace, StepIndex step) {
  if (step != kNever && step > trace.stepCount())
    throw BadRequest(
        concat("there is no step ", step, ": the session has steps 0 to ", trace.stepCount()));
  return std::min(step, trace.stepCount());
}

std::vector<Program::Function> entriesFor(const Program &program,
                                          const EvaluationRequest &request) {
  std::vector<Program::Function> entries = program.entries(request.entry);
  if (entries.empty() && !request.entry.empty())
    throw BadRequest(concat(nameOfStep(program.step()), " has no function '", request.entry,
                            "' with a body", program.functions().empty() ? "" : "; it has ",
                            listOf(program.functions())));
  if (entries.size() > 1 && !request.arguments.empty())
    throw BadRequest("--arg needs --entry to choose among " + listOf(entries));
  return entries;
}

std::string nameOfStep(StepIndex step) {
  return step ? concat("the IR after step ", step) : "the input";
}

} // namespace irscope::interpreter
