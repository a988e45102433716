#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class LessonsTest : public QObject {
  Q_OBJECT

private slots:
  void everyLessonsClaimsHoldAndAFalseOneFails() {
    const QJsonArray lessons = cli({"lessons", "--json"}).array();
    QCOMPARE(lessons.size(), 10);
    for (const QJsonValue lesson : lessons)
      VERIFY_CONTAINS(cli({"lessons", "--check", lesson["name"].toString()}).out, " hold.");
    written("02-conflict.mlir", contentsOf(testFile("../resources/lessons/02-conflict.mlir")));
    const QString changed =
        written("own.json", contentsOf(testFile("../resources/lessons/02-conflict.json"))
                                .replace("\"copies\": 1", "\"copies\": 2"));
    VERIFY_CONTAINS(cli({"lessons", "--check", changed}).error,
                    "claims copies 2, which does not hold");
  }
};

IRSCOPE_TEST(LessonsTest)
#include "LessonsTest.moc"
