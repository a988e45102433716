#include "explain/stepping/Breakpoints.h"

namespace irscope::explain {

Sentence describe(const Trace &trace, const Breakpoint &breakpoint) {
  const Namer name(trace);
  switch (breakpoint.on) {
  case BreakOn::OpName:
    return Sentence("Op ") << breakpoint.text;
  case BreakOn::Pattern:
    return Sentence("Pattern ") << breakpoint.text;
  case BreakOn::Pass:
    return Sentence("Pass ") << breakpoint.text;
  case BreakOn::Line:
    return Sentence("Line ") << breakpoint.first;
  case BreakOn::Cause:
    return Sentence("Cause ") << breakpoint.text;
  case BreakOn::OpChange:
    return Sentence("When ") << name(OpId{breakpoint.first}) << " changes";
  case BreakOn::ValueChange:
    return Sentence("When ") << name(ValueId{breakpoint.first}) << " changes";
  case BreakOn::Alias:
    break;
  }
  return Sentence("When ") << name(ValueId{breakpoint.first}) << " and "
                           << name(ValueId{breakpoint.second}) << " start to alias";
}

} // namespace irscope::explain
