#include "views/state/Workspace.h"

#include "analysis/provenance/Lineage.h"
#include "analysis/provenance/Locations.h"
#include "explain/stepping/Headline.h"
#include "explain/stepping/Ops.h"
#include "support/Text.h"
#include "trace/Lines.h"
#include "views/look/Appearance.h"
#include "views/look/RunText.h"

namespace irscope::views {
namespace {

constexpr auto kAnalyze = "analyze";
constexpr auto kFindHits = "find hits";
/// Up to this size, a question about the whole recording takes less than a frame.
constexpr uint32_t kFewOps = 5000;
constexpr uint32_t kFewSteps = 20'000;

} // namespace

Workspace::Workspace() {
  connect(&Appearance::instance(), &Appearance::changed, this, [this] { emit changed(Restyled); });
}

void Workspace::open(std::shared_ptr<Document> document) {
  document_ = std::move(document);
  step_ = 0;
  refusal_.reset();
  showsResult_ = false;
  pinned_.reset();
  selection_ = {};
  backStack_.clear();
  forwardStack_.clear();
  hits_ = {};
  onHits_ = nullptr;
  if (!document_->isComplete)
    onRead_ = nullptr;
  tasks_.evict(kFindHits);
  tasks_.evict(kAnalyze);
  analyzedOpCount_ = 0;
  followSelection();
  setAsking(false);
  emit changed(Everything);
  analyze();
}

void Workspace::onOpened(const QObject *context, std::function<void()> then) const {
  connect(this, &Workspace::changed, context, [then = std::move(then)](int changes) {
    if (changes & Opened)
      then();
  });
}

client::Tasks::Failed Workspace::askingForTrust(std::function<void()> retry) {
  return [this, retry = std::move(retry)](const QString &why) { emit trustWanted(why, retry); };
}

void Workspace::documentGrew() {
  document_->outline.extend(trace());
  emit changed(Grew);
  analyze();
}

void Workspace::analyze() {
  const auto apply = [this,
                      isFinal = document_->isComplete](std::shared_ptr<const Analyses> analyses) {
    document_->setAnalyses(std::move(analyses), isFinal);
    emit changed(Analyzed);
    findHits();
    if (onRead_)
      std::exchange(onRead_, nullptr)();
  };
  if (document_->hasFinalAnalyses || document_->stepsInFile) {
    findHits();
  } else if (isSmall() || document_->isComplete ||
             (!tasks_.isPending(kAnalyze) &&
              trace().opCount() > analyzedOpCount_ + analyzedOpCount_ / 2)) {
    analyzedOpCount_ = trace().opCount();
    ask(tasks_, kAnalyze, &Analyses::of, apply);
  }
}

bool Workspace::isSmall() const {
  return trace().opCount() <= kFewOps && trace().stepCount() <= kFewSteps;
}

void Workspace::requireComplete() {
  if (document_->stepsInFile) {
    emit restWanted(step_);
    throw client::UserError("the steps are being read; try again when they are there");
  }
  if (!document_->isComplete || !isOpen())
    throw client::UserError("the recording is still going on; wait for it, or cancel it");
}

void Workspace::whenRead(std::function<void()> then) {
  if (!document_->stepsInFile) {
    then();
    return;
  }
  onRead_ = std::move(then);
  emit restWanted(step_);
}

std::pair<StepIndex, StepIndex> Workspace::compared() const {
  return std::minmax({pinned_.value_or(showsResult_ || step_ == 0 ? 0
                                       : refusal_                 ? step_
                                                                  : step_ - 1),
                      step_});
}

const HoistRow *Workspace::refusedHoist() const {
  return refusal_ ? &trace().rows<HoistRow>()[outline().refusals()[*refusal_].hoist] : nullptr;
}

std::optional<analysis::Lowering> Workspace::lowering() const {
  if (!isOnStep() || trace().step(step_).kind != StepKind::Lower || step_ > outline().stepCount())
    return std::nullopt;
  return analysis::Lowering(trace(), step_, outline().phases()[outline().phaseOf(step_)].last);
}

void Workspace::goToRefusal(size_t refusal) {
  moveTo(outline().refusals().at(refusal).step, refusal, false);
}

void Workspace::goToResult() {
  if (step_ != lastStep())
    rememberPlace();
  // The last step of a run that ended early tells why.
  moveTo(lastStep(), std::nullopt,
         recording().succeeded() && document_->isComplete && lastStep() > 0);
}

void Workspace::advance(int direction, std::optional<StepIndex> step) {
  const std::vector<explain::Refusal> &all = outline().refusals();
  // How many of them lie before the cursor.
  const size_t passed = refusal_.value_or(
      std::ranges::lower_bound(all, step_, {}, &explain::Refusal::step) - all.begin());
  if (const size_t next = passed + (refusal_ ? 1 : 0);
      direction > 0 && !showsResult_ && next < all.size() &&
      (!step || *step <= step_ || all[next].step < *step))
    goToRefusal(next);
  else if (direction < 0 && passed > 0 && all[passed - 1].step >= step.value_or(0))
    goToRefusal(passed - 1);
  else if (step && (direction < 0 || *step > step_))
    stepTo(*step);
}

void Workspace::pin(std::optional<StepIndex> step) {
  pinned_ = step;
  emit changed(Stepped);
}

void Workspace::stepTo(StepIndex step) { moveTo(step, std::nullopt, false); }

void Workspace::moveTo(StepIndex step, std::optional<size_t> refusal, bool showsResult) {
  if (document_->stepsInFile && step != step_) {
    onRead_ = nullptr;
    emit restWanted(step);
  }
  const std::tuple wanted(std::min(step, trace().stepCount()), refusal, showsResult);
  if (wanted == std::tie(step_, refusal_, showsResult_))
    return;
  std::tie(step_, refusal_, showsResult_) = wanted;
  followSelection();
  setAsking(false);
  emit changed(Stepped);
}

void Workspace::setAsking(bool showsQuestion) {
  if (std::exchange(showsQuestion_, showsQuestion) != showsQuestion)
    emit askingChanged();
}

void Workspace::rememberPlace() {
  backStack_.push_back({step_, selection_});
  forwardStack_.clear();
}

void Workspace::jumpTo(StepIndex step) {
  if (step != step_)
    rememberPlace();
  stepTo(step);
}

void Workspace::navigate(std::vector<Place> &from, std::vector<Place> &to) {
  if (from.empty())
    return;
  to.push_back({step_, selection_});
  const Place place = from.back();
  from.pop_back();
  stepTo(place.step);
  select(place.selection);
}

bool Workspace::has(const Target &target, StepIndex step) const {
  const Snapshot at(trace(), step);
  const auto *value = std::get_if<ValueId>(&target);
  return value ? at.contains(*value) : at.contains(opOf(target));
}

void Workspace::followSelection() {
  const auto *value = std::get_if<ValueId>(&selection_);
  const auto *op = std::get_if<OpId>(&selection_);
  const bool justWent = step_ > 0 && !has(selection_, step_) && has(selection_, step_ - 1);
  value_ = value ? analysis::follow(ir(), *value) : ValueId::None;
  op_ = op ? analysis::follow(ir(), *op) : OpId::None;
  if (justWent && !exists(value_) && !exists(op_)) {
    value_ = value ? *value : ValueId::None;
    op_ = op ? *op : OpId::None;
  }
  if (exists(value_))
    op_ = ir().definer(value_);
}

OpId Workspace::function() const {
  const Snapshot at = ir();
  for (const OpId each : {at.function(op_), refusal_ ? at.function(refusedHoist()->op)
                                                     : trace().step(step_).function})
    if (at.contains(each))
      return each;
  for (const OpId each : at.functions())
    if (exists(at.entry(each, 0)))
      return each;
  return OpId::None;
}

void Workspace::select(const Target &target) {
  selection_ = target;
  followSelection();
  emit changed(Selected);
}

void Workspace::selectFor(const Note &note) {
  select(exists(note.value) ? Target(note.value) : exists(note.op) ? Target(note.op) : Target());
}

void Workspace::reveal(const Target &target, std::optional<StepIndex> hint) {
  if (const auto *link = std::get_if<explain::StepLink>(&target)) {
    jumpTo(link->step);
    return;
  }
  if (target.index() != 0 && !has(target, step_) && !has(target, compared().first)) {
    const auto *value = std::get_if<ValueId>(&target);
    const StepIndex born = value ? analysis::bornAt(trace(), *value) : trace().bornAt(opOf(target));
    jumpTo(hint && has(target, *hint) ? *hint : born);
  }
  select(target);
}

OpId Workspace::opOf(const Target &target) const {
  if (const auto *value = std::get_if<ValueId>(&target))
    return ir().definer(*value);
  const auto *op = std::get_if<OpId>(&target);
  return op ? *op : OpId::None;
}

QString Workspace::describe(const Target &target) const {
  const OpId op = opOf(target);
  if (!exists(op))
    return {};
  const Snapshot at = ir();
  const OpRow &row = trace().op(op);
  constexpr size_t kLongestLocation = 400;
  const std::string origin =
      concat("Op ", raw(op), row.step ? concat(", made at step ", row.step) : ", in the input",
             row.line ? concat(", line ", row.line) : "", exists(row.location) ? "\n" : "",
             analysis::locationOf(trace(), op, kLongestLocation));
  const auto *value = std::get_if<ValueId>(&target);
  if (!value)
    return qt(concat(explain::whatItDoes(at, op).text(), '\n', oneLine(at, op), '\n', origin))
        .trimmed();
  const TypeRow &type = at.type(*value);
  std::string text = concat(trace().valueName(*value), " : ", trace().text(type.text));
  if (const uint32_t buffer = analyses().buffers.numberOf(*value))
    text += concat("\nBuffer ", analysis::Buffers::letter(buffer));
  if (at.isShaped(*value))
    text += concat("\nSize: ", analysis::bytesOf(at, *value).asBytes());
  if (type.kind == TypeKind::Buffer)
    text += concat("\nLayout: ", exists(type.layout) ? trace().text(type.layout) : "identity");
  const auto [from, to] = compared();
  return qt(concat(text, describeContents(evaluation(), *value, from, to), '\n', origin));
}

void Workspace::setEvaluation(Evaluation evaluation) {
  document_->recording.evaluation = std::move(evaluation);
  document_->hasUnsavedEvaluation = true;
  emit changed(Evaluated);
}

bool Workspace::isDangerous(StepIndex first, StepIndex last) const {
  const std::vector<StepIndex> &unsafe = outline().landmarks(explain::Landmark::Unsafe);
  const auto next = std::ranges::lower_bound(unsafe, first);
  const std::optional<CheckResult> &check = evaluation().check;
  const auto isAmong = [&](std::optional<StepIndex> step) {
    return step && first <= *step && *step <= last;
  };
  return (next != unsafe.end() && *next <= last) ||
         (check && toneOf(*check) == Tone::Bad &&
          (isAmong(check->guilty) || isAmong(check->cause)));
}

void Workspace::revealVerdict() {
  const std::optional<CheckResult> &check = evaluation().check;
  if (!check)
    return;
  jumpTo(stepOfVerdict(*check));
  // Where the steps before the guilty one could not be run, Before shows the last that could.
  const bool skipsSteps = check->guilty && check->before && check->before->step + 1 < step_;
  pin(skipsSteps ? std::optional(check->before->step) : std::nullopt);
  if (check->inputFaults && !check->faults.empty() && exists(check->faults.front().op))
    select(check->faults.front().op);
  emit panelRequested("ir");
}

void Workspace::annotate(const std::function<void(Annotations &)> &edit) {
  const std::vector<Breakpoint> former = annotations().breakpoints;
  edit(document_->recording.annotations);
  emit changed(Annotated);
  if (annotations().breakpoints != former)
    findHits();
}

void Workspace::editAnnotations(const QString &what,
                                const std::function<void(Annotations &)> &edit) {
  const Annotations before = annotations();
  annotate(edit);
  if (annotations() != before)
    emit annotationsEdited(what, before);
}

Note Workspace::noteHere() const {
  return {step_, exists(value_) ? OpId::None : op_, value_, lastPanel_.toStdString(),
          explain::titleOf(trace(), step_).text()};
}

void Workspace::toggle(const Breakpoint &breakpoint) {
  editAnnotations("the breakpoint", [&](Annotations &all) {
    const auto isSame = [&](Breakpoint each) {
      each.enabled = breakpoint.enabled;
      return each == breakpoint;
    };
    if (std::erase_if(all.breakpoints, isSame) == 0)
      all.breakpoints.push_back(breakpoint);
  });
}

void Workspace::findHits() {
  const auto apply = [this](analysis::Hits hits) {
    const analysis::Hits former = std::exchange(hits_, std::move(hits));
    if (former.breakpoints != hits_.breakpoints || former.counts != hits_.counts)
      emit changed(Annotated);
    if (onHits_)
      std::exchange(onHits_, nullptr)();
  };
  const std::vector<Breakpoint> &breakpoints = annotations().breakpoints;
  if (breakpoints.empty()) {
    tasks_.evict(kFindHits);
    apply({.searched = trace().stepCount()});
    return;
  }
  const auto analyses = document_->hasFinalAnalyses ? document_->analyses : nullptr;
  ask(
      tasks_, kFindHits,
      [breakpoints, analyses](const Recording &whole) {
        return analysis::hitsOf(whole.trace,
                                analyses ? analyses->ledger : analysis::ledgerOf(whole.trace),
                                breakpoints);
      },
      apply);
}

void Workspace::whenHitsAreKnown(std::function<void()> proceed) {
  if (hits_.breakpoints == annotations().breakpoints && hits_.searched == trace().stepCount()) {
    proceed();
    return;
  }
  onHits_ = std::move(proceed);
  findHits();
}

} // namespace irscope::views
