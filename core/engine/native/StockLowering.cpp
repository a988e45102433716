#include "native/StockLowering.h"

#include "interpreter/Walks.h"
#include "record/Fork.h"

#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>

namespace irscope::interpreter {

namespace {

constexpr llvm::StringLiteral kTosaToLinalg =
    "func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,"
    "tosa-to-arith{include-apply-rescale}),";
constexpr llvm::StringLiteral kTensorsToBuffers =
    "convert-elementwise-to-linalg,func.func(lower-vector-mask),"
    "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
    "function-boundary-type-conversion=identity-layout-map},cse,canonicalize,";
constexpr llvm::StringLiteral kBuffersToLlvm =
    "convert-bufferization-to-memref,convert-linalg-to-loops,scf-forall-to-for,"
    "func.func(lower-vector-mask,lower-vector-multi-reduction),convert-vector-to-scf{full-unroll},"
    "memref-expand,expand-realloc,expand-strided-metadata,func.func(affine-expand-index-ops),"
    "lower-affine,convert-scf-to-cf,convert-complex-to-standard,convert-math-to-funcs,arith-expand,"
    "convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,"
    "reconcile-unrealized-casts";

constexpr double kSecondsToLower = 20;

/// A schedule, or another module.
bool isBeside(mlir::Operation &op) {
  return isa<mlir::ModuleOp>(op) || op.getName().getDialectNamespace() == "transform";
}

bool payloadHasOp(mlir::ModuleOp module, llvm::function_ref<bool(mlir::Operation *)> matches) {
  return llvm::any_of(*module.getBody(),
                      [&](mlir::Operation &top) { return !isBeside(top) && hasOp(&top, matches); });
}

} // namespace

bool isInLlvmDialect(mlir::ModuleOp module) {
  return !payloadHasOp(
      module, [](mlir::Operation *op) { return op->getName().getDialectNamespace() != "llvm"; });
}

mlir::OwningOpRef<mlir::ModuleOp> loweredCopyOf(mlir::ModuleOp module) {
  mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
  for (mlir::Operation &op : llvm::make_early_inc_range(*copy->getBody()))
    if (isBeside(op))
      op.erase();
  if (isInLlvmDialect(*copy))
    return copy;
  const bool hasTosa = payloadHasOp(
      module, [](mlir::Operation *op) { return op->getName().getDialectNamespace() == "tosa"; });
  const bool hasTensors = payloadHasOp(module, [](mlir::Operation *op) {
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<mlir::TensorType>);
  });
  const std::string pipeline =
      ((hasTosa ? kTosaToLinalg : "") + (hasTensors ? kTensorsToBuffers : "") + kBuffersToLlvm)
          .str();
  const mlir::ScopedDiagnosticHandler silence(module.getContext(), [](mlir::Diagnostic &) {});
  // In a fork, since these passes crash on some valid IR.
  const record::ForkResult end = record::inFork(kSecondsToLower, [&] {
    auto passes = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
    if (failed(mlir::parsePassPipeline(pipeline, passes, llvm::nulls())) ||
        failed(passes.run(*copy)) || !isInLlvmDialect(*copy))
      return;
    std::string text;
    llvm::raw_string_ostream out(text);
    copy->print(out, mlir::OpPrintingFlags().enableDebugInfo().assumeVerified());
    record::tell(record::Message::Tag::Text, text);
  });
  const std::string *text = end.find(record::Message::Tag::Text);
  return text ? mlir::parseSourceString<mlir::ModuleOp>(*text, module.getContext()) : nullptr;
}

} // namespace irscope::interpreter
