#include "repair/RegisteredPasses.h"

#include "driver/Pipeline.h"
#include "support/Text.h"

#include <mlir/Pass/PassRegistry.h>

namespace irscope::repair {

namespace {

/// These write files or start programs, hide ops instead of lowering them, or run the user's
/// script.
constexpr std::array<std::string_view, 7> kNeverTried = {
    "snapshot-op-locations", "gpu-module-to-binary",       "gpu-lower-to-nvvm-pipeline",
    "transform-interpreter", "gpu-lower-to-xevm-pipeline", "symbol-privatize",
    "strip-debuginfo"};

} // namespace

std::vector<std::string> passesToTry() {
  // MLIR shows its registry only as command line options.
  static const mlir::PassPipelineCLParser options("", "");
  std::vector<std::string> names;
  for (const llvm::StringRef name : llvm::make_first_range(llvm::cl::getRegisteredOptions()))
    if ((mlir::PassInfo::lookup(name) || mlir::PassPipelineInfo::lookup(name)) &&
        !name.contains("test") && !llvm::is_contained(kNeverTried, std::string_view(name)))
      names.push_back(name.str());
  std::ranges::sort(names);
  return names;
}

mlir::ModuleOp runOnCopy(mlir::ModuleOp module, const std::string &pass,
                         const std::string &function, std::string &anchor) {
  // A pass that wants a function refuses a module, when it is added or when it is run.
  for (const std::string &each : {std::string(), function}) {
    mlir::PassManager passes(module.getContext(), mlir::ModuleOp::getOperationName());
    const std::string text = each.empty() ? pass : concat(each, '(', pass, ')');
    if (failed(record::addPipeline(concat("builtin.module(", text, ')'), passes, llvm::nulls())))
      continue;
    // The copy is left to the end of the fork, since a pass may leave it unfit to be taken apart.
    const mlir::ModuleOp copy = module.clone();
    anchor = each;
    if (succeeded(passes.run(copy)))
      return copy;
  }
  return nullptr;
}

} // namespace irscope::repair
