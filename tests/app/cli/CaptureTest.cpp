#include "analysis/provenance/Locations.h"
#include "explain/passes/Routes.h"
#include "session/Reader.h"
#include "support/Support.h"

#include <QDir>

using namespace irscope;
using namespace irscope::test;

namespace {

QStringList sessionsIn(const QString &folder) {
  QStringList paths;
  for (const QFileInfo &file : QDir(folder).entryInfoList({"*.irscope"}, QDir::Files, QDir::Name))
    paths << file.filePath();
  return paths;
}

Finished captured(const QString &folder, const QStringList &command, const QByteArray &input = {}) {
  return cli(QStringList{"capture", "-o", scratch(folder), "--"} + command, input);
}

} // namespace

class CaptureTest : public QObject {
  Q_OBJECT

private slots:
  void eachRunOfEachChildIsASession() {
    const QString script = "mlir-opt-22 --one-shot-bufferize=bufferize-function-boundaries | "
                           "mlir-opt-22 --canonicalize; echo said >&2; exit 9";
    const QByteArray input = contentsOf(casePath("conflict"));
    const Finished plain = run("sh", {"-c", script}, input);
    const Finished watched = captured("pipe", {"sh", "-c", script}, input);
    QCOMPARE(std::tie(watched.code, watched.out, watched.error),
             std::tie(plain.code, plain.out, plain.error));
    const QStringList sessions = sessionsIn(scratch("pipe"));
    QCOMPARE(sessions.size(), 2);
    VERIFY_CONTAINS(cli({"report", sessions[0]}).out, "conflict");
    QCOMPARE(run("mlir-opt-22", {}, cli({"show", sessions[1]}).out.toUtf8()).out, plain.out);
  }

  void aCrashKeepsTheFinishedSteps() {
    const Finished watched =
        captured("crash", {"sh", "-c",
                           "mlir-opt-22 \"$0\" --symbol-privatize "
                           "--one-shot-bufferize=bufferize-function-boundaries; echo $?",
                           casePath("crash-in-bufferize")});
    QCOMPARE(watched.out, "139\n");
    const QString session = sessionsIn(scratch("crash")).value(0);
    QCOMPARE(reportOf(session)["status"], "crashed");
    VERIFY_CONTAINS(cli({"steps", session}).out, "Changes by symbol-privatize");
  }

