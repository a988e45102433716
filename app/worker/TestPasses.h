#pragma once

#include <mlir/IR/DialectRegistry.h>

namespace irscope {

/// Adds the test dialect and the test passes that mlir-opt has, if the installed MLIR ships them.
void registerTestPasses(mlir::DialectRegistry &registry);

} // namespace irscope
