#include "explain/memory/Memory.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

/// A capital letter allocates its buffer, a small one uses it, and "-a" frees it. %a has 40 B,
/// %b 400 B and %c 4000 B. "for{" runs three times, and "@leaks" leaves 100 B behind.
QByteArray functionWith(const QString &body) {
  QString text = "func.func @f(%x: f32, %n: index, %k: i1) {\n"
                 "%0 = arith.constant 0 : index\n%1 = arith.constant 1 : index\n%3 = "
                 "arith.constant 3 : index\n";
  for (const QString &word : body.split(' ')) {
    const QString letter = word.right(1).toLower();
    const qsizetype which =
        word.size() == (word[0] == '-' ? 2 : 1) ? QString("abc").indexOf(letter) : -1;
    const QString pattern = word[0] == '-'   ? "\nmemref.dealloc %%1 : memref<%2xf32>\n"
                            : word.isUpper() ? "\n%%1 = memref.alloc() : memref<%2xf32>\n"
                                             : "\nmemref.store %x, %%1[%n] : memref<%2xf32>\n";
    text += which >= 0         ? pattern.arg(letter, QString("1000").left(which + 2))
            : word == "for{"   ? "scf.for %i = %0 to %3 step %1 {"
            : word == "@leaks" ? "func.call @leaks() : () -> ()\n"
                               : word + ' ';
  }
  return (text +
          "\nreturn\n}\nfunc.func @leaks() {\n%m = memref.alloc() : memref<100xi8>\nreturn\n}")
      .toUtf8();
}

QString bytesIn(const Footprint &footprint) {
  return footprint.exact() ? QString::number(footprint.known) : qt(explain::textOf(footprint));
}

QString peaksOf(const Recording &recording) {
  const Snapshot ir = lastOf(recording.trace);
  Memory memory(ir);
  const auto functions = ir.functions();
  const auto found = std::ranges::find(functions, "f", [&](OpId op) { return ir.symbol(op); });
  return bytesIn(memory.of(*found).peak) + ", least " + bytesIn(memory.of(*found).leastPeak);
}

} // namespace

