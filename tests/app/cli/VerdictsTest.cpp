#include "session/Reader.h"
#include "support/Support.h"

#include <QDir>

using namespace irscope;
using namespace irscope::test;

namespace {

/// With the pipeline that the header names, if it names one.
QString sessionByHeader(const QString &path) {
  QString pipeline = QRegularExpression("// Pipeline: (.*)").match(contentsOf(path)).captured(1);
  pipeline.replace("=tiles", '=' + testFile("cases/real-pipelines/tiles"));
  return sessionOf(path, {"-p", pipeline.isEmpty() ? "builtin.module()" : pipeline});
}

QJsonObject verdictOn(const QString &path, const QStringList &options = {}) {
  return cli(QStringList{"check", sessionByHeader(path), "--json"} + options).object();
}

QJsonObject verdictOnText(const QByteArray &pipeline, const QByteArray &text,
                          const QStringList &options = {}) {
  return verdictOn(written("input.mlir", "// Pipeline: " + pipeline + '\n' + text), options);
}

QJsonObject comparisonOf(const QString &a, const QString &b, const QStringList &options = {}) {
  const QString first = sessionByHeader(a);
  return cli(QStringList{"compare", first, sessionByHeader(b), "--json"} + options).object();
}

/// The verdict on a program against itself with one change.
QString verdictOnChange(const QByteArray &text, const char *from, const char *to) {
  const QJsonObject json =
      comparisonOf(written("a.mlir", text), written("b.mlir", QByteArray(text).replace(from, to)));
  return json["check"].toString() + ": " + json["check_explanation"].toString();
}

void addRowsOf(const QString &folder) {
  for (const QFileInfo &each : QDir(testFile("cases/verdicts/" + folder)).entryInfoList({"*.mlir"}))
    if (!each.fileName().endsWith(".b.mlir"))
      QTest::newRow(qPrintable(each.fileName())) << each.filePath();
}

constexpr auto kCalls = R"(
  func.func private @outside(memref<3xi16>, i32) -> memref<2xf32> WRAPPED
  func.func @f(%m: memref<2x3xf32>, %k: memref<3xi16>, %n: i32) -> (memref<2xf32>, i32) WRAPPED {
    %c1 = arith.constant 1 : index
    %r = call @outside(%k, %n) : (memref<3xi16>, i32) -> memref<2xf32>
    %x = memref.load %r[%c1] : memref<2xf32>
    memref.store %x, %m[%c1, %c1] : memref<2x3xf32>
    return %r, %n : memref<2xf32>, i32
  })";

} // namespace

class VerdictsTest : public QObject {
  Q_OBJECT

private slots:
  void aRealChangeDiffers_data() {
    QTest::addColumn<QString>("path");
    addRowsOf("differs");
  }
  void aRealChangeDiffers() {
    QFETCH(const QString, path);
    const bool isPair = path.endsWith(".a.mlir");
    const QJsonObject json =
        isPair ? comparisonOf(path, QString(path).replace(".a.mlir", ".b.mlir")) : verdictOn(path);
    QCOMPARE(json[isPair ? "check" : "verdict"], "differs");
    QCOMPARE(json["condition"].isString(), path.contains("aliased"));
  }

