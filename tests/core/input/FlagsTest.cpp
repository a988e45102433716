#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class FlagsTest : public QObject {
  Q_OBJECT

private slots:
  void aFlagThatCannotBeHonouredIsRefused_data() {
    QTest::addColumn<QString>("flag");
    for (const char *flag :
         {"--no-implicit-module", "--split-input-file", "--split-input-file=// x",
          "--verify-diagnostics", "--mlir-debug-counter=pass-execution-skip=1", "--run-reproducer"})
      QTest::newRow(flag) << flag;
  }
  void aFlagThatCannotBeHonouredIsRefused() {
    QFETCH(QString, flag);
    const QString path = written("parts.mlir", "// expected-error {{x}}\n// -----\n");
    const Finished done = cli({"record", path, "-o", scratch("refused.irscope"), flag});
    QCOMPARE(done.code, 2);
    VERIFY_CONTAINS(done.error, flag.section('=', 0, 0));
  }

  void theReproducerIsRun() {
    QCOMPARE(
        recordingOf(casePath("run-lines/run-reproducer"), {"--run-reproducer"}).origin.pipeline,
        "builtin.module(cse)");
  }

  void theVerifierCanBeTurnedOff() {
    const QString path = casePath("failures/slice-past-the-end");
    sessionOf(path, {"--one-shot-bufferize=bufferize-function-boundaries", "--canonicalize"}, 1);
    sessionOf(path,
              {"--one-shot-bufferize=bufferize-function-boundaries", "--canonicalize",
               "--verify-each=false"},
              0);
  }
};

IRSCOPE_TEST(FlagsTest)
#include "FlagsTest.moc"
