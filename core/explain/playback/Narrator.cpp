#include "explain/playback/Narrator.h"

#include "explain/playback/ExecutedOps.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

using namespace analysis;
using Verdict = Divergence::Verdict;

bool faultsAt(const Playback &run, MomentIndex moment) {
  return run.moments[moment].faults > (moment ? run.moments[moment - 1].faults : 0);
}

Sentence printedBy(const Playback &run) {
  constexpr size_t kLongest = 120;
  std::string text = run.printed.substr(0, kLongest);
  std::ranges::replace(text, '\n', ' ');
  if (text.empty())
    return {};
  return Sentence("It printed ") << literal(text) << (run.printed.size() > kLongest ? "…" : "");
}

} // namespace

Narrator::Narrator(const Trace &trace, const Playback &run, const Playback *reference)
    : ir_(trace, run.request.step), run_(run), reference_(reference),
      divergence_(reference ? divergenceOf(trace, *reference, run) : Divergence()) {
  for (MomentIndex moment = 0; moment < run.moments.size() && !firstCollision_; ++moment)
    if (faultsAt(run, moment))
      firstCollision_ = collisionAt(ir_, run, moment);
}

Sentence Narrator::title() const {
  return run_.request.whatIf == WhatIf() ? Sentence(laneTitle(run_))
                                         : questionOf(ir_, run_.request.whatIf);
}

Still Narrator::at(MomentIndex moment, bool judges) const {
  if (run_.moments.empty())
    return {.playback = &run_, .caption = Sentence(run_.message)};
  moment = std::min<MomentIndex>(moment, run_.moments.size() - 1);
  Still still{&run_, moment, sceneAt(ir_, run_, moment), gridAt(ir_, run_, moment),
              collisionAt(ir_, run_, moment)};
  still.caption = captionOf(ir_, run_, moment);
  still.faults = still.collision || faultsAt(run_, moment);
  if (!still.collision && firstCollision_ && firstCollision_->second->moment < moment) {
    still.collision = firstCollision_;
    if (!still.grid) {
      still.grid = gridAt(ir_, run_, firstCollision_->second->moment);
      if (still.grid)
        still.grid->current.clear();
    }
  }
  if (moment + 1 == run_.moments.size())
    still.printed = printedBy(run_);
  if (judges)
    judge(still);
  return still;
}

void Narrator::judge(Still &still) const {
  const bool isLast = still.moment + 1 == run_.moments.size();
  const Divergence::WrongCell *first = nullptr;
  for (const Divergence::WrongCell &wrong : divergence_.cells) {
    if (wrong.moment > still.moment)
      break;
    first = first ? first : &wrong;
    const auto box = std::ranges::find(still.scene.boxes, wrong.store, &Scene::Box::store);
    if (box == still.scene.boxes.end())
      continue;
    // A cell that has been written since is no longer the evidence.
    if (const auto value = box->values.find(wrong.cell);
        wrong.moment == still.moment ||
        (value != box->values.end() && toText(*value->second) == toText(wrong.got)))
      still.wrongCells.emplace(wrong.store, wrong.cell);
  }
  for (const Binding *number : divergence_.numbers)
    if (isLast || run_.request.whatIf != WhatIf())
      still.wrongNumbers.insert(number);
  // The verdict itself tells of a wrong result.
  if (first && (!isLast || first->moment != still.moment))
    still.verdict = explanationOf(ir_, run_, *first);
  const bool isSame = divergence_.verdict == Verdict::Same;
  Sentence ending;
  if (isLast && reference_ && (divergence_.verdict != Verdict::Faults || !still.faults))
    ending = verdictOf(ir_.trace(), *reference_, run_, divergence_);
  if (const uint32_t faults = run_.moments[still.moment].faults;
      faults > 0 && !still.faults &&
      (ending.empty() || divergence_.verdict != Verdict::WrongResult))
    ending = still.collision ? explanationOf(ir_, run_, *still.collision)
                             : Sentence(run_.faults[faults - 1].explanation);
  else if (isLast && isSame && faults == 0) {
    // What is read and then not used does no harm.
    still.verdict = {};
    still.wrongCells.clear();
    still.wrongNumbers.clear();
    still.isRight = true;
  }
  still.verdict << (still.verdict.empty() || ending.empty() ? "" : " ") << ending;
}

std::optional<MomentIndex> Narrator::firstTrouble() const {
  for (MomentIndex moment = 0; moment < run_.moments.size(); ++moment)
    if (faultsAt(run_, moment) ||
        (!divergence_.cells.empty() && divergence_.cells.front().moment == moment))
      return moment;
  return std::nullopt;
}

std::string Narrator::describe(const Still &still) const {
  std::string text =
      concat(title().text(), '\n', still.caption.text(), '\n', textOf(ir_, run_, still.scene));
  for (size_t axis = 0; still.grid && axis < still.grid->current.size(); ++axis)
    text += axisText(ir_.trace(), *still.grid, axis) + '\n';
  for (const Sentence *more : {&still.printed, &still.verdict})
    if (!more->empty())
      text += more->text() + '\n';
  return text;
}

} // namespace irscope::explain
