#include "reduce/Reducer.h"

#include "check/Evaluate.h"
#include "driver/HeldSchedules.h"
#include "driver/Run.h"
#include "input/PassList.h"
#include "record/Fork.h"
#include "reduce/Edits.h"
#include "reduce/TrialModule.h"

#include <llvm/Support/xxhash.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

#include <sys/resource.h>

namespace irscope::reduce {
namespace {

using namespace mlir;
using Tag = record::Message::Tag;
using Choice = Filler::Choice;
using Clock = std::chrono::steady_clock;

/// A trial may take this much longer than the last that showed the symptom.
constexpr double kPatience = 4;
constexpr double kLeastSeconds = 0.15;
/// To edit, print and parse the IR.
constexpr double kSecondsForByte = 5e-6;
constexpr double kSecondsForPiece = 2;
/// Endless recursion ends sooner on it.
constexpr rlim_t kSmallStackBytes = 512 << 10;
constexpr double kFirstSeconds = 3600;
constexpr std::array<size_t, 6> kRadii = {0, 1, 3, 8, 32, SIZE_MAX};

/// Ops; then operands, values and blocks; then characters. It falls with every edit that is kept,
/// so the search ends.
using Size = std::array<size_t, 3>;

Size sizeOf(ModuleOp module, const std::string &text) {
  Size size{0, 0, text.size()};
  module->walk([&](Operation *op) {
    ++size[0];
    size[1] += op->getNumOperands() + op->getNumResults();
    for (Region &region : op->getRegions())
      for (Block &block : region)
        size[1] += 1 + block.getNumArguments();
  });
  return size;
}

/// Operands are renumbered as others go.
std::string withoutDigits(std::string text) {
  llvm::erase_if(text, llvm::isDigit);
  return text;
}

void addOpsAt(Operation *op, size_t depth, std::vector<Site> &sites) {
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if (depth > 0)
        addOpsAt(&inner, depth - 1, sites);
      else
        sites.push_back({&inner});
}

void addCallsLeadingTo(SmallVector<Operation *> &ops, ModuleOp module) {
  DenseSet<Operation *> seen;
  for (size_t index = 0; index < ops.size(); ++index) {
    auto function = ops[index]->getParentOfType<FunctionOpInterface>();
    if (!function || !seen.insert(function).second)
      continue;
    if (const auto uses =
            SymbolTable::getSymbolUses(function.getOperation(), module.getOperation()))
      for (const SymbolTable::SymbolUse &use : *uses)
        ops.push_back(use.getUser());
  }
}

class Reducer {
public:
  Reducer(const protocol::Reduce &task, const DialectRegistry &dialects, const protocol::Send &send)
      : task_(task), dialects_(dialects), send_(send), schedules_(task.origin.schedules),
        mustRun_(task.symptom.kind == Symptom::Kind::WrongResult) {}

  void run() {
    if (!start())
      return;
    dropPasses();
    for (std::pair<Size, size_t> former; former != std::pair(size_, best_.pipeline.size());) {
      former = {size_, best_.pipeline.size()};
      removeAllOps();
      for (const Edit &edit : edits())
        applyEverywhere(edit);
      dropPasses();
      dropOptions();
    }
  }

private:
  [[nodiscard]] std::unique_ptr<TrialModule> parse(const std::string &text) const {
    return std::make_unique<TrialModule>(dialects_, task_.origin.allowUnregisteredDialects, text);
  }

  /// Takes the first case that shows the symptom, with as little around its suspects as will do.
  bool start() {
    for (const TestCase &each : task_.cases) {
      best_ = {each.input, each.pipeline};
      module_ = parse(each.input);
      if (!module_->get())
        continue;
      size_ = sizeOf(module_->get(), each.input);
      // Running a whole model is dear, and a piece that goes wrong shows enough.
      seconds_ = kSecondsForPiece;
      if (mustRun_ && cutAround(each.suspects))
        return true;
      seconds_ = kFirstSeconds;
      announce("Reproducing it");
      if (!tryPipeline(each.pipeline))
        continue;
      if (task_.symptom.kind == Symptom::Kind::Crash) {
        hasSmallStack_ = true;
        hasSmallStack_ = tryPipeline(each.pipeline);
      }
      cutAround(each.suspects);
      return true;
    }
    return false;
  }