  void twoPassManagersMayShareAContext() {
    const auto program = [](int start) {
      QByteArray text = "func.func @f(%t: tensor<4xi32>, %i: index) -> (tensor<4xi32>, i32) {\n%k "
                        "= arith.constant 3 : i32\n"
                        "%v0 = arith.constant " +
                        QByteArray::number(start) +
                        " : i32\n%t0 = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>\n";
      constexpr int kLength = 400;
      for (int index = 1; index <= kLength; ++index)
        text += QString("%v%1 = arith.addi %v%2, %k : i32\n%t%1 = tensor.insert %v%1 into %t%2[%i] "
                        ": tensor<4xi32>\n")
                    .arg(index)
                    .arg(index - 1)
                    .toUtf8();
      return written(QString("from-%1.mlir").arg(start),
                     text +
                         QString("return %t%1, %v%1 : tensor<4xi32>, i32 }").arg(kLength).toUtf8());
    };
    const QStringList words{"canonicalize,one-shot-bufferize,func.func(cse)", program(1),
                            program(100'000)};
    const Finished plain = run(built("shared-context"), words);
    VERIFY_CONTAINS(plain.out, "threads: 1");
    for (int round = 0; round < 3; ++round)
      QCOMPARE(captured("shared", QStringList{built("shared-context")} + words).out, plain.out);
    QCOMPARE(sessionsIn(scratch("shared")).size(), 6);
    VERIFY_CONTAINS(cli({"steps", sessionsIn(scratch("shared")).last()}).out,
                    "Bufferize tensor.insert");
  }

  void aProgramWithGccsAsanStarts() {
    NEEDS_PROGRAM("gcc");
    QCOMPARE(run("gcc", {"-fsanitize=address", written("three.c", "int main(void) { return 3; }"),
                         "-o", scratch("three")})
                 .code,
             0);
    QCOMPARE(captured("asan", {scratch("three")}).code, 3);
    QCOMPARE(captured("asan", {"env", "ASAN_OPTIONS=verbosity=0", scratch("three")}).code, 3);
  }

  void aFileThatOnlyALocationNamesDoesNotTravel() {
    const QString secret = written("secret.txt", "the password");
    const QString input = written(
        "located.mlir", QString(R"(module { func.func private @f() loc("%1":1:1) } loc("%1":1:1))")
                            .arg(secret)
                            .toUtf8());
    captured("located", {built("shared-context"), "cse", input, input});
    const Recording recording =
        session::readSession(contentsOf(sessionsIn(scratch("located")).value(0)).toStdString());
    VERIFY_CONTAINS(qt(recording.origin.input), "func.func private @f");
    QCOMPARE(analysis::sourcePositionsOf(recording.trace, OpId::Root).at(0).file,
             secret.toStdString());
  }

  void aCommandWithoutMlirIsToldItsRoutes() {
    const Finished watched = captured("none", {"true"});
    QCOMPARE(watched.code, 0);
    VERIFY_CONTAINS(watched.error, "irscope::recorder");
    VERIFY_CONTAINS(watched.error, "--mlir-print-ir-after-all");
    QCOMPARE(captured("none", {"no-such-compiler"}).code, 127);
  }

  void aRunnerThatDropsVariablesStillGivesSessions() {
    const QString opt = IRSCOPE_LLVM_TOOLS "/mlir-opt";
    QCOMPARE(captured("dropped", {"sh", "-c", R"(env -i LD_PRELOAD="$LD_PRELOAD" "$0" "$1" --cse)",
                                  opt, examplePath()})
                 .code,
             0);
    QCOMPARE(sessionsIn(scratch("dropped")).size(), 1);
  }

  void onlyAProcessThatLoadsMlirGetsTheRecorder() {
    const auto loaded = [](const QString &library) {
      const QString script =
          "import ctypes, sys; ctypes.CDLL(sys.argv[1]); print(open('/proc/self/maps').read())";
      return cli({"capture", "-o", scratch("late"), "--every-process", "--", "python3", "-c",
                  script, library})
          .out;
    };
    const QString plain = loaded("libm.so.6");
    QVERIFY(plain.contains("libm.so") && !plain.contains("libstdc++") &&
            !plain.contains("libMLIR"));
    VERIFY_CONTAINS(loaded(built("libtest-plugin.so")), "libirscope-capture.so");
  }

  void aLibraryThatIsLoadedLaterIsRecorded() {
    const QString script =
        "import ctypes, sys; words = [w.encode() for w in sys.argv[2:]]; "
        "ctypes.CDLL(sys.argv[1]).main(len(words), (ctypes.c_char_p * len(words))(*words))";
    cli({"capture", "-o", scratch("python"), "--every-process", "--", "python3", "-c", script,
         built("libshared-context-library.so"), "it", "one-shot-bufferize", examplePath(),
         examplePath()});
    QCOMPARE(sessionsIn(scratch("python")).size(), 2);
    VERIFY_CONTAINS(cli({"steps", sessionsIn(scratch("python")).last()}).out,
                    "Bufferize tensor.insert");
  }

  void aKnownCompilerIsToldItsSwitch() {
    VERIFY_CONTAINS(qt(explain::whyNotCaptured("python3", "/env/triton/_C/libtriton.so", false)),
                    "MLIR_ENABLE_DUMP=1");
  }

  void fortranTemporariesAreAllocations() {
    NEEDS_PROGRAM(IRSCOPE_LLVM_TOOLS "/flang");
    const QStringList flags{"-O0",       "-S", "-emit-llvm", "-module-dir",
                            scratch(""), "-o", "-",          testFile("cases/heat.f90")};
    const Finished plain = run("flang-22", flags);
    QCOMPARE(plain.code, 0);
    QCOMPARE(captured("flang", QStringList{"flang-22"} + flags).out, plain.out);
    const QStringList sessions = sessionsIn(scratch("flang"));
    QCOMPARE(sessions.size(), 2);
    QCOMPARE(reportOf(sessions[1])["totals"].toObject()["allocations"], 2);
    QList<int> lines;
    for (const auto &entry : reportOf(sessions[1])["inserted"].toArray())
      if (entry.toObject()["name"] == "fir.allocmem")
        lines << cli({"why", sessions[1], QString::number(entry.toObject()["op"].toInt()),
                      "--json"})
                     .object()["source"]
                     .toObject()["line"]
                     .toInt();
    std::ranges::sort(lines);
    QCOMPARE(lines, (QList{11, 25}));
  }
};

IRSCOPE_TEST(CaptureTest)
#include "CaptureTest.moc"
