// Files as people have them.

#include "input/Flags.h"
#include "input/OldSyntax.h"
#include "input/Pipelines.h"
#include "support/Support.h"

#include <QStringEncoder>

using namespace irscope;
using namespace irscope::test;

namespace {

QString resultOf(const QString &input, const QStringList &options = {}) {
  return cli({"show", sessionOf(input, options)}).out;
}

QString normalized(const QString &ir) { return run("mlir-opt-22", {}, ir.toUtf8()).out; }

QByteArray encoded(const QString &text, QStringConverter::Encoding encoding, bool withMark) {
  return QStringEncoder(encoding, withMark ? QStringConverter::Flag::WriteBom
                                           : QStringConverter::Flag::Default)(text);
}

} // namespace

class Inputs : public QObject {
  Q_OBJECT

private slots:
  void everyWayOfSavingGivesTheSameReport_data() {
    const QString text =
        "// Größe 𝑥\n" + contentsOf(casePath("conflict")).split('\n').mid(1).join('\n');
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("byte order mark") << encoded(text, QStringConverter::Utf8, true);
    QTest::newRow("CRLF") << QString(text).replace('\n', "\r\n").toUtf8();
    QTest::newRow("CR") << QString(text).replace('\n', '\r').toUtf8();
    QTest::newRow("UTF-16 LE") << encoded(text, QStringConverter::Utf16LE, true);
    QTest::newRow("UTF-16 BE") << encoded(text, QStringConverter::Utf16BE, true);
    QTest::newRow("UTF-16 unmarked") << encoded(text, QStringConverter::Utf16LE, false);
    QTest::newRow("colour codes")
        << QString(text).replace("return", "\x1b[1;31mreturn\x1b[0m").toUtf8();
    QTest::newRow("Latin-1") << text.toLatin1();
    QTest::newRow("no final newline") << text.trimmed().toUtf8();
  }
  void everyWayOfSavingGivesTheSameReport() {
    QFETCH(const QByteArray, bytes);
    const auto reasonsOf = [](const QString &path) {
      QStringList lines = cli({"report", sessionOf(path)}).out.split('\n').filter(" on line ");
      lines.sort();
      return lines << resultOf(path);
    };
    static const QStringList clean = reasonsOf(casePath("conflict"));
    QCOMPARE(reasonsOf(written("my modèle 1.mlir", bytes)), clean);
  }

  void bytecodeGenericFormAndStandardInputGiveTheSameIr() {
    const QString expected = normalized(resultOf(casePath("gather")));
    VERIFY_CONTAINS(expected, "memref.load");
    for (const char *flag : {"--emit-bytecode", "--mlir-print-op-generic"}) {
      QCOMPARE(run("mlir-opt-22", {casePath("gather"), flag, "-o", scratch("other")}).code, 0);
      QCOMPARE(normalized(resultOf(scratch("other"), {"--audit"})), expected);
    }
    QCOMPARE(cli({"record", "-", "-o", scratch("piped")}, contentsOf(casePath("gather"))).code, 0);
    QCOMPARE(normalized(cli({"show", scratch("piped")}).out), expected);
  }

