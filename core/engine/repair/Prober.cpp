#include "repair/Prober.h"

#include "driver/Pipeline.h"
#include "protocol/WorkerError.h"
#include "record/Fork.h"
#include "reduce/Removal.h"
#include "reduce/TrialModule.h"
#include "support/Text.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Pass/PassRegistry.h>

namespace irscope::repair {
namespace {

using namespace mlir;
using namespace reduce;
using Tag = record::Message::Tag;

constexpr double kSecondsForPass = 60;
constexpr double kSecondsOnSpecimen = 2;
constexpr size_t kLargestSpecimen = 300;
constexpr std::array<size_t, 2> kSpecimenRadii = {2, 0};

std::string countsTextOf(Operation *root) {
  llvm::MapVector<OperationName, size_t> counts;
  root->walk([&](Operation *op) { ++counts[op->getName()]; });
  std::string text;
  for (const auto &[name, count] : counts)
    text += concat(count, ' ', name.getStringRef(), '\n');
  return text;
}

OpCounts countsIn(StringRef text) {
  OpCounts counts;
  for (const StringRef line : llvm::split(text.rtrim('\n'), '\n'))
    line.split(' ').first.getAsInteger(10, counts[line.split(' ').second.str()]);
  return counts;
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
    record::tell(Tag::Offender, op->getName().getStringRef());
    if (auto function = op->getParentOfType<FunctionOpInterface>())
      record::tell(Tag::OpName, function->getName().getStringRef());
    if (op->mightHaveTrait<OpTrait::IsTerminator>())
      record::tell(Tag::Neighbour, op->getParentOp()->getName().getStringRef());
    for (const Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        record::tell(Tag::Neighbour, producer->getName().getStringRef());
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

/// MLIR shows its registry only as command line options.
std::vector<std::string> registeredPasses() {
  static const PassPipelineCLParser options("", "");
  std::vector<std::string> names;
  for (const StringRef name : llvm::make_first_range(llvm::cl::getRegisteredOptions()))
    if (PassInfo::lookup(name) || PassPipelineInfo::lookup(name))
      names.push_back(name.str());
  std::ranges::sort(names);
  return names;
}

void tellEffect(ModuleOp module, const std::string &pass, const std::string &function) {
  const std::string before = textOf(module);
  // A pass that wants a function refuses a module, when it is added or when it is run.
  for (const std::string &anchor : {std::string(), function}) {
    PassManager passes(module.getContext(), ModuleOp::getOperationName());
    const std::string text = anchor.empty() ? pass : concat(anchor, '(', pass, ')');
    // The copy is left to the end of the fork, since a pass may leave it unfit to be taken apart.
    const ModuleOp copy = cast<ModuleOp>(module->clone());
    if (failed(record::addPipeline(concat("builtin.module(", text, ')'), passes, llvm::nulls())) ||
        failed(passes.run(copy)))
      continue;
    if (textOf(copy) != before) {
      record::tell(Tag::OpName, anchor);
      record::tell(Tag::OpCounts, countsTextOf(copy));
    }
    return;
  }
}

} // namespace

Prober::Prober(const Origin &origin, const DialectRegistry &dialects)
    : origin_(origin), dialects_(dialects), schedules_(origin.schedules),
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
  });
  PassesTrial trial{.lastPass = end.textOf(Tag::Options),
                    .message = end.textOf(Tag::Error),
                    .opName = end.textOf(Tag::OpName),
                    .position = end.textOf(Tag::Position)};
  for (const auto &[tag, text] : end.messages)
    if (tag == Tag::OpCounts)
      trial.history.push_back(countsIn(text));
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
    tellSpecimen(module, trial.end == PassesTrial::End::Finished ? aroundCasts(module)
                                                                 : opsOfError(module, trial));
  });
  Specimen specimen{.text = end.textOf(Tag::Text), .function = end.textOf(Tag::OpName)};
  for (const auto &[tag, text] : end.messages)
    if (tag == Tag::Offender)
      specimen.offenders.push_back(text);
    else if (tag == Tag::Neighbour)
      specimen.neighbours.push_back(text);
  return specimen;
}

PassSurvey Prober::survey(const Specimen &specimen, std::span<const std::string_view> skipped) {
  std::vector<std::string> names = registeredPasses();
  llvm::erase_if(names, [&](const std::string &name) { return llvm::is_contained(skipped, name); });
  const std::string function = specimen.function.empty() ? "func.func" : specimen.function;
  PassSurvey survey{names.size()};
  // One child goes on until a pass takes it down.
  for (size_t next = 0; next < names.size();) {
    const record::ForkResult end = record::inFork(kSecondsOnSpecimen, [&] {
      const TrialModule parsed(dialects_, origin_.allowUnregisteredDialects, specimen.text);
      if (!parsed.get())
        return;
      record::tell(Tag::Text, countsTextOf(parsed.get()));
      for (const std::string &name : ArrayRef(names).drop_front(next)) {
        record::tell(Tag::Next);
        tellEffect(parsed.get(), name, function);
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
        survey.effects.push_back({names[next - 1],
                                  PassPipelineInfo::lookup(names[next - 1]) != nullptr, anchor,
                                  countsIn(text)});
  }
  return survey;
}

} // namespace irscope::repair
