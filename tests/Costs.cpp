// Memory estimates, comparisons and suggestions.

#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class Costs : public QObject {
  Q_OBJECT

private slots:
  // Each expected peak is worked out from the sizes: %a 40 B, %b 400 B, %c 4000 B.
  void peak_data() {
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("expected");
    QTest::newRow("one after the other") << "A a B b" << "400 B";
    QTest::newRow("overlapping") << "A B a b C c" << "3.9 KiB";
    QTest::newRow("all at once") << "A B C c b a" << "4.3 KiB";
    QTest::newRow("kept until its dealloc")
        << "A a B b memref.dealloc %a : memref<10xf32>" << "440 B";
    QTest::newRow("kept by a view") << "A %v = memref.cast %a : memref<10xf32> to memref<?xf32> B "
                                       "b memref.store %x, %v[%n] : memref<?xf32>"
                                    << "440 B";
    QTest::newRow("kept by a loop") << "A scf.for %i = %n to %n step %n { a B b }" << "440 B";
    QTest::newRow("kept by a branch back")
        << "A cf.br ^loop ^loop: a B b cf.cond_br %k, ^loop, ^end ^end:" << "440 B";
    QTest::newRow("with a callee's") << "A func.call @callee() : () -> () a" << "140 B";
    QTest::newRow("too large to count")
        << "A %h = memref.alloc() : memref<4294967296x4294967296xf32> a" << "16 EiB";
    QTest::newRow("dynamic") << "A %d = memref.alloc(%n) : memref<?x2xf32> a" << "40 B + 8 B × %n";
  }
  void peak() {
    QFETCH(const QString, body);
    QFETCH(const QString, expected);
    // A capital letter allocates its buffer, and a small one uses it.
    QString text = "func.func @f(%x: f32, %n: index, %k: i1) {\n";
    for (const QString &word : body.split(' ')) {
      const qsizetype which = word.size() == 1 ? QString("abc").indexOf(word.toLower()) : -1;
      const QString pattern = word.isUpper() ? "\n%%1 = memref.alloc() : memref<%2xf32>\n"
                                             : "\nmemref.store %x, %%1[%n] : memref<%2xf32>\n";
      text += which < 0 ? word + ' ' : pattern.arg(word.toLower(), QString("1000").left(which + 2));
    }
    text += "\nreturn\n}\nfunc.func @callee() {\n%m = memref.alloc() : memref<100xi8>\nreturn\n}";
    const QString session =
        sessionOf(written("peak.mlir", text.toUtf8()), {"-p", "builtin.module()"});
    const QJsonValue function = cli({"memory", session, "--json"}).array()[0];
    QCOMPARE(function["peak"].toString(), expected);
    QCOMPARE(function["peak_bytes"].isNull(), expected.contains('%'));
  }

  void comparisonLeadsToTheFillsDestination() {
    const QString outer = sessionOf(casePath("forall-writes-outer-tensor"));
    const QString shared = sessionOf(casePath("forall-writes-shared-out"));
    const QJsonObject result = cli({"compare", outer, shared, "--json"}).object();
    VERIFY_CONTAINS(result["first_difference"]["explanation"].toString(), "linalg.fill on line 5");
    QCOMPARE(result["a"]["allocations"], 1);
    QCOMPARE(result["b"]["allocations"], 0);
    QCOMPARE(result["a"]["peak_bytes"], 32);
    QCOMPARE(cli({"compare", outer, shared, "--fail-on-regression"}).code, 0);
    QCOMPARE(cli({"compare", shared, outer, "--fail-on-regression"}).code, 5);
    QCOMPARE(cli({"compare", shared, outer}).code, 0);
  }

  void equalRunsHaveNoDifferenceAndOtherLoopsDo() {
    const QString plain = sessionOf(casePath("calls"));
    QVERIFY(cli({"compare", plain, sessionOf(casePath("calls")), "--json"})
                .json()["first_difference"]
                .isNull());
    VERIFY_CONTAINS(
        cli({"compare", plain, sessionOf(casePath("calls"), {"--preset", "affine"})}).out,
        "Lower linalg.fill");
  }

  void whatOneInputHasAndTheOtherRunMadeIsNoDifference() {
    const QString first = sessionOf(casePath("conflict"));
    const QString again = sessionOf(written("done.mlir", cli({"show", first}).out.toUtf8()));
    QCOMPARE(cli({"compare", first, again, "--json"}).object()["differences"], QJsonArray());
  }

  void aDynamicPeakThatGrewIsARegression() {
    const auto sized = [](const QString &shape) {
      const QString text =
          "func.func @f(%n: index) {\n%m = memref.alloc(%n) : memref<" + shape + "xf32>\nreturn\n}";
      return sessionOf(written("sized.mlir", text.toUtf8()), {"-p", "builtin.module()"});
    };
    QCOMPARE(cli({"compare", sized("?"), sized("?x1000"), "--fail-on-regression"}).code, 5);
    QCOMPARE(cli({"compare", sized("?x1000"), sized("?"), "--fail-on-regression"}).code, 0);
  }

  void aTensorThatWillNeedABufferCountsFromTheStart() {
    const QString session = sessionOf(casePath("unusual-reasons"));
    const QJsonValue function = cli({"memory", session, "--step", "0", "--json"}).array()[0];
    QCOMPARE(function["peak_bytes"], 32);
  }

  void aRunThatFailsIsARegression() {
    const QString passing = sessionOf(casePath("loop-swaps-buffers"), {"--preset", "fold"});
    QCOMPARE(cli({"compare", passing, sessionOf(casePath("loop-swaps-buffers"), {}, 1),
                  "--fail-on-regression"})
                 .code,
             5);
  }

  void aRunThatWasStoppedIsNoBaseline() {
    const QString stopped = sessionOf(casePath("conflict"), {"--max-steps", "2"}, 3);
    QCOMPARE(
        cli({"compare", stopped, sessionOf(casePath("conflict")), "--fail-on-regression"}).code, 0);
    QCOMPARE(cli({"suggest", stopped, "--json"}).array(), QJsonArray());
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
    const QString session =
        sessionOf(written("chain.mlir", text.toUtf8()), {"-p", "builtin.module()"});
    int exact = 0;
    for (const QJsonValue each : cli({"memory", session, "--json"}).array())
      if (!each["peak_bytes"].isNull()) {
        QCOMPARE(each["peak_bytes"].toInt(), kLength - each["function"].toString().mid(1).toInt());
        ++exact;
      }
    QVERIFY(exact > 64 && exact < kLength);
  }

  void suggestionsGiveTheirStatedCounts_data() {
    QTest::addColumn<int>("code");
    QTest::addColumn<QString>("change");
    QTest::newRow("loop-swaps-buffers") << 1 << "allow-return-allocs-from-loops";
    QTest::newRow("forall-writes-shared-out") << 0 << "cse";
    QTest::newRow("leak") << 0 << "buffer-deallocation-pipeline";
  }
  void suggestionsGiveTheirStatedCounts() {
    QFETCH(const int, code);
    QFETCH(const QString, change);
    const QString input = casePath(QTest::currentDataTag());
    const QJsonArray all = cli({"suggest", sessionOf(input, {}, code), "--json"}).array();
    QVERIFY(!all.isEmpty());
    VERIFY_CONTAINS(all[0]["pipeline"].toString(), change);
    QVERIFY(code != 0 || all[0]["copies"] == 0);
    for (const QJsonValue each : all) {
      const Finished real =
          run("mlir-opt-22", {input, "--pass-pipeline=" + each["pipeline"].toString()});
      const qsizetype clones = real.out.count("bufferization.clone");
      QCOMPARE(real.code, 0);
      QCOMPARE(each["copies"].toInt(), real.out.count("memref.copy") + clones);
      QCOMPARE(each["allocations"].toInt(), real.out.count("memref.alloc") + clones);
    }
  }

  void addedDeallocationFreesEachBufferAfterItsLastUse() {
    const QString session = sessionOf(written("two.mlir", R"(func.func private @use(memref<100xi8>)
func.func @f() {
  %a = memref.alloc() : memref<100xi8>
  call @use(%a) : (memref<100xi8>) -> ()
  %b = memref.alloc() : memref<100xi8>
  call @use(%b) : (memref<100xi8>) -> ()
  return
})"));
    VERIFY_CONTAINS(cli({"suggest", session}).out, "peak 100 B → 100 B; every buffer is freed");
  }

  void whatOnlyTheInputCanFixIsMarkedAsNotTried() {
    const QString session = sessionOf(casePath("conflict"));
    QCOMPARE(cli({"suggest", session, "--json"}).out.trimmed(), "[]");
    VERIFY_CONTAINS(cli({"suggest", session}).out,
                    "Not tried: Move tensor.extract on line 4 above tensor.insert on line 3");
  }
};

QTEST_GUILESS_MAIN(Costs)
#include "Costs.moc"
