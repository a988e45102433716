#include "explain/stepping/Ops.h"
#include "session/Reader.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::explain;
using namespace irscope::test;

class OpsTest : public QObject {
  Q_OBJECT

private slots:
  void anOpIsDescribedByItsSummaryOrElseByItsFacts_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("words");
    QTest::newRow("the table") << "memref.load" << "Reads one element of a buffer";
    QTest::newRow("a trait") << "math.cos" << "each element of its result";
    QTest::newRow("effects") << "memref.atomic_rmw" << "Reads %m; writes %m.";
    QTest::newRow("no effects") << "index.add" << "Computes %j from %i";
  }
  void anOpIsDescribedByItsSummaryOrElseByItsFacts() {
    QFETCH(const QString, name);
    QFETCH(const QString, words);
    const Trace trace = recorded(R"(func.func @f(%m: memref<4xf32>, %i: index) {
      %j = index.add %i, %i
      %x = memref.load %m[%j] : memref<4xf32>
      %y = math.cos %x : f32
      %z = memref.atomic_rmw addf %y, %m[%i] : (f32, memref<4xf32>) -> f32
      return
    })")
                            .trace;
    const Snapshot ir(trace, 0);
    VERIFY_CONTAINS(qt(whatItDoes(ir, opNamed(ir, name.toStdString())).text()), words);
  }

  void anOlderSessionHasOnlyFacts() {
    const Trace trace = session::readSession(oldSession().toStdString()).trace;
    const Snapshot ir = lastOf(trace);
    VERIFY_CONTAINS(qt(whatItDoes(ir, opNamed(ir, "memref.alloc")).text()), "Allocates %");
  }
};

IRSCOPE_TEST(OpsTest)
#include "OpsTest.moc"
