#pragma once

#include "interpreter/dialects/nests/Body.h"

// Contractions and convolutions, which are most of a model's arithmetic.

namespace irscope::interpreter {

/// Adds the products of two inputs to the output, for f32 or f64 with no undefined cell. Returns
/// false, with nothing done, for any other nest.
bool multiplyAndAdd(Machine &machine, Nest nest);

} // namespace irscope::interpreter
