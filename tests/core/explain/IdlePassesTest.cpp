#include "explain/passes/IdlePasses.h"
#include "support/Findings.h"

using namespace irscope;
using namespace irscope::test;

class IdlePassesTest : public QObject {
  Q_OBJECT

private slots:
  void onlyAKnownCauseIsAFinding_data() {
    for (const char *column : {"input", "pipeline", "cause"})
      QTest::addColumn<QString>(column);
    const auto row = [](const char *input, const char *pipeline, const char *cause) {
      QTest::newRow(pipeline) << input << pipeline << cause;
    };
    row("vectorize-no-size", "func.func(affine-super-vectorize)", "option virtual-vector-size");
    row("tile-not-vectorized", "linalg-block-pack-matmul", "option block-factors");
    row("generics-not-fused", "convert-linalg-to-loops", "on line 7 is still on tensors");
    row("cast-left-by-scf", "func.func(affine-loop-unroll)", "scf.for on line 9 is not one");
    row("stack-grows-in-loop", "func.func(promote-buffers-to-stack{max-alloc-size-in-bytes=64})",
        "takes 512 bytes, and the option max-alloc-size-in-bytes allows 64");
    row("vectorize-no-size", "cse", "");
    row("vectorize-no-size", "func.func(convert-linalg-to-loops)", "");
    row("vectorize-no-size", "gpu.module(cse)", "");
  }
  void onlyAKnownCauseIsAFinding() {
    QFETCH(const QString, input);
    QFETCH(const QString, pipeline);
    QFETCH(const QString, cause);
    const Recording recording = recordedCase("why-not/" + input, pipeline);
    QCOMPARE(explain::idlePassesOf(recording).size(), 1);
    const QStringList findings = findingsOfKind(recording, "pass-did-nothing");
    QCOMPARE(findings.size(), cause.isEmpty() ? 0 : 1);
    VERIFY_CONTAINS(findings.join(""), cause);
  }

  void aPassThatChangesOneFunctionIsNotIdle() {
    QCOMPARE(explain::idlePassesOf(
                 recordedCase("why-not/redundant", "func.func(loop-invariant-code-motion)"))
                 .size(),
             0);
  }

  void aPassWithNoOpToRunOnSaysWhereThoseAre() {
    const auto findings = [](const QByteArray &text, const char *pipeline) {
      return findingsOfKind(recorded(text, pipeline), "pass-did-nothing").join("");
    };
    const QByteArray function = "func.func @f() {\nreturn\n}";
    VERIFY_CONTAINS(findings("module {\nmodule {\n" + function + "}}", "func.func(cse),cse"),
                    "func.func on line 3 is in builtin.module on line 2");
    VERIFY_CONTAINS(findings(function, "convert-func-to-llvm,func.func(cse)"),
                    "func.func on line 1 was gone after step");
  }
};

IRSCOPE_TEST(IdlePassesTest)
#include "IdlePassesTest.moc"
