#pragma once

#include <mlir/IR/BuiltinOps.h>
#include <string>
#include <vector>

namespace irscope::repair {

/// The passes and pipelines of MLIR's registry that may be tried on any IR, by name.
std::vector<std::string> passesToTry();

/// For a fork: runs one pass on a copy of the module, nested in `function` if it needs that.
/// Returns the copy, or null if the pass fails. `anchor` becomes what it was nested in.
mlir::ModuleOp runOnCopy(mlir::ModuleOp module, const std::string &pass,
                         const std::string &function, std::string &anchor);

} // namespace irscope::repair
