#include "explain/passes/CompileTime.h"

#include "support/Text.h"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace irscope::explain {

std::string textOfSeconds(double seconds) {
  if (seconds > 0 && seconds < 1e-4)
    return seconds < 1e-5 ? concat(std::lround(seconds * 1e9), " ns")
                          : concat(std::lround(seconds * 1e6), " µs");
  std::ostringstream text;
  text << std::fixed
       << std::setprecision(seconds < 0.001 || seconds >= 1 ? 2
                            : seconds < 0.1                 ? 1
                                                            : 0)
       << (seconds < 1 ? seconds * 1000 : seconds) << (seconds < 1 ? " ms" : " s");
  return text.str();
}

std::string shareOf(double seconds, double whole) {
  return concat(textOfSeconds(seconds), ", ", std::lround(whole > 0 ? 100 * seconds / whole : 0),
                '%');
}

std::string successOf(const CompileTime::Pattern &pattern) {
  return concat(pattern.rewrites, " of ", counted(pattern.attempts, "attempt"), " applied");
}

std::string textOf(const CompileTime &time) {
  constexpr size_t kMostPatterns = 15;
  constexpr int kFigures = 16;
  std::ostringstream text;
  text << "The passes took " << textOfSeconds(time.seconds) << ".\n";
  for (const CompileTime::Pass &pass : time.passes)
    text << '\n' << std::setw(kFigures) << shareOf(pass.seconds, time.seconds) << "  " << pass.name;
  text << (time.patterns.empty() ? "" : "\n\nThe costliest patterns, with their failed matches\n");
  for (const CompileTime::Pattern &pattern : time.patterns | std::views::take(kMostPatterns))
    text << '\n'
         << std::setw(kFigures) << shareOf(pattern.seconds, time.seconds) << "  " << pattern.name
         << " in " << pattern.pass << ": " << successOf(pattern);
  return text.str();
}

} // namespace irscope::explain
