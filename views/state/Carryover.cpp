#include "views/state/Carryover.h"

#include "query/Matching.h"
#include "trace/Text.h"

#include <map>

namespace irscope::views {
namespace {

struct Carried {
  StepIndex step = 0;
  Annotations annotations;
  std::vector<Carryover::Displaced> displaced;
  size_t lostWatchpoints = 0;
};

Carried carry(const std::vector<Carryover::Luggage> &luggage, const Trace &now, StepIndex step,
              const std::vector<Carryover::Displaced> &displaced) {
  std::map<const Document *, query::Matching> matchings;
  const auto from = [&](const Document &home) -> const query::Matching & {
    return matchings.try_emplace(&home, home.recording.trace, now).first->second;
  };
  Carried carried{step ? from(*luggage.front().home).nearestStep(0, step) : 0,
                  {luggage.front().annotations.title}};
  for (const auto &[home, own] : luggage) {
    for (const Note &note : own.notes) {
      const auto known = std::ranges::find(displaced, note, &Carryover::Displaced::shown);
      Carryover::Displaced each =
          known == displaced.end() ? Carryover::Displaced{note, home, note} : *known;
      const auto [shown, isExact] = from(*each.home).nearestNote(0, each.original);
      carried.annotations.notes.push_back(each.shown = shown);
      if (!isExact)
        carried.displaced.push_back(std::move(each));
    }
    for (const Breakpoint &each : own.breakpoints)
      if (const std::optional<Breakpoint> watch = from(*home).counterpart(0, each))
        carried.annotations.breakpoints.push_back(*watch);
      else
        ++carried.lostWatchpoints;
  }
  return carried;
}

/// Inserts those of `items` that `all` does not have yet.
template <class Item> void merge(std::vector<Item> items, std::vector<Item> &all, size_t at) {
  std::erase_if(items, [&](const Item &each) { return std::ranges::count(all, each) > 0; });
  all.insert(all.begin() + static_cast<ptrdiff_t>(std::min(at, all.size())), items.begin(),
             items.end());
}

} // namespace

void Carryover::leave(const std::shared_ptr<Document> &former, StepIndex step) {
  matching_.cancel();
  Annotations own = std::exchange(former->recording.annotations, {});
  // These name no id, and so hold at once.
  std::vector<Breakpoint> plain = own.breakpoints;
  std::erase_if(plain, std::mem_fn(&Breakpoint::isWatchpoint));
  std::erase_if(own.breakpoints, std::not_fn(&Breakpoint::isWatchpoint));
  if (luggage_.empty())
    step_ = step;
  if (former->recording.trace.hasInput())
    luggage_.push_back({former, std::move(own)});
  workspace_.annotate([&](Annotations &now) { merge(plain, now.breakpoints, 0); });
}

void Carryover::follow(const std::shared_ptr<const Document> &home, const Note &note) {
  luggage_.push_back({home, {.notes = {note}}});
  if (workspace_.document()->isComplete)
    arrive(false, SIZE_MAX);
}

void Carryover::arrive(bool keepsPlace, size_t keptInFront) {
  if (luggage_.empty())
    return;
  const auto adopt = [this, keepsPlace, keptInFront](Carried carried) {
    luggage_.clear();
    if (keepsPlace && workspace_.step() == 0)
      workspace_.stepTo(carried.step);
    // Those that stay are of notes that had arrived before.
    std::erase_if(displaced_, [this](const Displaced &each) {
      return std::ranges::count(workspace_.annotations().notes, each.shown) == 0;
    });
    std::ranges::copy(carried.displaced, std::back_inserter(displaced_));
    workspace_.annotate([&](Annotations &now) {
      now.title = now.title.empty() ? carried.annotations.title : now.title;
      merge(carried.annotations.breakpoints, now.breakpoints, SIZE_MAX);
      merge(carried.annotations.notes, now.notes, keptInFront);
    });
    if (!carried.displaced.empty() || carried.lostWatchpoints)
      emit workspace_.messageWanted(
          qt(concat("This run has no place for ", counted(carried.displaced.size(), "note"),
                    " and ", counted(carried.lostWatchpoints, "watchpoint"),
                    ". Notes wait at the nearest step for a run that has.")));
  };
  matching_.run(
      [luggage = luggage_, now = workspace_.document(), step = step_, displaced = displaced_] {
        return carry(luggage, now->recording.trace, step, displaced);
      },
      adopt);
}

void Carryover::clear() {
  matching_.cancel();
  luggage_.clear();
  displaced_.clear();
}

bool Carryover::holdsNotes() const {
  return std::ranges::any_of(luggage_, [](auto &each) { return !each.annotations.notes.empty(); });
}

} // namespace irscope::views
