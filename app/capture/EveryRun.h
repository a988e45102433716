#pragma once

#include "session/Recording.h"
#include "session/RewriteLimit.h"

// In a program that has this file, each PassManager::run becomes a session.

namespace irscope::capture {

/// Where the session of the run that begins now goes; empty for nowhere. Each program defines it.
std::string pathForRun(const Origin &origin);

/// Null unless a bisection runs this program. Each program defines it, too.
RewriteLimit *rewriteLimit();

/// Makes the next file of a folder of runs, such as "0003-heat.irscope". Several processes may
/// share the folder.
std::string nextPathIn(const std::string &folder, const Origin &origin);
/// The input's name as a part of a file's.
std::string stemOf(const Origin &origin);

} // namespace irscope::capture
