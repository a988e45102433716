#pragma once

// All that differs between MLIR 21 and 22.

#include <llvm/Config/llvm-config.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassInstrumentation.h>

namespace irscope::record {

class FailingInstrumentation : public mlir::PassInstrumentation {
protected:
  void fail(mlir::Pass *pass) {
#if LLVM_VERSION_MAJOR >= 22
    signalPassFailure(pass);
#else
    struct Access : mlir::Pass {
      using Pass::signalPassFailure;
    };
    (pass->*&Access::signalPassFailure)();
#endif
  }
};

} // namespace irscope::record
