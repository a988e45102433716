#pragma once

#include "explain/Sentence.h"
#include "session/Playback.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

/// What happened at one moment of a playback, whose step is that of `ir`.
Sentence captionOf(const Snapshot &ir, const Playback &playback, MomentIndex moment);

/// "%t[1]", or "%t" for a cell that the name does not hold.
Sentence elementName(const Trace &trace, const Binding &name, int64_t cell);
/// "offset 8, sizes [8], strides [1]"
std::string layoutText(const CellRange &cells);
/// "[1, 2]"
std::string listText(const std::vector<int64_t> &numbers);
/// At most six characters for most numbers; toText has all digits.
std::string shortText(const Number &number);

} // namespace irscope::explain
