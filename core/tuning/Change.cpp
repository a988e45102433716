#include "tuning/Change.h"

#include "explain/Memory.h"
#include "trace/Text.h"

namespace irscope::tuning {

using analysis::Totals;
using explain::textOf;

bool Change::includes(const Change &other) const {
  return pipeline == other.pipeline &&
         std::ranges::all_of(
             other.tweaks,
             [&](const Tweak *each) { return std::ranges::count(tweaks, each) > 0; }) &&
         std::ranges::all_of(other.edits,
                             [&](const auto &each) { return edits.contains(each.first); });
}

bool Change::needsCheck() const {
  return std::ranges::any_of(edits, [](const auto &each) { return each.first->needsCheck; });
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

Gain explainGain(const Score &base, const Score &tried, const Change &change) {
  std::vector<std::string> changes;
  std::vector<std::string> prices;
  changes.reserve(change.edits.size());
  for (const auto &[kind, subjects] : change.edits)
    changes.push_back(
        concat(changes.empty() ? "edit the input to " : "", describe(*kind, subjects)));
  if (!change.repair.empty())
    changes.push_back(change.repair);
  for (const Tweak *tweak : change.tweaks) {
    changes.emplace_back(tweak->what);
    if (!tweak->price.empty())
      prices.emplace_back(tweak->price);
  }
  const std::string title = capitalized(joined(changes, ", and "));

  const Totals &was = base.totals;
  const Totals &now = tried.totals;
  std::string text;
  if (failed(base))
    text = concat("it compiles, with ", counted(now.copies, "copy", "copies"), ", ",
                  counted(now.allocations, "allocation"), " and a peak of ", textOf(now.peak), '.');
  else if (!change.repair.empty())
    text = leftoversOf(base) > 0 && leftoversOf(tried) == 0 ? "no cast is left."
                                                            : "it is lowered further.";
  else
    text = concat("copies ", was.copies, " → ", now.copies, ", allocations ", was.allocations,
                  " → ", now.allocations, ", peak ", textOf(was.peak), " → ", textOf(now.peak),
                  leaksOf(tried) == 0 && leaksOf(base) > 0 ? "; every buffer is freed." : ".");
  if (base.findings.contains("stack-growth") && !tried.findings.contains("stack-growth"))
    text += " The stack no longer grows.";

  for (const std::string &signature : tried.signatures) {
    const std::string name = signature.substr(0, signature.find(' ') + 1);
    const auto former =
        std::ranges::find_if(base.signatures, [&](auto &each) { return each.starts_with(name); });
    if (!failed(base) && former != base.signatures.end() && *former != signature) {
      prices.push_back(concat("the signature of @", name, "changes"));
      break;
    }
  }
  if (!failed(base) && now.peak.nominal() > was.peak.nominal())
    prices.emplace_back("the peak is higher");
  if (tried.findings.count("leak") > base.findings.count("leak"))
    prices.emplace_back("a buffer leaks in a loop unless deallocation follows");
  return {title, prices.empty() ? text : concat(text, " The price: ", joined(prices, "; "), '.')};
}

} // namespace irscope::tuning
