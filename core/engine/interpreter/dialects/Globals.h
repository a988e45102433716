#pragma once

#include "interpreter/machine/Machine.h"

namespace irscope::interpreter {

/// The cells of a memref.global or an llvm.mlir.global, which are made when they are first asked
/// for.
Array globalOf(Machine &machine, mlir::Operation *global);

/// Notes in the outcome what the globals of `module` that are not constant hold. For native code,
/// `addressOf` finds an llvm.mlir.global by its name.
void noteGlobals(Machine &machine, mlir::Operation *module,
                 llvm::function_ref<int64_t(llvm::StringRef)> addressOf = nullptr);

} // namespace irscope::interpreter
