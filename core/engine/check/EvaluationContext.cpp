#include "check/EvaluationContext.h"

#include "check/Signature.h"
#include "explain/verdicts/Undecided.h"
#include "interpreter/dialects/llvm/Conventions.h"

#include "support/Text.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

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

/// How long the interpreter has before a run is made as native code.
constexpr double kPatience = 8;
constexpr double kPatienceWithLlvm = 0.3;
constexpr double kLeastSecondsForNativeCode = 0.9;

bool isLowered(const Target &target) {
  return isa<mlir::LLVM::LLVMFuncOp>(target.callee.op) && target.program->isInLlvmDialect();
}

int64_t elementsIn(llvm::ArrayRef<Argument> arguments) {
  int64_t count = 0;
  for (const Argument &argument : arguments)
    if (const auto *seeded = std::get_if<Seeded>(&argument))
      count += countOf(seeded->sizes);
  return count;
}

Callee declarationIn(const Program *input, mlir::Operation *declaration) {
  llvm::StringRef name = mlir::SymbolTable::getSymbolName(declaration);
  name.consume_front(kCInterfacePrefix);
  mlir::Operation *former = input && input->module() ? input->module().lookupSymbol(name) : nullptr;
  const std::vector<Callee> callees =
      calleesFor(declaration, former ? Callee(former).type : nullptr);
  return callees.empty() ? Callee(declaration) : callees.front();
}

} // namespace

bool Target::takesUnknownPointers() const {
  return isa<mlir::LLVM::LLVMFuncOp>(callee.op) && callee.convention == Convention::NotLowered &&
         llvm::any_of(callee.type.getInputs(), llvm::IsaPred<mlir::LLVM::LLVMPointerType>);
}

Target targetOf(const std::shared_ptr<const Program> &program, const Program::Function &function,
                const std::shared_ptr<const Program> &input) {
  const mlir::FunctionOpInterface declared = input->find(function.name);
  const std::vector<Callee> callees = calleesFor(
      function.op,
      declared && !isa<mlir::LLVM::LLVMFuncOp>(declared) ? Callee(declared).type : nullptr);
  return {program, function.name, callees.empty() ? Callee(function.op) : callees.front(), input};
}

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
  if (!send_ || std::exchange(announced_, activity) == activity)
    return;
  // A crash is blamed on the last step that was announced, so a new step always is.
  constexpr size_t kEvery = 64;
  if (std::exchange(announcedStep_, step) != step)
    announcements_ = 0;
  ++announcements_;
  if (announcements_ < kEvery || announcements_ % kEvery == 0)
    send_(protocol::Progress{std::move(activity), step});
}

std::shared_ptr<const Program> EvaluationContext::load(const Trace &trace, StepIndex step) {
  if (llvm::is_contained(request_.crashedSteps, step))
    return std::make_shared<Program>(step, std::string(explain::kCrashingStep));
  announce(explain::activityOfReading(step), step);
  return std::make_shared<Program>(dialects_, trace, step);
}

Options EvaluationContext::options(double seconds) const {
  const int64_t bytes = int64_t{request_.memoryMegabytes} << 20;
  return {.seed = request_.seed,
          .seconds = std::min(seconds, secondsLeft()),
          .memoryBytes = std::max(bytes - kReservedBytes, bytes / 4)};
}

Execution EvaluationContext::interpret(const Target &target, llvm::ArrayRef<Argument> arguments,
                                       Options options) {
  announce(explain::activityOfRunning(target.name, target.program->step(), false),
           target.program->step());
  options.declarationOf = std::bind_front(declarationIn, target.input.get());
  options.index = &target.program->index;
  return {target, interpreter::run(target.callee, arguments, options)};
}

std::optional<Execution> EvaluationContext::runNatively(const Target &target,
                                                        llvm::ArrayRef<Argument> arguments,
                                                        const Options &options) {
  announce(explain::activityOfRunning(target.name, target.program->step(), true),
           target.program->step());
  return runAs(target.program->nativeCodeFor(target.callee.op), target, arguments, options);
}

