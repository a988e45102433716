#pragma once

// Qt defines it as nothing, and MLIR has a function of that name.
#undef emit
#include "interpreter/Interpreter.h"
#include "support/Support.h"

namespace irscope::test {

mlir::MLIRContext &context();
mlir::Type typeOf(const char *text);
mlir::Attribute attributeOf(const char *text);
/// The last function of the text, which must verify. It lasts as long as the test program.
mlir::Operation *functionOf(const QString &text, const char *pipeline = nullptr);

struct Ran : interpreter::Outcome {
  /// Every element of each result, as in "[1, 2]; 3", or else why it did not return.
  [[nodiscard]] QString values() const;
  /// As in "use-after-free 4 3": the kind, the op's line and the other op's.
  [[nodiscard]] QString faultLines() const;
};
Ran ran(const QString &text, llvm::ArrayRef<interpreter::Argument> arguments = {},
        const interpreter::Options &options = {});
/// Runs ops that end by defining `%r` of `type`. `%c0` to `%c9` are indices, `%n0` to `%n9`
/// are i32, and `@use` takes a memref<2xi32> and has no body.
Ran ranOps(const QString &type, const QString &ops);
QString textOf(const interpreter::Datum &datum);

} // namespace irscope::test
