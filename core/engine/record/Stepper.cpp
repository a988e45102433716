#include "record/Stepper.h"

#include "record/Hooks.h"
#include "record/PrintedOutput.h"

namespace irscope::record {
namespace {

// In ops looked at. It is spent in a second or so, and then searching costs no more than that.
constexpr int64_t kSearchAllowance = 3'000'000;
/// How much of what passes print a session keeps: at a time, and in all.
constexpr size_t kLongestPrint = 4 << 10;
constexpr size_t kMostPrinted = 1 << 20;

} // namespace

using namespace mlir;

void Stepper::start(Operation *root, const Source &source) {
  mirror_.capture(root, source);
  deliver();
  // No later step needs the room that the input took.
  rows() = {};
  ++tables_.step;
}

PassId Stepper::addPass(const PassRow &row) {
  rows().passes.push_back(row);
  return PassId{++passCount_};
}

void Stepper::setPass(PassId pass, StringRef name, uint32_t position, Operation *anchor) {
  pass_ = pass;
  passName_ = name;
  anchor_ = anchor;
  allowance_ = kSearchAllowance;
  activity_.enterPass(name);
  steering_.enterPass(name, position, mirror_.idOf(anchor));
  if (listener)
    listener->enterPass(name, position, mirror_.idOf(anchor));
}

void Stepper::fallBack(Fallback fallback) {
  const bool isForOnePass = fallback == Fallback::SearchGivenUp;
  hasHooks_ = hasHooks_ && isForOnePass;
  llvm::errs() << "irscope: warning: "
               << (isForOnePass ? passName_.str() + " changes too much outside its patterns"
                                : "this libMLIR cannot be hooked")
               << ", so a step may hold several rewrites\n";
  rows().fallbacks.push_back({isForOnePass ? lastStep() : 0, fallback, pass_});
}

void Stepper::setSubject(Operation *subject) {
  subject_ = subject ? mirror_.node(subject) : nullptr;
}

bool Stepper::open(Operation *subject, const char *doing) {
  if (depth_ > 0) {
    ++depth_;
    return false;
  }
  if (mirror_.isDirty())
    settle();
  join(subject, doing);
  return true;
}

void Stepper::join(Operation *subject, const char *doing) {
  depth_ = 1;
  setSubject(subject);
  activity_.begin(doing, subject->getName().getStringRef(), subject_ ? subject_->id : OpId::None);
}

void Stepper::noteSubject() {
  if (!subject_)
    return;
  row_.subject = subject_->id;
  row_.function = Mirror::functionOf(subject_);
}

void Stepper::searchAroundSubject() {
  mirror_.forgetProvisional();
  if (!subject_ || !maySearch())
    return;
  const OpNode *scope = subject_;
  while (scope->parent() && (!scope->isFunction || scope == subject_))
    scope = scope->parent();
  // A rewrite may put a global or a declaration at either end of the module.
  Block *module = scope->parent() ? scope->live->getBlock() : nullptr;
  const bool grew = module && (!mirror_.node(&module->front()) || !mirror_.node(&module->back()));
  // MLIR tidies up a function after its last rewrite, which is before the first of the next.
  const bool movedOn = std::exchange(searched_, scope->id) != scope->id;
  search(grew || movedOn ? anchor_ : scope->live);
}

bool Stepper::flush() {
  if (!hasHooks_)
    searchAroundSubject();
  if (!mirror_.isDirty())
    return changed_;
  const Hooks::Mute mute;
  noteSubject();
  Operation *survivor = subjectIfAlive();
  changed_ |= mirror_.flush(subject_);
  setSubject(survivor);
  if (!exists(row_.function))
    row_.function = mirror_.changedFunction();
  return changed_;
}

void Stepper::commit(StepLabel label) {
  takePrinted();
  if (!exists(row_.subject))
    noteSubject();
  row_.pass = pass_;
  row_.kind = label.kind;
  row_.name = tables_.string(label.name);
  rows().steps.push_back(std::exchange(row_, {}));
  for (DiagnosticRow &row : diagnostics_) {
    row.step = step();
    rows().diagnostics.push_back(row);
  }
  diagnostics_.clear();
  changed_ = false;
  if (label.kind == StepKind::Pattern || label.kind == StepKind::Fold)
    activity_.countRewrite(tables_.text(rows().steps.back().name));
  ++tables_.step;
  deliver();
}

void Stepper::commitIfChanged(StepLabel label) {
  if (flush())
    commit(label);
  else
    row_ = {};
  subject_ = nullptr;
}

bool Stepper::maySearch() {
  if (allowance_ <= 0 && std::exchange(overAllowance_, pass_) != pass_)
    fallBack(Fallback::SearchGivenUp);
  return allowance_ > 0;
}

void Stepper::search(Operation *scope) {
  if (maySearch())
    allowance_ -= static_cast<int64_t>(mirror_.reconcile(scope));
}

void Stepper::settle() {
  subject_ = nullptr;
  if (flush()) {
    // Code that changes the IR outside any rewrite seldom announces all that it does.
    searchAnchor();
    flush();
    commit({StepKind::Pass, passName_});
  } else if (hasSpoken()) {
    commit({StepKind::Pass, passName_});
  }
  row_ = {};
}

size_t Stepper::finishPass(Operation *anchor) {
  subject_ = nullptr;
  const size_t searched = mirror_.reconcile(anchor);
  takePrinted();
  if (flush() || !diagnostics_.empty()) {
    row_.function = Mirror::functionOf(mirror_.node(anchor));
    commit({StepKind::Pass, passName_});
  }
  row_ = {};
  return searched;
}

void Stepper::takePrinted() {
  if (!printed || !printed->isPending())
    return;
  const std::string text = printed->take(std::min(kLongestPrint, kMostPrinted - printedBytes_));
  printedBytes_ += text.size();
  if (const StringRef words = StringRef(text).rtrim(); !words.empty())
    diagnostics_.push_back({.message = tables_.string(words), .isPrinted = 1});
}

void Stepper::addDiagnostic(const DiagnosticRow &row) {
  takePrinted();
  diagnostics_.push_back(row);
}

bool Stepper::hasSpoken() {
  takePrinted();
  return !diagnostics_.empty() &&
         std::ranges::count(diagnostics_, Severity::Error, &DiagnosticRow::severity) == 0;
}

void Stepper::deliver() {
  const Hooks::Mute mute;
  steering_.read();
  if (listener)
    listener->read(tables_);
  sink_(rows());
  rows().clear();
}

} // namespace irscope::record
