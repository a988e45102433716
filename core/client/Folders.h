#pragma once

#include "client/Files.h"

#include <vector>

namespace irscope::client {

/// The sessions of a folder, in the order of the numbers that their names begin with.
std::vector<Path> sessionsIn(const Path &folder);

/// As readFile, but a folder that `--mlir-print-ir-tree-dir` wrote gives its dumps as one log.
std::string readInput(const Path &path, uint32_t maxMegabytes);

} // namespace irscope::client
