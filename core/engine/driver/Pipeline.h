#pragma once

#include <mlir/Pass/PassManager.h>

namespace irscope::record {

/// Adds the passes of `text`: a whole pipeline as mlir-opt takes it, or a list of passes, which are
/// nested as mlir-opt nests its pass flags. Returns the text as a whole pipeline.
mlir::FailureOr<std::string> addPipeline(llvm::StringRef text, mlir::PassManager &passes,
                                         llvm::raw_ostream &errors);

} // namespace irscope::record
