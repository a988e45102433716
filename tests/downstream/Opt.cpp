#include "Toy.h"

#include <irscope/Recorder.h>
#include <mlir/IR/DialectRegistry.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllPasses.h>

int main(int count, char **arguments) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllPasses();
  toy::registerDialect(registry);
  toy::registerPasses();
  return irscope::optMain(count, arguments, "The toy optimizer", registry);
}
