#include "support/Support.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr unsigned kWeaveSeed = 22;

} // namespace

class WeaveTest : public QObject {
  Q_OBJECT

private slots:
  void aWeaveHasEveryStateOfItsLists() {
    std::mt19937 random(kWeaveSeed);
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
};

IRSCOPE_TEST(WeaveTest)
#include "WeaveTest.moc"
