#include "../Running.h"

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class ArrayTest : public QObject {
  Q_OBJECT

  static Array counting(Indices sizes) {
    const Array array = Array::make(elementOf(typeOf("i32")), sizes);
    for (int64_t position = 0; position < array.count(); ++position)
      array.setFlat(position, Scalar::ofInteger(position));
    return array;
  }

private slots:
  void viewsShareTheirCells() {
    const Array array = counting({3, 4});
    const Array part = array.slice({2, 1}, {2, 2}, {-1, 2}).permuted({1, 0});
    QCOMPARE(textOf(Datum(part)), "[9, 5, 11, 7]");
    fill(part, Scalar::ofInteger(-1));
    QCOMPARE(textOf(Datum(array.row(1))), "[4, -1, 6, -1]");
  }

  void copiesOverItself() {
    const Array array = counting({5});
    copy(array.slice({0}, {4}), array.slice({1}, {4}));
    QCOMPARE(textOf(Datum(array)), "[0, 0, 1, 2, 3]");
  }

  void tellsInterleavedViewsApart() {
    const Array array = counting({8});
    QVERIFY(!shareCells(array.slice({0}, {4}, {2}), array.slice({1}, {4}, {2})));
    QVERIFY(shareCells(array.slice({0}, {4}, {2}), array.slice({1}, {3}, {3})));
  }

  void seededCellsNeedNoMemory() {
    const Array huge = Array::make(elementOf(typeOf("f32")), {1 << 20, 1 << 20}, Seeding{3});
    QCOMPARE(Datum(huge.clone()).firstUnlike(Datum(huge)), huge.count());
    QVERIFY(!huge.buffer->data());
  }

  void findsTheFirstUnlikeElement() {
    const Array seeded = Array::make(elementOf(typeOf("i8")), {2000}, Seeding{3});
    const Array changed = seeded.clone();
    changed.setFlat(700, Scalar::ofInteger(100));
    changed.setFlat(1500, {seeded.flat(1500).bits, 1});
    QCOMPARE(Datum(seeded).firstUnlike(Datum(changed)), 700);
    QCOMPARE(Datum(seeded).firstUnlike(Datum(changed), 701), 1500);
    QCOMPARE(Datum(seeded).firstUnlike(Datum(changed), 1501), 2000);
  }
};

IRSCOPE_TEST(ArrayTest)
#include "ArrayTest.moc"
