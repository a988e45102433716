// usage: toy-compiler INPUT PASSES SESSION

#include "Toy.h"

#include <irscope/Recorder.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>

int main(int count, char **arguments) {
  if (count != 4)
    return 2;
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllPasses();
  toy::registerDialect(registry);
  toy::registerPasses();
  mlir::MLIRContext context(registry);
  const auto module = mlir::parseSourceFile<mlir::ModuleOp>(arguments[1], &context);
  mlir::PassManager passes(&context);
  if (!module || mlir::failed(mlir::parsePassPipeline(arguments[2], passes)))
    return 2;

  irscope::Recorder recorder(passes);
  recorder.setCrashPath(arguments[3]);
  const bool passed = mlir::succeeded(passes.run(*module));
  llvm::ExitOnError("toy-compiler: ")(recorder.save(arguments[3]));
  module.get().print(llvm::outs());
  return passed ? 0 : 1;
}
