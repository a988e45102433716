#include "Toy.h"

#include "Buffers.h"

#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h>
#include <mlir/IR/DialectRegistry.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace toy {
namespace {

using namespace mlir;
using namespace mlir::bufferization;

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): MLIR's interfaces work by shadowing.
class NegateOp : public Op<NegateOp, OpTrait::OneOperand, OpTrait::VariadicResults> {
  TOY_OP(NegateOp, "toy.negate")
};

struct NegateModel : BufferizableOpInterface::ExternalModel<NegateModel, NegateOp> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &, const AnalysisState &) const {
    return true;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &, const AnalysisState &) const {
    return true;
  }
  AliasingValueList getAliasingValues(Operation *op, OpOperand &, const AnalysisState &) const {
    return {{op->getResult(0), BufferRelation::Equivalent}};
  }
  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options, BufferizationState &state) const {
    const Value buffer = getBuffer(rewriter, op->getOperand(0), options, state).value_or(Value());
    if (!buffer)
      return failure();
    rewriter.create(op->getLoc(), op->getName().getIdentifier(), buffer);
    replaceOpWithBufferizedValues(rewriter, op, buffer);
    return success();
  }
};

struct ToyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyDialect)
  static StringRef getDialectNamespace() { return "toy"; }
  explicit ToyDialect(MLIRContext *context) : Dialect("toy", context, TypeID::get<ToyDialect>()) {
    addOperations<NegateOp, NewOp, DropOp, MoveOp, WindowOp, SpreadOp>();
    NegateOp::attachInterface<NegateModel>(*context);
  }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

struct DoubleNegation : OpRewritePattern<NegateOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(NegateOp op, PatternRewriter &rewriter) const override {
    const auto inner = op->getOperand(0).getDefiningOp<NegateOp>();
    if (!inner)
      return failure();
    rewriter.replaceOp(op, inner->getOperand(0));
    rewriter.eraseOp(inner);
    return success();
  }
};

struct Simplify : PassWrapper<Simplify, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Simplify)
  [[nodiscard]] StringRef getArgument() const override { return "toy-simplify"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<DoubleNegation>(&getContext());
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};

/// Takes each allocation out of its loop, whatever that does to the program.
struct Hoist : PassWrapper<Hoist, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Hoist)
  [[nodiscard]] StringRef getArgument() const override { return "toy-hoist"; }
  void runOnOperation() override {
    getOperation()->walk([](SpreadOp loop) {
      for (NewOp op : llvm::make_early_inc_range(loop.getRegion().getOps<NewOp>()))
        op->moveBefore(loop);
    });
  }
};

struct Bufferize : PassWrapper<Bufferize, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Bufferize)
  [[nodiscard]] StringRef getArgument() const override { return "toy-bufferize"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<BufferizationDialect>();
  }
  void runOnOperation() override {
    OneShotBufferizationOptions options;
    options.memCpyFn = [](OpBuilder &builder, Location location, Value from, Value to) {
      builder.create(location, builder.getStringAttr(MoveOp::getOperationName()), {from, to});
      return success();
    };
    BufferizationState state;
    if (failed(runOneShotBufferize(getOperation(), options, state)))
      signalPassFailure();
  }
};

} // namespace

void registerDialect(DialectRegistry &registry) { registry.insert<ToyDialect>(); }
void registerPasses() {
  mlir::registerPass([] { return std::make_unique<Simplify>(); });
  mlir::registerPass([] { return std::make_unique<Hoist>(); });
  mlir::registerPass([] { return std::make_unique<Bufferize>(); });
}

} // namespace toy
