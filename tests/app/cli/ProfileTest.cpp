#include "support/PatternPlugin.h"

#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;

class ProfileTest : public QObject {
  Q_OBJECT

private slots:
  void aPatternThatNeverAppliesIsCounted() {
    const QJsonValue time = cli(withPatternPlugin({"profile", sessionWithPatternPlugin(), "--json",
                                                   "--trace", scratch("trace.json")}))
                                .object();
    QCOMPARE(time["passes"][0]["pass"], "shift");
    const QJsonArray patterns = time["patterns"].toArray();
    const auto named = [&](const char *name) {
      return *std::find_if(patterns.begin(), patterns.end() - 1,
                           [&](const QJsonValue &each) { return each["name"] == name; });
    };
    const QJsonValue slow = named("SlowAndTalkative");
    QCOMPARE(slow["rewrites"], 0);
    // Each attempt sleeps for at least as long.
    QVERIFY(slow["attempts"].toInt() > 0 &&
            slow["seconds"].toDouble() >= 0.02 * slow["attempts"].toInt());
    QCOMPARE(QJsonValue(named("DivisionToShift"))["rewrites"], 2);
    VERIFY_CONTAINS(QString(contentsOf(scratch("trace.json"))),
                    R"({"name":"SlowAndTalkative","cat":"pattern","ph":"X")");
  }

  void runTimeGoesToTheOpsOfTheInputAndToTheCopies() {
    const QString input = written(
        "timed.mlir",
        R"(func.func @f(%t: tensor<512x512xf32>) -> (tensor<512x512xf32>, tensor<512x512xf32>) {
      %r = linalg.exp ins(%t : tensor<512x512xf32>) outs(%t : tensor<512x512xf32>) -> tensor<512x512xf32>
      %c0 = arith.constant 0 : index
      %x = arith.constant 1.0 : f32
      %u = tensor.insert %x into %r[%c0, %c0] : tensor<512x512xf32>
      return %r, %u : tensor<512x512xf32>, tensor<512x512xf32>
    })");
    const QJsonValue time = cli({"profile", sessionOf(input), "--run", "--json"}).object();
    QMap<int, double> byLine;
    double sum = 0;
    for (const QJsonValue each : time["ops"].toArray())
      sum += byLine[each["line"].toInt()] = each["seconds"].toDouble();
    QVERIFY(qFuzzyCompare(sum, time["seconds"].toDouble()));
    QVERIFY(byLine[2] > 0 && byLine[5] > 0);
    QVERIFY(time["copy_seconds"].toDouble() > 0 &&
            time["copy_seconds"].toDouble() <= sum - byLine[2] + 1e-9);
  }

  void aRunThatFailedHasNoResultToTime() {
    const Finished refused =
        cli({"profile", sessionOf(casePath("failures/unbufferized-tosa-const"), {}, 1), "--run"});
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, "no result to time");
  }

  void theTimingFlagPrintsTheProfile() {
    VERIFY_CONTAINS(
        cli({"record", examplePath(), "--cse", "--mlir-timing", "-o", scratch("timed.irscope")})
            .error,
        QRegularExpression("The passes took .*\n\n.*%  cse"));
  }
};

IRSCOPE_TEST(ProfileTest)
#include "ProfileTest.moc"
