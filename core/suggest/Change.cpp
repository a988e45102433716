#include "suggest/Change.h"

namespace irscope::suggest {

bool Change::includes(const Change &other) const {
  return pipeline == other.pipeline &&
         std::ranges::all_of(
             other.adjustments,
             [&](const Adjustment *each) { return std::ranges::count(adjustments, each) > 0; }) &&
         std::ranges::all_of(
             other.tweaks,
             [&](const Tweak *each) { return std::ranges::count(tweaks, each) > 0; }) &&
         std::ranges::all_of(other.edits,
                             [&](const auto &each) { return edits.contains(each.first); });
}

bool Change::needsCheck() const {
  return std::ranges::any_of(edits, [](const auto &each) { return each.first->needsCheck; });
}

std::optional<std::string> Change::wholePipeline() const {
  std::string text = pipeline;
  if (!adjustments.empty()) {
    input::PassList passes = input::listPasses(pipeline).value_or(input::PassList());
    if (!std::ranges::all_of(adjustments,
                             [&](const Adjustment *each) { return each->apply(passes); }))
      return std::nullopt;
    text = input::spell(passes);
  }
  return tweaks.empty() ? text : tweaked(text, tweaks);
}

Change Change::with(const Adjustment &adjustment) const {
  Change more = *this;
  more.adjustments.push_back(&adjustment);
  more.schedule += adjustment.schedule;
  return more;
}

Change Change::with(const Tweak &tweak) const {
  Change more = *this;
  more.tweaks.push_back(&tweak);
  return more;
}

Change Change::with(const EditKind &kind, const Edit &edit) const {
  Change more = *this;
  more.input = std::make_shared<EditedText>(input->with(edit.splices));
  std::ranges::copy(edit.subjects, std::back_inserter(more.edits[&kind]));
  return more;
}

explain::Gain explainGain(const Score &base, const Score &tried, const Change &change) {
  explain::GainFacts facts{
      .repair = change.repair,
      .before = base.totals,
      .after = tried.totals,
      .failedBefore = failed(base),
      .removesAllCasts = leftoversOf(base) > base.leftoverOps && leftoversOf(tried) == 0,
      .translates = !change.repair.empty() && tried.aimsAtLlvm &&
                    (failed(base) || leftoversOf(base) > 0) && leftoversOf(tried) == 0 &&
                    !tried.findings.contains("leftover-op"),
      .wakesSchedule = change.wakesSchedule,
      .freesAllBuffers = leaksOf(base) > 0 && leaksOf(tried) == 0,
      .endsStackGrowth =
          base.findings.contains("stack-growth") && !tried.findings.contains("stack-growth"),
      .addsLeak = tried.findings.count("leak") > base.findings.count("leak")};
  for (const auto &[kind, values] : change.edits)
    facts.edits.push_back(explain::describe(kind->name, values));
  for (const Adjustment *adjustment : change.adjustments)
    facts.adjustments.push_back(adjustment->change);
  for (const Tweak *tweak : change.tweaks)
    facts.tweaks.push_back(tweak->kind);
  for (const auto &[function, signature] : tried.signatures)
    if (const auto former = base.signatures.find(function);
        facts.functionWithNewSignature.empty() && former != base.signatures.end() &&
        former->second != signature)
      facts.functionWithNewSignature = function;
  return explain::gainOf(facts);
}

} // namespace irscope::suggest
