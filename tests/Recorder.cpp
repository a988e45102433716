// The recorder as a library, attached to a PassManager that the test builds.

#include "irscope/Recorder.h"

#include "record/Audit.h"
#include "record/Capture.h"
#include "session/Reader.h"
#include "trace/Printer.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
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
  Compiler(const QString &path, const char *pipeline) {
    mlir::DialectRegistry registry;
    mlir::registerAllDialects(registry);
    mlir::registerAllExtensions(registry);
    context.appendDialectRegistry(registry);
    context.allowUnregisteredDialects();
    module = mlir::parseSourceFile<mlir::ModuleOp>(path.toStdString(), &context);
    if (!module || mlir::failed(mlir::parsePassPipeline(pipeline, passes)))
      qFatal("%s or its pipeline does not parse", qPrintable(path));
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

QString normalized(const std::string &ir) {
  const Finished printed = run("mlir-opt-22", {}, QByteArray::fromStdString(ir));
  if (printed.code != 0)
    qFatal("%s", qPrintable(printed.error));
  return printed.out;
}

/// Runs the default pipeline under an audit. `tamper` may change each step's rows first.
std::optional<std::string> audited(const QString &path, const std::function<void(Batch &)> &tamper,
                                   bool useHooks, Trace *copy = nullptr) {
  Compiler compiler(path, kPipeline);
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
    Compiler compiler(casePath("conflict"), kPipeline);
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
    Compiler compiler(casePath("gather"), kPipeline);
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
    Compiler compiler(casePath("conflict"), kPipeline);
    std::make_unique<Recorder>(compiler.passes).reset();
    QVERIFY(compiler.run());
    QCOMPARE(compiler.count("memref.copy"), 2);
  }

  void theAuditPassesAWholeRecording() {
    QCOMPARE(audited(casePath("gather"), [](Batch &) {}, true).value_or(""), "");
  }

  void theAuditFindsADroppedErasure() {
    const auto drop = [](Batch &rows) {
      if (!rows.steps.empty() && rows.steps[0].kind == StepKind::Erase)
        rows.places.clear();
    };
    VERIFY_CONTAINS(qt(audited(casePath("gather"), drop, true).value_or("")), "holds other ops");
  }

  void theAuditFindsADroppedChangeOfOperand() {
    const auto drop = [](Batch &rows) {
      if (!rows.steps.empty() && rows.steps[0].kind == StepKind::Materialization) {
        rows.versions.clear();
        rows.references.clear();
      }
    };
    VERIFY_CONTAINS(qt(audited(casePath("gather"), drop, true).value_or("")), "has other operands");
  }

  void theAuditFindsAWrongAttribute() {
    const auto alter = [](Batch &rows) {
      std::ranges::replace(rows.strings, std::string("64 : i64"), std::string("32 : i64"));
    };
    VERIFY_CONTAINS(qt(audited(casePath("conflict"), alter, true).value_or("")), "alignment = 32");
  }

  void withoutHooksPatternsAreFoundThroughActions() {
    Trace trace;
    QCOMPARE(qt(audited(casePath("gather"), [](Batch &) {}, false, &trace).value_or("")), "");
    QVERIFY(firstStep(trace, StepKind::Bufferize, "tensor.extract"));
    QVERIFY(firstStep(trace, StepKind::Lower, "linalg.generic"));
    const Recording hooked = recordingOf(casePath("gather"), {"-p", kPipeline});
    QCOMPARE(normalized(printIr(Snapshot(trace, trace.stepCount()))),
             normalized(printIr(Snapshot(hooked.trace, hooked.trace.stepCount()))));
  }

  void withoutHooksEveryStepOfEveryCaseIsExact() {
    const QFileInfoList cases = QDir(testFile("cases")).entryInfoList({"*.mlir"});
    QVERIFY(!cases.isEmpty());
    // MLIR runs in the test's own process here.
    const QStringList fatal{"crash-in-bufferize", "endless-canonicalize", "slow-analysis"};
    for (const QFileInfo &each : cases) {
      if (fatal.contains(each.baseName()))
        continue;
      const auto outcome = [&](bool useHooks) {
        return each.fileName() + ": " +
               qt(audited(each.filePath(), [](Batch &) {}, useHooks).value_or(""));
      };
      QCOMPARE(outcome(false), outcome(true));
    }
  }

  void withoutHooksALongPassStopsSearchingAndEndsRight() {
    constexpr int kLoops = 500;
    QString text;
    for (const char *name : {"f", "g"}) {
      text += QString("func.func @%1(%t0: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {\n")
                  .arg(name);
      for (int index = 1; index <= kLoops; ++index)
        text +=
            QString("%t%1 = scf.for %i = %n to %n step %n iter_args(%a = %t%2) -> tensor<4xf32> {"
                    "%b = tensor.insert %x into %a[%i] : tensor<4xf32>\n"
                    "scf.yield %b : tensor<4xf32> }\n")
                .arg(index)
                .arg(index - 1);
      text += QString("return %t%1 : tensor<4xf32> }\n").arg(kLoops);
    }
    Compiler compiler(written("loops.mlir", text.toUtf8()),
                      "one-shot-bufferize{bufferize-function-boundaries copy-before-write}");
    Trace trace;
    const record::Capture capture(compiler.passes, [&](Batch &rows) { trace.append(rows); }, false);
    QVERIFY(compiler.run());
    QCOMPARE(trace.step(trace.stepCount()).kind, StepKind::Pass);
    std::string live;
    llvm::raw_string_ostream(live) << *compiler.module;
    QCOMPARE(normalized(printIr(Snapshot(trace, trace.stepCount()))), normalized(live));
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
};

QTEST_GUILESS_MAIN(RecorderTest)
#include "Recorder.moc"
