// Recording from the command line, and the promises that its output keeps.

#include "support/Support.h"
#include "trace/Changes.h"
#include "trace/Printer.h"

#include <QDir>

#include <sys/personality.h>

using namespace irscope;
using namespace irscope::test;

class CommandLine : public QObject {
  Q_OBJECT

private slots:
  void everyStepParsesAndTheLastIsMlirs_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QStringList>("options");
    for (const char *name :
         {"conflict", "gather", "calls", "forall-writes-outer-tensor", "hoisting"})
      QTest::newRow(name) << name << QStringList();
    QTest::newRow("to branches") << "leak" << QStringList{"--preset", "full"};
    QTest::newRow("annotated")
        << "conflict"
        << QStringList{"--one-shot-bufferize=bufferize-function-boundaries test-analysis-only"};
    QTest::newRow("transform") << "transform" << QStringList{"--transform-interpreter"};
    QTest::newRow("to LLVM") << "gather"
                             << QStringList{"--one-shot-bufferize=bufferize-function-boundaries",
                                            "--convert-linalg-to-loops", "--convert-scf-to-cf",
                                            "--convert-to-llvm", "--reconcile-unrealized-casts"};
  }
  void everyStepParsesAndTheLastIsMlirs() {
    QFETCH(const QString, name);
    QFETCH(const QStringList, options);
    const Recording recording = recordingOf(casePath(name), options + QStringList("--audit"));
    const Trace &trace = recording.trace;
    QByteArrayList steps;
    for (StepIndex step = 0; step <= trace.stepCount(); ++step)
      steps << QByteArray::fromStdString(printIr(Snapshot(trace, step)));
    const Finished parsed =
        run("mlir-opt-22",
            {"--split-input-file", "--mlir-very-unsafe-disable-verifier-on-parsing",
             "--verify-each=false", "--mlir-print-op-generic"},
            steps.join("// -----\n"));
    QCOMPARE(parsed.error.left(1000), "");
    const QString theirs =
        run("mlir-opt-22", {casePath(name), "--pass-pipeline=" + qt(recording.origin.pipeline)})
            .out;
    QCOMPARE(run("mlir-opt-22", {}, steps.back()).out, run("mlir-opt-22", {}, theirs.toUtf8()).out);
  }

  void stepsHaveTheFieldsOfTheContract() {
    const QJsonArray steps =
        cli({"steps", sessionOf(testFile("../resources/example.mlir")), "--json"}).array();
    QSet<QString> kinds;
    for (const QJsonValue step : steps) {
      QCOMPARE(step.toObject().keys(),
               QStringList({"erased", "function", "index", "inserted", "kind", "modified", "moved",
                            "name", "pass", "summary"}));
      QCOMPARE(step["function"], "f");
      kinds << step["kind"].toString();
      QCOMPARE(step["moved"].toArray().size() == 1,
               step["kind"] == "hoist" || step["summary"].toString().startsWith("Move"));
    }
    QCOMPARE(steps[0]["index"], 1);
    QCOMPARE(kinds, QSet<QString>({"analysis", "copy-insertion", "bufferize", "materialization",
                                   "erase", "fold", "hoist", "lower"}));
  }

  void twoCopiesForOneOpAreTwoSteps() {
    const Trace trace =
        recordingOf(
            written("two.mlir",
                    R"(func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %i: index, %x: f32)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %r:2 = func.call @g(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return %r#0, %r#1, %a, %b : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
func.func private @g(tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>))"),
            {"--audit"})
            .trace;
    const auto copies = trace.all(&Batch::copies);
    QCOMPARE(copies.size(), 2);
    QCOMPARE(copies[1].step, copies[0].step + 1);
    QCOMPARE(trace.valueName(copies[1].original), "%b");
  }

  void conversionsAndScriptsAreSteppedPatternByPattern() {
    const Trace branches = recordingOf(casePath("hoisting"), {"--convert-scf-to-cf"}).trace;
    QVERIFY(firstStep(branches, StepKind::Pattern, "ForLowering"));
    const Trace scripted = recordingOf(casePath("transform"), {"--transform-interpreter"}).trace;
    const StepIndex remark =
        firstStep(scripted, StepKind::Pattern, "transform.debug.emit_remark_at");
    QCOMPARE(scripted.at(&Batch::diagnostics, remark).front().line, 4);
    QVERIFY(!changesOf(scripted, firstStep(scripted, StepKind::Pattern,
                                           "transform.structured.tile_using_for"))
                 .inserted.empty());
    QVERIFY(firstStep(scripted, StepKind::Bufferize, "scf.for"));
  }

  void twoRecordingsListTheSameSteps() {
    const int persona = personality(0xFFFFFFFF);
    if (personality(persona | ADDR_NO_RANDOMIZE) < 0)
      QSKIP("This system does not let address randomization be turned off.");
    personality(persona);
    // A model is large enough for the recorder's threads to run side by side.
    const QString input = modelPath("bert").isEmpty() ? casePath("calls") : modelPath("bert");
    const auto steps = [&] { return cli({"steps", sessionOf(input), "--json"}).out; };
    const QString first = steps();
    for (int round = 0; round < 5; ++round)
      QCOMPARE(steps(), first);
  }

  void anAnalysisThatWritesIntoTheIrIsAudited() {
    VERIFY_CONTAINS(
        cli({"show", sessionOf(casePath("conflict"),
                               {"--audit", "--one-shot-bufferize=bufferize-function-boundaries "
                                           "test-analysis-only print-conflicts"})})
            .out,
        "C_0[READ: 0]");
  }

  void aPastedMlirOptCommandWorks() {
    const Recording recording = recordingOf(
        casePath("conflict"),
        {"-one-shot-bufferize=bufferize-function-boundaries", "--mlir-print-ir-after-all",
         "-buffer-hoisting", "--verify-diagnostics", "--mlir-elide-elementsattrs-if-larger", "4"});
    QCOMPARE(recording.origin.pipeline, "builtin.module(one-shot-bufferize{bufferize-function-"
                                        "boundaries},func.func(buffer-hoisting))");
  }

  void anOpWhoseOwnSyntaxIsAmbiguousStillParses() {
    const QString path =
        written("print.mlir", "func.func @f() -> index {\n\"vector.print\"() : () -> ()\n"
                              "%c = arith.constant 0 : index\nreturn %c : index\n}");
    VERIFY_CONTAINS(
        run("mlir-opt-22", {}, cli({"show", sessionOf(path), "--step", "0"}).out.toUtf8()).out,
        "vector.print");
  }

  void unregisteredOpsNeedTheirFlag() {
    const QString path =
        written("foreign.mlir",
                R"(%r = "my.op"() ({ "my.end"() : () -> () }) {a = "<b>"} : () -> !my.type)");
    QCOMPARE(cli({"record", path, "-o", scratch("x")}).code, 2);
    VERIFY_CONTAINS(cli({"show", sessionOf(path, {"--allow-unregistered-dialect", "--audit"})}).out,
                    "%r = \"my.op\"()");
  }

  void badUsageWritesNothing_data() {
    QTest::addColumn<QStringList>("arguments");
    QTest::addColumn<QString>("message");
    const QString good = casePath("conflict");
    QTest::newRow("syntax") << QStringList{written("bad.mlir",
                                                   "func.func @f() {\n  %x = arith.addi\n}")}
                            << "bad.mlir:2:";
    QTest::newRow("missing") << QStringList{scratch("absent.mlir")} << "absent.mlir: No such file";
    QTest::newRow("folder") << QStringList{QDir::tempPath()} << "it is a folder";
    QTest::newRow("session") << QStringList{testFile("sessions/format-1.irscope")}
                             << "is a session already";
    QTest::newRow("pass") << QStringList{good, "-p", "builtin.module(no-such-pass)"}
                          << "no-such-pass";
    QTest::newRow("flag") << QStringList{good, "--no-such-flag"} << "no-such-flag";
    QTest::newRow("option") << QStringList{good, "--cse=wrong=1"} << "wrong";
    QTest::newRow("timeout") << QStringList{good, "--timeout", "soon"} << "--timeout";
    QTest::newRow("no number") << QStringList{good, "--timeout", "nan"} << "--timeout";
    QTest::newRow("plugin") << QStringList{good, "--load-dialect-plugin=absent.so"}
                            << "absent.so does not load";
    QTest::newRow("size") << QStringList{written("big.mlir", QByteArray(3 << 20, ' ')),
                                         "--max-input-mb", "2"}
                          << "--max-input-mb";
    QTest::newRow("nesting") << QStringList{written("deep.mlir",
                                                    QByteArray("module {").repeated(100'000) +
                                                        QByteArray(100'000, '}'))}
                             << "--max-nesting";
  }
  void badUsageWritesNothing() {
    QFETCH(const QStringList, arguments);
    QFETCH(const QString, message);
    const QString output = written("precious.irscope", "what was here");
    const Finished refused = cli(QStringList{"record", "-o", output} + arguments);
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, message);
    QCOMPARE(contentsOf(output), "what was here");
  }

  void aWriteThatFailsLeavesTheOldFile() {
    const QString output = written("precious.irscope", "what was here");
    const Finished full = run("sh", {"-c", R"(ulimit -f 1; exec "$@")", "sh", irscopePath(),
                                     "record", casePath("calls"), "-o", output});
    QCOMPARE(full.code, 2);
    VERIFY_CONTAINS(full.error, "cannot write");
    QCOMPARE(contentsOf(output), "what was here");
  }

  void anExportOverwritesNeitherItsSessionNorItsInput() {
    const QString input = written("own.mlir", contentsOf(casePath("conflict")));
    const QString session = sessionOf(input);
    const QByteArray recorded = contentsOf(session);
    QCOMPARE(cli({"export", session, "--format", "lit", "-o", session}).code, 2);
    QCOMPARE(cli({"export", session, "-o", input}).code, 2);
    QVERIFY(contentsOf(session) == recorded &&
            contentsOf(input) == contentsOf(casePath("conflict")));
  }

  void aPipeIsWrittenToAndNotReplaced() {
    const QString script = "mkfifo $1; $0 record $2 -o $1 & $0 steps $1; wait; test -p $1";
    const Finished piped =
        run("sh", {"-c", script, irscopePath(), scratch("pipe"), casePath("conflict")});
    QCOMPARE(piped.code, 0);
    VERIFY_CONTAINS(piped.out, "Copy %t for tensor.insert");
  }

  void questionsAboutWhatIsNotThereAreUsageErrors() {
    const QString session = sessionOf(casePath("conflict"));
    for (const QStringList &arguments : {QStringList{"show", session, "--step", "9999"},
                                         {"show", session, "--step", "-1"},
                                         {"why", session, "0"},
                                         {"why", session, "%nothing"},
                                         {"why", session, "%new"},
                                         {"steps", casePath("conflict")},
                                         {"graph", session, "-o", scratch("g.bmp")}})
      QVERIFY2(cli(arguments).code == 2, qPrintable(arguments.join(' ')));
    VERIFY_CONTAINS(cli({"reprot", session}).error, "'reprot' is neither a command nor a file");
    VERIFY_CONTAINS(cli({"--version"}).out, "irscope " IRSCOPE_VERSION);
    VERIFY_CONTAINS(cli({"record", "--help"}).out, "--pass-pipeline");
  }

  void aSessionReplaysWithNoMlir() {
    QVERIFY(!run("ldd", {irscopePath()}).out.contains("libMLIR"));
    const auto withoutRecorder = [](const QStringList &arguments) {
      return run("env",
                 QStringList{"IRSCOPE_RECORDER=" + scratch("absent"), irscopePath()} + arguments);
    };
    QCOMPARE(withoutRecorder(
                 {"--lesson", "calls", "--size", "1366x768", "--screenshot", scratch("lesson.png")})
                 .code,
             0);
    QVERIFY(contentsOf(scratch("lesson.png")).startsWith("\x89PNG"));
    VERIFY_CONTAINS(withoutRecorder({"record", casePath("calls"), "-o", scratch("x")}).error,
                    "Install the package irscope-recorder");
  }

  void noCommandWritesOverItsInput() {
    const QString input =
        written("02-conflict.mlir", contentsOf(testFile("../resources/lessons/02-conflict.mlir")));
    const QString lesson =
        written("lesson.json", contentsOf(testFile("../resources/lessons/02-conflict.json")));
    const QString session = sessionOf(input);
    for (const QStringList &command : {QStringList{"record", input, "-o", input},
                                       {"export", session, "--step", "1", "-o", input},
                                       {"graph", session, "-o", session},
                                       {"lessons", "--check", lesson, "-o", lesson},
                                       {"lessons", "--check", lesson, "-o", input},
                                       {session, "--screenshot", session}})
      VERIFY_CONTAINS(cli(command).error, "would overwrite its input");
  }

  void theWindowRefusesARunLineThatIsNotThere() {
    VERIFY_CONTAINS(
        cli({casePath("conflict"), "--run-line", "9", "--screenshot", scratch("refused.png")})
            .error,
        "there is no RUN line 9");
  }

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

QTEST_GUILESS_MAIN(CommandLine)
#include "CommandLine.moc"