class MemoryTest : public QObject {
  Q_OBJECT

private slots:
  void peak_data() {
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *name, const QString &body, const QString &expected) {
      QTest::newRow(name) << body << expected;
    };
    row("never freed", "A a B b", "440, least 400");
    row("one after the other", "A a -a B b -b", "400, least 400");
    row("freed late", "A a B b -a -b C c -c", "4000, least 4000");
    row("all freed at the end", "A a B b C c -a -b -c", "4440, least 4000");
    row("kept by a view",
        "A %v = memref.cast %a : memref<10xf32> to memref<?xf32> B b -b memref.store %x, %v[%n] : "
        "memref<?xf32> -a",
        "440, least 440");
    row("kept by a loop", "A for{ a B b -b } -a", "440, least 440");
    row("kept by a branch back",
        "A cf.br ^loop ^loop: a B b -b cf.cond_br %k, ^loop, ^end ^end: -a", "440, least 440");
    row("leaked in a loop", "for{ A a } B b", "520, least 400");
    row("leaked in two loops", "for{ scf.for %j = %0 to %3 step %1 { A a } }", "360, least 40");
    row("earlier iterations' count too", "for{ C c -c A a }", "4080, least 4000");
    row("leaked in a loop that never runs", "scf.for %i = %3 to %3 step %1 { A a }", "0, least 0");
    row("leaked a number of times", "scf.for %i = %0 to %n step %1 { A a }", "40 B × %n, least 40");
    row("leaked in a loop of branches",
        "cf.br ^loop ^loop: A a cf.cond_br %k, ^loop, ^end ^end:", "40 B × ?, least 40");
    row("the larger branch", "scf.if %k { A a } else { B b } C c", "4400, least 4000");
    row("freed in each branch", "B scf.if %k { -b C c -c } else { b -b }", "4000, least 4000");
    row("with a callee's", "A @leaks a -a", "140, least 140");
    row("what calls leave behind", "for{ @leaks } A a", "340, least 100");
    row("on the stack",
        "memref.alloca_scope { %s = memref.alloca() : memref<7xi8> } %t = memref.alloca() : "
        "memref<5xi8> A a -a",
        "45, least 40");
    const QString carried =
        "A %r = scf.for %i = %0 to %3 step %1 iter_args(%old = %a) -> memref<10xf32> {"
        " %new = memref.alloc() : memref<10xf32> memref.copy %old, %new : memref<10xf32> to "
        "memref<10xf32> ";
    const QString end =
        " scf.yield %new : memref<10xf32> } memref.dealloc %r : memref<10xf32> B b -b";
    row("handed from iteration to iteration",
        carried + "memref.dealloc %old : memref<10xf32>" + end, "400, least 400");
    row("only the last is freed", carried + end.mid(1), "480, least 400");
    row("too large to count", "A %h = memref.alloc() : memref<4294967296x4294967296xf32> a",
        "18446744073709551615, least 18446744073709551615");
    row("dynamic", "A %d = memref.alloc(%n) : memref<?x2xf32> a",
        "40 B + 8 B × %n, least 40 B + 8 B × %n");
  }
  void peak() {
    QFETCH(const QString, body);
    QFETCH(const QString, expected);
    QCOMPARE(peaksOf(recorded(functionWith(body))), expected);
  }

  void loweringChangesNoPeak_data() {
    QTest::addColumn<QString>("passes");
    QTest::newRow("to branches") << "convert-scf-to-cf,canonicalize";
    QTest::newRow("at once") << "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts";
    QTest::newRow("dialect by dialect")
        << "func.func(convert-scf-to-cf),convert-func-to-llvm,finalize-memref-to-llvm";
  }
  void loweringChangesNoPeak() {
    QFETCH(const QString, passes);
    const QByteArray text =
        functionWith("for{ %l = memref.alloc() : memref<10xf32> func.call @use(%l) : "
                     "(memref<10xf32>) -> () } "
                     "%m = memref.alloc() : memref<10xf32> func.call @use(%m) : (memref<10xf32>) "
                     "-> () memref.dealloc %m : memref<10xf32>") +
        "func.func private @use(memref<10xf32>)";
    QCOMPARE(peaksOf(recorded(text, passes)), "160, least 40");
  }

  void aCallsResultStillCountsWhenBothFunctionsAreConverted() {
    const QByteArray text = R"(!t = memref<10xf32>
func.func @make() -> !t { %m = memref.alloc() : !t return %m : !t }
func.func @f(%unused: !t) -> !t {
  %a = call @make() : () -> !t
  %b = memref.alloc() : !t
  memref.dealloc %a : !t
  return %b : !t
})";
    QCOMPARE(peaksOf(recorded(text, "convert-to-llvm")), "80, least 40");
  }

  void recursionHoldsItsBuffersOnceForEachLevel() {
    const QByteArray text = contentsOf(casePath("facts/recursion"));
    QCOMPARE(peaksOf(recorded(text)), "1 KiB + 1 KiB × the depth to which @f recurses, least 1024");
    const QByteArray free = "  memref.dealloc %b : memref<128xindex>\n";
    QCOMPARE(peaksOf(recorded(
                 QByteArray(text).replace(free, "").replace("  %more =", free + "%more ="))),
             "1024, least 1024");
    const QByteArray mutual = QByteArray(text).replace("call @f", "call @g") +
                              "func.func @g(%n: index) { call @f(%n) : (index) -> ()\nreturn }";
    const Recording recording = recorded(mutual);
    const Snapshot ir = lastOf(recording.trace);
    for (const OpId function : ir.functions())
      QVERIFY(!Memory(ir).of(function).peak.exact());
  }

  void aLongChainOfCallsIsAddedUpOrSaidToBeCut() {
    constexpr int kLength = 600;
    QString text = QString("func.func private @f%1()\n").arg(kLength);
    for (int index = 0; index < kLength; ++index)
      text +=
          QString("func.func @f%1() {\n%m = memref.alloc() : memref<1xi8>\ncall @f%2() : () -> ()\n"
                  "memref.dealloc %m : memref<1xi8>\nreturn\n}\n")
              .arg(index)
              .arg(index + 1);
    const Recording recording = recorded(text.toUtf8());
    const Snapshot ir = lastOf(recording.trace);
    Memory memory(ir);
    int exact = 0;
    for (const OpId function : ir.functions())
      if (const std::optional<uint64_t> peak = memory.of(function).peak.exact()) {
        QCOMPARE(*peak, kLength - qt(ir.symbol(function)).mid(1).toInt());
        ++exact;
      }
    QVERIFY(exact > 64 && exact < kLength);
  }
};

IRSCOPE_TEST(MemoryTest)
#include "MemoryTest.moc"
