#include "session/EvaluationCodec.h"
#include "session/Reader.h"
#include "support/Support.h"

#include <QFile>
#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr auto kBufferize = "one-shot-bufferize{bufferize-function-boundaries}";

QString sessionOfText(const QByteArray &text, const QString &pipeline = "cse", int code = 0) {
  return sessionOf(written("input.mlir", text), {"-p", pipeline}, code);
}

/// With the pipeline that its header names.
QString sessionOfMiscompile(const QString &name) {
  const QString path = casePath("wrong-results/" + name);
  const auto header = QRegularExpression("// Pipeline: (.*)").match(contentsOf(path));
  return sessionOf(path, {"-p", header.captured(1)});
}

QJsonObject checked(const QString &session, int code, const QStringList &options = {}) {
  const Finished done = cli(QStringList{"check", session, "--json"} + options);
  if (done.code != code)
    QTest::qFail(qPrintable(QString("exit %1: ").arg(done.code) + done.out.left(900) + done.error),
                 __FILE__, __LINE__);
  return done.object();
}

/// The verdict and the explanation of `compare`, for two programs.
QString comparison(const QByteArray &a, const QByteArray &b) {
  const QString first = sessionOfText(a);
  const QJsonObject json = cli({"compare", first, sessionOfText(b), "--json"}).object();
  return json["check"].toString() + ": " + json["check_explanation"].toString();
}

} // namespace

class CheckTest : public QObject {
  Q_OBJECT

private slots:
  void aMiscompileIsTracedToItsStep_data() {
    for (const char *column : {"pass", "before", "after", "fault", "words"})
      QTest::addColumn<QString>(column);
    QTest::newRow("while-if-twice") << "canonicalize" << "[[12]]" << "[[500]]" << ""
                                    << "WhileMoveIfDown of canonicalize rewrote scf.while on line "
                                       "9. Result 0 was 12 and is now 500.";
    QTest::newRow("fusion-past-view-copy")
        << "affine-loop-fusion" << "[[14]]" << "[[-2]]" << "" << "was 14 and is now -2";
    QTest::newRow("freed-while-stored") << "ownership-based-buffer-deallocation" << "[[41]]" << "[]"
                                        << "use-after-free" << "memref.load (line 18) reads";
    QTest::newRow("diagonal-write") << "one-shot-bufferize" << "[]" << "[]" << "uninitialized"
                                    << "printed line 2 was 2 and is now undefined";
  }
  void aMiscompileIsTracedToItsStep() {
    const QString session = sessionOfMiscompile(QTest::currentDataTag());
    const QJsonObject check = checked(session, 6);
    QCOMPARE(check["verdict"], "differs");
    QTEST(check["pass"].toString(), "pass");
    QTEST(compact(check["before"]["results"]), "before");
    QTEST(compact(check["after"]["results"]), "after");
    QTEST(check["faults"][0]["kind"].toString(), "fault");
    QFETCH(const QString, words);
    VERIFY_CONTAINS(check["explanation"].toString(), words);
    const int step = check["step"].toInt();
    QCOMPARE(check["same_through"], step - 1);
    QCOMPARE(check["name"], cli({"steps", session, "--json"}).array()[step - 1].toObject()["name"]);
    QCOMPARE(checked(session, 0, {"--to", QString::number(step - 1)}).value("verdict"), "same");
  }

