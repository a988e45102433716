#pragma once

#include "protocol/CompileTime.h"

namespace irscope::explain {

/// "12 ms" or "1.25 s".
std::string textOfSeconds(double seconds);
/// "12 ms, 34%".
std::string shareOf(double seconds, double whole);
/// "2 of 40 attempts applied".
std::string successOf(const CompileTime::Pattern &pattern);
/// The passes, and the costliest patterns.
std::string textOf(const CompileTime &time);

} // namespace irscope::explain
