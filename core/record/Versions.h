#pragma once

// All that differs between MLIR 21 and 22.

#include <llvm/Config/llvm-config.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassInstrumentation.h>

/// The last parameters or arguments of a function that MLIR 22 extended.
#if LLVM_VERSION_MAJOR >= 22
#define IRSCOPE_AND_SINCE_22(...) , __VA_ARGS__
#else
#define IRSCOPE_AND_SINCE_22(...)
#endif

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
