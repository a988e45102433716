#include "views/state/Carryover.h"

#include "query/Matching.h"
#include "trace/Text.h"

#include <map>

namespace irscope::views {
namespace {

struct Carried {
  StepIndex step = 0;
  Annotations annotations; ///< Of the breakpoints, only the watchpoints.
  std::vector<Carryover::Displaced> displaced;
  size_t lostWatchpoints = 0;
};

bool isWatchpoint(const Breakpoint &breakpoint) { return breakpoint.on >= BreakOn::OpChange; }

std::optional<Breakpoint> carry(const query::Matching &matching, Breakpoint watch) {
  watch.first = watch.on == BreakOn::OpChange ? raw(matching.counterpart(0, OpId{watch.first}))
                                              : raw(matching.counterpart(0, ValueId{watch.first}));
  watch.second = raw(matching.counterpart(0, ValueId{watch.second}));
  return watch.first && (watch.second || watch.on != BreakOn::Alias) ? std::optional(watch)
                                                                     : std::nullopt;
}

Carried carry(const std::shared_ptr<const Document> &former, const Document &now, StepIndex step,
              const std::vector<Carryover::Displaced> &displaced) {
  std::map<const Document *, query::Matching> matchings;
  const auto from = [&](const Document &home) -> const query::Matching & {
    return matchings.try_emplace(&home, home.recording.trace, now.recording.trace).first->second;
  };
  const Annotations &own = former->recording.annotations;
  Carried carried{step ? from(*former).nearestStep(0, step) : 0, {own.title}};
  for (const Note &note : own.notes) {
    const auto known = std::ranges::find(displaced, note, &Carryover::Displaced::shown);
    Carryover::Displaced each =
        known == displaced.end() ? Carryover::Displaced{note, former, note} : *known;
    const query::Matching &matching = from(*each.home);
    const Note &original = each.original;
    each.shown.step = original.step ? matching.nearestStep(0, original.step) : 0;
    each.shown.op = matching.counterpart(0, original.op);
    each.shown.value = matching.counterpart(0, original.value);
    carried.annotations.notes.push_back(each.shown);
    if (!matching.hasCounterpart(0, original.step) ||
        exists(each.shown.op) != exists(original.op) ||
        exists(each.shown.value) != exists(original.value))
      carried.displaced.push_back(std::move(each));
  }
  for (const Breakpoint &each : own.breakpoints) {
    if (!isWatchpoint(each))
      continue;
    if (const std::optional<Breakpoint> watch = carry(from(*former), each))
      carried.annotations.breakpoints.push_back(*watch);
    else
      ++carried.lostWatchpoints;
  }
  return carried;
}

} // namespace

void Carryover::leave(const std::shared_ptr<const Document> &former, StepIndex step) {
  // A run that was left before anything arrived in it has nothing of its own to pass on.
  matching_.cancel();
  if (!former_ && former->recording.trace.hasInput()) {
    former_ = former;
    step_ = step;
  }
  workspace_.annotate([&](Annotations &now) {
    now = {.breakpoints = former->recording.annotations.breakpoints};
    std::erase_if(now.breakpoints, isWatchpoint);
  });
}

void Carryover::arrive(bool keepsPlace, bool keepsNotes) {
  if (!former_)
    return;
  const auto adopt = [this, keepsPlace, keepsNotes](Carried carried) {
    former_.reset();
    if (keepsPlace && workspace_.step() == 0)
      workspace_.stepTo(carried.step);
    displaced_ = keepsNotes ? std::move(carried.displaced) : std::vector<Displaced>();
    workspace_.annotate([&](Annotations &now) {
      std::ranges::copy(carried.annotations.breakpoints, std::back_inserter(now.breakpoints));
      if (!keepsNotes)
        return;
      now.title = carried.annotations.title;
      now.notes.insert(now.notes.begin(), carried.annotations.notes.begin(),
                       carried.annotations.notes.end());
    });
    if (!displaced_.empty() || carried.lostWatchpoints)
      emit workspace_.messageWanted(
          qt(concat("This run has no place for ", counted(displaced_.size(), "note"), " and ",
                    counted(carried.lostWatchpoints, "watchpoint"),
                    ". Notes wait at the nearest step for a run that has.")));
  };
  matching_.run([former = former_, now = workspace_.document(), step = step_,
                 displaced = displaced_] { return carry(former, *now, step, displaced); },
                adopt);
}

void Carryover::clear() {
  matching_.cancel();
  former_.reset();
  displaced_.clear();
}

} // namespace irscope::views
