#include "repair/Experiment.h"

#include "driver/HeldSchedules.h"
#include "driver/Pipeline.h"
#include "input/Lowerings.h"
#include "input/PassList.h"
#include "record/Fork.h"
#include "reduce/TrialModule.h"
#include "repair/RegisteredPasses.h"
#include "support/Text.h"

#include <chrono>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Pass/PassRegistry.h>
#include <set>

namespace irscope::repair {

namespace {

using namespace mlir;

constexpr double kSecondsForExperiment = 3;
constexpr std::chrono::seconds kTimeForExperiments(4);

/// Many passes fold or hoist on their way. These are tried first, since they are meant for it.
constexpr std::array<std::string_view, 13> kUsualPreparations = {
    "canonicalize",
    "cse",
    "inline",
    "sccp",
    "fold-memref-alias-ops",
    "fold-tensor-subset-ops",
    "loop-invariant-code-motion",
    "linalg-generalize-named-ops",
    "linalg-specialize-generic-ops",
    "affine-loop-invariant-code-motion",
    "affine-loop-normalize",
    "affine-simplify-structures",
    "affine-scalrep"};

/// What a rewrite of the op in question would change.
struct Appearance {
  std::set<size_t> hashes;
  size_t loopsAround = 0;
};

class Experimenter {
public:
  Experimenter(ModuleOp module, Operation *suspect, input::ListedPass pass)
      : module_(module), pass_(std::move(pass)) {
    if (!suspect)
      return;
    name_ = suspect->getName();
    suspect->setLoc(mark_);
    if (auto function = suspect->getParentOfType<FunctionOpInterface>())
      function_ = function->getName().getStringRef();
  }

  /// For a fork. It completes `firstPass` with its nesting.
  bool works(protocol::Enabler &enabler) const {
    std::string anchor;
    ModuleOp copy = enabler.firstPass.empty()
                        ? cast<ModuleOp>(module_->clone())
                        : runOnCopy(module_, enabler.firstPass, function_, anchor);
    if (!copy)
      return false;
    const bool lowers = input::isLowering(enabler.firstPass);
    const std::optional<OperationName> name = nameIn(copy);
    if ((name_ && !name) || (lowers && (!name_ || name != name_)))
      return false;
    if (!enabler.firstPass.empty() && reduce::textOf(copy) == text_)
      return false;
    if (!anchor.empty())
      enabler.firstPass = concat(anchor, '(', enabler.firstPass, ')');

    input::ListedPass pass = pass_;
    if (enabler.setting)
      input::setOption(pass.pass, enabler.setting->key, enabler.setting->value);
    const Appearance before = appearanceIn(copy, name);
    PassManager passes(copy.getContext(), ModuleOp::getOperationName());
    if (failed(record::addPipeline(input::spell(input::PassList{pass}), passes, llvm::nulls())) ||
        failed(passes.run(copy)))
      return false;
    const Appearance after = appearanceIn(copy, name);
    return after.hashes != before.hashes || after.loopsAround < before.loopsAround;
  }

private:
  /// A preparing pass may make the op another of its dialect, as a named op becomes a generic one.
  [[nodiscard]] std::optional<OperationName> nameIn(ModuleOp module) const {
    std::optional<OperationName> found;
    module->walk([&](Operation *op) {
      if (name_ && op->getLoc() == mark_ && found != name_ &&
          op->getDialect() == name_->getDialect())
        found = op->getName();
    });
    return found;
  }

  [[nodiscard]] Appearance appearanceIn(ModuleOp module, std::optional<OperationName> name) const {
    if (!name)
      return {{llvm::hash_value(reduce::textOf(module))}};
    Appearance appearance;
    module->walk([&](Operation *op) {
      if (op->getLoc() != mark_ || op->getName() != name)
        return;
      appearance.hashes.insert(llvm::hash_combine(op->getAttrDictionary(),
                                                  hash_value(TypeRange(op->getOperandTypes())),
                                                  hash_value(TypeRange(op->getResultTypes()))));
      for (Operation *outer = op->getParentOp(); outer; outer = outer->getParentOp())
        appearance.loopsAround += isa<LoopLikeOpInterface>(outer) ? 1 : 0;
    });
    return appearance;
  }

  ModuleOp module_;
  input::ListedPass pass_;
  std::string text_ = reduce::textOf(module_);
  Location mark_ = NameLoc::get(StringAttr::get(module_->getContext(), "the op in question"));
  std::optional<OperationName> name_;
  std::string function_ = "func.func";
};

std::vector<protocol::Enabler> enablersToTry(std::span<const input::Setting> settings) {
  // With the first, nothing is changed.
  std::vector<protocol::Enabler> all(1);
  for (const input::Setting &setting : settings)
    all.push_back({setting});
  for (const std::string_view name : kUsualPreparations)
    all.push_back({{}, std::string(name)});
  for (std::string &name : passesToTry())
    if (PassInfo::lookup(name) && !llvm::is_contained(kUsualPreparations, name))
      all.push_back({{}, std::move(name)});
  return all;
}

} // namespace

std::optional<protocol::Enabler> experiment(const protocol::Experiment &task,
                                            const DialectRegistry &dialects) {
  using Tag = record::Message::Tag;
  const record::HeldSchedules schedules(task.origin.schedules);
  const reduce::TrialModule parsed(dialects, task.origin.allowUnregisteredDialects,
                                   task.subject.input);
  input::PassList before = input::listPasses(task.subject.pipeline).value_or(input::PassList());
  if (!parsed.get() || before.empty())
    return std::nullopt;
  const Experimenter experimenter(
      parsed.get(),
      task.subject.suspects.empty() ? nullptr : parsed.find(task.subject.suspects.front()),
      before.back());
  before.pop_back();

  std::vector<protocol::Enabler> enablers = enablersToTry(task.settings);
  const auto deadline = std::chrono::steady_clock::now() + kTimeForExperiments;
  // One child goes on until a pass takes it down.
  for (size_t next = 0; next < enablers.size();) {
    const record::ForkResult end = record::inFork(kSecondsForExperiment, [&] {
      if (!reduce::runAndTell(parsed.get(), input::spell(before), false))
        return;
      for (protocol::Enabler &each : llvm::drop_begin(enablers, next)) {
        if (std::chrono::steady_clock::now() > deadline)
          return;
        record::tell(Tag::Next);
        if (experimenter.works(each))
          return record::tell(Tag::Effective, each.firstPass);
      }
    });
    next += std::ranges::count(end.messages, Tag::Next, &record::Message::tag);
    if (const std::string *firstPass = end.find(Tag::Effective))
      return next > 1 ? std::optional(protocol::Enabler{enablers[next - 1].setting, *firstPass})
                      : std::nullopt;
    if (!end.find(Tag::Next))
      break;
  }
  return std::nullopt;
}

} // namespace irscope::repair
