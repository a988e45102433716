#include "../Running.h"

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class RacesTest : public QObject {
  Q_OBJECT

private slots:
  void findsRaces_data() {
    QTest::addColumn<QString>("ops");
    QTest::addColumn<QString>("faults");
    const QString loop = "scf.parallel (%i) = (%c0) to (%c2) step (%c1) {\n";
    QTest::newRow("own cells") << loop + "%x = memref.load %m[%i] : M memref.store %x, %m[%i] : M }"
                               << "";
    QTest::newRow("shared reads") << loop + "%x = memref.load %m[%c0] : M }" << "";
    QTest::newRow("own buffers") << loop + "%a = memref.alloc() : M memref.store %n1, %a[%c0] : M }"
                                 << "";
    QTest::newRow("atomics") << loop +
                                    "%x = memref.atomic_rmw addi %n1, %m[%c0] : (i32, M) -> i32 }"
                             << "";
    QTest::newRow("one loop after another")
        << loop + "memref.store %n1, %m[%i] : M }" + loop + "%x = memref.load %m[%c0] : M }" << "";
    QTest::newRow("two writes") << loop + "memref.store %n1, %m[%c0] : M }" << "race 4 4";
    QTest::newRow("a read and a later write")
        << loop + "%x = memref.load %m[%c1] : M\nmemref.store %x, %m[%i] : M }" << "race 5 4";
    QTest::newRow("linalg")
        << "affine.parallel (%i) = (0) to (2) {\nlinalg.fill ins(%n2 : i32) outs(%m : M) }"
        << "race 4 4";
    QTest::newRow("many iterations") << "%many = arith.constant 99 : index scf.forall (%i) in "
                                        "(%many) {\nmemref.store %n1, %m[%c0] : M }"
                                     << "race 4 4";
    QTest::newRow("a buffer to be filled")
        << "%a = memref.alloc() : M " + loop + "func.call @use(%a) : (M) -> () }" << "race 4 4";
    QTest::newRow("shared output") << "%t = tensor.splat %n1 : tensor<2xi32> %u = scf.forall (%i) "
                                      "in (2) shared_outs(%o = %t) -> tensor<2xi32> {\n"
                                      "scf.forall.in_parallel { tensor.parallel_insert_slice %t "
                                      "into %o[0] [2] [1] : tensor<2xi32> into tensor<2xi32> } }"
                                   << "race 4 4";
    const QString task = "%t = async.execute { memref.store %n2, %m[%c0] : M async.yield }\n";
    QTest::newRow("task") << task + "%x = memref.load %m[%c0] : M async.await %t : !async.token"
                          << "race 4 3";
    QTest::newRow("awaited task") << task + "async.await %t : !async.token" << "";
    QTest::newRow("task after a task")
        << task + "%u = async.execute [%t] { memref.store %n3, %m[%c0] : M async.yield } "
                  "async.await %u : !async.token"
        << "";
  }
  void findsRaces() {
    QFETCH(QString, ops);
    ops = "\n%m = memref.alloc() : M linalg.fill ins(%n1 : i32) outs(%m : M)\n" + ops +
          " %r = memref.load %m[%c0] : M";
    const Ran run = ranOps("i32", ops.replace('M', "memref<2xi32>"));
    QCOMPARE(run.ending, Ending::Returned);
    QTEST(run.faultLines(), "faults");
  }
};

IRSCOPE_TEST(RacesTest)
#include "RacesTest.moc"
