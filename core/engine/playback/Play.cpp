#include "playback/Play.h"

#include "explain/playback/Refusals.h"
#include "explain/verdicts/Undecided.h"
#include "playback/PlaybackRecorder.h"
#include "playback/SmallArguments.h"

namespace irscope::interpreter {
namespace {

constexpr size_t kMostResultElements = 4096;
/// A few tenths of a second's worth.
constexpr int64_t kMostMultiplications = 300'000'000;

std::vector<Contents> contentsOf(const std::vector<Datum> &data) {
  constexpr size_t kLeastElements = 16;
  std::vector<Contents> all;
  all.reserve(data.size());
  for (const Datum &each : data)
    all.push_back(each.contents(std::max(kMostResultElements / data.size(), kLeastElements)));
  return all;
}

void noteEnding(const Outcome &outcome, const Variant &variant, Playback &playback) {
  playback.status = outcome.status();
  playback.returned = outcome.ending == Ending::Returned;
  playback.message =
      outcome.isLarge ? explain::tooLargeForPicture(named(outcome.stoppedAt)) : outcome.message;
  playback.results = contentsOf(outcome.results);
  playback.finalArguments = contentsOf(outcome.finalArguments);
  playback.printed = outcome.printed.text;
  for (const OpFault &fault : outcome.faults)
    playback.faults.push_back(
        {fault.kind, variant.idOf(fault.op), variant.idOf(fault.other), fault.explanation});
}

} // namespace

Playback play(const Recording &recording, const PlayRequest &request,
              const Environment &environment) {
  const Trace &trace = recording.trace;
  Playback playback{request};
  const StepIndex step = playback.request.step = stepIn(trace, request.step);

  EvaluationContext evaluation(environment);
  const std::shared_ptr<const Program> program = evaluation.load(trace, step);
  const std::vector<Program::Function> entries = entriesFor(*program, {.entry = request.entry});
  if (entries.empty()) {
    playback.message = explain::whyNothingToRun(nameOfStep(step), program->problem());
    return playback;
  }
  Program::Function entry = entries.front();
  playback.function = program->idOf(entry.op);
  const SmallArguments arguments = smallArguments(
      evaluation, step ? evaluation.load(trace, 0) : program, entry, request.arguments);
  for (const auto [parameter, text] : llvm::zip(entry.op.getArguments(), arguments.texts))
    playback.arguments.push_back({program->idOf(parameter), text});

  const Variant variant(*program, request.whatIf);
  if (!variant.problem().empty()) {
    playback.message = variant.problem();
    return playback;
  }
  PlaybackRecorder recorder({trace, step}, variant, playback);
  evaluation.restartClock();
  Options options = evaluation.options(evaluation.secondsLeft());
  options.mostMultiplications = kMostMultiplications;
  options.observer = &recorder;
  const Execution execution =
      evaluation.interpret({program, entry.name, entry.op, program}, arguments.values, options);
  noteEnding(execution.outcome, variant, playback);
  recorder.finish(execution.outcome);
  return playback;
}

} // namespace irscope::interpreter
