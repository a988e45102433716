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

  void aCommandWithoutMlirIsToldItsRoutes() {
    const Finished watched = captured("none", {"true"});
    QCOMPARE(watched.code, 0);
    VERIFY_CONTAINS(watched.error, "irscope::recorder");
    VERIFY_CONTAINS(watched.error, "--mlir-print-ir-after-all");
    QCOMPARE(captured("none", {"no-such-compiler"}).code, 127);
  }

  void fortranTemporariesAreAllocations() {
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
