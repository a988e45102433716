#pragma once

#include "analysis/provenance/Compare.h"
#include "explain/memory/Memory.h"
#include "explain/stepping/Headline.h"

namespace irscope::explain {

/// What differs and why, in the names of `trace`, which is that of the difference's side.
Headline headlineOf(const Trace &trace, const analysis::Difference &difference);

} // namespace irscope::explain