  bool cutAround(const std::vector<OpPath> &paths) {
    announce("Cutting out the guilty op");
    SmallVector<Operation *> suspects;
    for (const OpPath &path : paths)
      if (Operation *op = module_->find(path); op && op != module_->get())
        suspects.push_back(op);
    if (suspects.empty())
      return false;
    if (mustRun_)
      addCallsLeadingTo(suspects, module_->get());
    for (const size_t radius : kRadii) {
      const auto cut = [&] {
        if (!removeOps(opsBeyond(suspects, radius), {Choice::Bypass, mustRun_}))
          return false;
        if (mustRun_)
          module_->get()->walk([&](FunctionOpInterface function) {
            if (isEntry(function))
              suspects.push_back(function);
          });
        return removeOps(unneededSymbols(module_->get(), suspects), {});
      };
      if (tryEdit(cut))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool isEntry(Operation *op) const {
    auto function = dyn_cast<FunctionOpInterface>(op);
    return mustRun_ && function &&
           ("::" + task_.call.function).ends_with("::" + function.getName().str());
  }

  /// Level by level, from the outside.
  void removeAllOps() {
    announce("Removing ops");
    for (size_t depth = 0;; ++depth) {
      bool isDeepest = false;
      const auto findSites = [&] {
        std::vector<Site> sites;
        addOpsAt(module_->get(), depth, sites);
        isDeepest = sites.empty();
        std::erase_if(sites,
                      [&](const Site &site) { return !isRemovable(site.op) || isEntry(site.op); });
        return sites;
      };
      sweep(findSites, true, [](ArrayRef<Site> sites, const Filler &filler) {
        return removeOps(llvm::map_to_vector(sites, [](const Site &site) { return site.op; }),
                         filler);
      });
      if (isDeepest)
        return;
    }
  }

  void applyEverywhere(const Edit &edit) {
    announce(edit.activity);
    const auto findSites = [&] {
      std::vector<Site> sites;
      module_->get()->walk<WalkOrder::PreOrder>([&](Operation *op) { edit.addSites(op, sites); });
      return sites;
    };
    sweep(findSites, edit.inBulk, [&](ArrayRef<Site> sites, const Filler &filler) {
      return llvm::all_of(llvm::reverse(sites),
                          [&](const Site &site) { return edit.apply(site, filler); });
    });
  }

  /// Delta debugging: tries stretches of sites from the last to the first, then half as long ones.
  void sweep(function_ref<std::vector<Site>()> findSites, bool inBulk,
             function_ref<bool(ArrayRef<Site>, const Filler &)> apply) {
    std::vector<Site> sites = findSites();
    for (size_t length = inBulk ? sites.size() : 1; length > 0 && !sites.empty();
         length = length == 1 ? 0 : (std::min(length, sites.size()) + 1) / 2) {
      for (size_t passed = 0; passed < sites.size();) {
        const ArrayRef<Site> stretch = ArrayRef(sites).drop_back(passed).take_back(length);
        const auto tryWith = [&](Choice choice) {
          return tryEdit([&] { return apply(stretch, {choice, mustRun_}); });
        };
        const size_t count = sites.size();
        const size_t tried = stretch.size();
        const bool isKept = tryWith(Choice::Bypass) ||
                            (tried == 1 && (tryWith(Choice::Nearest) || tryWith(Choice::Fresh)));
        if (isKept)
          sites = findSites();
        if (sites.size() >= count)
          passed += tried;
      }
    }
  }

  void dropPasses() {
    input::PassList passes = input::listPasses(best_.pipeline).value_or(input::PassList());
    announce("Dropping passes");
    for (size_t length = passes.size() / 2; length > 0; length /= 2)
      for (size_t end = passes.size(); end >= length && passes.size() > length; end -= length) {
        input::PassList fewer = passes;
        fewer.erase(fewer.begin() + (end - length), fewer.begin() + end);
        if (tryPipeline(input::spell(fewer)))
          passes = std::move(fewer);
      }
  }

  void dropOptions() {
    input::PassList passes = input::listPasses(best_.pipeline).value_or(input::PassList());
    announce("Dropping options");
    for (input::ListedPass &listed : passes)
      for (size_t index = input::optionsOf(listed.pass).size(); index-- > 0;) {
        const input::ListedPass former = std::exchange(listed, input::withoutOption(listed, index));
        if (!tryPipeline(input::spell(passes)))
          listed = former;
      }
  }

  bool tryPipeline(const std::string &pipeline) {
    const TestCase candidate{best_.input, pipeline};
    if (!attempt([&] { test(candidate, module_->get()); }))
      return false;
    best_.pipeline = pipeline;
    reportBest();
    return true;
  }

  /// The child edits its copy of the IR. What counts is the text that this gives, as a fresh parse
  /// finds it: the order of uses and of addresses can decide a crash.
  bool tryEdit(function_ref<bool()> edit) {
    const std::optional<std::string> text = attempt([&] {
      if (!edit() || failed(verify(module_->get())))
        return;
      for (const bool isGeneric : {false, true}) {
        const TestCase candidate{textOf(module_->get(), isGeneric), best_.pipeline};
        if (tried_.contains(hashOf(candidate.input)))
          return;
        // It is never taken apart, since a pass may leave it in a state that crashes that.
        const TrialModule *fresh = parse(candidate.input).release();
        if (!fresh->get())
          continue;
        if (sizeOf(fresh->get(), candidate.input) >= size_)
          return;
        record::tell(Tag::Text, candidate.input);
        test(candidate, fresh->get());
        return;
      }
    });
    if (!text)
      return false;
    best_.input = *text;
    module_ = parse(best_.input);
    size_ = sizeOf(module_->get(), best_.input);
    reportBest();
    return true;
  }

  void test(const TestCase &candidate, ModuleOp module) const {
    if (hasSmallStack_) {
      const rlimit limit{kSmallStackBytes, kSmallStackBytes};
      setrlimit(RLIMIT_STACK, &limit);
    }
    if (!mustRun_)
      runAndTell(module, candidate.pipeline, task_.origin.verifiesEach);
    else if (isWrong(candidate))
      record::tell(Tag::Wrong);
  }

  /// Records and checks the case as `irscope record` and `irscope check` would.
  [[nodiscard]] bool isWrong(const TestCase &candidate) const {
    Recording recording{task_.origin};
    recording.origin.input = candidate.input;
    recording.origin.pipeline = candidate.pipeline;
    record::Run run(recording.origin, dialects_, {});
    recording.outcome = run.record([&](Batch &rows) { recording.trace.append(rows); });
    if (!recording.succeeded() || !hasGuiltyStep(recording.trace, task_.symptom))
      return false;
    EvaluationRequest request = requestFor(task_.call);
    request.bisects = false;
    request.seconds = seconds_;
    return shows(interpreter::check(recording, {dialects_, request}), task_.symptom, task_.call);
  }

  /// If the fork shows the symptom, the text that it told.
  std::optional<std::string> attempt(function_ref<void()> work) {
    const Clock::time_point begun = Clock::now();
    const record::ForkResult end = record::inFork(
        2 * seconds_ + kSecondsForByte * static_cast<double>(best_.input.size()), work);
    ++trials_;
    if (const std::string *text = end.find(Tag::Text))
      tried_.insert(hashOf(*text));
    if (!showsSymptom(end)) {
      announce(activity_);
      return std::nullopt;
    }
    const std::chrono::duration<double> taken = Clock::now() - begun;
    seconds_ = std::max(kLeastSeconds, kPatience * taken.count());
    return end.textOf(Tag::Text);
  }

  bool showsSymptom(const record::ForkResult &end) {
    const Symptom &wanted = task_.symptom;
    if (mustRun_)
      return end.find(Tag::Wrong) != nullptr;
    if (!wanted.pass.empty() && end.textOf(Tag::Pass) != wanted.pass)
      return false;
    if (wanted.kind == Symptom::Kind::Cycle)
      return end.find(Tag::Cycle) != nullptr;
    if (wanted.kind == Symptom::Kind::Error) {
      const std::string name = end.textOf(Tag::OpName);
      return end.find(Tag::Error) && (name.empty() || wanted.name.empty() || name == wanted.name) &&
             withoutDigits(end.textOf(Tag::Error)) == withoutDigits(wanted.message);
    }
    if (end.cause != record::ForkResult::Cause::Crashed)
      return false;
    // Where a stack overflows, or freed memory is first read, varies within one bug.
    if (!frames_)
      frames_ = end.frames;
    const size_t shared = llvm::count_if(
        *frames_, [&](const std::string &frame) { return llvm::is_contained(end.frames, frame); });
    return 2 * shared >= std::min(frames_->size(), end.frames.size());
  }

  [[nodiscard]] uint64_t hashOf(const std::string &text) const {
    return llvm::xxh3_64bits(text) ^ llvm::xxh3_64bits(best_.pipeline);
  }

  void announce(std::string_view activity) {
    activity_ = activity;
    send_(protocol::Progress{std::string(activity_), kNever, trials_});
  }

  void reportBest() {
    send_(protocol::SmallerCase{best_, static_cast<uint32_t>(size_[0])});
    announce(activity_);
  }

  const protocol::Reduce &task_;
  const DialectRegistry &dialects_;
  const protocol::Send &send_;
  record::HeldSchedules schedules_;
  bool mustRun_;
  bool hasSmallStack_ = false;

  TestCase best_;
  std::unique_ptr<TrialModule> module_;
  Size size_{};
  /// Of the crash as it was first reproduced.
  std::optional<std::vector<std::string>> frames_;
  std::unordered_set<uint64_t> tried_;
  double seconds_ = kFirstSeconds;
  uint32_t trials_ = 0;
  std::string_view activity_;
};

} // namespace

void reduce(const protocol::Reduce &task, const DialectRegistry &dialects,
            const protocol::Send &send) {
  Reducer(task, dialects, send).run();
}

} // namespace irscope::reduce
