#pragma once

#include "trace/Snapshot.h"

#include <mlir/IR/BuiltinOps.h>

namespace irscope::interpreter {

/// The ids that the trace has for the ops and values of a parsed step.
struct TraceIds {
  llvm::DenseMap<mlir::Operation *, OpId> ops;
  llvm::DenseMap<mlir::Value, ValueId> values;
};

/// Inside a dialect conversion, replaced ops stay in the IR and keep their users until the end.
/// This makes of such a state what the conversion would if it ended there: the users get casts of
/// the replacements, and the replaced ops go. False if a replacement is not known.
bool commitConversion(const Snapshot &ir, mlir::ModuleOp module, TraceIds &ids);

} // namespace irscope::interpreter
