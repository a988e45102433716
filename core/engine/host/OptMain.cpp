#include "driver/StackTaker.h"
#include "host/Host.h"
#include "irscope/Recorder.h"

#include <mlir/Tools/mlir-opt/MlirOptMain.h>

int irscope::optMain(int count, char **words, llvm::StringRef toolName,
                     mlir::DialectRegistry &registry) {
  record::StackTaker::sharesModuleWithPasses = true;
  return host::isWorkerCall(count, words)
             ? host::serve(count, words, registry)
             : mlir::asMainReturnCode(mlir::MlirOptMain(count, words, toolName, registry));
}
