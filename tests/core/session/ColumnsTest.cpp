#include "session/Columns.h"
#include "session/Chunks.h"
#include "support/Support.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr unsigned kSeed = 22;

} // namespace

class ColumnsTest : public QObject {
  Q_OBJECT

private slots:
  void anyCellsComeBackFromTheirColumns() {
    std::mt19937 random(kSeed);
    std::vector<std::array<uint32_t, 3>> rows(3000);
    for (uint32_t index = 0; auto &row : rows)
      row = {static_cast<uint32_t>(random()), static_cast<uint32_t>(random() % 12 * 1000 + ++index),
             static_cast<uint32_t>(random() % 40) - 20};
    const std::string packed = session::packColumns({std::as_bytes(std::span(rows)), 3});
    const auto unpack = [](std::string_view bytes, auto &into) {
      session::unpackColumns(bytes, 3, {std::as_writable_bytes(std::span(into)), into[0].size()});
    };
    // As a later release with one more column, and an earlier one with fewer, would read them.
    std::vector<std::array<uint32_t, 4>> wider(rows.size());
    std::vector<std::array<uint32_t, 1>> narrower(rows.size());
    unpack(packed, wider);
    unpack(packed, narrower);
    for (size_t index = 0; index < rows.size(); ++index) {
      QVERIFY((wider[index] == std::array{rows[index][0], rows[index][1], rows[index][2], 0U}));
      QCOMPARE(narrower[index][0], rows[index][0]);
    }
    QVERIFY_THROWS_EXCEPTION(session::FormatError,
                             unpack(packed.substr(0, packed.size() - 1), wider));
  }
};

IRSCOPE_TEST(ColumnsTest)
#include "ColumnsTest.moc"
