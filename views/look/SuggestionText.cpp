#include "views/look/SuggestionText.h"

#include "support/Text.h"
#include "views/look/RunText.h"

namespace irscope::views {

QString badgeOf(const suggest::Suggestion &suggestion) {
  return suggestion.isChecking                            ? "checking"
         : suggestion.check.verdict == CheckVerdict::Same ? "tested"
                                                          : "unchecked";
}

Tone toneOf(const suggest::Suggestion &suggestion) {
  return !suggestion.sideEffects.empty() ? Tone::Warning
         : suggestion.isChecking         ? Tone::Neutral
                                         : toneOf(suggestion.check);
}

explain::Sentence detailOf(const suggest::Suggestion &suggestion) {
  const CheckResult &check = suggestion.check;
  explain::Sentence detail(capitalized(suggestion.gain.effect));
  for (const std::string &change : suggestion.sideEffects)
    detail << "\nSide effect: it " << change << ".";
  return detail << "\n"
                << (suggestion.isChecking                 ? "Not checked yet."
                    : check.verdict == CheckVerdict::Same ? "Checked. " + check.summary + '.'
                                                          : "Not checked. " + check.explanation);
}

} // namespace irscope::views
