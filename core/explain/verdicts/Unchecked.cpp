#include "explain/verdicts/Unchecked.h"

#include "support/Text.h"

namespace irscope::explain {

CheckResult unchecked(std::string why) {
  return {.summary = "Not checked", .explanation = std::move(why), .method = "none"};
}

std::string whyInterrupted(const Outcome &end, std::string activity) {
  if (!activity.empty())
    activity = concat(" while ", static_cast<char>(std::tolower(activity[0])), activity.substr(1));
  if (end.cancelled)
    return concat("It was stopped", activity, '.');
  if (end.status == Status::Crashed)
    return concat("The worker crashed", activity, ": ", end.message, '.');
  return concat(capitalized(end.message), activity, '.');
}

} // namespace irscope::explain
