#pragma once

#include "interpreter/dialects/llvm/Pointers.h"

namespace irscope::interpreter {

// Between builtin types and what MLIR lowers them to: a memref is a descriptor, or a bare pointer.

/// `to` is a lowered type, and the other way round for `raised`.
Value lowered(Machine &machine, const Value &value, mlir::Type from, mlir::Type to);
Value raised(Machine &machine, const Value &value, mlir::Type from, mlir::Type to);
/// From the members of a descriptor, as a function takes them.
Array memrefOfMembers(Machine &machine, llvm::ArrayRef<Value> members, mlir::BaseMemRefType type);

using Invoke = llvm::function_ref<std::vector<Value>(std::vector<Value>)>;
/// Calls a function with values of `callee.type`. `invoke` takes and returns those that it has in
/// the IR.
std::vector<Value> callLowered(Machine &machine, const Callee &callee, std::vector<Value> arguments,
                               Invoke invoke);
/// The reverse, for lowered code that calls out: `invoke` takes and returns values of
/// `callee.type`.
std::vector<Value> callRaised(Machine &machine, const Callee &callee, std::vector<Value> arguments,
                              Invoke invoke);

/// The convention by which `type` becomes that of the llvm.func, if there is one.
std::optional<Convention> conventionOf(mlir::FunctionType type, mlir::Operation *function);
/// A memref of these sizes with any strides and offset.
mlir::MemRefType withAnyLayout(Indices shape, mlir::Type element);

inline constexpr llvm::StringLiteral kCInterfacePrefix = "_mlir_ciface_";

} // namespace irscope::interpreter
