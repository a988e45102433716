#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class InspectTest : public QObject {
  Q_OBJECT

private slots:
  void stepsHaveTheFieldsOfTheContract() {
    const QJsonArray steps = cli({"steps", sessionOf(examplePath()), "--json"}).array();
    QSet<QString> kinds;
    for (const QJsonValue step : steps) {
      QCOMPARE(step.toObject().keys(),
               QStringList({"erased", "function", "index", "inserted", "kind", "modified", "moved",
                            "name", "pass", "returned_failure", "summary"}));
      QCOMPARE(step["function"], "f");
      kinds << step["kind"].toString();
      QCOMPARE(step["moved"].toArray().size() == 1,
               step["kind"] == "hoist" || step["summary"].toString().startsWith("Move"));
    }
    QCOMPARE(steps[0]["index"], 1);
    QCOMPARE(kinds, QSet<QString>({"analysis", "copy-insertion", "bufferize", "materialization",
                                   "erase", "fold", "hoist", "lower"}));
  }

  void questionsAboutWhatIsNotThereAreUsageErrors() {
    const QString session = sessionOf(casePath("conflict"));
    for (const QStringList &arguments : {QStringList{"show", session, "--step", "9999"},
                                         {"show", session, "--step", "-1"},
                                         {"why", session, "0"},
                                         {"why", session, "%nothing"},
                                         {"why", session, "%new"},
                                         {"steps", casePath("conflict")},
                                         {"graph", session, "-o", scratch("g.bmp")}})
      QVERIFY2(cli(arguments).code == 2, qPrintable(arguments.join(' ')));
    VERIFY_CONTAINS(cli({"reprot", session}).error, "'reprot' is neither a command nor a file");
    VERIFY_CONTAINS(cli({"--version"}).out, "irscope " IRSCOPE_VERSION);
    VERIFY_CONTAINS(cli({"record", "--help"}).out, "--pass-pipeline");
  }
};

IRSCOPE_TEST(InspectTest)
#include "InspectTest.moc"
