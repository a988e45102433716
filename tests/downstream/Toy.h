#pragma once

namespace mlir {
class DialectRegistry;
}

namespace toy {

/// Adds the dialect, whose `toy.negate` overwrites its tensor.
void registerDialect(mlir::DialectRegistry &registry);
/// Adds `toy-simplify`, which drops a negation of a negation, `toy-hoist` and `toy-bufferize`.
void registerPasses();

} // namespace toy
