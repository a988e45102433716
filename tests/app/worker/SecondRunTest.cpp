#include "session/Codec.h"
#include "session/Reader.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString scheduleThatTiles(int size) {
  return written("my schedule.mlir", QString(R"(module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op) {
      %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile, %loop = transform.structured.tile_using_for %op tile_sizes [SIZE]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield
    }
  })")
                                         .replace("SIZE", QString::number(size))
                                         .toUtf8());
}

QString sessionWithSchedule() {
  const QString input =
      written("payload.mlir", R"(func.func @f(%t: tensor<16xf32>) -> tensor<16xf32> {
    %r = linalg.exp ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
    return %r : tensor<16xf32>
  })");
  return sessionOf(input, {"-p", "transform-preload-library{transform-library-paths=\"" +
                                     scheduleThatTiles(4) +
                                     "\"},transform-interpreter,one-shot-bufferize,cse"});
}

/// As an earlier release saved it.
QString withoutSchedules(const QString &path) {
  const std::string bytes = contentsOf(path).toStdString();
  Origin origin = session::readSession(bytes).origin;
  origin.schedules.clear();
  return written("older.irscope",
                 QByteArray::fromStdString(session::fileHeader() + session::encode(origin) +
                                           session::withoutChunks(bytes, session::ChunkType::Origin)
                                               .substr(session::fileHeader().size())));
}

} // namespace

class SecondRunTest : public QObject {
  Q_OBJECT

private slots:
  void aSessionHoldsItsSchedule() {
    const QString session = sessionWithSchedule();
    const QStringList ask{"why-not", session, "line:2", "--pass", "cse"};
    const Finished first = cli(ask);
    QCOMPARE(first.code, 0);
    scheduleThatTiles(8);
    QCOMPARE(cli(ask).out, first.out);
    QFile::remove(scheduleThatTiles(8));
    QCOMPARE(cli(ask).out, first.out);
    QCOMPARE(cli({"suggest", session}).code, 0);
    VERIFY_CONTAINS(lit(exported("export", session, "tiles.mlir", {"--step", "2"})).out,
                    "Passed: 1");
  }

  void aRunThatDepartsGivesNoAnswer() {
    const QString session = withoutSchedules(sessionWithSchedule());
    QCOMPARE(cli({"why-not", session, "line:2", "--pass", "cse"}).code, 0);
    scheduleThatTiles(8);
    for (const QStringList &command :
         {QStringList{"why-not", session, "line:2", "--pass", "cse"}, {"suggest", session}}) {
      const Finished done = cli(command);
      QCOMPARE(done.code, 2);
      QCOMPARE(done.out, "");
      VERIFY_CONTAINS(done.error, "departs from the recording in transform-interpreter");
    }
  }

  void aFileThatIsNoScheduleDoesNotTravel() {
    const QString pipeline =
        "transform-preload-library{transform-library-paths=" + written("key", "secret") + '}';
    QVERIFY(recordingOf(casePath("conflict"), {"-p", pipeline}, 1).origin.schedules.empty());
  }

  void theVerifierStaysOff() {
    QVERIFY(!recordingOf(casePath("conflict"), {"--verify-each=false"}).origin.verifiesEach);
    for (const bool isOn : {false, true}) {
      run(built("irscope-opt"),
          {casePath("conflict"), "--cse", isOn ? "--verify-each=true" : "--verify-each=false",
           "--irscope-session", scratch("opt.irscope")});
      QCOMPARE(session::readSession(contentsOf(scratch("opt.irscope")).toStdString())
                   .origin.verifiesEach,
               isOn);
    }
  }

  void whatAPluginPrintsReachesNoAnswer() {
    const QString plugin = built("libtest-plugin.so");
    const QStringList plugins{"--load-dialect-plugin", plugin, "--load-pass-plugin", plugin};
    QCOMPARE(cli(QStringList{"check", sessionOf(examplePath(), plugins), "--json"} + plugins)
                 .object()["verdict"],
             "same");
    const QString failed = sessionOf(casePath("loop-swaps-buffers"), {}, 1);
    QVERIFY(cli(QStringList{"reduce", failed, "-o", scratch("small.mlir"), "--json"} + plugins)
                .object()["confirmed"]
                .toBool());
    VERIFY_CONTAINS(contentsOf(scratch("small.mlir")), "--load-pass-plugin=");
  }

  void aCrashOfTheReducerIsCalledOne() {
    const Finished done =
        run("env", {"TEST_PLUGIN_CRASHES=1", irscopePath(), "reduce",
                    sessionOf(casePath("loop-swaps-buffers"), {}, 1), "-o", scratch("small.mlir"),
                    "--load-pass-plugin", built("libtest-plugin.so")});
    VERIFY_CONTAINS(
        done.error,
        "the reducer crashed before it had reproduced the failure: it received SIGABRT");
  }
};

IRSCOPE_TEST(SecondRunTest)
#include "SecondRunTest.moc"
