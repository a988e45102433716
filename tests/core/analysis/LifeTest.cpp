#include "explain/memory/Life.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

QStringList told(const Trace &trace, std::string_view value) {
  QStringList all;
  for (const explain::LifeLine &line :
       explain::linesOf(trace, lifeOf({trace, 0}, Buffers(trace), valueNamed(trace, value))))
    all << (qt(line.text.text()) + " | " + qt(line.detail.text())).trimmed();
  return all;
}

} // namespace

class LifeTest : public QObject {
  Q_OBJECT

private slots:
  void aTensorLeadsToItsBufferAndItsConflict() {
    const Trace trace = recordedCase("conflict", preset("default")).trace;
    const QString conflict =
        "tensor.insert on line 3 cannot have the buffer of %t | Definition: %t of func.func on "
        "line 2. Write: tensor.insert on line 3. Read: tensor.extract on line 4.";
    QCOMPARE(told(trace, "%t"),
             QStringList({"%t lives in it |", "%t is an argument of @read_after_write |",
                          "memref.copy on line 3 copies %t to %t_copy_buf |",
                          "memref.load on line 4 reads %t |", conflict}));
    QCOMPARE(
        told(trace, "%t_copy"),
        QStringList(
            {"%new and %t_copy live in it |", "memref.alloc on line 3 allocates %t_copy_buf |",
             ("memref.copy on line 3 overwrites %t_copy_buf with a copy of %t | That makes the "
              "tensor %t_copy."),
             "memref.store on line 3 writes %t_copy_buf | That makes the tensor %new.",
             "func.return on line 5 returns %t_copy_buf | That is the tensor %new.", conflict}));
  }

  void aDestinationIsReadOnlyIfItsElementsAreUsed() {
    const QString all = told(recordedCase("copies/roots", kBufferize).trace, "%fill").join('\n');
    VERIFY_CONTAINS(all, "linalg.fill on line 11 writes");
    VERIFY_CONTAINS(all, "linalg.matmul on line 13 reads and writes");
  }

  void aLaterPassMayFreeIt() {
    QCOMPARE(told(recordedCase("copies/roots", kBufferize).trace, "%part").back(),
             "Nothing frees it or returns it |");
    const QString freeing = QString(kBufferize) + ",buffer-deallocation-pipeline";
    const QStringList lines = told(recordedCase("copies/roots", freeing).trace, "%part");
    QCOMPARE(lines.front(), "%scratch and %part live in it |");
    VERIFY_CONTAINS(lines.back(), "frees %scratch_buf, from step");
  }

  void aChosenBufferIsOnlyPerhapsThisOne() {
    const Trace trace = recorded(R"(func.func @f(%c: i1, %x: f32, %i: index) {
        %a = memref.alloc() : memref<8xf32>
        %b = memref.alloc() : memref<8xf32>
        %half = memref.subview %b[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
        memref.store %x, %half[%i] : memref<4xf32, strided<[1]>>
        memref.store %x, %a[%i] : memref<8xf32>
        %either = arith.select %c, %a, %b : memref<8xf32>
        %y = memref.load %either[%i] : memref<8xf32>
        "my.op"(%b) : (memref<8xf32>) -> ()
        memref.dealloc %b : memref<8xf32>
        return
      })")
                            .trace;
    QCOMPARE(told(trace, "%half"),
             QStringList({"memref.alloc on line 3 allocates %b |",
                          "memref.store on line 5 writes %half |",
                          ("memref.load on line 8 reads %either | %either may be this buffer or "
                           "another."),
                          "my.op on line 9 takes %b, and may read or write it |",
                          "memref.dealloc on line 10 frees %b |"}));
  }
};

IRSCOPE_TEST(LifeTest)
#include "LifeTest.moc"
