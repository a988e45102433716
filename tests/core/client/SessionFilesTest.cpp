#include "session/Reader.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString withNote(const QString &path, const Note &note) {
  return written("noted.irscope", QByteArray::fromStdString(session::withAnnotations(
                                      contentsOf(path).toStdString(), {.notes = {note}})));
}

Recording sessionAt(const QString &path) {
  return session::readSession(contentsOf(path).toStdString());
}

} // namespace

class SessionFilesTest : public QObject {
  Q_OBJECT

private slots:
  void recordingAgainKeepsANoteOnItsOp() {
    const QString first = sessionOf(casePath("conflict"));
    const Recording before = sessionAt(first);
    const StepIndex step = firstStep(before.trace, StepKind::Bufferize, "tensor.insert");
    const QString path =
        withNote(first, {.step = step, .op = before.trace.step(step).subject, .text = "mine"});
    const Finished done = cli({"record", casePath("conflict"), "-o", path, "--preset", "full"});
    VERIFY_CONTAINS(done.error, "1 other note, which was kept");
    const Recording after = sessionAt(path);
    QCOMPARE(after.annotations.notes.size(), 1);
    const Note &note = after.annotations.notes[0];
    QCOMPARE(note.text, "mine");
    QCOMPARE(after.trace.step(note.step).kind, StepKind::Bufferize);
    QCOMPARE(after.trace.step(note.step).subject, note.op);
    QCOMPARE(after.trace.op(note.op).line, before.trace.op(before.trace.step(step).subject).line);
    QCOMPARE(after.trace.opName(note.op), "tensor.insert");
  }

  void recordingAgainKeepsBreakpointsOnLinesAndNames() {
    const Annotations own{.notes = {{.text = "mine"}},
                          .breakpoints = {{BreakOn::Line, "", 100'000}, {BreakOn::Pass, "cse"}}};
    const std::string bytes = contentsOf(sessionOf(casePath("conflict"))).toStdString();
    const QString path =
        written("stops.irscope", QByteArray::fromStdString(session::withAnnotations(bytes, own)));
    QCOMPARE(cli({"record", casePath("conflict"), "-o", path}).code, 0);
    QVERIFY(sessionAt(path).annotations.breakpoints == own.breakpoints);
  }

  void savingResultsOverAnotherSessionKeepsItsNotes() {
    const QString path = withNote(sessionOf(casePath("conflict")), {.text = "mine"});
    for (int round = 0; round < 2; ++round) {
      QCOMPARE(cli({"check", round ? path : sessionOf(examplePath()), "-o", path}).code, 0);
      QCOMPARE(sessionAt(path).annotations.notes.size(), 1);
    }
  }

  void aCompilerDoesNotReplaceNotes() {
    const QString path = withNote(sessionOf(casePath("conflict")), {.text = "mine"});
    const QByteArray before = contentsOf(path);
    VERIFY_CONTAINS(
        run(built("irscope-opt"), {casePath("conflict"), "--cse", "--irscope-session", path}).error,
        "it has notes");
    QCOMPARE(contentsOf(path), before);
  }
};

IRSCOPE_TEST(SessionFilesTest)
#include "SessionFilesTest.moc"
