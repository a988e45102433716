// The cases in tests/cases/repairs, each of which has its answer in its header.

#include "support/Support.h"

using namespace irscope::test;

namespace {

QString pipelineIn(const QString &name) {
  return QString(contentsOf(casePath("repairs/" + name))).section('\n', 0, 0).section(": ", 1);
}

QString repairSession(const QString &name, int code = 0) {
  const QString folder = testFile("cases/repairs/");
  return sessionOf(casePath("repairs/" + name),
                   {"-p", pipelineIn(name).replace("paths=", "paths=" + folder)}, code);
}

QString findingOf(const QString &session, const QString &kind) {
  for (const QJsonValue each : reportOf(session)["findings"].toArray())
    if (each["kind"] == kind)
      return each["explanation"].toString();
  return {};
}

struct Applied {
  QJsonValue best;
  /// What MLIR's own tool makes of the files and the pipeline that `suggest` gives.
  QString result;
};

Applied bestAppliedTo(const QString &session) {
  const QString output = scratch("repaired.mlir");
  const QJsonValue best = cli({"suggest", session, "--json", "-o", output}).array().at(0);
  return {best, run("mlir-opt-22", {output, "--pass-pipeline=" + best["pipeline"].toString()}).out};
}

bool translates(const QString &ir) {
  return ir.contains("llvm.func") &&
         run("mlir-translate-22", {"--mlir-to-llvmir"}, ir.toUtf8()).code == 0;
}

QString whyNotIn(const QString &name, const QString &op, const QString &pass) {
  return cli({"why-not", repairSession(name), op, "--pass", pass, "--json"})
      .object()["explanation"]
      .toString();
}

} // namespace

class RepairsTest : public QObject {
  Q_OBJECT

private slots:
  void theBestChangeLeavesNoCopy_data() {
    QTest::addColumn<QString>("change");
    QTest::newRow("copy-into-out-param") << "Turn on hoist-static-allocs";
    QTest::newRow("copy-tile-and-fuse") << "update %y in place";
    QTest::newRow("unfused-fill") << "Edit the schedule to fuse the op that makes %zero";
  }
  void theBestChangeLeavesNoCopy() {
    QFETCH(const QString, change);
    const auto [best, result] = bestAppliedTo(repairSession(QTest::currentDataTag()));
    VERIFY_CONTAINS(best["explanation"].toString(), change);
    QCOMPARE(best["check"], "same");
    QCOMPARE(best["copies"], 0);
    QVERIFY2(result.contains("func") && !result.contains("memref.copy") &&
                 !result.contains("memcpy"),
             qPrintable(result));
  }

  void anInlineScheduleIsEditedInTheInput() {
    const QString input = written(
        "inline.mlir", "module attributes {transform.with_named_sequence} {\n" +
                           contentsOf(casePath("repairs/unfused-fill")) +
                           contentsOf(casePath("repairs/unfused-fill.schedule"))
                               .replace("module attributes {transform.with_named_sequence} {", ""));
    const QString pipeline =
        pipelineIn("unfused-fill").remove(QRegularExpression("transform-preload[^,]*,"));
    const auto [best, result] = bestAppliedTo(sessionOf(input, {"-p", pipeline}));
    VERIFY_CONTAINS(best["diff"].toString(), "fuse_into_containing_op %producer");
    QVERIFY(best["schedule"].isNull() && result.contains("scf.forall") &&
            !result.contains("memref.copy"));
  }

  void aCopyLeadsToItsLineOfTheSchedule() {
    const QJsonObject report = reportOf(repairSession("unfused-fill"));
    VERIFY_CONTAINS(report["groups"][0]["explanation"].toString(),
                    "fuse_into_containing_op on line 7 of ");
    VERIFY_CONTAINS(report["groups"][0]["fix"].toString(), "fuse linalg.fill on line 6");
    QCOMPARE(report["transforms"][0]["handles"][1]["name"], "%mm");
  }

  void onlyWhatTranslatesRepairsAPipelineToLlvm() {
    const QString session = repairSession("quant-not-bufferized", 1);
    const auto [best, result] = bestAppliedTo(session);
    VERIFY_CONTAINS(best["pipeline"].toString(),
                    "convert-elementwise-to-linalg,one-shot-bufferize");
    QVERIFY(translates(result));
    QVERIFY(!cli({"suggest", session}).out.contains("allow-unknown-ops"));
  }

