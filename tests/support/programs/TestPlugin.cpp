// A plugin that misbehaves as people's plugins do.

#include <llvm/Support/raw_ostream.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/DialectPlugin.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

#include <cstdlib>

namespace {

struct RunProgram : mlir::PassWrapper<RunProgram, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RunProgram)

  [[nodiscard]] llvm::StringRef getArgument() const override { return "run-program"; }

  void runOnOperation() override {
    // NOLINTNEXTLINE(bugprone-command-processor): starting a program is what it is for.
    if (std::system("true") != 0)
      signalPassFailure();
  }
};

void misbehave() {
  llvm::outs() << "The plugin says hello\n";
  llvm::outs().flush();
  if (std::getenv("TEST_PLUGIN_CRASHES"))
    std::abort();
}

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "test", "1", [] {
            misbehave();
            mlir::PassRegistration<RunProgram>();
          }};
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "test", "1", [](mlir::DialectRegistry *) { misbehave(); }};
}
