#include "repair/Prober.h"

#include "driver/Pipeline.h"
#include "protocol/WorkerError.h"
#include "record/Fork.h"
#include "reduce/Removal.h"
#include "repair/RegisteredPasses.h"
#include "support/Text.h"

#include <llvm/IR/Module.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Target/LLVMIR/Dialect/All.h>
#include <mlir/Target/LLVMIR/Export.h>

namespace irscope::repair {
namespace {

using namespace mlir;
using namespace reduce;
using Tag = record::Message::Tag;

constexpr double kSecondsForPass = 60;
constexpr double kSecondsOnSpecimen = 2;
constexpr size_t kLargestSpecimen = 300;
constexpr std::array<size_t, 2> kSpecimenRadii = {2, 0};

bool isOnTensors(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  const auto hasTensor = [](auto types) { return llvm::any_of(types, llvm::IsaPred<TensorType>); };
  return function ? hasTensor(function.getArgumentTypes()) || hasTensor(function.getResultTypes())
                  : hasTensor(op->getOperandTypes()) || hasTensor(op->getResultTypes());
}

std::string kindOf(Operation *op) {
  return input::kindOfOp(op->getName().getStringRef(), isOnTensors(op));
}

std::string countsTextOf(Operation *root) {
  std::array<llvm::MapVector<OperationName, size_t>, 2> counts;
  root->walk([&](Operation *op) { ++counts.at(isOnTensors(op))[op->getName()]; });
  std::string text;
  for (const bool onTensors : {false, true})
    for (const auto &[name, count] : counts.at(onTensors))
      text += concat(count, ' ', input::kindOfOp(name.getStringRef(), onTensors), '\n');
  return text;
}

OpCounts countsIn(StringRef text) {
  OpCounts counts;
  for (const StringRef line : llvm::split(text.rtrim('\n'), '\n'))
    if (size_t count = 0; !line.split(' ').first.getAsInteger(10, count))
      counts[line.split(' ').second.str()] += count;
  return counts;
}

SmallVector<Operation *> leftoversIn(ModuleOp module) {
  SmallVector<Operation *> ops;
  module->walk([&](Operation *op) {
    if (isLeftover(op->getName().getStringRef()))
      ops.push_back(op);
  });
  return ops;
}

void tellIfUntranslatable(ModuleOp module) {
  std::string error;
  if (leftoversIn(module).empty()) {
    for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
      if (isa<ModuleOp>(op) || op.getName().getDialectNamespace() == "transform")
        op.erase();
    DialectRegistry translations;
    registerAllToLLVMIRTranslations(translations);
    module.getContext()->appendDialectRegistry(translations);
    const ScopedDiagnosticHandler listener(module.getContext(), [&](Diagnostic &diagnostic) {
      error = error.empty() ? diagnostic.str() : error;
    });
    llvm::LLVMContext context;
    if (translateModuleToLLVMIR(module, context))
      return;
  }
  record::tell(Tag::Untranslatable, error);
}

/// The casts, and the ops on either side of them.
SmallVector<Operation *> aroundCasts(ModuleOp module) {
  SmallVector<Operation *> ops;
  module->walk([&](UnrealizedConversionCastOp cast) {
    ops.push_back(cast);
    llvm::append_range(ops, cast->getUsers());
    for (Value operand : cast->getOperands()) {
      Block *block = operand.getParentBlock();
      if (Operation *producer = operand.getDefiningOp())
        ops.push_back(producer);
      else
        ops.push_back(block->hasNoPredecessors() ? block->getParentOp()
                                                 : (*block->pred_begin())->getTerminator());
    }
  });
  return ops;
}

/// The op of the error may be one that the failing pass made, in the place of another.
SmallVector<Operation *> opsOfError(ModuleOp module, const PassesTrial &trial) {
  SmallVector<Operation *> placed;
  SmallVector<Operation *> named;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    const bool isThere = positionOf(op->getLoc()) == trial.position;
    if (isThere)
      placed.push_back(op);
    if (op->getName().getStringRef() == trial.opName && (isThere || trial.position.empty()))
      named.push_back(op);
  });
  return named.empty() ? SmallVector<Operation *>(ArrayRef(placed).take_front()) : named;
}

void tellSpecimen(ModuleOp module, SmallVector<Operation *> offenders) {
  llvm::SetVector<OperationName> seen;
  llvm::erase_if(offenders, [&](Operation *op) { return !seen.insert(op->getName()); });
  for (Operation *op : offenders) {
    record::tell(Tag::Offender, kindOf(op));
    if (auto function = op->getParentOfType<FunctionOpInterface>())
      record::tell(Tag::OpName, function->getName().getStringRef());
    if (op->mightHaveTrait<OpTrait::IsTerminator>())
      record::tell(Tag::Neighbour, kindOf(op->getParentOp()));
    for (const Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        record::tell(Tag::Neighbour, kindOf(producer));
  }
  llvm::erase(offenders, module.getOperation());
  ModuleOp smallest = module;
  for (const size_t radius : kSpecimenRadii) {
    size_t ops = 0;
    smallest->walk([&](Operation *) { ++ops; });
    if (ops <= kLargestSpecimen || offenders.empty())
      break;
    IRMapping copies;
    const auto copy = cast<ModuleOp>(module->clone(copies));
    const auto kept =
        llvm::map_to_vector(offenders, [&](Operation *op) { return copies.lookup(op); });
    if (removeOps(opsBeyond(kept, radius), {}) && removeOps(unneededSymbols(copy, kept), {}) &&
        succeeded(verify(copy)))
      smallest = copy;
  }
  record::tell(Tag::Text, textOf(smallest));
}

void tellEffect(ModuleOp module, const std::string &before, const std::string &pass,
                const std::string &function) {
  std::string anchor;
  if (const ModuleOp copy = runOnCopy(module, pass, function, anchor);
      copy && textOf(copy) != before) {
    record::tell(Tag::OpName, anchor);
    record::tell(Tag::OpCounts, countsTextOf(copy));
  }
}

std::vector<ScheduleFile> withRemedies(std::vector<ScheduleFile> files) {
  for (const input::Lowering *each : input::transformLowerings())
    files.push_back({each->name(), input::scheduleOf({each})});
  return files;
}

} // namespace

