#pragma once

#include "analysis/bufferization/Groups.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// "197 linalg.matmul ops write into constants".
Sentence titleOf(const Trace &trace, const analysis::Group &group);
/// Why that takes copies or buffers, with the roots by name.
Sentence sentenceFor(const Trace &trace, const analysis::Group &group);
/// "197 copies, 197 allocations", or "3 casts".
std::string countsText(const analysis::Group &group);
/// "3 MiB copied", "12 KiB allocated"; empty for casts.
std::string costText(const analysis::Group &group);

} // namespace irscope::explain
