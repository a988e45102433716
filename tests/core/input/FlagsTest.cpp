#include "input/Flags.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class FlagsTest : public QObject {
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
};

IRSCOPE_TEST(FlagsTest)
#include "FlagsTest.moc"
