#include "trace/PagedTable.h"

#include "support/Support.h"

#include <future>
#include <random>

using namespace irscope;

namespace {

constexpr unsigned kPagedSeed = 27;

struct PagedPair {
  uint32_t key = 0;
  uint32_t value = 0;

  bool operator==(const PagedPair &) const = default;
};

using SmallPages = PagedTable<PagedPair, 8, 2>;

bool holdsRows(const SmallPages &table, const std::vector<PagedPair> &rows) {
  return std::ranges::equal(table.slice(0, table.size()), rows);
}

} // namespace

class PagedTableTest : public QObject {
  Q_OBJECT

private slots:
  void aPackedTableActsAsAVector() {
    std::mt19937 random(kPagedSeed);
    SmallPages table;
    std::vector<PagedPair> rows;
    for (uint32_t key = 0; rows.size() < 3000; key += random() % 8 == 0 ? 2 : 0) {
      table.add(rows.emplace_back(PagedPair{key, static_cast<uint32_t>(random())}));
      const size_t edited = random() % rows.size();
      table.edit(edited).value = rows[edited].value = random();
      if (random() % 4 == 0)
        table.pack();
      const size_t read = random() % rows.size();
      QVERIFY(table[read] == rows[read]);
      const auto isBefore = [bound = random() % (key + 2)](PagedPair row) {
        return row.key < bound;
      };
      QCOMPARE(table.partitionPoint(isBefore), std::ranges::count_if(rows, isBefore));
    }
    auto other = std::async(std::launch::async, holdsRows, std::cref(table), std::cref(rows));
    QVERIFY(holdsRows(table, rows));
    QVERIFY(other.get());
  }

  void aCopyIsEditedApartFromItsOriginal() {
    SmallPages table;
    table.edit(99) = {1, 1};
    table.pack();
    SmallPages copy = table;
    QCOMPARE(copy[3].value, 0);
    copy.edit(3).value = 7;
    copy.edit(199) = {};
    copy.pack();
    QCOMPARE(copy[3].value, 7);
    QCOMPARE(table[3].value, 0);
    QCOMPARE(table.orDefault(199).value, 0);
  }

  void morePagesThanTheCacheHoldsAreReadRight() {
    PagedTable<uint32_t> table;
    constexpr uint32_t kRows = 3 << 20;
    for (uint32_t index = 0; index < kRows; ++index)
      table.add(index * index);
    table.pack();
    std::mt19937 random(kPagedSeed);
    for (int read = 0; read < 10000; ++read) {
      const uint32_t index = random() % kRows;
      QCOMPARE(table[index], index * index);
    }
  }
};

IRSCOPE_TEST(PagedTableTest)
#include "PagedTableTest.moc"