std::optional<Execution> EvaluationContext::runAs(const NativeCode *code, const Target &target,
                                                  llvm::ArrayRef<Argument> arguments,
                                                  Options options, Stopwatch *stopwatch) {
  mlir::Operation *function =
      code ? code->module().lookupSymbol(mlir::SymbolTable::getSymbolName(target.callee.op))
           : nullptr;
  if (!function)
    return std::nullopt;
  Callee callee(function, target.callee.type, target.callee.convention);
  if (function->getName() != target.callee.op->getName()) {
    const std::vector<Callee> lowered = calleesFor(function, callee.type);
    if (lowered.empty())
      return std::nullopt;
    callee = lowered.front();
  }
  options.declarationOf = std::bind_front(declarationIn, target.input.get());
  options.seconds = std::min(options.seconds, secondsLeft());
  Execution execution{target, code->run(callee, arguments, options, confine_, stopwatch),
                      isLowered(target) ? Method::Native : Method::StockLowered};
  return execution.outcome.ending == Ending::CannotRun ? std::nullopt
                                                       : std::optional(std::move(execution));
}

Execution EvaluationContext::run(const Target &target, llvm::ArrayRef<Argument> arguments,
                                 const Options &options, double usualSeconds) {
  // Only the interpreter finds faults, so it gets longer where native code needs other passes too.
  Options brief = options;
  brief.seconds =
      isLowered(target) || (hurriesVectors && target.program->contents().isVectorized)
          ? kPatienceWithLlvm
          : std::min(std::max(std::min(kPatience, options.seconds / 3), 2 * usualSeconds),
                     options.seconds);
  if (options.seconds < kLeastSecondsForNativeCode || options.hashesFrom)
    return interpret(target, arguments, options);
  int64_t &slowFrom = target.program->slowFrom.try_emplace(target.name, INT64_MAX).first->second;
  if (elementsIn(arguments) < slowFrom) {
    Execution execution = interpret(target, arguments, brief);
    // LLVM has many more intrinsics than the interpreter.
    if (execution.outcome.ending == Ending::CannotRun && isLowered(target))
      return runNatively(target, arguments, options).value_or(std::move(execution));
    if (execution.outcome.ending != Ending::Limit || execution.outcome.isLarge)
      return execution;
    slowFrom = elementsIn(arguments);
  }
  std::optional<Execution> native = runNatively(target, arguments, options);
  if (native)
    return std::move(*native);
  brief.seconds = std::min(options.seconds - brief.seconds, secondsLeft());
  return interpret(target, arguments, brief);
}

RunResult EvaluationContext::resultOf(const Execution &execution, bool isBrief) const {
  const Program &program = *execution.target.program;
  const Outcome &outcome = execution.outcome;
  RunResult result{.step = program.step(),
                   .status = outcome.status(),
                   .message = outcome.message,
                   .entry = execution.target.name,
                   .printed = outcome.printed.text,
                   .allocations = outcome.allocations,
                   .copies = outcome.copies,
                   .peakBytes = outcome.peakBytes};
  const auto keep = [&](const std::vector<Datum> &data, std::vector<Contents> &kept) {
    size_t room = isBrief ? 0 : request_.mostElements;
    for (const Datum &each : data)
      room -= std::min(
          room, kept.emplace_back(each.contents(std::max(room, kBriefElements))).first.size());
  };
  keep(outcome.arguments, result.arguments);
  keep(outcome.results, result.results);
  for (const OpFault &fault : outcome.faults)
    result.faults.push_back(
        {fault.kind, program.idOf(fault.op), program.idOf(fault.other), fault.explanation});
  if (result.message.empty() && !result.faults.empty())
    result.message = result.faults.front().explanation;
  if (result.message.empty() && outcome.hashedOps)
    result.message = explain::kHashedRun;
  if (result.message.empty() && execution.method != Method::Interpreted)
    result.message = explain::noteOnNativeRun(execution.method == Method::StockLowered);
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
  if (!program.problem().empty())
    return {};
  std::vector<Program::Function> entries = program.entries(request.entry);
  if (entries.empty() && !request.entry.empty())
    throw BadRequest(concat(nameOfStep(program.step()), " has no function '", request.entry,
                            "' with a body", program.functions().empty() ? "" : "; it has ",
                            listOf(program.functions())));
  if (entries.size() > 1 && !request.arguments.empty())
    throw BadRequest("--arg needs --entry to choose among " + listOf(entries));
  return entries;
}

} // namespace irscope::interpreter
