#pragma once

#include "session/Recording.h"

#include <llvm/Support/MemoryBuffer.h>
#include <mlir/IR/MLIRContext.h>

namespace irscope::record {

/// The input for MLIR's parser; `origin` must outlive it. MLIR's order of work depends on
/// addresses, so this puts the input's name into `context` in a way that moves none, whatever the
/// name is.
std::unique_ptr<llvm::MemoryBuffer> bufferFor(const Origin &origin, mlir::MLIRContext &context);

} // namespace irscope::record
