#include "session/EvaluationCodec.h"
#include "session/Reader.h"
#include "support/Support.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

std::string releasedSession() {
  return contentsOf(testFile("sessions/released/example.irscope")).toStdString();
}

Evaluation sample() {
  const Contents pair{"2xf32", {2}, 2, {{Number::Kind::WideSigned, 1, -1.5, 0, -2}, {}}, 3};
  const Fault fault{FaultKind::Race, OpId{3}, OpId{4}, "Two write."};
  const RunResult run{
      2,     RunStatus::Fault, "A message", "f", {pair}, {pair},
      "1\n", {fault},          1,           2,   3,      {{ValueId{2}, pair, true}}};
  RunResult later = run;
  later.step = 3;
  return {CheckResult{CheckVerdict::Differs,
                      "Short",
                      "Long",
                      "Method",
                      1,
                      4,
                      0,
                      3,
                      Discrepancy{"result 0", "1", "2"},
                      std::nullopt,
                      later,
                      {fault},
                      true,
                      true,
                      {"now overwrites argument 0"},
                      {{"f", 0}},
                      "An obstacle",
                      0,
                      "A condition",
                      7,
                      true},
          {run}};
}

} // namespace

class EvaluationsTest : public QObject {
  Q_OBJECT

private slots:
  void resultsComeBackAsTheyWereSaved() {
    const Evaluation read =
        session::readSession(session::withEvaluation(releasedSession(), sample())).evaluation;
    QCOMPARE(session::encode(read), session::encode(sample()));
    QCOMPARE(toText(read.runs[0].results[0].first[0]), "-36893488147419103231");
    QCOMPARE(read.check->sameThrough, std::optional<StepIndex>(0));
    QCOMPARE(read.check->discrepancy->after, "2");
    QVERIFY(!read.check->before);
    QCOMPARE(read.runAt(3)->faults.at(0).other, OpId{4});
    QCOMPARE(toText(read.runAt(2)->previewOf(ValueId{2})->contents),
             "[…, -36893488147419103231, ?]");
  }

  void savingNotesKeepsThem() {
    const std::string saved = session::withAnnotations(
        session::withEvaluation(releasedSession(), sample()), {.title = "Notes"});
    QCOMPARE(session::readSession(saved).evaluation.check->explanation, "Long");
    const Recording cleared = session::readSession(session::withEvaluation(saved, {}));
    QVERIFY(cleared.evaluation.empty());
    QCOMPARE(cleared.annotations.title, "Notes");
  }

  void idsThatTheSessionLacksAreRefused() {
    const std::array<void (*)(Evaluation &), 5> damages{
        [](Evaluation &each) { each.check->guilty = 9999; },
        [](Evaluation &each) { each.check->after->step = 9999; },
        [](Evaluation &each) { each.check->faults[0].other = OpId{9999}; },
        [](Evaluation &each) { each.runs[0].previews[0].value = ValueId{9999}; },
        [](Evaluation &each) { each.runs[0].results[0].count = 1; }};
    for (const auto damage : damages) {
      Evaluation evaluation = sample();
      damage(evaluation);
      QVERIFY_THROWS_EXCEPTION(session::FormatError, session::readSession(session::withEvaluation(
                                                         releasedSession(), evaluation)));
    }
  }

  void aChangedByteIsReadOrRefused() {
    const Recording recording = session::readSession(releasedSession());
    const std::string chunk = session::encode(sample());
    const std::string payload = session::Chunk{session::ChunkType::Evaluation, chunk}.payload();
    std::mt19937 random(1);
    size_t refused = 0;
    for (size_t round = 0; round < 4 * payload.size(); ++round) {
      std::string changed = payload;
      changed[round % payload.size()] = static_cast<char>(random());
      try {
        for (const RunResult &run : session::decodeEvaluation(changed, recording.trace).runs)
          QVERIFY(run.step <= recording.trace.stepCount() && !nameOf(run.status).empty());
      } catch (const session::FormatError &) {
        ++refused;
      }
    }
    QVERIFY(refused > payload.size());
  }
};

IRSCOPE_TEST(EvaluationsTest)
#include "EvaluationsTest.moc"
