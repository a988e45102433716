#pragma once

#include "analysis/bufferization/Contract.h"

namespace irscope::explain {

/// "now overwrites arguments 1 and 3 of @f"
std::string nowOverwrites(std::string_view function, const std::vector<uint32_t> &arguments);

/// A phrase for each change. `isBrief` makes one of all overwritten arguments of a function.
std::vector<std::string> describe(const std::vector<analysis::ContractChange> &changes,
                                  bool isBrief);

} // namespace irscope::explain
