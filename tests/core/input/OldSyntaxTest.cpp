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
};

IRSCOPE_TEST(OldSyntaxTest)
#include "OldSyntaxTest.moc"
