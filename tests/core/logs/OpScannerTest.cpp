#include "logs/Import.h"
#include "session/Reader.h"
#include "support/InProcess.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Lines.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString kernelLog() { return testFile("cases/logs/unknown-dialect.log"); }

/// Each op with its depth, its results, its regions and the ops that define its operands.
QStringList structureOf(const Trace &trace) {
  const Snapshot ir(trace, trace.stepCount());
  QStringList lines;
  ir.walk(OpId::Root, [&](OpId op) {
    std::multiset<std::string> definers;
    for (const ReferenceRow &operand : ir.version(op).operands)
      definers.insert(concat(trace.op(ir.definer(ValueId{operand.id})).line,
                             exists(trace.value(ValueId{operand.id}).op) ? "r" : "a"));
    lines << qt(concat(ir.ancestors(op).size(), ' ', trace.opName(op), ' ',
                       trace.op(op).resultCount, " (", joined(definers, " "), ')'));
    // What a custom form leaves out, no scanner can see.
    if (ir.is(op, FormFlag::Terminator) && trace.op(op).line == trace.op(ir.parent(op)).line)
      lines.removeLast();
    return !ir.is(op, FormFlag::HidesBody);
  });
  return lines;
}

} // namespace

class OpScannerTest : public QObject {
  Q_OBJECT

private slots:
  void itFindsWhatMlirsParserFinds_data() {
    QTest::addColumn<QStringList>("passes");
    QTest::newRow("gather") << QStringList();
    QTest::newRow("hoisting") << QStringList();
    QTest::newRow("conflict") << QStringList{"--mlir-print-op-generic"};
    QTest::newRow("wrong-results/while-if-twice")
        << QStringList{"--convert-scf-to-cf", "--convert-to-llvm", "--mlir-print-debuginfo"};
  }

  void itFindsWhatMlirsParserFinds() {
    QFETCH(const QStringList, passes);
    const QString ir =
        run("mlir-opt-22", QStringList{casePath(QTest::currentDataTag())} + passes).out;
    const QString log =
        written("one.log", "// -----// IR Dump After A (a) //----- //\n" + ir.toUtf8());
    const Recording parsed = recordingOf(log);
    const Recording scanned = session::readSession(logs::scannedSessionOf(parsed.origin));
    QVERIFY(structureOf(parsed.trace).size() > 4);
    QCOMPARE(structureOf(scanned.trace), structureOf(parsed.trace));
  }

  void opsOfAnUnknownDialectHaveAHistory() {
    const QString session = sessionOf(kernelLog());
    const Trace trace = session::readSession(contentsOf(session).toStdString()).trace;
    const Snapshot first(trace, 1);
    const Changes changes = changesOf(trace, 2);
    QCOMPARE(changes.erased,
             (std::vector{opNamed(first, "arith.constant"), opNamed(first, "arith.addi")}));
    QCOMPARE(changes.modified, std::vector{opNamed(first, "kern.load")});
    QCOMPARE(changes.size(), 3);
    QCOMPARE(trace.replacementOf(valueNamed(trace, "%sum"))->to, valueNamed(trace, "%row"));
    QCOMPARE(oneLine(first, opNamed(first, "kern.store")),
             "kern.store %out[%r#1], %r#0 : !kern.ptr<f32>");
    QCOMPARE(cli({"why", session, "%m", "--json"}).object()["location"],
             R"(loc(callsite("library.py":70:3 at "kernel.py":4:4)))");
    VERIFY_CONTAINS(contentsOf(exported("graph", session, "kernel.dot")), "load");
    QVERIFY(reportOf(session)["totals"].isNull());
  }

  void aFileOfAnUnknownDialectOpensUnlessPassesAreNamed() {
    const QString path =
        written("plain.mlir",
                "func.func @f(%a: f32) -> f32 {\n  %0 = hlo.tanh %a : f32\n  return %0 : f32\n}\n");
    const Recording recording = recordingOf(path);
    QCOMPARE(lastOf(recording.trace).users(valueNamed(recording.trace, "%0")),
             std::vector{opNamed(lastOf(recording.trace), "func.return")});
    QCOMPARE(cli({"record", path, "-o", scratch("plain.irscope"), "--cse"}).code, 2);
  }

  void aLogReadsAlikeFromAWebPageAndFromACiService() {
    const QByteArray clean = contentsOf(kernelLog());
    const QString steps = cli({"steps", sessionOf(kernelLog()), "--json"}).out;
    for (const QByteArray &variant :
         {QByteArray(clean).replace(" ", "\u00a0"),
          QByteArray("\n" + clean).replace("\n", "\n2031-04-05T10:11:12Z ").mid(1)})
      QCOMPARE(cli({"steps", sessionOf(written("variant.log", variant)), "--json"}).out, steps);
  }

  void onlyDumpsAndDiagnosticsTravel() {
    QByteArray log = "export TOKEN=secret1\n" + contentsOf(kernelLog()) +
                     "error: push to secret2 failed\nk.mlir:3:1: error: wrong\n"
                     "secret3 // -----// IR Dump After B (b) //----- //\napi.example secret4\n";
    log.replace("    kern.return", "  using secret5 now\nsecret6\n    kern.return");
    const QString session = sessionOf(written("ci.log", log));
    const Recording recording = session::readSession(contentsOf(session).toStdString());
    VERIFY_CONTAINS(qt(recording.origin.input), "k.mlir:3:1: error: wrong");
    QVERIFY(!contains(recording.origin.input, "secret"));
    QVERIFY(!contentsOf(exported("export", session, "ci.html")).contains("secret"));
    QCOMPARE(recording.trace.stepCount(), 3);
  }

  void aReleasedTextLogKeepsItsNotesOnTheirLines() {
    const std::string old =
        contentsOf(testFile("sessions/released/3-log-mixed.irscope")).toStdString();
    const Trace lines = session::readSession(old).trace;
    const OpId line =
        *std::ranges::find(lines.opsBornAt(1), 8, [&](OpId op) { return lines.op(op).line; });
    const std::string noted =
        session::withAnnotations(old, {.notes = {{.step = 1, .op = line, .text = "mine"}}});
    const client::SessionFile file = client::openSession(
        client::pathOf(written("old.irscope", QByteArray::fromStdString(noted))), 1);
    const Recording migrated = session::readSession(file.whole.get());
    QCOMPARE(migrated.trace.stepCount(), 3);
    QCOMPARE(migrated.trace.opName(migrated.annotations.notes.at(0).op), "kern.load");
    QCOMPARE(reportOf(scratch("old.irscope"))["totals"].toObject()["copies"], 1);
  }
};

IRSCOPE_TEST(OpScannerTest)
#include "OpScannerTest.moc"
