#pragma once

#include "trace/Trace.h"

namespace mlir {
class MLIRContext;
}

namespace irscope::record {

/// For a run whose last pass left IR that does not verify, the step after which it never verifies
/// again; 0 if the last step's text does verify. It parses the IR of several steps in `context`.
StepIndex firstOfInvalidSteps(const Trace &trace, mlir::MLIRContext &context);

} // namespace irscope::record
