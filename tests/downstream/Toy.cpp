#include "Toy.h"

#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>
#include <mlir/IR/DialectRegistry.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace toy {
namespace {

using namespace mlir;
using namespace mlir::bufferization;

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): MLIR's interfaces work by shadowing.
class NegateOp : public Op<NegateOp, OpTrait::OneOperand, OpTrait::VariadicResults> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NegateOp)
  using Op::Op;
  static StringRef getOperationName() { return "toy.negate"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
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
    addOperations<NegateOp>();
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

} // namespace

void registerDialect(DialectRegistry &registry) { registry.insert<ToyDialect>(); }
void registerPass() {
  mlir::registerPass([] { return std::make_unique<Simplify>(); });
}

} // namespace toy
