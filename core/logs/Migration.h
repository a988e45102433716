#pragma once

#include "session/Stripped.h"

#include <optional>

namespace irscope::logs {

/// Releases up to 0.1 stored a dump that MLIR could not parse as one op for each line. For a
/// session that has such a dump, this gives one in which it is scanned, with the notes, breakpoints
/// and results on the new ops. Throws session::FormatError.
std::optional<std::string> withTextDumpsScanned(const session::Stripped &session);

} // namespace irscope::logs
