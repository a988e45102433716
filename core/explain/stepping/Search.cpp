#include "explain/stepping/Search.h"

#include "analysis/provenance/Lineage.h"
#include "explain/stepping/Headline.h"
#include "support/Strings.h"

#include <unordered_map>

namespace irscope::explain {
namespace {

using namespace analysis;

/// Names are shared, so each is looked at once.
class Matcher {
public:
  explicit Matcher(std::string_view text) : text_(text) {}

  bool operator()(std::string_view name) {
    const auto [entry, isNew] = known_.try_emplace(name.data());
    if (isNew)
      entry->second = containsIgnoringCase(name, text_);
    return entry->second;
  }

private:
  std::string_view text_;
  std::unordered_map<const char *, bool> known_;
};

} // namespace

std::vector<Match> search(const Trace &trace, std::string_view text, std::optional<StepIndex> only,
                          size_t limit) {
  const Namer name(trace);
  const Snapshot ir(trace, only.value_or(0));
  std::vector<Match> exact;
  std::vector<Match> found;
  const auto add = [&](bool isExact, auto make) {
    if (std::vector<Match> &list = isExact ? exact : found; list.size() < limit)
      list.push_back(make());
  };
  if (text.empty())
    return found;

  for (uint32_t id = 1; id <= trace.valueCount(); ++id) {
    const ValueId value{id};
    const std::string spelled = trace.valueName(value);
    if (containsIgnoringCase(spelled, text) && (!only || ir.contains(value)))
      add(spelled == text || std::string_view(spelled).substr(1) == text, [&] {
        return Match{value, only ? *only : bornAt(trace, value),
                     Sentence() << name(value) << " of " << name(ir.definer(value))};
      });
  }
  Matcher matches(text);
  for (uint32_t id = 1; id <= trace.opCount(); ++id)
    if (const OpId op{id}; matches(trace.opName(op)) && (!only || ir.contains(op)))
      add(trace.opName(op) == text,
          [&] { return Match{op, only.value_or(trace.bornAt(op)), Sentence() << name(op)}; });
  for (StepIndex step = only.value_or(1); step <= only.value_or(trace.stepCount()); ++step)
    if (const StepRow &row = trace.step(step);
        row.kind == StepKind::Pattern && matches(trace.text(row.name)))
      add(trace.text(row.name) == text,
          [&] { return Match{StepLink{step}, step, titleOf(trace, step)}; });

  exact.insert(exact.end(), found.begin(), found.end());
  exact.resize(std::min(exact.size(), limit));
  return exact;
}

} // namespace irscope::explain
