#include "support/PatternPlugin.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString forkOf(const QString &session, const QStringList &overrides) {
  static int count = 0;
  const QString path = scratch(QString("fork-%1.irscope").arg(++count));
  const Finished done = cli(QStringList{"fork", session, "-o", path} + overrides);
  return done.code == 0 ? path : done.error;
}

QString verdictOf(const QString &session) {
  return cli({"check", session, "--json"}).object()["verdict"].toString();
}

int copiesOf(const QString &session) {
  return reportOf(session)["totals"].toObject()["copies"].toInt(-1);
}

QString decisionOn(const QString &session, const QString &function, const QString &value,
                   bool isInPlace) {
  for (const QJsonValue each : reportOf(session)["decisions"].toArray())
    if (each["function"] == function && each["value"] == value && each["in_place"] == isInPlace)
      return QString::number(each["step"].toInt());
  return "none";
}

} // namespace

class ForkTest : public QObject {
  Q_OBJECT

private slots:
  void skippingTheGuiltyStepCuresTheRun_data() {
    QTest::addColumn<QString>("pipeline");
    QTest::newRow("wrong-results/while-if-twice") << "canonicalize,cse,canonicalize";
    QTest::newRow("wrong-results/fusion-past-view-copy") << "func.func(affine-loop-fusion)";
    QTest::newRow("hoist-stored-buffer") << kHoist;
    QTest::newRow("hoist-past-dealloc") << kHoist;
  }

  void skippingTheGuiltyStepCuresTheRun() {
    QFETCH(const QString, pipeline);
    const QString session = sessionOf(casePath(QTest::currentDataTag()), {"-p", "cse," + pipeline});
    const QJsonObject check = cli({"check", session, "--json"}).object();
    QCOMPARE(check["confirmed"], true);
    const QString fork = forkOf(session, {"--skip", QString::number(check["step"].toInt())});
    QCOMPARE(verdictOf(fork), "same");
    QCOMPARE(reportOf(fork)["overrides"].toArray().first().toObject()["pass"], check["pass"]);
  }

  void theStockWayGivesWhatTheOverrideGives() {
    const QString input = casePath("wrong-results/while-if-twice");
    const QString fork = forkOf(sessionOf(input, {"--cse", "--canonicalize"}),
                                {"--skip-pattern", "WhileMoveIfDown"});
    const QString pass =
        reportOf(fork)["overrides"].toArray().first().toObject()["explanation"].toString().section(
            '`', 1, 1);
    VERIFY_CONTAINS(pass, "disable-patterns");
    QCOMPARE(run("mlir-opt-22", {}, cli({"show", fork}).out.toUtf8()).out,
             run("mlir-opt-22", {input, "--pass-pipeline=builtin.module(cse," + pass + ")"}).out);
  }

  void aSkipHoldsForItsOpAloneAndOverridesAddUp() {
    const QString session = sessionWithPatternPlugin("shift,shift");
    const QString once =
        forkOf(session, withPatternPlugin({"--skip", stepNamed(session, "DivisionToShift")}));
    QCOMPARE(cli({"show", once}).out.count("arith.divsi"), 1);
    const QString twice =
        forkOf(once, withPatternPlugin({"--skip", stepNamed(once, "DivisionToShift")}));
    QCOMPARE(cli({"show", twice}).out.count("arith.divsi"), 2);
    QCOMPARE(reportOf(twice)["overrides"].toArray().size(), 2);
    QCOMPARE(cli(withPatternPlugin({"why-not", twice, "%half", "--pass", "shift"})).code, 0);
    VERIFY_CONTAINS(cli({"export", twice, "-o", scratch("test.mlir")}).error,
                    "mlir-opt cannot repeat");
  }

