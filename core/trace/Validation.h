#pragma once

#include "trace/Batch.h"

namespace irscope {

/// Throws DamagedTrace unless `batch` can follow `known`, whose blocks have ids below `blockEnd`.
/// Sessions come from other people, and every later look-up trusts what passes here.
void validate(const Batch &known, uint32_t blockEnd, const Batch &batch);

} // namespace irscope
