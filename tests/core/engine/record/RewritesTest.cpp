#include "Compiler.h"
#include "irscope/Recorder.h"
#include "record/Activity.h"

#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/WalkPatternRewriteDriver.h>

using namespace irscope;
using namespace irscope::test;

namespace {

/// Replaces an extract by an op that is illegal too, so that the conversion has to take it back.
struct DeadEnd : mlir::ConversionPattern {
  explicit DeadEnd(mlir::MLIRContext *context) : ConversionPattern("tensor.extract", 1, context) {}
  mlir::LogicalResult matchAndRewrite(mlir::Operation *op, llvm::ArrayRef<mlir::Value> /*operands*/,
                                      mlir::ConversionPatternRewriter &rewriter) const override {
    ++attempts;
    rewriter.modifyOpInPlace(
        op->getParentOp(), [&] { op->getParentOp()->setAttr("touched", rewriter.getUnitAttr()); });
    rewriter.replaceOp(op, mlir::UnrealizedConversionCastOp::create(
                               rewriter, op->getLoc(), op->getResultTypes(), op->getOperands()));
    return mlir::success();
  }
  static inline int attempts = 0;
};

struct RollingBack : mlir::PassWrapper<RollingBack, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RollingBack)
  explicit RollingBack(bool insists = false) : insists(insists) {}
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add<DeadEnd>(&getContext());
    mlir::ConversionTarget target(getContext());
    target.addIllegalOp<mlir::UnrealizedConversionCastOp>();
    if (insists)
      target.addIllegalOp(mlir::OperationName("tensor.extract", &getContext()));
    if (mlir::failed(mlir::applyPartialConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
  bool insists;
};

/// Marks an extract, through its rewriter or behind its back, and returns what it is told to.
struct Marking : mlir::RewritePattern {
  Marking(mlir::MLIRContext *context, llvm::StringRef name, unsigned benefit, bool announces,
          bool succeeds)
      : RewritePattern("tensor.extract", benefit, context), announces(announces),
        succeeds(succeeds) {
    setDebugName(name);
  }
  mlir::LogicalResult matchAndRewrite(mlir::Operation *op,
                                      mlir::PatternRewriter &rewriter) const override {
    op->setAttr(getDebugName(), rewriter.getUnitAttr());
    if (announces)
      rewriter.modifyOpInPlace(op, [] {});
    return mlir::success(succeeds);
  }
  bool announces;
  bool succeeds;
};

struct Careless : mlir::PassWrapper<Careless, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Careless)
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add<Marking>(&getContext(), "Announced", 3, true, false);
    patterns.add<Marking>(&getContext(), "Silent", 2, false, false);
    patterns.add<Marking>(&getContext(), "Innocent", 1, true, true);
    mlir::walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace

class RewritesTest : public QObject {
  Q_OBJECT

private slots:
  void aPatternHasOneNameWhicheverCompilerBuiltIt() {
    QCOMPARE(record::shortPatternName("(anonymous namespace)::Fold<mlir::scf::ForOp>"),
             "Fold<ForOp>");
    QCOMPARE(record::shortPatternName("{anonymous}::Fold<mlir::{anonymous}::ForOp>"),
             "Fold<ForOp>");
    QCOMPARE(record::shortPatternName("mlir::{anonymous}::fill(int)::Local"), "Local");
  }

  void aRolledBackAttemptLeavesNoStep() {
    Compiler compiler(casePath("conflict"), "");
    compiler.passes.addPass(std::make_unique<RollingBack>());
    Recorder recorder(compiler.passes);
    int steps = 0;
    recorder.setObserver(
        [&](const RecordedStep &) { return ++steps ? Verdict::Continue : Verdict::Stop; });
    QVERIFY(compiler.run());
    QVERIFY(DeadEnd::attempts > 0);
    QCOMPARE(steps, 0);
  }

  void aFailedLegalizationNamesThePatternThatWasRolledBack() {
    Compiler compiler(casePath("conflict"), "");
    compiler.passes.addPass(std::make_unique<RollingBack>(true));
    Recorder recorder(compiler.passes);
    QVERIFY(!compiler.run());
    const QString session = scratch("dead-end.irscope");
    QVERIFY(!recorder.save(session.toStdString()));
    VERIFY_CONTAINS(
        reportOf(session)["message"].toString(),
        "DeadEnd applied and made builtin.unrealized_conversion_cast, but was rolled back");
  }

  void aPatternThatEditsAndFailsGetsItsOwnStepAndAFinding() {
    Compiler compiler(casePath("facts/unknown-op-conflict"), "");
    compiler.passes.addPass(std::make_unique<Careless>());
    Recorder recorder(compiler.passes);
    QVERIFY(compiler.run());
    const QString session = scratch("careless.irscope");
    QVERIFY(!recorder.save(session.toStdString()));
    QStringList steps;
    for (const QJsonValue step : cli({"steps", session, "--json"}).array())
      steps << step["name"].toString() + (step["returned_failure"].toBool() ? " failed" : "");
    QCOMPARE(steps, QStringList({"Announced failed", "Silent failed", "Innocent"}));
    const QJsonArray findings = reportOf(session)["findings"].toArray();
    QCOMPARE(findings.size(), 2);
    QCOMPARE(findings[0]["kind"], "pattern-edited-and-failed");
    VERIFY_CONTAINS(findings[0]["explanation"].toString(),
                    "Announced changed the IR and then returned failure");
  }
};

IRSCOPE_TEST(RewritesTest)
#include "RewritesTest.moc"