  void anAddressThatMovesIsNoMiscompile() {
    const QJsonObject check = checked(sessionOfText(R"(func.func @main() -> index {
      %unused = memref.alloc() : memref<4xf32>
      %first = memref.extract_aligned_pointer_as_index %unused : memref<4xf32> -> index
      %b = memref.alloc() : memref<4xf32>
      %p = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
      return %p : index
    })",
                                                    "canonicalize"),
                                      7);
    VERIFY_CONTAINS(check["explanation"].toString(), "takes the address of a buffer");
  }

  void anUnsafeHoistIsDemonstrated_data() {
    for (const char *column : {"fault", "words"})
      QTest::addColumn<QString>(column);
    QTest::newRow("hoist-past-dealloc") << "use-after-free" << "memref.dealloc (line 11)";
    QTest::newRow("hoist-stored-buffer") << "" << "printed line 1 was 0 and is now 2";
    QTest::newRow("hoisting") << "race" << "@inside_affine_parallel";
  }
  void anUnsafeHoistIsDemonstrated() {
    const QString session = sessionOf(casePath(QTest::currentDataTag()), {"-p", kHoist});
    const QJsonObject check = checked(session, 6);
    QCOMPARE(check["pass"], "buffer-loop-hoisting");
    QTEST(check["faults"][0]["kind"].toString(), "fault");
    QFETCH(const QString, words);
    VERIFY_CONTAINS(check["explanation"].toString(), words);
    const int step = check["step"].toInt();
    const QStringList around{"--from", QString::number(step - 1), "--to", QString::number(step)};
    QCOMPARE(checked(session, 6, around).value("step"), step);
  }

  void suggestDropsAChangeThatAddsAFault() {
    const QString session = sessionOfMiscompile("suggest-frees-stored");
    QCOMPARE(compact(checked(session, 0).value("after")["results"]), "[[41]]");
    QVERIFY(!cli({"suggest", session, "--json"}).out.contains("buffer-deallocation"));
    const QString text = cli({"suggest", session}).out;
    VERIFY_CONTAINS(text, "Dropped: Add deallocation. With it, @main no longer does what the");
    QVERIFY2(!text.contains("step"), qPrintable(text));
  }

  void suggestSaysWhetherItChecked() {
    const QByteArray leak = contentsOf(casePath("leak"));
    const QJsonArray all = cli({"suggest", sessionOf(casePath("leak")), "--json"}).array();
    QVERIFY(!all.isEmpty());
    for (const QJsonValue each : all) {
      QCOMPARE(each["check"], "same");
      QVERIFY(each["side_effects"].isArray());
    }
    const QString opaque = sessionOfText(leak + R"(
      func.func @thread() -> index {
        %id = gpu.thread_id x
        return %id : index
      })",
                                         kBufferize);
    const QJsonValue first = cli({"suggest", opaque, "--json"}).array().at(0);
    QCOMPARE(first["check"], "unknown");
    VERIFY_CONTAINS(first["check_explanation"].toString(), "gpu.thread_id");
  }

  void changedSignaturesAreFollowed_data() {
    QTest::addColumn<QString>("passes");
    QTest::newRow("buffers") << "cse";
    QTest::newRow("out-parameters") << "buffer-results-to-out-params{modify-public-functions}";
    QTest::newRow("dropped") << "drop-equivalent-buffer-results";
  }
  void changedSignaturesAreFollowed() {
    QFETCH(const QString, passes);
    const QString session = sessionOfText(
        R"(
      func.func private @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, f32, tensor<4xf32>) {
        %c1 = arith.constant 1 : index
        %old = tensor.extract %a[%c1] : tensor<4xf32>
        %new = tensor.insert %x into %b[%c1] : tensor<4xf32>
        %e = tensor.empty() : tensor<4xf32>
        %sum = linalg.add ins(%a, %new : tensor<4xf32>, tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
        return %new, %old, %sum : tensor<4xf32>, f32, tensor<4xf32>
      })",
        "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion="
        "identity-layout-map}," +
            passes);
    const QJsonObject check = checked(session, 0);
    QCOMPARE(compact(check["side_effects"]), R"(["now overwrites argument 1 of @f"])");
    QCOMPARE(check["after"]["results"].toArray().size() < 3, passes != "cse");
  }

  void dynamicSizesAreMadeToFit() {
    const QJsonObject check = checked(sessionOf(written("fit.mlir", R"(
      func.func @f(%a: tensor<?x?x?x?xf32>, %k: tensor<?x?x?x?xf32>, %o: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
        %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
          ins(%a, %k : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%o : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
        return %r : tensor<?x?x?x?xf32>
      })")),
                                      0);
    QVERIFY(check["before"]["results"][0].toArray().size() >= 16);
    QVERIFY(!check["proves_little"].toBool());
  }

  void sizesFitTheirReshapes() {
    checked(sessionOfText(R"(
      func.func @f(%a: tensor<?xf32>, %n: index, %b: tensor<?x?xf32>, %c: tensor<?xf32>) -> (tensor<?x97xf32>, tensor<?xf32>) {
        %e = tensor.expand_shape %a [[0, 1]] output_shape [%n, 97] : tensor<?xf32> into tensor<?x97xf32>
        %k = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
        %s = arith.addf %k, %c : tensor<?xf32>
        return %e, %s : tensor<?x97xf32>, tensor<?xf32>
      })"),
            0);
  }

  void paddingAddsUpToItsResult() {
    checked(sessionOfText(R"(
      func.func @f(%a: tensor<?xf32>, %low: index, %high: index, %x: f32) -> tensor<97xf32> {
        %p = tensor.pad %a low[%low] high[%high] {
        ^bb0(%i: index):
          tensor.yield %x : f32
        } : tensor<?xf32> to tensor<97xf32>
        return %p : tensor<97xf32>
      })"),
            0);
  }

  void shapesFitTheirReshapesAndCasts() {
    checked(sessionOfText(R"(
      func.func @f(%a: tensor<?xf32>, %shape: tensor<2xi32>, %b: tensor<*xf32>) -> (tensor<?x97xf32>, tensor<3x5x7x2xf32>) {
        %r = tensor.reshape %a(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x97xf32>
        %c = tensor.cast %b : tensor<*xf32> to tensor<3x5x7x2xf32>
        return %r, %c : tensor<?x97xf32>, tensor<3x5x7x2xf32>
      })"),
            0);
  }

  void aBranchOnARareValueIsReached() {
    const QByteArray program = R"(
      func.func @f(%x: i32) -> i32 {
        %key = arith.constant 7919 : i32
        %hit = arith.cmpi eq, %x, %key : i32
        %r = scf.if %hit -> i32 {
          %y = arith.addi %x, %x : i32
          scf.yield %y : i32
        } else {
          scf.yield %x : i32
        }
        return %r : i32
      })";
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("addi", "subi")),
                    "Result 0 is 15838 in A and 0 in B. The argument was 7919.");
  }

  void floatsMayBeReassociatedButNotChanged() {
    const auto sum = [](const char *body) {
      return QByteArray("func.func @f(%a: f32, %b: f32) -> f32 {\n%c = arith.constant 0.1 : f32\n"
                        "%d = arith.constant 0.101 : f32\n") +
             body + "\nreturn %r : f32 }";
    };
    const QByteArray first = sum("%s = arith.addf %a, %c : f32\n%r = arith.addf %s, %b : f32");
    VERIFY_CONTAINS(
        comparison(first, sum("%s = arith.addf %a, %b : f32\n%r = arith.addf %s, %c : f32")),
        "same:");
    VERIFY_CONTAINS(
        comparison(first, sum("%s = arith.addf %a, %d : f32\n%r = arith.addf %s, %b : f32")),
        "differs:");
  }

  void eventsAndBuffersAreCompared() {
    const QByteArray program = R"(
      func.func private @send(i32)
      func.func @f(%m: memref<2x3xi32>) {
        %c1 = arith.constant 1 : index
        %sent = arith.constant 50 : i32
        %kept = arith.constant 60 : i32
        call @send(%sent) : (i32) -> ()
        memref.store %kept, %m[%c1, %c1] : memref<2x3xi32>
        return
      })";
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("50", "51")),
                    "Argument 0 of call 1, to @send, is 50 in A and 51 in B.");
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("60", "61")),
                    "Element [1, 1] of what is left in argument 0 is 60 in A and 61 in B.");
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("call @", "//")),
                    "is @send in A and none in B.");
  }

  void anOpenValueAllowsAnyOther() {
    const QByteArray open =
        "func.func @f() -> tensor<2xi32> {\n%e = tensor.empty() : tensor<2xi32>\n"
        "return %e : tensor<2xi32> }";
    const QByteArray set =
        QByteArray(open).replace("tensor.empty()", "arith.constant dense<[1, 2]>");
    VERIFY_CONTAINS(comparison(open, set), "same:");
    VERIFY_CONTAINS(comparison(open, set), "proves little");
    VERIFY_CONTAINS(comparison(set, open), "is 1 in A and undefined in B");
  }

  void anInputThatFaultsBlamesNoPass() {
    const QString session = sessionOfText(R"(
      func.func @f(%t: tensor<4xi32>, %i: index) -> i32 {
        %v = tensor.extract %t[%i] : tensor<4xi32>
        return %v : i32
      })",
                                          kBufferize);
    QCOMPARE(checked(session, 0).value("verdict"), "same");
    const QJsonObject check = checked(session, 7, {"--arg", "dense<[1, 2, 3, 4]>", "--arg", "4"});
    VERIFY_CONTAINS(check["explanation"].toString(), "The input itself faults");
    QCOMPARE(check["faults"][0]["kind"], "out-of-bounds");
    QVERIFY(check["step"].isNull() && check["pass"].isNull());
  }

  void theLlvmDialectIsCheckedToo() {
    const QJsonObject check =
        checked(sessionOf(casePath("hoist-past-dealloc"),
                          {"-p", "convert-scf-to-cf,convert-to-llvm,canonicalize"}),
                0);
    QCOMPARE(check["same_from"], 0);
    const QString wrong = sessionOf(casePath("hoist-past-dealloc"),
                                    {"-p", QString(kHoist) + ",convert-scf-to-cf,convert-to-llvm"});
    QCOMPARE(checked(wrong, 6).value("pass"), "buffer-loop-hoisting");
  }

  void aLargeProgramIsHashedWhileItsProductsStayWhole() {
    const QByteArray program = R"(
      !t = tensor<1024x1024xf32>
      func.func @f(%a: !t, %b: !t, %c: !t, %x: f32) -> !t {
        %i = arith.constant 700 : index
        %tenth = arith.constant 0.1 : f32
        %s = arith.addf %x, %tenth : f32
        %y = arith.addf %s, %x : f32
        %p = tensor.insert %y into %a[%i, %i] : !t
        %r = linalg.matmul ins(%p, %b : !t, !t) outs(%c : !t) -> !t
        return %r : !t
      })";
    QCOMPARE(checked(sessionOfText(program, kBufferize), 0)["method"], "hashed contractions");
    QCOMPARE(checked(sessionOf(written("large.mlir", program), {"--preset", "full"}), 0)["method"],
             "hashed contractions");
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("linalg.matmul", "linalg.add")),
                    "differs:");
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("0.1", "0.100001")), "same:");
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("0.1", "0.2")),
                    "Element [700, 700] of operand 0 of linalg.matmul on line 9");
  }

  void aProductThatFusionChangedIsComputed() {
    const QByteArray program = R"(
      !t = tensor<1024x1024xf32>
      !s = tensor<64x64xf32>
      func.func @f(%a: !t, %b: !s, %c: !s) -> (!t, !s) {
        %large = linalg.matmul ins(%a, %a : !t, !t) outs(%a : !t) -> !t
        %e = arith.negf %b : !s
        %small = linalg.matmul ins(%e, %b : !s, !s) outs(%c : !s) -> !s
        return %large, %small : !t, !s
      })";
    const QString fused = sessionOfText(
        program,
        "convert-elementwise-to-linalg,linalg-generalize-named-ops,linalg-fuse-elementwise-ops");
    QVERIFY(cli({"show", fused}).out.count("linalg.generic") == 2);
    QCOMPARE(checked(fused, 0).value("method"), "hashed contractions");
  }

  void splatWeightsDoNotHideADifference() {
    const QByteArray program = R"(
      !t = tensor<4x4xf32>
      func.func @main() -> !t {
        %one = arith.constant dense<1.0> : !t
        %e = tensor.empty() : !t
        %p = linalg.matmul ins(%one, %one : !t, !t) outs(%one : !t) -> !t
        %r = linalg.transpose ins(%p : !t) outs(%e : !t) permutation = [1, 0]
        return %r : !t
      })";
    VERIFY_CONTAINS(comparison(program, QByteArray(program).replace("[1, 0]", "[0, 1]")),
                    "differs:");
  }

  void anUnfinishedRunHasNoVerdict() {
    const QJsonObject failed = checked(sessionOf(casePath("loop-swaps-buffers"), {}, 1), 7);
    VERIFY_CONTAINS(failed["explanation"].toString(), "the pipeline failed");
    const QByteArray whole = contentsOf(sessionOf(examplePath()));
    VERIFY_CONTAINS(checked(written("cut.irscope", whole.chopped(4)), 7)["explanation"].toString(),
                    "the session is cut off");
  }

  void aLogOfDumpsIsCheckedToo() {
    const Finished dumps = run("mlir-opt-22", {casePath("wrong-results/while-if-twice"), "--cse",
                                               "--canonicalize", "--mlir-print-ir-after-all"});
    const QJsonObject check = checked(sessionOf(written("dumps.log", dumps.error.toUtf8())), 6);
    VERIFY_CONTAINS(check["explanation"].toString(), "was 12 and is now 500");
  }

  void limitsAreClearRefusals() {
    const QString endless = sessionOfText("func.func @main() { cf.br ^a\n^a: cf.br ^a }");
    VERIFY_CONTAINS(checked(endless, 7, {"--timeout", "0.4"})["explanation"].toString(),
                    "time limit");
    const QString huge = sessionOfText(R"(
      func.func @main(%x: f32) -> memref<100000x100000xf32> {
        %m = memref.alloc() : memref<100000x100000xf32>
        affine.store %x, %m[0, 0] : memref<100000x100000xf32>
        return %m : memref<100000x100000xf32>
      })");
    VERIFY_CONTAINS(checked(huge, 7)["explanation"].toString(), "memory");
  }

  void aCrashOfTheWorkerIsUnknown() {
    const QString session = sessionOf(examplePath());
    const FakeWorker worker("kill -SEGV $$");
    const Finished done = cli({"check", session});
    QCOMPARE(done.code, 7);
    VERIFY_CONTAINS(done.out, "unknown: The worker crashed");
  }

  void eachOfManyFunctionsIsTriedAtItsOwnConstants() {
    const auto module = [](const QString &lastPredicate) {
      QString text;
      for (int index = 0; index < 90; ++index)
        text +=
            QString("func.func @f%1(%x: tensor<64xi32>) -> tensor<64xi1> {\n"
                    "%k = arith.constant dense<%2> : tensor<64xi32>\n"
                    "%r = arith.cmpi %3, %x, %k : tensor<64xi32>\nreturn %r : tensor<64xi1>\n}\n")
                .arg(index)
                .arg(100'000 + 1000 * index)
                .arg(index == 89 ? lastPredicate : "slt");
      text += "func.func private @table() attributes {unused = array<i64: 1";
      for (int index = 2; index < 200; ++index)
        text += QString(", %1").arg(index);
      return (text + ">}").toUtf8();
    };
    VERIFY_CONTAINS(comparison(module("slt"), module("sle")), "differs: ");
  }

  void aLargeTosaProductIsHashedAsItsLoweringIs() {
    const auto product = [](const QString &operands) {
      return QString("!t = tensor<1x2048x2048xf32>\n!z = tensor<1xf32>\n"
                     "func.func @f(%a: !t, %b: !t) -> !t {\n"
                     "%z = \"tosa.const\"() <{values = dense<0.0> : !z}> : () -> !z\n"
                     "%r = tosa.matmul %3, %z, %z : (!t, !t, !z, !z) -> !t\nreturn %r : !t\n}")
          .replace("%3", operands)
          .toUtf8();
    };
    const QJsonObject lowered = checked(
        sessionOfText(product("%a, %b"), QString("func.func(tosa-to-linalg-named,tosa-to-arith),") +
                                             kBufferize + ",convert-linalg-to-loops"),
        0);
    QCOMPARE(lowered["method"], "hashed contractions");
    VERIFY_CONTAINS(comparison(product("%a, %b"), product("%b, %a")), "differs: ");
  }

  void savedResultsReplayWithNoWorker() {
    const QString session = sessionOfMiscompile("while-if-twice");
    const QStringList alone{"IRSCOPE_WORKER=" + scratch("absent"), irscopePath(), "check", session};
    VERIFY_CONTAINS(run("env", alone).error, "Install the package irscope-recorder");
    const Finished first = cli({"check", session, "-o", session});
    const Finished replay = run("env", alone);
    QCOMPARE(replay.code, 6);
    QCOMPARE(replay.out, first.out);
    const Recording saved = session::readSession(contentsOf(session).toStdString());
    const Preview *rounds =
        saved.evaluation.check->before->previewOf(valueNamed(saved.trace, "%rounds"));
    QVERIFY(rounds);
    QCOMPARE(toText(rounds->contents), "4");
  }
};

IRSCOPE_TEST(CheckTest)
#include "CheckTest.moc"
