#include "record/Passes.h"

#include "record/Hooks.h"
#include "record/meaning/OpFactOverrides.h"

#include <mlir/Rewrite/PatternApplicator.h>

namespace irscope::record {
namespace {

using namespace mlir;

constexpr std::array kWatchers = {
#define IRSCOPE_WATCHER(name) name,
#include "record/watch/Watchers.def"
#undef IRSCOPE_WATCHER
};

constexpr size_t kMostSearched = 200'000;

Severity severityOf(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Note:
    return Severity::Note;
  case DiagnosticSeverity::Remark:
    return Severity::Remark;
  case DiagnosticSeverity::Warning:
    return Severity::Warning;
  case DiagnosticSeverity::Error:
    break;
  }
  return Severity::Error;
}

} // namespace

bool isAdaptor(const Pass &pass) { return pass.getName().contains("OpToOpPassAdaptor"); }

std::string nameOf(const Pass &pass) {
  return pass.getArgument().empty() ? shortPatternName(pass.getName()) : pass.getArgument().str();
}

Passes::Passes(Stepper &stepper, MLIRContext *context, bool useHooks)
    : stepper_(stepper), context_(context), hooked_(useHooks && Hooks::work(context)) {
  if (hooked_)
    return;
  stepper_.fallBack(context->hasActionHandler() ? Fallback::NoActions : Fallback::NoHooks);
  if (!context->hasActionHandler())
    watchActions();
}

Passes::~Passes() {
  Hooks::target = nullptr;
  if (handlesActions_)
    context_->registerActionHandler(nullptr);
}

void Passes::watchActions() {
  handlesActions_ = true;
  context_->registerActionHandler([this](function_ref<void()> perform,
                                         const tracing::Action &action) {
    if (running_.empty() || action.getTag() != ApplyPatternAction::tag) {
      perform();
      return;
    }
    const auto name = [&] {
      std::string text;
      llvm::raw_string_ostream stream(text);
      action.print(stream);
      return StringRef(text).split("pattern: ").second.str();
    };
    rewrites_.applyPattern(cast<Operation *>(action.getContextIRUnits().front()), name, perform);
  });
}

void Passes::steer(const std::vector<Override> &overrides) {
  Steering &steering = stepper_.steering();
  for (const Override &each : hooked_ ? overrides : std::vector<Override>())
    steering.add(each);
  if (!steering.skipsSomePass())
    return;
  handlesActions_ = true;
  context_->registerActionHandler(
      [this, &steering](function_ref<void()> perform, const tracing::Action &action) {
        const bool isPass =
            action.getTag() == PassExecutionAction::tag && !running_.empty() &&
            &static_cast<const PassExecutionAction &>(action).getPass() == running_.back().pass;
        if (!isPass || !steering.skipsPass(running_.back().name, running_.back().anchor))
          perform();
      });
}

void Passes::before(Pass &pass, Operation *op) {
  if (isAdaptor(pass))
    return;
  if (!running_.empty()) {
    // The inliner starts a pipeline on each function, and cannot have the module searched for each.
    Run &outer = running_.back();
    outer.searched += stepper_.finishPass(outer.searched < kMostSearched ? outer.anchor : op);
  }

  std::string text;
  llvm::raw_string_ostream stream(text);
  pass.printAsTextualPipeline(stream);
  Tables &tables = stepper_.tables();
  Entry &entry = entries_[&pass];
  if (const StringId spelled = tables.string(text); entry.text != spelled)
    entry = {tables.string(nameOf(pass)), spelled, positions_++};

  Run run{stepper_.addPass({entry.name, entry.text, entry.position, stepper_.mirror().idOf(op),
                            running_.empty() ? PassId::None : running_.back().id,
                            roleOfPass(pass.getArgument())}),
          tables.text(entry.name),
          &pass,
          op,
          tables.text(entry.text),
          stepper_.lastStep(),
          entry.position};
  for (const auto watch : kWatchers)
    if (!run.watcher)
      run.watcher = watch(stepper_, pass, op);
  running_.push_back(std::move(run));
  resume(running_.back());
}

void Passes::resume(const Run &run) {
  stepper_.setPass(run.id, run.name, run.position, run.anchor);
  rewrites_.setWatcher(run.watcher.get());
  rewrites_.setDriven(false);
  rewrites_.setInquiry(inquiry_ && inquiry_->pass() == run.name ? inquiry_.get() : nullptr);
  // This pass analyses only to find its candidates; nothing is bufferized by its decisions.
  bufferization_.enterPass(run.name != "eliminate-empty-tensors");
  Hooks::target = hooked_ ? &rewrites_ : nullptr;
}

void Passes::after(Pass &pass, Operation *op) {
  if (running_.empty() || running_.back().pass != &pass)
    return;
  bufferization_.leavePass();
  stepper_.finishPass(op);
  const PassInvocation setting(running_.back().text, op);
  if (stepper_.lastStep() == running_.back().start)
    if (const std::optional<Reason> cause = causeOfIdleness(setting))
      write(stepper_, OpId::None, {*cause});
  if (Inquiry *inquiry = rewrites_.inquiry())
    inquiry->afterPass(setting);
  running_.pop_back();
  if (!running_.empty()) {
    resume(running_.back());
    return;
  }
  Hooks::target = nullptr;
  bufferization_.pause();
}

void Passes::addDiagnostic(const Diagnostic &diagnostic) {
  const Position position = stepper_.mirror().positionOf(diagnostic.getLocation());
  stepper_.addDiagnostic({0, severityOf(diagnostic.getSeverity()), position.line, position.column,
                          stepper_.tables().string(diagnostic.str())});
  for (const Diagnostic &note : diagnostic.getNotes())
    addDiagnostic(note);
}

} // namespace irscope::record
