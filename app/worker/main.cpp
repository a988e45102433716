// irscope-worker is the engine with MLIR's own dialects and passes. irscope starts it for each
// task.

#include "host/Host.h"
#include "host/Registry.h"
#include "worker/TestPasses.h"

int main(int count, char **words) {
  mlir::DialectRegistry registry = irscope::host::stockRegistry();
  irscope::registerTestPasses(registry);
  return irscope::host::serve(count, words, registry);
}
