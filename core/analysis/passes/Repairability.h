#pragma once

#include "session/Recording.h"

namespace irscope::analysis {

inline constexpr std::string_view kUnrealizedCast = "builtin.unrealized_conversion_cast";

/// Whether the run failed, crashed, left casts or other ops, or had a lowering that may have come
/// too early.
bool mayBeRepaired(const Recording &recording);

} // namespace irscope::analysis
