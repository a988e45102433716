#include "views/state/Carryover.h"

#include "analysis/provenance/Matching.h"
#include "support/Text.h"

#include <map>

namespace irscope::views {
namespace {

constexpr auto kMatch = "match";

struct Mapped {
  StepIndex step = 0;
  Annotations annotations;
  std::vector<Carryover::UnmatchedNote> unmatched;
  size_t lostWatchpoints = 0;
};

Mapped mapOnto(const std::vector<Carryover::Pending> &pending, const Trace &now, StepIndex step,
               const std::vector<Carryover::UnmatchedNote> &unmatched) {
  std::map<const Document *, analysis::Matching> matchings;
  const auto from = [&](const Document &run) -> const analysis::Matching & {
    return matchings.try_emplace(&run, run.recording.trace, now).first->second;
  };
  Mapped mapped{step ? from(*pending.front().run).nearestStep(0, step) : 0,
                {.title = pending.front().annotations.title,
                 .exercise = pending.front().annotations.exercise}};
  for (const auto &[run, own] : pending) {
    for (const Note &note : own.notes) {
      const auto known = std::ranges::find(unmatched, note, &Carryover::UnmatchedNote::shown);
      Carryover::UnmatchedNote each =
          known == unmatched.end() ? Carryover::UnmatchedNote{note, run, note} : *known;
      const auto [shown, isExact] = from(*each.run).nearestNote(0, each.original);
      mapped.annotations.notes.push_back(each.shown = shown);
      if (!isExact)
        mapped.unmatched.push_back(std::move(each));
    }
    for (const Breakpoint &each : own.breakpoints)
      if (const std::optional<Breakpoint> watch = from(*run).counterpart(0, each))
        mapped.annotations.breakpoints.push_back(*watch);
      else
        ++mapped.lostWatchpoints;
  }
  return mapped;
}

/// Takes out the breakpoints that name no id, and so hold in any run.
std::vector<Breakpoint> takePlainBreakpoints(Annotations &annotations) {
  std::vector<Breakpoint> plain = annotations.breakpoints;
  std::erase_if(plain, std::mem_fn(&Breakpoint::isWatchpoint));
  std::erase_if(annotations.breakpoints, std::not_fn(&Breakpoint::isWatchpoint));
  return plain;
}

/// Inserts those of `items` that `all` does not have yet.
template <class Item> void merge(std::vector<Item> items, std::vector<Item> &all, size_t at) {
  std::erase_if(items, [&](const Item &each) { return std::ranges::count(all, each) > 0; });
  all.insert(all.begin() + static_cast<ptrdiff_t>(std::min(at, all.size())), items.begin(),
             items.end());
}

} // namespace

void Carryover::takeFrom(const std::shared_ptr<Document> &former, StepIndex step) {
  tasks_.evict(kMatch);
  Annotations own = std::exchange(former->recording.annotations, {});
  const std::vector<Breakpoint> plain = takePlainBreakpoints(own);
  if (pending_.empty())
    step_ = step;
  if (former->recording.trace.hasInput())
    pending_.push_back({former, std::move(own)});
  workspace_.annotate([&](Annotations &now) { merge(plain, now.breakpoints, 0); });
}

void Carryover::addLateNote(const std::shared_ptr<const Document> &run, const Note &note) {
  pending_.push_back({run, {.notes = {note}}});
  if (workspace_.document()->isComplete)
    applyToCurrentRun(false, SIZE_MAX);
}

void Carryover::restore(const std::shared_ptr<const Document> &run,
                        const Annotations &annotations) {
  const bool isCurrent = run == workspace_.document();
  tasks_.evict(kMatch);
  pending_.clear();
  Annotations own = annotations;
  workspace_.annotate([&](Annotations &now) {
    now = isCurrent ? own : Annotations{.breakpoints = takePlainBreakpoints(own)};
  });
  if (isCurrent)
    return;
  step_ = 0;
  pending_.push_back({run, std::move(own)});
  if (workspace_.document()->isComplete)
    applyToCurrentRun(false, 0);
}

void Carryover::applyToCurrentRun(bool keepsPlace, size_t keptInFront) {
  if (pending_.empty())
    return;
  const auto apply = [this, keepsPlace, keptInFront](Mapped mapped) {
    pending_.clear();
    if (keepsPlace && workspace_.step() == 0)
      workspace_.stepTo(mapped.step);
    // Forget the entries of notes that are gone.
    std::erase_if(unmatched_, [this](const UnmatchedNote &each) {
      return std::ranges::count(workspace_.annotations().notes, each.shown) == 0;
    });
    std::ranges::copy(mapped.unmatched, std::back_inserter(unmatched_));
    workspace_.annotate([&](Annotations &now) {
      now.title = now.title.empty() ? mapped.annotations.title : now.title;
      if (now.exercise.text.empty())
        now.exercise = mapped.annotations.exercise;
      merge(mapped.annotations.breakpoints, now.breakpoints, SIZE_MAX);
      merge(mapped.annotations.notes, now.notes, keptInFront);
    });
    if (!mapped.unmatched.empty() || mapped.lostWatchpoints)
      emit workspace_.messageRequested(
          qt(concat("This run has no place for ", counted(mapped.unmatched.size(), "note"), " and ",
                    counted(mapped.lostWatchpoints, "watchpoint"),
                    ". Such notes stay at the nearest step until a run has their place again.")));
  };
  tasks_.run(
      kMatch,
      [pending = pending_, now = workspace_.document(), step = step_, unmatched = unmatched_] {
        return mapOnto(pending, now->recording.trace, step, unmatched);
      },
      apply);
}

void Carryover::clear() {
  tasks_.evict(kMatch);
  pending_.clear();
  unmatched_.clear();
}

bool Carryover::holdsNotes() const {
  return std::ranges::any_of(pending_, [](auto &each) { return !each.annotations.notes.empty(); });
}

} // namespace irscope::views
