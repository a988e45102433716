#pragma once

#include "interpreter/dialects/nests/Body.h"

namespace irscope::interpreter {

/// Computes any contraction or convolution as a product of matrices, tile by tile. Each element
/// still adds its terms in the order of the loops. The operands are of f32 or f64 and have their
/// cells. False, with nothing done, if the matrices would be too narrow to gain from it.
bool multiplyInBlocks(Machine &machine, const Nest &nest);

} // namespace irscope::interpreter
