#include "explain/suggestions/Search.h"

#include "explain/verdicts/Unchecked.h"
#include "support/Text.h"

namespace irscope::explain {

std::string searchRun(size_t number, std::string_view change) {
  return concat("Run ", number, ": ", change.empty() ? "the pipeline as it is" : change);
}

std::string searchCheck(size_t number, size_t count) {
  return concat("Check ", number, " of ", count);
}

std::string editsNotTried(const std::vector<std::string> &edits) {
  return edits.empty() ? "" : concat("Not tried without --edits: ", joined(edits, "; "), '.');
}

std::string schedulesNotListed(const std::vector<std::string> &changes) {
  return changes.empty()
             ? ""
             : concat("Listed only with --edits, which gives the schedule: ", joined(changes, "; "),
                      '.');
}

std::string repairsNotTried(std::string_view error) {
  return concat("Other passes were not tried: ", error);
}

std::string withLastPassUnchecked(std::string_view explanation) {
  return concat(explanation, " The last pass, which lowers it to loops, was not checked.");
}

std::string withPassesUncheckedAfter(std::string_view pass, std::string_view explanation) {
  return concat(explanation, " The passes after ", pass,
                " were not checked, since the program is too large to run after them.");
}

std::string asUnconfirmedEdit(std::string_view explanation) {
  return concat("It suits only some programs, and could not be checked. ", explanation);
}

CheckResult skippedCheck(bool wasStopped) {
  return unchecked(wasStopped ? "The search was stopped before this was run."
                              : "There was no time left to run it.");
}

std::string asSideEffect(std::string_view condition) {
  condition.remove_suffix(1);
  return concat("differs from the input on unusual arguments: ",
                static_cast<char>(std::tolower(condition[0])), condition.substr(1));
}

CheckResult refusedCheck(std::string_view error) {
  return unchecked(concat("It was not run: ", error));
}

} // namespace irscope::explain