  void aFoldAndAPassAreSkipped() {
    const QString session = sessionOf(written("zero.mlir", R"(func.func @f(%x: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %same = arith.addi %x, %c0 : i32
    return %same : i32
  })"),
                                      {"--canonicalize"});
    QVERIFY(!cli({"show", session}).out.contains("arith.addi"));
    VERIFY_CONTAINS(
        cli({"show", forkOf(session, {"--skip", stepNamed(session, "arith.addi")})}).out,
        "arith.addi");
    QCOMPARE(cli({"steps", forkOf(session, {"--skip-pass", "canonicalize"})}).out, "");
  }

  void aFlipChangesOneCopyAndCanBeFlippedBack() {
    const QString session = sessionOf(examplePath());
    const QString inPlace = forkOf(session, {"--flip", decisionOn(session, "f", "%t", false)});
    QCOMPARE(copiesOf(inPlace), 0);
    const QJsonObject check = cli({"check", inPlace, "--json"}).object();
    QCOMPARE(check["verdict"], "differs");
    QCOMPARE(check["cause"]["name"], "tensor.insert");
    VERIFY_CONTAINS(check["explanation"].toString(), "The override is the cause");
    const QString back = forkOf(inPlace, {"--flip", stepNamed(inPlace, "tensor.insert")});
    QCOMPARE(copiesOf(back), 1);
    QVERIFY(reportOf(back)["overrides"].toArray().isEmpty());

    const QString chain = sessionOf(chainOfInserts(3));
    const QString copied = forkOf(chain, {"--flip", stepNamed(chain, "tensor.insert", 1)});
    QCOMPARE(copiesOf(copied), copiesOf(chain) + 1);
    QCOMPARE(reportOf(copied)["groups"].toArray().first().toObject()["cause"], "override");
    QCOMPARE(verdictOf(copied), "same");
  }

  void whatCannotBeOverriddenSaysWhy() {
    const QString session = sessionOf(examplePath());
    for (const auto &[option, value, why] :
         {std::tuple("--skip", "7", "must bufferize each op"),
          {"--skip", "5", "can be flipped"},
          {"--flip", "23", "no in-place decision"},
          {"--flip", "1", "always uses its operand in place"},
          {"--skip", "99", "there is no step 99"},
          {"--skip-pattern", "Nothing", "no step that can be skipped"}}) {
      const Finished refused =
          cli({"fork", session, "-o", scratch("refused.irscope"), option, value});
      QCOMPARE(refused.code, 2);
      VERIFY_CONTAINS(refused.error, why);
    }
    QVERIFY(!QFile::exists(scratch("refused.irscope")));
  }

  void aWrongResultNamesItsEarlierCause() {
    const QString name = "debugging/hoisted-after-analysis";
    const QJsonObject check =
        cli({"check", sessionOf(casePath(name), {"-p", pipelineOfCase(name)}), "--json"}).object();
    QCOMPARE(check["name"], "tensor.insert");
    QCOMPARE(check["cause"].toObject()["pass"], "loop-invariant-code-motion");
    VERIFY_CONTAINS(check["explanation"].toString(), "The cause is earlier, at step 4");
  }

  void equalRunsHaveNoDifferenceAndTheFirstIsTheFirst() {
    const auto firstOf = [](const QString &a, const QString &b) {
      return cli({"compare", a, b}).out;
    };
    const QString whole = sessionOf(examplePath());
    const QString middle =
        written("middle.mlir", cli({"show", whole, "--step", "22"}).out.toUtf8());
    const QString rest =
        sessionOf(middle, {"-p", "func.func(buffer-loop-hoisting,convert-linalg-to-loops)"});
    QVERIFY2(!firstOf(whole, rest).contains("Only "), qPrintable(firstOf(whole, rest)));

    const QString generalized = sessionOf(
        examplePath(), {"--linalg-generalize-named-ops", "--one-shot-bufferize=copy-before-write"});
    VERIFY_CONTAINS(firstOf(sessionOf(examplePath(), {"--one-shot-bufferize"}), generalized),
                    "has this step of linalg-generalize-named-ops");
  }
};

IRSCOPE_TEST(ForkTest)
#include "ForkTest.moc"
