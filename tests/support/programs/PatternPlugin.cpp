// Patterns with the faults that their authors debug. The tests find lines by the words at their
// ends.
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/Matchers.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/PassPlugin.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <thread>

namespace {

using namespace mlir;

struct DivisionToShift : OpRewritePattern<arith::DivSIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::DivSIOp op, PatternRewriter &rewriter) const override {
    APInt divisor;
    if (!matchPattern(op.getRhs(), m_ConstantInt(&divisor)) || !divisor.isPowerOf2())
      return failure();
    if (std::getenv("TEST_PLUGIN_CRASHES"))
      __builtin_trap(); // crashes
    const TypedAttr bits = rewriter.getIntegerAttr(op.getType(), divisor.logBase2());
    const Value amount = arith::ConstantOp::create(rewriter, op.getLoc(), bits); // makes
    rewriter.replaceOpWithNewOp<arith::ShRSIOp>(op, op.getLhs(), amount);        // replaces
    return success();
  }
};

struct SlowAndTalkative : OpRewritePattern<arith::AndIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::AndIOp op, PatternRewriter & /*rewriter*/) const override {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    llvm::errs() << "to errs\n";
    std::puts("to stdout");
    op.emitRemark("a remark");
    return failure();
  }
};

template <class From, class To> struct Turn : OpRewritePattern<From> {
  using OpRewritePattern<From>::OpRewritePattern;

  LogicalResult matchAndRewrite(From op, PatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<To>(op, op.getLhs(), op.getRhs());
    return success();
  }
};

enum class Extra : uint8_t { Nothing, Talk, Cycle };

template <Extra extra> struct Faulty : PassWrapper<Faulty<extra>, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Faulty)

  [[nodiscard]] StringRef getArgument() const override {
    return extra == Extra::Nothing ? "div-to-shift" : extra == Extra::Talk ? "shift" : "go-round";
  }

  void runOnOperation() override {
    MLIRContext *context = &this->getContext();
    RewritePatternSet patterns(context);
    patterns.add<DivisionToShift>(context);
    if (extra == Extra::Cycle)
      patterns.add<Turn<arith::AddIOp, arith::XOrIOp>, Turn<arith::XOrIOp, arith::AddIOp>>(context);
    if (extra == Extra::Talk)
      patterns.add<SlowAndTalkative>(context);
    static_cast<void>(applyPatternsGreedily(this->getOperation(), std::move(patterns)));
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "patterns", "1", [] {
            PassRegistration<Faulty<Extra::Nothing>>();
            PassRegistration<Faulty<Extra::Talk>>();
            PassRegistration<Faulty<Extra::Cycle>>();
          }};
}