  void resourcesAreKeptWholeOrElided() {
    const QString path = written("weights.mlir", R"(func.func @f() -> (tensor<2xi8>, tensor<2xi8>) {
  %w = arith.constant dense_resource<weights> : tensor<2xi8>
  %e = arith.constant dense_resource<__elided__> : tensor<2xi8>
  return %w, %e : tensor<2xi8>, tensor<2xi8>
}
{-# dialect_resources: { builtin: { weights: "0x010000000708" } } #-})");
    const QString result = resultOf(path, {"--audit"});
    VERIFY_CONTAINS(result, "weights: \"0x010000000708\"");
    VERIFY_CONTAINS(result, "dense_resource<__elided__>");
  }

  void aPartKeepsItsLineNumbers() {
    const QString path = written("parts.mlir", "func.func private @read_after_write()\n// -----\n" +
                                                   contentsOf(casePath("conflict")));
    VERIFY_CONTAINS(cli({"report", sessionOf(path, {"--split", "2"})}).out,
                    "tensor.insert on line 5");
    VERIFY_CONTAINS(cli({"record", path, "-o", scratch("x")}).error, "2 parts");
    VERIFY_CONTAINS(cli({"record", path, "-o", scratch("x"), "--split", "3"}).error,
                    "there is no part 3");
  }

  void aLogHasAStepForEachDumpAndOneCanBeRecordedFrom() {
    const QString log =
        run("mlir-opt-22",
            {casePath("conflict"), "--cse", "--one-shot-bufferize=bufferize-function-boundaries",
             "--mlir-print-ir-after-all", "--mlir-disable-threading"})
            .error;
    const QString path = written("passes.log", log.toUtf8());
    const QString session = sessionOf(path);
    const QJsonArray steps = cli({"steps", session, "--json"}).array();
    QCOMPARE(steps.size(), 2);
    QCOMPARE(steps[1]["pass"], "one-shot-bufferize");
    QCOMPARE(cli({"show", session}).out.trimmed(), log.section("//----- //", -1).trimmed());
    QVERIFY(cli({"report", session, "--json"}).object()["inserted"].toArray().isEmpty());
    VERIFY_CONTAINS(cli({"report", session}).out, "nothing is counted");
    QCOMPARE(cli({"compare", session, session}).code, 2);
    VERIFY_CONTAINS(cli({"report", sessionOf(path, {"--dump", "1"})}).out, "conflict");
  }

  void olderSyntaxIsNamedAndUpgradedOnlyWhenAsked() {
    const QByteArray old = R"(func @f(%n: index, %x: f32) -> memref<?x2xf32> {
  %e = linalg.init_tensor [%n, 2] : tensor<?x2xf32>
  %f = linalg.fill(%x, %e) : f32, tensor<?x2xf32> -> tensor<?x2xf32>
  %m = bufferization.to_memref %f : memref<?x2xf32>
  return %m : memref<?x2xf32>
})";
    const QString path = written("old.mlir", old);
    const Finished refused = cli({"record", path, "-o", scratch("x")});
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error,
                    "line 2: `linalg.init_tensor` is older syntax; MLIR 22 has `tensor.empty`");
    VERIFY_CONTAINS(resultOf(path, {"--upgrade"}), "memref.alloc(%n)");
    QCOMPARE(contentsOf(path), old);
  }

  void anUpgradeLeavesCommentsAndLocationsAlone() {
    const std::string location = " loc(\"a//b\":1:1)\n";
    const std::string comment = " // was tensor<4xf32>, or linalg.init_tensor [4]\n";
    QCOMPARE(input::upgrade("bufferization.to_tensor %m : memref<4xf32>" + location).text,
             "bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>" + location);
    QCOMPARE(input::upgrade("bufferization.to_memref %t : memref<4xf32>" + comment).text,
             "bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>" + comment);
  }

  void aDynamicExpandShapeIsLeftToAPerson() {
    const input::Upgrade upgrade =
        input::upgrade("%e = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x2xf32>");
    QCOMPARE(upgrade.forms.size(), 1);
    QVERIFY(!upgrade.changesAnything());
  }

  void runLinesAreOnlyRead() {
    const QString marker = scratch("ran");
    const QString path =
        written("run.mlir", "// RUN: touch " + marker.toUtf8() +
                                "; my-opt %s --load-pass-plugin=evil.so \\\n"
                                "// RUN:   -one-shot-bufferize=\"bufferize-function-boundaries\" "
                                "-split-input-file | FileCheck %s\n" +
                                contentsOf(casePath("conflict")));
    const Recording recording = recordingOf(path, {"--run-line", "1"});
    QCOMPARE(recording.origin.pipeline,
             "builtin.module(one-shot-bufferize{bufferize-function-boundaries})");
    QVERIFY(recording.origin.passPlugins.empty() && !QFile::exists(marker));
  }

  void litDefinitionsAreExpanded() {
    const auto offers = input::offeredPipelines("// DEFINE: %{pass} = cse\n"
                                                "// DEFINE: %{opt} = mlir-opt %s \\\n"
                                                "// DEFINE:   -%{pass}\n"
                                                "// RUN: %{opt}\n"
                                                "// REDEFINE: %{pass} = canonicalize\n"
                                                "// RUN: %{opt}\n");
    QCOMPARE(offers.size(), 2);
    QCOMPARE(offers[0].pipeline, "cse");
    QCOMPARE(offers[1].pipeline, "canonicalize");
  }

  void aReproducersPipelineIsOffered() {
    const auto offers = input::offeredPipelines(
        R"x({-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(p{o=\22a b\22})" } } #-})x");
    QCOMPARE(offers.size(), 1);
    QCOMPARE(offers[0].pipeline, "builtin.module(p{o=\"a b\"})");
  }

  void optionsAreEditedInPlace() {
    input::Pipeline pipeline =
        input::parsePipeline("m( f(p{a=1 l={x y} b}), q )").value_or(input::Pipeline());
    input::PipelineEntry *pass = input::findPass(pipeline, "p");
    QVERIFY(pass);
    input::setOption(*pass, "a", std::nullopt);
    input::setOption(*pass, "c", "2");
    QCOMPARE(input::spell(pipeline), "m(f(p{l={x y} b c=2}),q)");
    QVERIFY(!input::parsePipeline("m(p{a)"));
  }
};

QTEST_GUILESS_MAIN(Inputs)
#include "Inputs.moc"
