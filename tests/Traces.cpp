// The IR at any step, and listings of it.

#include "query/Listing.h"
#include "support/Support.h"
#include "trace/Printer.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr unsigned kSeed = 22;

} // namespace

class Traces : public QObject {
  Q_OBJECT

private slots:
  void anOpInsideItselfEndsEveryWalk() {
    const OpId op{2};
    Trace trace;
    trace.append({.ops = {{}, {.regionCount = 1}},
                  .places = {{0, op, BlockId{1}}},
                  .blockPlaces = {{0, BlockId{1}, op}},
                  .signatures = {{0, BlockId{1}}}});
    int visits = 0;
    Snapshot(trace, 0).walk(op, [&](OpId) { return ++visits > 0; });
    QCOMPARE(visits, 1);
    QCOMPARE(Snapshot(trace, 0).ancestors(op).size(), 1);
  }

  void aWeaveHasEveryStateOfItsLists() {
    std::mt19937 random(kSeed);
    Weave weave;
    std::vector<std::array<std::vector<uint32_t>, 3>> states(1);
    for (StepIndex step = 1; step <= 2000; ++step) {
      auto lists = states.back();
      const uint32_t item = 1 + random() % 60;
      const uint32_t list = random() % 3;
      for (std::vector<uint32_t> &each : lists)
        std::erase(each, item);
      std::vector<uint32_t> &target = lists.at(list);
      const auto at = static_cast<ptrdiff_t>(random() % 2 ? 0 : random() % (target.size() + 1));
      weave.place(step, item, list, at ? target[at - 1] : 0);
      target.insert(target.begin() + at, item);
      states.push_back(lists);
    }
    for (StepIndex step = 0; step < states.size(); ++step)
      for (const uint32_t list : {1, 2}) {
        std::vector<uint32_t> items;
        for (Weave::SlotId slot = weave.first(list); slot; slot = weave[slot].next) {
          QVERIFY(weave[slot].order > weave[weave[slot].previous].order);
          if (weave[slot].covers(step))
            items.push_back(weave[slot].item);
        }
        QCOMPARE(items, states[step].at(list));
        QCOMPARE(weave.items<uint32_t>(list, step), items);
        QCOMPARE(weave[weave.present(weave.last(list), &Weave::Slot::previous, step, step)].item,
                 items.empty() ? 0 : items.back());
      }
  }

  void laterStepsLeaveTheIrOfAnEarlierOneAsItWas() {
    const QStringList options{"--preset", "full"};
    const Recording whole = recordingOf(casePath("leak"), options);
    std::mt19937 random(kSeed);
    for (int round = 0; round < 8; ++round) {
      const StepIndex step = 1 + random() % (whole.trace.stepCount() - 1);
      const std::string reached = printIr(Snapshot(whole.trace, step));
      // A run that is stopped at this step has never seen a later one.
      const Recording played = recordingOf(
          casePath("leak"), options + QStringList{"--max-steps", QString::number(step)}, 3);
      QCOMPARE(played.trace.stepCount(), step);
      QCOMPARE(qt(reached), qt(printIr(Snapshot(played.trace, step))));
    }
  }

  void theListingOfAnyTwoStepsHasTheTextOfBoth() {
    const Trace trace = recordingOf(casePath("calls"), {"--preset", "full"}).trace;
    std::mt19937 random(kSeed);
    for (int round = 0; round < 100; ++round) {
      const auto [from, to] =
          std::minmax<StepIndex>({static_cast<StepIndex>(random() % trace.stepCount()),
                                  static_cast<StepIndex>(random() % trace.stepCount())});
      std::array<std::string, 2> texts;
      for (const query::Row &row : query::listingOf(trace, from, to, {.showsAll = true}))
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

QTEST_GUILESS_MAIN(Traces)
#include "Traces.moc"
