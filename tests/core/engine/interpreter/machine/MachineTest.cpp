#include "../Running.h"

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class MachineTest : public QObject {
  Q_OBJECT

private slots:
  void findsFaults_data() {
    QTest::addColumn<QString>("ops");
    QTest::addColumn<QString>("faults");
    QTest::newRow("none") << "%r = memref.load %m[%c1] : M" << "";
    QTest::newRow("read after free") << "memref.dealloc %m : M\n%r = memref.load %m[%c0] : M"
                                     << "use-after-free 4 3";
    QTest::newRow("tensor of a freed buffer")
        << "%t = bufferization.to_tensor %m : M to tensor<2xi32> memref.dealloc %m : M\n"
           "%r = tensor.extract %t[%c0] : tensor<2xi32>"
        << "use-after-free 4 3";
    QTest::newRow("stack of an ended scope")
        << "%s = memref.alloca_scope -> M { %a = memref.alloca() : M memref.alloca_scope.return %a "
           ": M }\n"
           "%r = memref.load %s[%c0] : M"
        << "use-after-free 4 3";
    QTest::newRow("double free") << "%r = memref.load %m[%c0] : M memref.dealloc %m : M\n"
                                    "bufferization.dealloc (%m : M) if (%true)"
                                 << "double-free 4 3";
    QTest::newRow("retained") << "%o = bufferization.dealloc (%m : M) if (%true) retain (%m : M) "
                                 "%r = memref.load %m[%c0] : M"
                              << "";
    QTest::newRow("free of the stack")
        << "%a = memref.alloca() : M\nmemref.dealloc %a : M %r = memref.load %m[%c0] : M"
        << "undefined 4 3";
    QTest::newRow("late in a loop")
        << "%r = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %n0) -> i32 {\n"
           "%y = memref.load %m[%i] : M scf.yield %y : i32 }"
        << "out-of-bounds 4 2";
    QTest::newRow("past the buffer") << "%v = memref.reinterpret_cast %m to offset: [0], sizes: "
                                        "[9], strides: [1] : M to memref<9xi32>\n"
                                        "%r = memref.load %v[%c2] : memref<9xi32>"
                                     << "out-of-bounds 4 2";
    QTest::newRow("unwritten result")
        << "%a = memref.alloc() : M\n%x = memref.load %a[%c0] : M\n%r = arith.addi %x, %n1 : i32"
        << "uninitialized 5 3";
    QTest::newRow("unwritten but not chosen") << "%a = memref.alloc() : M %x = memref.load %a[%c0] "
                                                 ": M %r = arith.select %true, %n1, %x : i32"
                                              << "";
    QTest::newRow("unwritten index")
        << "%a = memref.alloc() : memref<index> %i = memref.load %a[] : memref<index>\n"
           "%r = memref.load %m[%i] : M"
        << "uninitialized 4 3";
    QTest::newRow("constant") << "%k = arith.constant dense<1> : M\nmemref.store %n1, %k[%c0] : M "
                                 "%r = memref.load %m[%c0] : M"
                              << "read-only 4 3";
    QTest::newRow("padded to other sizes")
        << "%t = tensor.splat %n1[%c2] : tensor<?xi32>\n"
           "%p = tensor.pad %t low[0] high[%c1] { ^bb0(%i: index): tensor.yield %n0 : i32 } : "
           "tensor<?xi32> to tensor<2xi32> %r = tensor.extract %p[%c0] : tensor<2xi32>"
        << "undefined 4";
    QTest::newRow("division by zero") << "%r = arith.divui %n1, %n0 : i32" << "undefined 3";
    QTest::newRow("poison")
        << "%x = arith.subi %n0, %n1 overflow<nuw> : i32\n%r = arith.muli %x, %n2 : i32"
        << "undefined 4 3";
  }
  void findsFaults() {
    QFETCH(QString, ops);
    const QString start = "\n%true = arith.constant true %m = memref.alloc() : M linalg.fill "
                          "ins(%n1 : i32) outs(%m : M)\n";
    QTEST(ranOps("i32", ops.prepend(start).replace('M', "memref<2xi32>")).faultLines(), "faults");
  }

  void explainsWithBothOps() {
    QCOMPARE(
        ranOps("memref<i8>", "\n%r = memref.alloc() : memref<i8>\nmemref.dealloc %r : memref<i8>\n")
            .values(),
        "func.return (line 4) returns the buffer of memref.alloc (line 2) after memref.dealloc "
        "(line 3) has freed it.");
  }

  void findsTheFaultsOfRealPasses_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("pipeline");
    QTest::addColumn<QString>("fault");
    QTest::newRow("diagonal") << "wrong-results/diagonal-write"
                              << "one-shot-bufferize{bufferize-function-boundaries}"
                              << "uninitialized";
    QTest::newRow("stored") << "wrong-results/freed-while-stored" << "buffer-deallocation-pipeline"
                            << "use-after-free";
    QTest::newRow("hoisted") << "hoist-past-dealloc" << kHoist << "use-after-free";
  }
  void findsTheFaultsOfRealPasses() {
    QFETCH(QString, name);
    QFETCH(QString, pipeline);
    const QString text = contentsOf(casePath(name));
    QCOMPARE(ran(text).status(), RunStatus::Ok);
    const Ran after{interpreter::run(functionOf(text, qPrintable(pipeline)), {})};
    QTEST(after.faultLines().section(' ', 0, 0), "fault");
  }
};

IRSCOPE_TEST(MachineTest)
#include "MachineTest.moc"