  void onlyWhatParallelIterationsPrintMayChangeItsOrder() {
    const QByteArray text = R"(func.func @main() {
      %one = arith.constant 1 : index
      %pair = arith.constant dense<[5, 6]> : vector<2xi32>
      scf.forall (%i) in (2) {
        %j = arith.addi %i, %i overflow<nsw> : index
        %k = arith.subi %one, %i : index
        %odd = arith.cmpi eq, %i, %one : index
        scf.if %odd { vector.print str "odd\n" } else { vector.print str "even\n" }
        vector.print %i : index
        vector.print %pair : vector<2xi32>
      }
      scf.forall (%n) in (2) {
        %m = arith.subi %one, %n : index
        vector.print %n : index punctuation <comma>
      }
      %after = arith.constant dense<[7, 8]> : vector<2xi32>
      vector.print %after : vector<2xi32>
      return
    })";
    QVERIFY(verdictOnChange(text, "print %i", "print %k").startsWith("same"));
    QVERIFY(verdictOnChange(text, "cmpi eq", "cmpi ne").startsWith("same"));
    QVERIFY(verdictOnChange(text, "print %n", "print %m").startsWith("same"));
    QVERIFY(verdictOnChange(text, "print %i", "print %j").startsWith("differs"));
    QVERIFY(verdictOnChange(text, "[5, 6]", "[6, 5]").startsWith("differs"));
    QVERIFY(verdictOnChange(text, "[7, 8]", "[8, 7]").startsWith("differs"));
    QVERIFY(verdictOnChange(text, "even", "neve").startsWith("differs"));
  }

  void anotherFaultIsNotAFailedAssertion() {
    const QByteArray text = R"(func.func @f(%n: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %ok = arith.cmpi sgt, %n, %zero : i32
      cf.assert %ok, "positive"
      %d = arith.maxsi %n, %zero : i32
      %q = arith.divsi %n, %d : i32
      return %q : i32
    })";
    const QString verdict = verdictOnChange(text, "cf.assert", "//");
    QVERIFY2(verdict.startsWith("differs") && verdict.contains("arith.divsi"), qPrintable(verdict));
  }

  void aCopyThatNowOverlapsDiffers() {
    const QByteArray text = R"(
    func.func @f(%m: memref<4xi32>) {
      %from = memref.subview %m[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
      %to = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
      %spare = memref.alloca() : memref<3xi32>
      memref.copy %from, %spare : memref<3xi32, strided<[1]>> to memref<3xi32>
      memref.copy %spare, %to : memref<3xi32> to memref<3xi32, strided<[1], offset: 1>>
      return
    })";
    const QString verdict = verdictOnChange(text, "%spare, %to : memref<3xi32>",
                                            "%from, %to : memref<3xi32, strided<[1]>>");
    QVERIFY2(verdict.startsWith("differs") && verdict.contains("overlap"), qPrintable(verdict));
  }

  void aLegalChangeDoesNot_data() {
    QTest::addColumn<QString>("path");
    addRowsOf("same");
  }
  void aLegalChangeDoesNot() {
    QFETCH(const QString, path);
    const QJsonObject json = verdictOn(path);
    QVERIFY2(contentsOf(path).contains("// Right: " + json["verdict"].toString().toUtf8() + ':'),
             qPrintable(json["explanation"].toString()));
  }

  void unusualArgumentsAreACondition() {
    const QString path = casePath("verdicts/differs/aliased-arguments-hoist");
    const QJsonObject json = verdictOn(path);
    QCOMPARE(json["condition"],
             "Ordinary arguments agree, but arguments that share memory do not.");
    QVERIFY(json["explanation"].toString().startsWith(json["condition"].toString()));
    QCOMPARE(json["same_through"], json["step"]);
    QCOMPARE(verdictOn(path, {"--ordinary-arguments"}).value("verdict"), "same");

    const QJsonObject infinity = verdictOnText("func.func(tosa-to-linalg)", R"(
      func.func @f(%t: tensor<2xf32>) -> tensor<1xf32> {
        %r = tosa.reduce_max %t {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
        return %r : tensor<1xf32>
      })");
    VERIFY_CONTAINS(infinity["condition"].toString(), "with an infinity");
  }

  void aNarrowingCastMayBeDroppedOnlyWithAFlag() {
    const QByteArray program = R"(func.func @f(%x: f32) -> f32 {
      %h = arith.truncf %x FLAG : f32 to f16
      %y = arith.extf %h FLAG : f16 to f32
      return %y : f32
    })";
    VERIFY_CONTAINS(
        verdictOnChange(QByteArray(program).replace("FLAG", ""), "return %y", "return %x"),
        "differs:");
    QCOMPARE(verdictOnText("canonicalize",
                           QByteArray(program).replace("FLAG", "fastmath<contract>"),
                           {"--ordinary-arguments"})
                 .value("verdict"),
             "same");
  }

  void aSumThatLosesTermsDiffers() {
    VERIFY_CONTAINS(verdictOnChange(R"(func.func @f(%m: memref<1024xf16>) -> f16 {
      %zero = arith.constant 0.0 : f16
      %s = affine.for %i = 0 to 1024 iter_args(%sum = %zero) -> f16 {
        %v = affine.load %m[%i] : memref<1024xf16>
        %n = arith.addf %sum, %v fastmath<reassoc> : f16
        affine.yield %n : f16
      }
      return %s : f16
    })",
                                    "0 to 1024", "0 to 1016"),
                    "differs:");
  }

  void tosaAgreesWithItsLowering() {
    const QJsonObject json =
        verdictOn(casePath("real-pipelines/tosa-ops"), {"--ordinary-arguments"});
    QVERIFY2(json["verdict"] == "same", qPrintable(json["explanation"].toString()));
  }

  void miscompilesAreFoundAtBothEnds() {
    QCOMPARE(verdictOn(casePath("real-pipelines/tosa-float-to-bool")).value("pass"),
             "canonicalize");
    QCOMPARE(verdictOn(casePath("real-pipelines/packed-i4-load")).value("name"),
             "VectorLoadStoreConversion<LoadOp>");
  }

  void suggestionsAreCheckedFromTosa() {
    const QJsonArray all =
        cli({"suggest", sessionByHeader(casePath("real-pipelines/tosa-suggest")), "--json"})
            .array();
    QVERIFY(!all.isEmpty());
    for (const QJsonValue each : all)
      QCOMPARE(each["check"], "same");
  }

  void aRealSizeRunsAsNativeCode() {
    const QJsonObject json = verdictOn(casePath("real-pipelines/attention"));
    QCOMPARE(json["verdict"], "same");
    QCOMPARE(json["method"], "native code");
    QVERIFY(json["arguments_tried"].toInt() >= 3);
  }

  void nativeCodeShowsAllThatACallerSees() {
    const QByteArray program =
        R"(// Pipeline: convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts
      memref.global @total : memref<i32> = dense<0>
      func.func private @send(i32)
      func.func @main() {
        %c0 = arith.constant 0 : i32
        %c1 = arith.constant 1 : i32
        %end = arith.constant 300000000 : i32
        %sum = scf.for %i = %c0 to %end step %c1 iter_args(%s = %c0) -> i32 : i32 {
          %n = arith.addi %s, %c1 : i32
          scf.yield %n : i32
        }
        %g = memref.get_global @total : memref<i32>
        memref.store %sum, %g[] : memref<i32>
        call @send(%sum) : (i32) -> ()
        vector.print %sum : i32
        return
      })";
    const QString session = sessionByHeader(written("long.mlir", program));
    const QJsonObject ran = cli({"run", session, "--json"}).object();
    QCOMPARE(ran["printed"], "300000000\n");
    VERIFY_CONTAINS(ran["message"].toString(), "native code");
    const QByteArray lowered = cli({"show", session}).out.toUtf8();
    VERIFY_CONTAINS(verdictOnChange(lowered, "@total(dense<0>", "@total(dense<1>"), "same:");
    VERIFY_CONTAINS(verdictOnChange(lowered, "llvm.call @send", "// "),
                    "is @send in A and none in B");
    VERIFY_CONTAINS(verdictOnChange(lowered, "llvm.store", "// "),
                    "the global @total is 300000000 in A and 0 in B");
  }

  void signaturesAreFollowedIntoLlvm_data() {
    QTest::addColumn<QByteArray>("options");
    QTest::addColumn<QByteArray>("attributes");
    QTest::newRow("descriptors") << QByteArray() << QByteArray();
    QTest::newRow("bare pointers") << QByteArray("{use-bare-ptr-memref-call-conv}") << QByteArray();
    QTest::newRow("C wrappers") << QByteArray() << QByteArray("attributes {llvm.emit_c_interface}");
  }
  void signaturesAreFollowedIntoLlvm() {
    QFETCH(const QByteArray, options);
    QFETCH(const QByteArray, attributes);
    const QByteArray program = QByteArray(kCalls).replace("WRAPPED", attributes);
    const QJsonObject json = verdictOnText(
        "convert-func-to-llvm" + options + ",convert-to-llvm,reconcile-unrealized-casts", program);
    QVERIFY2(json["verdict"] == "same", qPrintable(json["explanation"].toString()));
    const QByteArray lowered = cli({"show", sessionByHeader(scratch("input.mlir"))}).out.toUtf8();
    QCOMPARE(comparisonOf(written("a.mlir", program),
                          written("b.mlir", QByteArray(lowered).replace("llvm.store %load", "// ")))
                 .value("check"),
             "differs");
  }

  void aStackThatOverflowsIsAFault() {
    const QJsonObject json =
        verdictOnText("lower-affine,convert-scf-to-cf,convert-to-llvm", R"(func.func @main() {
      affine.for %i = 0 to 10000 {
        %m = memref.alloca() : memref<1024xf32>
      }
      return
    })");
    QCOMPARE(json["faults"][0]["kind"], "stack-overflow");
  }

  void aWideIntegerIsPrintedExactly() {
    const QString session =
        sessionByHeader(written("wide.mlir", "func.func @f() -> i128 { %z = arith.constant "
                                             "-18446744073709551617 : i128\n return %z : i128 }"));
    VERIFY_CONTAINS(cli({"run", session}).out, "-18446744073709551617");
    QCOMPARE(compact(cli({"run", session, "--json"}).object().value("results")),
             R"([["-18446744073709551617"]])");
  }

  void argumentsAreShrunk() {
    const QString a = casePath("verdicts/differs/sizes-above-18.a");
    VERIFY_CONTAINS(comparisonOf(a, casePath("verdicts/differs/sizes-above-18.b"))
                        .value("check_explanation")
                        .toString(),
                    "zeros (33xf32)");
  }

  void aReproducerRunsUnderMlirRunner() {
    const QString file = scratch("reproducer.mlir");
    const QJsonObject json =
        verdictOn(casePath("verdicts/differs/aliased-arguments-hoist"), {"--reproducer", file});
    const Finished ran = run("mlir-runner-22", {file, "--entry-point-result=void",
                                                "--shared-libs=" IRSCOPE_LLVM_TOOLS
                                                "/../lib/libmlir_c_runner_utils.so"});
    QVERIFY2(ran.code == 0, qPrintable(ran.error));
    const int element =
        QRegularExpression("\\d+").match(json["difference"]["where"].toString()).captured().toInt();
    QCOMPARE(ran.out.split('\n').value(element),
             QString::number(json["difference"]["after"].toString().toDouble()));
  }

  void previewsAreOfTheElementThatDiffers() {
    const QString session = sessionByHeader(written("cast.mlir", R"(// Pipeline: canonicalize
      func.func @main() -> tensor<64xi1> {
        %none = arith.constant dense<0.0> : tensor<40xf32>
        %low = tosa.cast %none : (tensor<40xf32>) -> tensor<40xi1>
        %quarter = arith.constant dense<0.25> : tensor<24xf32>
        %high = tosa.cast %quarter : (tensor<24xf32>) -> tensor<24xi1>
        %all = tensor.concat dim(0) %low, %high : (tensor<40xi1>, tensor<24xi1>) -> tensor<64xi1>
        return %all : tensor<64xi1>
      })"));
    QCOMPARE(cli({"check", session, "-o", session}).code, 6);
    const Recording saved = session::readSession(contentsOf(session).toStdString());
    const Preview *all = saved.evaluation.check->before->previewOf(valueNamed(saved.trace, "%all"));
    QVERIFY(all);
    QCOMPARE(all->contents.skipped, 40U);
    QCOMPARE(toText(all->contents, 2), "[…, 1, 1, …]");
  }
};

IRSCOPE_TEST(VerdictsTest)
#include "VerdictsTest.moc"
