#include "Compiler.h"
#include "record/Capture.h"
#include "trace/Printer.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString normalized(const std::string &ir) {
  const Finished printed = run("mlir-opt-22", {}, QByteArray::fromStdString(ir));
  if (printed.code != 0)
    qFatal("%s", qPrintable(printed.error));
  return printed.out;
}

} // namespace

class PassesTest : public QObject {
  Q_OBJECT

private slots:
  void withoutHooksPatternsAreFoundThroughActions() {
    Trace trace;
    QCOMPARE(qt(audited(casePath("gather"), [](Batch &) {}, false, &trace).value_or("")), "");
    QVERIFY(firstStep(trace, StepKind::Bufferize, "tensor.extract"));
    QVERIFY(firstStep(trace, StepKind::Lower, "linalg.generic"));
    QCOMPARE(trace.rows<FallbackRow>().size(), 1);
    QCOMPARE(trace.rows<FallbackRow>()[0].fallback, Fallback::NoHooks);
    const Recording hooked = recordingOf(casePath("gather"), {"-p", kPipeline});
    QVERIFY(hooked.trace.rows<FallbackRow>().empty());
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
    QCOMPARE(trace.rows<FallbackRow>().back().fallback, Fallback::SearchGivenUp);
    std::string live;
    llvm::raw_string_ostream(live) << *compiler.module;
    QCOMPARE(normalized(printIr(Snapshot(trace, trace.stepCount()))), normalized(live));
  }
};

IRSCOPE_TEST(PassesTest)
#include "PassesTest.moc"