Prober::Prober(const Origin &origin, const DialectRegistry &dialects)
    : aimsAtLlvm(input::aimsAtLlvm(origin.pipeline)), origin_(origin), dialects_(dialects),
      files_(withRemedies(origin.schedules)), schedules_(files_),
      input_(dialects, origin.allowUnregisteredDialects, origin.input) {
  if (!input_.get())
    throw protocol::Refused(
        {.message = "the session's input does not parse; it may need a plugin"});
}

PassesTrial Prober::run(const std::vector<std::string> &passes) {
  const ModuleOp module = input_.get();
  const record::ForkResult end = record::inFork(kSecondsForPass, [&] {
    record::tell(Tag::OpCounts, countsTextOf(module));
    for (const std::string &pass : passes) {
      if (!runAndTell(module, pass, origin_.verifiesEach))
        return;
      record::tell(Tag::OpCounts, countsTextOf(module));
    }
    if (aimsAtLlvm)
      tellIfUntranslatable(module);
  });
  PassesTrial trial{.lastPass = end.textOf(Tag::Options),
                    .message = end.textOf(Tag::Error),
                    .opName = end.textOf(Tag::OpName),
                    .position = end.textOf(Tag::Position)};
  for (const auto &[tag, text] : end.messages)
    if (tag == Tag::OpCounts)
      trial.history.push_back(countsIn(text));
  if (const std::string *error = end.find(Tag::Untranslatable))
    trial.untranslatable = *error;
  if (trial.history.empty())
    return trial;
  using End = PassesTrial::End;
  trial.reached = trial.history.size() - 1;
  trial.end = trial.reached == passes.size()                    ? End::Finished
              : end.cause == record::ForkResult::Cause::Crashed ? End::Crashed
              : end.find(Tag::Invalid)                          ? End::Invalid
              : end.find(Tag::Error)                            ? End::Failed
                                                                : End::Killed;
  return trial;
}

Specimen Prober::specimenOf(const std::vector<std::string> &passes, const PassesTrial &trial) {
  const ModuleOp module = input_.get();
  const record::ForkResult end = record::inFork(kSecondsForPass, [&] {
    for (const std::string &pass : ArrayRef(passes).take_front(trial.reached))
      if (!runAndTell(module, pass, origin_.verifiesEach))
        return;
    tellSpecimen(module, trial.end != PassesTrial::End::Finished ? opsOfError(module, trial)
                         : aimsAtLlvm                            ? leftoversIn(module)
                                                                 : aroundCasts(module));
  });
  Specimen specimen{.text = end.textOf(Tag::Text), .function = end.textOf(Tag::OpName)};
  for (const auto &[tag, text] : end.messages)
    if (tag == Tag::Offender)
      specimen.offenders.push_back(text);
    else if (tag == Tag::Neighbour)
      specimen.neighbours.push_back(text);
  return specimen;
}

PassSurvey Prober::survey(const Specimen &specimen, const input::Pipeline &variants) {
  input::Pipeline passes = variants;
  for (std::string &name : passesToTry())
    passes.push_back({std::move(name)});
  const std::string function = specimen.function.empty() ? "func.func" : specimen.function;
  PassSurvey survey{passes.size() - variants.size()};
  // One child goes on until a pass takes it down.
  for (size_t next = 0; next < passes.size();) {
    const record::ForkResult end = record::inFork(kSecondsOnSpecimen, [&] {
      const TrialModule parsed(dialects_, origin_.allowUnregisteredDialects, specimen.text);
      if (!parsed.get())
        return;
      record::tell(Tag::Text, countsTextOf(parsed.get()));
      const std::string before = textOf(parsed.get());
      for (const input::PipelineEntry &pass : ArrayRef(passes).drop_front(next)) {
        record::tell(Tag::Next);
        tellEffect(parsed.get(), before, input::spell(pass), function);
      }
    });
    if (!end.find(Tag::Next))
      return {};
    survey.before = countsIn(end.textOf(Tag::Text));
    std::string anchor;
    for (const auto &[tag, text] : end.messages)
      if (tag == Tag::Next)
        ++next;
      else if (tag == Tag::OpName)
        anchor = text;
      else if (tag == Tag::OpCounts)
        survey.effects.push_back({passes[next - 1].name, passes[next - 1].options,
                                  PassPipelineInfo::lookup(passes[next - 1].name) != nullptr,
                                  anchor, countsIn(text)});
  }
  return survey;
}

} // namespace irscope::repair
