// A compiler that runs two pass managers at once on one context, and prints what they make.
//
//   shared-context PIPELINE FIRST.mlir SECOND.mlir

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/DialectRegistry.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>

#include <thread>

int main(int /*count*/, char **words) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllPasses();
  mlir::MLIRContext context(registry);
  context.loadAllAvailableDialects();
  const auto first = mlir::parseSourceFile<mlir::ModuleOp>(words[2], &context);
  const auto second = mlir::parseSourceFile<mlir::ModuleOp>(words[3], &context);
  const auto compile = [&](mlir::ModuleOp module) {
    mlir::PassManager passes(&context);
    if (failed(mlir::parsePassPipeline(words[1], passes)) || failed(passes.run(module)))
      std::abort();
  };
  std::thread other(compile, *second);
  compile(*first);
  other.join();
  llvm::outs() << *first << *second << "threads: " << context.isMultithreadingEnabled() << '\n';
}
