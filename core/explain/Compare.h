#pragma once

#include "analysis/Compare.h"
#include "explain/Headline.h"
#include "explain/Memory.h"

namespace irscope::explain {

/// What differs and why, in the names of `trace`, which is that of the difference's side.
Headline headlineOf(const Trace &trace, const analysis::Difference &difference);

} // namespace irscope::explain
