#pragma once

#include "trace/Trials.h"

namespace irscope::session {

// Each of these returns one whole chunk.
std::string encode(const TrialOrder &order);
std::string encode(const TrialReport &report);

// Each of these takes a chunk's payload and throws FormatError.
TrialOrder decodeTrialOrder(std::string_view payload);
TrialReport decodeTrialReport(std::string_view payload);

} // namespace irscope::session
