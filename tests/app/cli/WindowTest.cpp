#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class WindowTest : public QObject {
  Q_OBJECT

private slots:
  void aSessionReplaysWithNoMlir() {
    QVERIFY(!run("ldd", {irscopePath()}).out.contains("libMLIR"));
    const auto withoutRecorder = [](const QStringList &arguments) {
      return run("env",
                 QStringList{"IRSCOPE_WORKER=" + scratch("absent"), irscopePath()} + arguments);
    };
    QCOMPARE(withoutRecorder(
                 {"--lesson", "calls", "--size", "1366x768", "--screenshot", scratch("lesson.png")})
                 .code,
             0);
    QVERIFY(contentsOf(scratch("lesson.png")).startsWith("\x89PNG"));
    VERIFY_CONTAINS(withoutRecorder({"record", casePath("calls"), "-o", scratch("x")}).error,
                    "Install the package irscope-recorder");
  }

  void theWindowRefusesARunLineThatIsNotThere() {
    VERIFY_CONTAINS(
        cli({casePath("conflict"), "--run-line", "9", "--screenshot", scratch("refused.png")})
            .error,
        "there is no RUN line 9");
  }
};

IRSCOPE_TEST(WindowTest)
#include "WindowTest.moc"
