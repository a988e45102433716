#include "input/OldSyntax.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class OldSyntaxTest : public QObject {
  Q_OBJECT

private slots:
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

  void typesAreTakenWhole_data() {
    QTest::addColumn<QString>("element");
    QTest::addColumn<QString>("rest");
    QTest::newRow("map") << "f32" << ", affine_map<(d0) -> (d0 + 4)>";
    QTest::newRow("complex") << "complex<f32>" << "";
    QTest::newRow("vector") << "vector<2x4xf32>" << ", strided<[2], offset: ?>, 3";
    QTest::newRow("string") << "f32" << R"(, "a>b,c")";
  }
  void typesAreTakenWhole() {
    QFETCH(const QString, element);
    QFETCH(const QString, rest);
    const QString old = QString(R"(func @f(%x: E, %m: M) {
  linalg.fill(%x, %m) : E, M
  linalg.fill(%m, %x) {note} : M, E
  %t = bufferization.to_tensor %m : M
  %f = linalg.fill(%x, %t) : E, tensor<8xE> -> tensor<8xE>
  %b = bufferization.to_memref %f : M
  return
})")
                            .replace("M", "memref<8xE" + rest + '>')
                            .replace("E", element);
    const std::string upgraded = input::upgrade(old.toStdString()).text;
    const Finished parsed = run("mlir-opt-22", {}, QByteArray::fromStdString(upgraded));
    QVERIFY2(parsed.code == 0, qPrintable(parsed.error));
  }

  void eachFormOnALineIsUpgraded() {
    QCOMPARE(input::upgrade("linalg.fill(%x, %a) : f32, !a linalg.fill(%x, %b) : f32, !b").text,
             "linalg.fill ins(%x : f32) outs(%a : !a) linalg.fill ins(%x : f32) outs(%b : !b)\n");
  }

  void aFillWhoseTypesAreOnAnotherLineIsLeftToAPerson() {
    const input::Upgrade upgrade = input::upgrade("linalg.fill(%x, %m)\n : f32, memref<4xf32>");
    QCOMPARE(upgrade.forms.size(), 1);
    QVERIFY(!upgrade.changesAnything());
  }
};

IRSCOPE_TEST(OldSyntaxTest)
#include "OldSyntaxTest.moc"
