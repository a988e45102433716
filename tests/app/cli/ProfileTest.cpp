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

  void theTimingFlagPrintsTheProfile() {
    VERIFY_CONTAINS(
        cli({"record", examplePath(), "--cse", "--mlir-timing", "-o", scratch("timed.irscope")})
            .error,
        QRegularExpression("The passes took .*\n\n.*%  cse"));
  }
};

IRSCOPE_TEST(ProfileTest)
#include "ProfileTest.moc"
