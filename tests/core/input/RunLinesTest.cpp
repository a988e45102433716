#include "input/RunLines.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class RunLinesTest : public QObject {
  Q_OBJECT

private slots:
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

  void threeSlashesAndBackslashesAreRead() {
    const auto offers = input::offeredPipelines(
        "/// RUN: mlir-opt %s -p builtin.module\\(cse,canonicalize{top-down=1\\ "
        "max-iterations=2}\\)\n"
        "// RUN: mlir-opt %s -p \"a{b=\\\"c\\\\d\\e\\\"}\"");
    QCOMPARE(offers.size(), 2);
    QCOMPARE(offers[0].pipeline, "builtin.module(cse,canonicalize{top-down=1 max-iterations=2})");
    QCOMPARE(offers[1].pipeline, R"(a{b="c\d\e"})");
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

  void commandsThatHandOnTheirIrAreOnePipeline() {
    const auto offers = input::offeredPipelines(
        "// RUN: mlir-opt %s -cse 2>&1 | mlir-opt -p 'builtin.module(a,b)' | FileCheck %s\n"
        "// RUN: mlir-opt %s -cse > %t.mlir\n"
        "// RUN: mlir-opt %t.mlir -inline && mlir-opt %s -sccp\n"
        "// RUN: mlir-opt %s -cse | sed s/a/b/ | mlir-opt -inline\n"
        "// RUN: mlir-opt %s -no-implicit-module -cse\n");
    QCOMPARE(offers.size(), 5);
    QCOMPARE(offers[0].pipeline, "cse,a,b");
    QCOMPARE(offers[0].endsBefore, "");
    QCOMPARE(offers[2].pipeline, "cse,inline");
    QCOMPARE(offers[3].pipeline, "cse");
    QCOMPARE(offers[3].endsBefore, "sed");
    QCOMPARE(offers[4].unsupported, "--no-implicit-module");
    VERIFY_CONTAINS(resultOf(casePath("run-lines/run-line-pipe"), {"--run-line", "1"}), "scf.for");
  }

  void aFileIsFollowedWithinALine() {
    const auto offers =
        input::offeredPipelines("// RUN: mlir-opt %s -cse -o %t && mlir-opt %t -inline\n"
                                "// RUN: mlir-opt %s -cse -o %t && mlir-opt %s -inline -o %t\n");
    QCOMPARE(offers.size(), 2);
    QCOMPARE(offers[0].pipeline, "cse,inline");
    QCOMPARE(offers[1].pipeline, "cse");
  }

  void anEscapedQuoteIsKept() {
    // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read it as a raw string.
    const auto offers = input::offeredPipelines("// RUN: mlir-opt %s -p \"a{b=\\\"c d\\\"}\"");
    QCOMPARE(offers.at(0).pipeline, "a{b=\"c d\"}");
  }

  void theFilesFolderIsExpanded() {
    QCOMPARE(input::offeredPipelines("// RUN: mlir-opt %s -a=path=%S/lib.mlir", "my tests/t.mlir")
                 .at(0)
                 .pipeline,
             "a{path=\"my tests/lib.mlir\"}");
    QCOMPARE(
        resultOf(casePath("run-lines/run-line-percent-S"), {"--run-line", "1"}).count("arith.muli"),
        1);
  }

  void aReproducersPipelineIsOffered() {
    const auto offers = input::offeredPipelines(
        R"x({-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(p{o=\22a b\22})" } } #-})x");
    QCOMPARE(offers.size(), 1);
    QCOMPARE(offers[0].pipeline, "builtin.module(p{o=\"a b\"})");
  }
};

IRSCOPE_TEST(RunLinesTest)
#include "RunLinesTest.moc"
