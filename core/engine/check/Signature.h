#pragma once

#include "interpreter/Interpreter.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace irscope::interpreter {

/// Where a rewritten function leaves what was a result.
struct ResultPlace {
  enum class Kind : uint8_t {
    Result,
    OutParameter,
    Dropped, ///< It was one of the buffers that the function is given, so callers have it.
  };

  Kind kind = Kind::Result;
  unsigned index = 0; ///< Among the results, or the arguments.
};
/// One place for each former result.
using Reading = std::vector<ResultPlace>;

/// The ways in which `after` may stand for `before`, as far as types tell; the plainest first. It
/// takes the same arguments, as tensors or as buffers, and then its out-parameters. None if the
/// signatures do not match. The types may be of different contexts.
std::vector<Reading> readingsOf(mlir::FunctionType before, mlir::FunctionType after);

/// The ways in which a function that had the type `former` may now be called. One that is not in
/// the LLVM dialect says so itself. One that is may have a C interface, and its descriptors do not
/// tell what they point to. `former` may be of another context, or null.
std::vector<Callee> calleesFor(mlir::Operation *function, mlir::FunctionType former);

/// Whether both hold the same elements in shapes that may agree.
bool holdSame(mlir::Type a, mlir::Type b);

} // namespace irscope::interpreter
