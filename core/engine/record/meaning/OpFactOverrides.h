#pragma once

#include "record/meaning/Meaning.h"

// What MLIR's interfaces leave unsaid, by the names of ops, library functions and passes.

namespace irscope::record {

/// Adds to what the interfaces of `op` gave. `callee` is the symbol that it calls, if it is a call.
void applyFactOverrides(mlir::Operation *op, llvm::StringRef callee, Meaning &meaning);

PassRole roleOfPass(llvm::StringRef argument);

} // namespace irscope::record