  void anOpThatNoPassLowersGetsASchedule() {
    const QString session = repairSession("softmax-left");
    VERIFY_CONTAINS(findingOf(session, "leftover-op"),
                    "Not tried: the transform op transform.structured.decompose_interface");
    const auto [best, result] = bestAppliedTo(session);
    QCOMPARE(best["schedule"].toString(), contentsOf(scratch("repaired.schedule.mlir")));
    QCOMPARE(best["check"], "same");
    QVERIFY(translates(result));
    const Finished withoutEdits = cli({"suggest", session, "--json"});
    QVERIFY(withoutEdits.array().isEmpty());
    VERIFY_CONTAINS(withoutEdits.error, "decompose_interface");
  }

  void aGrowingStackCountsAndIsFixed() {
    const QString session = repairSession("stack-overflow-peak");
    const QJsonObject report = reportOf(session);
    QCOMPARE(report["totals"]["peak_bytes"], 2 * 100'000 * 256 + 2 * 256);
    QCOMPARE(report["groups"][0]["cause"], "scratch");
    const QString found = cli({"suggest", session}).out;
    VERIFY_CONTAINS(found, "convert-vector-to-scf,func.func(buffer-loop-hoisting)");
    VERIFY_CONTAINS(found, "full-unroll");
    const QString fixed = scratch("fixed.irscope");
    cli({"record", casePath("repairs/stack-overflow-peak"), "-o", fixed, "-p",
         pipelineIn("stack-overflow-peak").replace("to-scf", "to-scf{full-unroll}")});
    QCOMPARE(cli({"compare", fixed, session, "--fail-on-regression"}).code, 5);
  }

  void anEmptyMatchNamesTheStepThatTookItsOps() {
    const QString session = repairSession("empty-match");
    VERIFY_CONTAINS(findingOf(session, "empty-match"),
                    "linalg-generalize-named-ops had rewritten linalg.matmul on line 5 at step 1");
    QCOMPARE(reportOf(session)["idle_passes"][0]["pass"], "transform-interpreter");
  }

  void aScheduleThatDoesNothingGetsThePassThatPreparesIt() {
    const auto [best, result] = bestAppliedTo(repairSession("hoist-through-subview"));
    VERIFY_CONTAINS(best["pipeline"].toString(), "fold-memref-alias-ops,transform-interpreter");
    VERIFY_CONTAINS(result, "iter_args");
  }

  void whyNotGivesTheReason_data() {
    QTest::addColumn<QString>("op");
    QTest::addColumn<QString>("pass");
    QTest::addColumn<QString>("reason");
    QTest::newRow("hoist-through-subview")
        << "%acc" << "transform-interpreter"
        << "memref.subview on line 12.*run fold-memref-alias-ops just before";
    QTest::newRow("softmax-left") << "line:5" << "convert-linalg-to-loops" << "decompose_interface";
    QTest::newRow("tile-imperfect-nest")
        << "line:7" << "affine-loop-tile" << "perfect nest.*affine.store on line 6";
    QTest::newRow("tosa-add-not-folded")
        << "%sum" << "canonicalize" << "no pattern.*folds splat constants";
  }
  void whyNotGivesTheReason() {
    QFETCH(const QString, op);
    QFETCH(const QString, pass);
    QFETCH(const QString, reason);
    VERIFY_CONTAINS(whyNotIn(QTest::currentDataTag(), op, pass), QRegularExpression(reason));
  }

  void anExperimentFindsTheOptionThatAPatternNeeds() {
    const QString input = written("scale.mlir", R"(func.func @f(%v: i32, %m: i32, %s: i8) -> i32 {
      %r = tosa.apply_scale %v, %m, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
      return %r : i32
    })");
    VERIFY_CONTAINS(
        cli({"why-not", sessionOf(input, {"-p", "tosa-to-arith"}), "%r", "--pass", "tosa-to-arith"})
            .out,
        "include-apply-rescale");
  }

  void aSuggestionIsTimedAgainstTheOriginal() {
    const QJsonValue time =
        cli({"suggest", repairSession("copy-into-out-param"), "--json", "--time"})
            .array()
            .at(0)["time"];
    QVERIFY(time["seconds"].toDouble() > 0 && time["original_seconds"].toDouble() > 0);
    VERIFY_CONTAINS(time["explanation"].toString(), " ± ");
  }
};

IRSCOPE_TEST(RepairsTest)
#include "RepairsTest.moc"
