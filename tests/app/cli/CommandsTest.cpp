#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class CommandsTest : public QObject {
  Q_OBJECT

private slots:
  void anExportOverwritesNeitherItsSessionNorItsInput() {
    const QString input = written("own.mlir", contentsOf(casePath("conflict")));
    const QString session = sessionOf(input);
    const QByteArray recorded = contentsOf(session);
    QCOMPARE(cli({"export", session, "--format", "lit", "-o", session}).code, 2);
    QCOMPARE(cli({"export", session, "-o", input}).code, 2);
    QVERIFY(contentsOf(session) == recorded &&
            contentsOf(input) == contentsOf(casePath("conflict")));
  }

  void onlyWhatPaintsNeedsTheWindowProgram() {
    const QString alone = scratch("irscope");
    const QString session = sessionOf(examplePath());
    QVERIFY(QFile::copy(irscopePath(), alone));
    QCOMPARE(run(alone, {"steps", session}).out, cli({"steps", session}).out);
    const Finished graph = run(alone, {"graph", session, "-o", scratch("graph.svg")});
    QCOMPARE(graph.code, 2);
    VERIFY_CONTAINS(graph.error, "cannot start " + scratch("irscope-window"));
  }

  void noCommandWritesOverItsInput() {
    const QString input =
        written("02-conflict.mlir", contentsOf(testFile("lessons/02-conflict.mlir")));
    const QString lesson = written("lesson.json", contentsOf(testFile("lessons/first-form.json")));
    const QString session = sessionOf(input);
    for (const QStringList &command : {QStringList{"record", input, "-o", input},
                                       {"export", session, "--step", "1", "-o", input},
                                       {"graph", session, "-o", session},
                                       {"lessons", "--check", lesson, "-o", lesson},
                                       {"lessons", "--check", lesson, "-o", input},
                                       {session, "--screenshot", session}})
      VERIFY_CONTAINS(cli(command).error, "would overwrite its input");
  }
};

IRSCOPE_TEST(CommandsTest)
#include "CommandsTest.moc"
