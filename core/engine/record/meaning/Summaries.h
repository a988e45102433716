#pragma once

#include <string_view>

namespace mlir {
class Operation;
} // namespace mlir

namespace irscope::record {

/// What ops of this name do, in a plain sentence: from a table for the common upstream ops, or else
/// from the kind of op that its traits and interfaces make it. Empty where the facts say as much.
std::string_view summaryOf(mlir::Operation *op);

} // namespace irscope::record
