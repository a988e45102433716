#include "client/WhyNot.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr auto kFuse = "linalg-fuse-elementwise-ops";
constexpr auto kAffine = "affine-loop-fusion";
constexpr auto kEliminate = "eliminate-empty-tensors";
constexpr auto kLicm = "loop-invariant-code-motion";
constexpr auto kScript = "transform-interpreter";

explain::WhyNot askWhyNot(const Recording &recording, const QString &value, const QString &pass) {
  const OpId op = recording.trace.value(valueNamed(recording.trace, value.toStdString())).op;
  return client::whyNot(recording, op, pass.toStdString(), {});
}

} // namespace

class WhyNotTest : public QObject {
  Q_OBJECT

private slots:
  void theLikelyReasonIsDerived_data() {
    for (const char *column : {"input", "pipeline", "value", "reason"})
      QTest::addColumn<QString>(column);
    const auto row = [](const char *input, const char *pipeline, const char *value,
                        const char *reason) {
      QTest::addRow("%s %s %s", input, pipeline, value) << input << pipeline << value << reason;
    };
    constexpr auto kTwoUses = "%squares has 2 uses, by linalg.generic on line 13 and func.return";
    row("generics-not-fused", kFuse, "%squares", kTwoUses);
    row("generics-not-fused", kFuse, "%negated", kTwoUses);
    row("unfused-generics", kFuse, "%sums", "which gives %sums, has a reduction");
    row("unfused-generics", kFuse, "%after_named", "linalg.exp on line 23 is not one");
    row("unfused-generics", kFuse, "%whole", "tensor.extract_slice on line 38 stands between");
    row("unfused-generics", kFuse, "%start", "takes %start in its outs");
    row("fusion-one-row", kAffine, "%grid", "memref.dealloc on line 16 is no affine access");
    row("unfused-loops", kAffine, "%plain", "memref.load on line 7 accesses %a and is not affine");
    row("unfused-loops", kAffine, "%other", "loads from no buffer that");
    row("unfused-loops", kAffine, "%changed", "func.call on line 29 stands between");
    row("unfused-loops", kAffine, "%of_argument", "%grid counts as escaping");
    row("unfused-loops", kAffine, "%unbounded", "are not constant");
    row("unfused-loops", kAffine, "%early", "would reverse a dependence");
    row("unfused-loops", "func.func(affine-parallelize)", "%previous", "is not parallel");
    row("vectorize-no-size", "func.func(affine-super-vectorize)", "%y", "virtual-vector-size");
    row("tile-not-vectorized", kScript, "%r", "The tile size 7 does not divide 16");
    row("tile-not-vectorized", "cse,transform-interpreter", "%r", "divides 16, such as 8");
    row("unvectorized", kScript, "%gathered", "needs the option vectorize_nd_extract");
    row("unvectorized", kScript, "%conv", "Only 1-D convolutions");
    row("unvectorized", kScript, "%abs", "has the type complex<f32>");
    row("unvectorized", kScript, "%called",
        "func.call on line 22 in its body has no form on vectors");
    row("unvectorized", kScript, "%padded", "pads dimension 0 at its low end");
    row("silenced", kScript, "%dynamic", "%a has the dynamic shape tensor<?xf32>");
    row("silenced", kScript, "%wide", "The vector size 4 is less than the extent 16");
    row("empty-tensors", kEliminate, "%returned", "is never inserted into another tensor");
    row("empty-tensors", kEliminate, "%whole", "is never inserted into another tensor");
    row("empty-tensors", kEliminate, "%early", "needs %offset, which is defined only after");
    row("empty-tensors", kEliminate, "%square", "tensor.collapse_shape on line 19 gives another");
    row("redundant", "cse", "%second", "memref.store on line 4 between them may write");
    row("redundant", "cse", "%fast", "another attribute fastmath");
    row("redundant", "cse", "%swapped", "another attribute overflowFlags");
    row("redundant", "cse", "%else", "neither of the two dominates the other");
    row("redundant", "cse", "%another", "allocates memory");
    row("redundant", kLicm, "%quotient", "is not safe to run when");
    row("unbufferized-tosa-const", "func.func(tosa-to-linalg)", "%bias",
        "takes tosa.const on line 5 as legal");
  }
  void theLikelyReasonIsDerived() {
    QFETCH(const QString, input);
    QFETCH(const QString, pipeline);
    QFETCH(const QString, value);
    QFETCH(const QString, reason);
    const explain::WhyNot answer =
        askWhyNot(recordedCase("why-not/" + input, pipeline), value,
                  pipeline.section(',', -1).section('(', -1).section(')', 0, 0));
    VERIFY_CONTAINS(qt(answer.explanation.text()), reason);
    VERIFY_CONTAINS(qt(answer.attempts.at(0).reason.text()), reason);
    QCOMPARE(qt(nameOf(answer.attempts.at(0).source)), "derived");
  }

  void anOpThatWasRewrittenHasNoAttempts() {
    for (const auto &[input, value, pass] : {std::tuple("unfused-generics", "%fused", kFuse),
                                             {"redundant", "%moved", kLicm},
                                             {"empty-tensors", "%eliminated", kEliminate}}) {
      const explain::WhyNot answer =
          askWhyNot(recordedCase(QString("why-not/") + input, pass), value, pass);
      VERIFY_CONTAINS(qt(answer.explanation.text()), QString(pass) + " did rewrite");
      QCOMPARE(answer.attempts.size(), 0);
    }
  }

  void aVectorizedLoopIsNotCalledSequential() {
    const Recording recording = recordedCase(
        "why-not/vectorize-no-size", "func.func(affine-super-vectorize{virtual-vector-size=8})");
    const OpId loop = opNamed(Snapshot(recording.trace, 0), "affine.for");
    const QString text =
        qt(client::whyNot(recording, loop, "affine-super-vectorize", {}).explanation.text());
    VERIFY_CONTAINS(text, "did rewrite");
    QVERIFY(!text.contains("not parallel"));
  }

  void aPassThatCameTooLateIsToldWhoWasFirst() {
    const Recording recording =
        recordedCase("why-not/empty-tensors", QString(kEliminate) + ",cse,sccp");
    VERIFY_CONTAINS(qt(askWhyNot(recording, "%eliminated", "sccp").explanation.text()),
                    "cse had erased it at step");
  }

  void whatNothingExplainsIsUnknown() {
    const explain::WhyNot answer =
        askWhyNot(recordedCase("why-not/redundant", "sccp"), "%exact", "sccp");
    VERIFY_CONTAINS(qt(answer.explanation.text()), "The reason is unknown");
    QCOMPARE(qt(nameOf(answer.attempts.at(0).source)), "unknown");
  }

  void anOpIsFollowedToWhatThePassMet() {
    const Recording recording =
        recordedCase("why-not/generics-not-fused", QString("%1,%2,cse").arg(kFuse, kBufferize));
    const OpId buffered = opNamed(lastOf(recording.trace), "linalg.generic");
    VERIFY_CONTAINS(qt(client::whyNot(recording, buffered, kFuse, {}).explanation.text()),
                    "%squares has 2 uses");
    VERIFY_CONTAINS(qt(askWhyNot(recording, "%squares", "cse").explanation.text()),
                    "writes memory");
  }
};

IRSCOPE_TEST(WhyNotTest)
#include "WhyNotTest.moc"
