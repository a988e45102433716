#include "../Running.h"

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class OpsTest : public QObject {
  Q_OBJECT

private slots:
  // What mlir-runner can run is compared with it, by tests/corpus/check_runner.py. These values are
  // worked out from each op's documentation.
  void computes_data() {
    QTest::addColumn<QString>("type");
    QTest::addColumn<QString>("ops");
    QTest::addColumn<QString>("values");
    const QString six = "%t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> ";
    const QString packing = "outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] ";
    const QString packed =
        six +
        "%e = tensor.empty() : tensor<2x2x2xi32> %p = linalg.pack %t padding_value(%n9 : i32) " +
        packing + "into %e : tensor<2x3xi32> -> tensor<2x2x2xi32> ";
    QTest::newRow("pack") << "tensor<2x2x2xi32>"
                          << packed + "%r = tensor.cast %p : tensor<2x2x2xi32> to tensor<2x2x2xi32>"
                          << "[1, 2, 4, 5, 3, 9, 6, 9]";
    QTest::newRow("unpack") << "tensor<2x3xi32>"
                            << packed +
                                   "%o = tensor.empty() : tensor<2x3xi32> %r = linalg.unpack %p " +
                                   packing + "into %o : tensor<2x2x2xi32> -> tensor<2x3xi32>"
                            << "[1, 2, 3, 4, 5, 6]";
    QTest::newRow("softmax")
        << "tensor<2x2xf32>"
        << R"(%t = arith.constant dense<[[900.0, 0.0], [900.0, -200.0]]> : tensor<2x2xf32>
        %r = linalg.softmax dimension(0) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>)"
        << "[0.5, 1, 0.5, 0]";
    const QString columns = six + "%i = arith.constant dense<[[2], [0]]> : tensor<2x1xindex> ";
    QTest::newRow("gather") << "tensor<2x2xi32>"
                            << columns + "%r = tensor.gather %t[%i] gather_dims([1]) : "
                                         "(tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>"
                            << "[3, 6, 1, 4]";
    QTest::newRow("scatter")
        << "tensor<2x3xi32>"
        << columns + R"(%s = tensor.from_elements %n7, %n8, %n9, %n0 : tensor<2x2x1xi32>
        %r = tensor.scatter %s into %t[%i] scatter_dims([1]) unique : (tensor<2x2x1xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>)"
        << "[9, 2, 7, 0, 5, 8]";
    QTest::newRow("elementwise tensors")
        << "tensor<2x3xi32>" << six + R"(%k = tensor.splat %n3 : tensor<2x3xi32>
        %less = arith.cmpi slt, %t, %k : tensor<2x3xi32>
        %r = arith.select %less, %k, %t : tensor<2x3xi1>, tensor<2x3xi32>)"
        << "[3, 3, 3, 4, 5, 6]";
    QTest::newRow("partly written")
        << "tensor<2xi32>"
        << "%e = tensor.empty() : tensor<2xi32> %r = tensor.insert %n4 into %e[%c1] : tensor<2xi32>"
        << "[?, 4]";
    QTest::newRow("sparse constant")
        << "tensor<3xi1>" << "%r = arith.constant sparse<[[1]], [true]> : tensor<3xi1>"
        << "[0, 1, 0]";
    QTest::newRow("scan") << "vector<3xi32>"
                          << R"(%v = arith.constant dense<[1, 2, 3]> : vector<3xi32>
        %s = arith.constant dense<10> : vector<i32>
        %r, %last = vector.scan <add>, %v, %s {inclusive = false, reduction_dim = 0} : vector<3xi32>, vector<i32>)"
                          << "[10, 11, 13]";
    QTest::newRow("scalable") << "vector<[2]xindex>" << "%r = vector.step : vector<[2]xindex>"
                              << "[0, 1, 2, 3]";
    QTest::newRow("poison lane") << "vector<2xi32>"
                                 << R"(%v = vector.broadcast %n5 : i32 to vector<1xi32>
        %r = vector.shuffle %v, %v [-1, 1] : vector<1xi32>, vector<1xi32>)"
                                 << "[?, 5]";
    QTest::newRow("wide integers") << "i64" << R"(%x = arith.constant 0x7fffffffffffffff : i128
        %p = arith.muli %x, %x : i128 %k = arith.constant 64 : i128
        %high = arith.shrui %p, %k : i128 %r = arith.trunci %high : i128 to i64)"
                                   << "4611686018427387903";
    QTest::newRow("high half")
        << "i8" << "%x = arith.constant -100 : i8 %low, %r = arith.mului_extended %x, %x : i8"
        << "95";
    QTest::newRow("carry")
        << "i1" << "%x = arith.constant -100 : i8 %sum, %r = arith.addui_extended %x, %x : i8, i1"
        << "1";
    QTest::newRow("rounding mode")
        << "f16" << "%x = arith.constant 2049.0 : f32 %r = arith.truncf %x upward : f32 to f16"
        << "2050";
    QTest::newRow("no NaN promised")
        << "f32" << "%x = arith.constant 0.0 : f32 %r = arith.divf %x, %x fastmath<nnan> : f32"
        << "?";
    QTest::newRow("quad") << "f64"
                          << R"(%a = arith.constant 1.0e20 : f128 %b = arith.constant 3.0 : f128
        %s = arith.addf %a, %b : f128 %d = arith.subf %s, %a : f128 %r = arith.truncf %d : f128 to f64)"
                          << "3";
  }
  void computes() {
    QFETCH(QString, type);
    QFETCH(QString, ops);
    QTEST(ranOps(type, ops).values(), "values");
  }

  void loweredAtomicsDoNotRace() {
    const Ran run = ranOps("i32", R"(%p = llvm.alloca %n1 x i32 : (i32) -> !llvm.ptr
      llvm.store %n0, %p : i32, !llvm.ptr
      scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
        %x = llvm.atomicrmw add %p, %n1 monotonic : !llvm.ptr, i32
        %y = llvm.cmpxchg %p, %n2, %n7 monotonic monotonic : !llvm.ptr, i32 }
      %r = llvm.load %p : !llvm.ptr -> i32)");
    QCOMPARE(run.faultLines(), "");
    QCOMPARE(run.values(), "7");
  }
};

IRSCOPE_TEST(OpsTest)
#include "OpsTest.moc"
