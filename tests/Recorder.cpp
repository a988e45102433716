// The recorder as a library, attached to a PassManager that the test builds.

#include "irscope/Recorder.h"

#include "record/Audit.h"
#include "record/Capture.h"
#include "session/Reader.h"
#include "trace/Printer.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Transforms/DialectConversion.h>

#include <semaphore>
#include <thread>

// After MLIR's headers, which use words that Qt makes macros of.
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr auto kPipeline = "one-shot-bufferize{bufferize-function-boundaries},canonicalize,"
                           "func.func(convert-linalg-to-loops)";

struct Compiler {
  Compiler(const QString &name, const char *pipeline) {
    mlir::DialectRegistry registry;
    mlir::registerAllDialects(registry);
    context.appendDialectRegistry(registry);
    module = mlir::parseSourceFile<mlir::ModuleOp>(casePath(name).toStdString(), &context);
    if (mlir::failed(mlir::parsePassPipeline(pipeline, passes)))
      qFatal("the pipeline does not parse");
  }

  bool run() { return mlir::succeeded(passes.run(*module)); }
  size_t count(llvm::StringRef name) {
    size_t found = 0;
    module->walk(
        [&](mlir::Operation *op) { found += op->getName().getStringRef() == name ? 1 : 0; });
    return found;
  }

  mlir::MLIRContext context;
  mlir::PassManager passes{&context, "builtin.module"};
  mlir::OwningOpRef<mlir::ModuleOp> module;
};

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
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add<DeadEnd>(&getContext());
    mlir::ConversionTarget target(getContext());
    target.addIllegalOp<mlir::UnrealizedConversionCastOp>();
    if (mlir::failed(mlir::applyPartialConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

/// Runs the default pipeline under an audit. `tamper` may change each step's rows first.
std::optional<std::string> audited(const QString &name, const std::function<void(Batch &)> &tamper,
                                   bool useHooks, Trace *copy = nullptr) {
  Compiler compiler(name, kPipeline);
  record::Audit audit;
  std::optional<std::string> difference;
  const record::Capture capture(
      compiler.passes,
      [&](Batch &rows) {
        tamper(rows);
        if (copy)
          copy->append(rows);
        if (auto found = audit.check(rows, *compiler.module))
          difference = found;
      },
      useHooks);
  return compiler.run() ? difference : "the pipeline failed";
}

} // namespace

class RecorderTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() { mlir::registerAllPasses(); }

  void anObserverDrivesThePassesStepByStep() {
    Compiler compiler("conflict", kPipeline);
    Recorder recorder(compiler.passes);
    std::binary_semaphore arrived(0);
    std::optional<RecordedStep> latest;
    recorder.setObserver([&](const RecordedStep &step) {
      latest = step;
      arrived.release();
      return Verdict::Wait;
    });
    bool passed = false;
    std::thread passes([&] {
      passed = compiler.run();
      latest.reset();
      arrived.release();
    });
    // While the passes wait, the live IR has exactly the copies of the steps so far.
    std::vector<std::pair<size_t, size_t>> copies;
    uint32_t steps = 0;
    bool inOrder = true;
    for (arrived.acquire(); latest; arrived.acquire()) {
      inOrder &= latest->index == ++steps;
      if (latest->kind == "copy-insertion")
        copies.emplace_back(latest->inserted.size(), compiler.count("bufferization.alloc_tensor"));
      recorder.resume();
    }
    passes.join();
    QVERIFY(passed && inOrder);
    QCOMPARE(copies, (decltype(copies){{1, 1}, {1, 2}}));
    QVERIFY(!recorder.save(scratch("driven.irscope").toStdString()));
    QCOMPARE(
        session::readSession(contentsOf(scratch("driven.irscope")).toStdString()).trace.stepCount(),
        steps);
  }

  void anObserverStopsThePipeline() {
    Compiler compiler("gather", kPipeline);
    Recorder recorder(compiler.passes);
    uint32_t seen = 0;
    recorder.setObserver(
        [&](const RecordedStep &) { return ++seen == 3 ? Verdict::Stop : Verdict::Continue; });
    QVERIFY(!compiler.run());
    QCOMPARE(seen, 3);
    QCOMPARE(compiler.count("linalg.generic"), 1);
    QVERIFY(!recorder.save(scratch("stopped.irscope").toStdString()));
    QCOMPARE(cli({"steps", scratch("stopped.irscope"), "--json"}).array().size(), 3);
  }

  void thePassesRunAsBeforeOnceTheRecorderIsGone() {
    Compiler compiler("conflict", kPipeline);
    std::make_unique<Recorder>(compiler.passes).reset();
    QVERIFY(compiler.run());
    QCOMPARE(compiler.count("memref.copy"), 2);
  }

  void theAuditPassesAWholeRecording() {
    QCOMPARE(audited("gather", [](Batch &) {}, true).value_or(""), "");
  }

  void theAuditFindsADroppedErasure() {
    const auto drop = [](Batch &rows) {
      if (!rows.steps.empty() && rows.steps[0].kind == StepKind::Erase)
        rows.places.clear();
    };
    VERIFY_CONTAINS(qt(audited("gather", drop, true).value_or("")), "holds other ops");
  }

  void theAuditFindsADroppedChangeOfOperand() {
    const auto drop = [](Batch &rows) {
      if (!rows.steps.empty() && rows.steps[0].kind == StepKind::Materialization) {
        rows.versions.clear();
        rows.references.clear();
      }
    };
    VERIFY_CONTAINS(qt(audited("gather", drop, true).value_or("")), "has other operands");
  }

  void theAuditFindsAWrongAttribute() {
    const auto alter = [](Batch &rows) {
      std::ranges::replace(rows.strings, std::string("64 : i64"), std::string("32 : i64"));
    };
    VERIFY_CONTAINS(qt(audited("conflict", alter, true).value_or("")), "alignment = 32");
  }

  void withoutHooksPatternsAreFoundThroughActions() {
    Trace trace;
    QCOMPARE(qt(audited("gather", [](Batch &) {}, false, &trace).value_or("")), "");
    QVERIFY(firstStep(trace, StepKind::Bufferize, "tensor.extract"));
    QVERIFY(firstStep(trace, StepKind::Lower, "linalg.generic"));
    const auto normalized = [](const std::string &ir) {
      return run("mlir-opt-22", {}, QByteArray::fromStdString(ir)).out;
    };
    const Recording hooked = recordingOf(casePath("gather"), {"-p", kPipeline});
    QCOMPARE(normalized(printIr(Snapshot(trace, trace.stepCount()))),
             normalized(printIr(Snapshot(hooked.trace, hooked.trace.stepCount()))));
  }

  void aRolledBackAttemptLeavesNoStep() {
    Compiler compiler("conflict", "");
    compiler.passes.addPass(std::make_unique<RollingBack>());
    Recorder recorder(compiler.passes);
    int steps = 0;
    recorder.setObserver(
        [&](const RecordedStep &) { return ++steps ? Verdict::Continue : Verdict::Stop; });
    QVERIFY(compiler.run());
    QVERIFY(DeadEnd::attempts > 0);
    QCOMPARE(steps, 0);
  }
};

QTEST_GUILESS_MAIN(RecorderTest)
#include "Recorder.moc"
