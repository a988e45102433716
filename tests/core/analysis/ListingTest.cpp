#include "analysis/stepping/Listing.h"
#include "support/InProcess.h"
#include "trace/Printer.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr unsigned kSeed = 22;

} // namespace

class ListingTest : public QObject {
  Q_OBJECT

private slots:
  void theListingOfAnyTwoStepsHasTheTextOfBoth() {
    const Trace trace = recordedCase("calls", preset("full")).trace;
    std::mt19937 random(kSeed);
    for (int round = 0; round < 100; ++round) {
      const auto [from, to] =
          std::minmax<StepIndex>({static_cast<StepIndex>(random() % trace.stepCount()),
                                  static_cast<StepIndex>(random() % trace.stepCount())});
      std::array<std::string, 2> texts;
      for (const analysis::Row &row : analysis::listingOf(trace, from, to, {.showsAll = true}))
        for (const bool isAfter : {false, true})
          if (const auto &cell = isAfter ? row.after : row.before) {
            texts.at(isAfter).append(size_t{2} * cell->line.depth, ' ');
            for (const Span &span : spansOf(Snapshot(trace, isAfter ? to : from), cell->line))
              texts.at(isAfter) += span.text;
            texts.at(isAfter) += '\n';
          }
      QCOMPARE(qt(texts[0]), qt(printIr(Snapshot(trace, from))));
      QCOMPARE(qt(texts[1]), qt(printIr(Snapshot(trace, to))));
    }
  }
};

IRSCOPE_TEST(ListingTest)
#include "ListingTest.moc"
