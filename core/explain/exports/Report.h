#pragma once

#include "analysis/bufferization/Ledger.h"
#include "explain/Sentence.h"
#include "session/Recording.h"

namespace irscope::explain {

/// One thing that a run decided or found. The window and both forms of the report show the same.
struct ReportLine {
  std::string tag;  ///< "copy", "leak".
  Sentence subject; ///< "%t → %t_copy".
  std::string note; ///< "256 B × 4".
  Sentence explanation;
};
ReportLine lineFor(const Trace &trace, const analysis::Entry &entry);

/// The totals, the root causes and the problems; then all that a run decided, with its reasons, if
/// that is asked for or is short.
std::string textReport(const Recording &recording, bool listsAll);
/// The same for a bug tracker: without what a later pass removed, and with shorter lists.
std::string markdownReport(const Recording &recording);

} // namespace irscope::explain
