#include "views/picture/Composer.h"
#include "support/Pictures.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

/// A text that leaves the sheet or covers another one.
QString misplacedIn(const Sheet &sheet) {
  std::vector<QRectF> earlier;
  for (const auto &shape : sheet.shapes)
    if (const auto *text = std::get_if<Sheet::Text>(&shape)) {
      const QRectF rect = text->rect.adjusted(1, 1, -1, -1);
      if (!QRectF({}, sheet.size).contains(rect) ||
          std::ranges::any_of(earlier, [&](const QRectF &each) { return each.intersects(rect); }))
        return text->text;
      earlier.push_back(rect);
    }
  return {};
}

} // namespace

class ComposerTest : public QObject {
  Q_OBJECT

  const Pictures pictures_;
  const analysis::Buffers buffers_{pictures_.trace};

  [[nodiscard]] Lanes lanesFor(const char *entry, bool withWhatIf) const {
    const auto run = std::make_shared<Playback>(pictures_.compiled(entry));
    return {run, std::make_shared<Playback>(pictures_.input(entry)),
            withWhatIf ? std::make_shared<Playback>(pictures_.whatIf(*run)) : nullptr};
  }

private slots:
  void noTextCoversAnotherAtAnyMomentOrSize() {
    for (const auto &[entry, withWhatIf] : {std::pair("conflict", true),
                                            {"views", true},
                                            {"threads", true},
                                            {"nest", false},
                                            {"large", false}}) {
      const Lanes lanes = lanesFor(entry, withWhatIf);
      Composer composer(pictures_.trace, buffers_, lanes);
      for (const QSizeF room : {QSizeF(660, 480), QSizeF(1300, 200), QSizeF(300, 700)}) {
        composer.fit(room, 0.9, 1.35);
        for (MomentIndex moment = 0; moment < lanes.main->moments.size(); ++moment)
          QCOMPARE(misplacedIn(composer.sheetOf(composer.stillsAt(moment, true))), "");
      }
    }
  }

  void aCellKeepsItsPlaceAsTheProgramRuns() {
    Lanes lanes = lanesFor("conflict", true);
    lanes.input = nullptr;
    Composer composer(pictures_.trace, buffers_, lanes);
    const double scale = composer.fit({660, 480}, 0.9, 1.35);
    QVERIFY(scale > 1);
    std::set<std::pair<double, double>> places;
    for (MomentIndex moment = 0; moment < lanes.main->moments.size(); ++moment) {
      const Sheet sheet = composer.sheetOf(composer.stillsAt(moment, true));
      QVERIFY(sheet.size.height() * scale <= 480);
      for (const Sheet::Spot &spot : sheet.spots)
        if (std::get<CellPlace>(spot.target) == CellPlace{1, 0, 1})
          places.emplace(spot.rect.x(), spot.rect.y());
    }
    QCOMPARE(places.size(), 1);
  }

  void aLongRowIsNotDrawnAsAMatrix() {
    const CellWindow row = windowOn({.shape = {64}, .cells = 64}, 20, 10);
    QCOMPARE(row.rows, 1);
    QCOMPARE(row.columns, 8);
    QCOMPARE(row.top * row.pitch, 16);
    const CellWindow corner = windowOn({.shape = {10, 20}, .cells = 200}, 199, 10);
    QCOMPARE(std::pair(corner.top, corner.left), (std::pair<int64_t, int64_t>(8, 16)));
    QCOMPARE(corner.rows * corner.columns, 8);
  }

  void aSessionsRunsMakeOnePictureForEachWhatIf() {
    const Lanes lanes = lanesFor("conflict", true);
    const Playbacks all{lanes.input, lanes.main, lanes.whatIf};
    QVERIFY(picturesAt(all, pictures_.trace.stepCount()) == std::vector{lanes});
    QVERIFY(picturesAt(all, 0) == std::vector{Lanes{lanes.input}});
    QVERIFY(picturesAt(all, 1).empty());
  }
};

IRSCOPE_TEST(ComposerTest)
#include "ComposerTest.moc"
