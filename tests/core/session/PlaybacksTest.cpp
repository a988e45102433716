#include "explain/playback/Narrator.h"
#include "session/PlaybackCodec.h"
#include "session/Reader.h"
#include "support/Pictures.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

class PlaybacksTest : public QObject {
  Q_OBJECT

  const Pictures pictures_;
  const Playback run_ = pictures_.compiled("threads");
  const Playback whatIf_ = pictures_.whatIf(run_);

  [[nodiscard]] Playbacks savedAndRead(const Playback &run) const {
    const std::string once =
        session::withPlaybacks(pictures_.bytes, {std::make_shared<Playback>(run_)});
    return session::playbacksIn(session::withPlaybacks(once, {std::make_shared<Playback>(run)}),
                                pictures_.trace);
  }

private slots:
  void aReleasedLessonKeepsItsRunsAndItsExercise() {
    const std::string bytes =
        contentsOf(testFile("sessions/format-3-lesson.irscope")).toStdString();
    const Recording recording = session::readSession(bytes);
    QCOMPARE(recording.annotations.exercise.sameAs, Exercise::SameAs::Input);
    QVERIFY(!recording.annotations.exercise.hints.empty());
    const Playbacks runs = session::playbacksIn(bytes, recording.trace);
    QVERIFY(std::ranges::any_of(runs, [](const auto &run) {
      return run->request.whatIf.kind != WhatIf::Kind::Nothing && !run->moments.empty();
    }));
  }

  void aRunOfANewerIrscopeIsPassedOverAndKept() {
    auto newer = std::make_shared<Playback>(run_);
    newer->moments.back().kind = static_cast<ExecutedOp::Kind>(200);
    const std::string bytes =
        session::withPlaybacks(pictures_.bytes, {newer, std::make_shared<Playback>(whatIf_)});
    const Playbacks known = session::playbacksIn(bytes, pictures_.trace);
    QCOMPARE(known.size(), 1);
    QCOMPARE(session::withPlaybacks(bytes, known), bytes);
  }

  void aRunComesBackAsItWasSaved() {
    const Playbacks read = savedAndRead(whatIf_);
    QCOMPARE(read.size(), 1);
    QCOMPARE(session::encode(*read.front()), session::encode(whatIf_));
    QCOMPARE(read.front()->request.whatIf.kind, WhatIf::Kind::Hoisted);
    QCOMPARE(read.front()->faults.at(0).kind, FaultKind::Race);
  }

  void whatTheSessionLacksIsRefused() {
    const std::array<void (*)(Playback &), 5> damages{
        [](Playback &each) { each.request.step = 9999; },
        [](Playback &each) { each.moments[1].op = OpId{9999}; },
        [](Playback &each) { each.bindings[0].value = ValueId{9999}; },
        [](Playback &each) { each.accesses[0].store = 9999; },
        [](Playback &each) { each.values[0].cell = 9999; }};
    for (const auto damage : damages) {
      Playback damaged = run_;
      damage(damaged);
      QVERIFY_THROWS_EXCEPTION(session::FormatError, std::ignore = savedAndRead(damaged));
    }
  }

  void aChangedByteIsToldOfOrRefused() {
    const std::string chunk = session::encode(whatIf_);
    const std::string payload = session::Chunk{session::ChunkType::Playback, chunk}.payload();
    std::mt19937 random(1);
    size_t refused = 0;
    for (size_t place = 0; place < payload.size(); ++place) {
      std::string changed = payload;
      changed[place] = static_cast<char>(changed[place] ^ (1U << random() % 8));
      try {
        const Playback run = session::decodePlayback(changed, pictures_.trace);
        const explain::Narrator narrator(pictures_.trace, run, &run_);
        for (MomentIndex moment = 0; moment < run.moments.size(); ++moment)
          QVERIFY(!narrator.describe(narrator.at(moment)).empty());
      } catch (const session::FormatError &) {
        ++refused;
      }
    }
    QVERIFY(refused > payload.size() / 8);
  }
};

IRSCOPE_TEST(PlaybacksTest)
#include "PlaybacksTest.moc"
