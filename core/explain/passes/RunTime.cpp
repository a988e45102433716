#include "explain/passes/RunTime.h"

#include "explain/bufferization/Groups.h"
#include "explain/passes/CompileTime.h"
#include "support/Text.h"
#include <iomanip>
#include <sstream>

namespace irscope::explain {

namespace {

std::string withSpread(const RunTime &time) {
  return concat(textOfSeconds(time.seconds), " ± ", textOfSeconds(time.spread));
}

} // namespace

std::string whyNotTimed(std::string_view function, std::string_view message) {
  return concat(function, " cannot be timed: ",
                message.empty() ? "the result does not compile to native code" : message);
}

std::string summaryOf(const analysis::AttributedTime &time) {
  const RunTime &whole = time.whole;
  return concat("A call of ", whole.entry, " takes ", withSpread(whole), " as native code, over ",
                counted(whole.calls, "call"), ". Copies take ",
                shareOf(time.copySeconds, whole.seconds), '.',
                whole.isStockLowered
                    ? " The result is not in the LLVM dialect, so a stock lowering finished it."
                    : "");
}

std::string textOf(const Trace &trace, const analysis::AttributedTime &time) {
  constexpr size_t kMostOps = 15;
  constexpr int kFigures = 16;
  std::ostringstream text;
  const auto addLine = [&](double seconds, const std::string &what) {
    text << '\n' << std::setw(kFigures) << shareOf(seconds, time.whole.seconds) << "  " << what;
  };
  text << summaryOf(time) << '\n';
  for (const auto [op, seconds] : time.ops | std::views::take(kMostOps))
    addLine(seconds, Namer(trace)(op).text);
  bool hasHeading = false;
  for (const analysis::Group &group : analysis::groupsOf(trace, analysis::ledgerOf(trace)))
    if (const double seconds = time.secondsOf(group); seconds > 0 || group.copies > 0) {
      text << (std::exchange(hasHeading, true) ? "" : "\n\nBy root cause, with allocations\n");
      addLine(seconds, titleOf(trace, group).text());
    }
  return text.str();
}

std::string compareTimes(const RunTime &original, const RunTime &changed, bool hasFewerCopies) {
  // Two processes differ by a few percent even where the calls within each agree.
  constexpr double kLeastDifference = 0.05;
  const auto [least, most] = std::minmax(original.seconds, changed.seconds);
  const std::string figures =
      concat(withSpread(changed), ", against ", withSpread(original), " for the original.");
  if (most - least <= std::max(2 * (original.spread + changed.spread), kLeastDifference * least))
    return "It is as fast, within the spread: " + figures;
  std::ostringstream ratio;
  ratio << std::fixed << std::setprecision(2) << most / least;
  return changed.seconds < original.seconds
             ? concat("It is ", ratio.str(), " times as fast: ", figures)
             : concat(hasFewerCopies ? "It has fewer copies, and yet is slower" : "It is slower",
                      ", by a factor of ", ratio.str(), ": ", figures);
}

} // namespace irscope::explain
