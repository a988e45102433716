#include "cli/Commands.h"

#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "session/Reader.h"
#include "trace/Text.h"

#include <iostream>

namespace irscope::cli {

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return shown;
}

void printLine(std::string_view text) { std::cout << printable(text) << '\n'; }
void warn(std::string_view text) { std::cerr << "irscope: " << printable(text) << '\n'; }

void readSessionFile(const std::string &path, const Arguments &arguments,
                     const std::function<void(const jobs::SessionFile &)> &read) {
  try {
    read(jobs::openSession(path, arguments.request.limits.inputMegabytes));
  } catch (const session::FormatError &error) {
    const bool isMlir = path.ends_with(".mlir") || path.ends_with(".mlirbc");
    throw UserError(
        concat(path, ": ", error.what(), isMlir ? "; make one with `irscope record`" : ""));
  }
}

void warnIfCutOff(const std::string &path, const Recording &recording) {
  if (!recording.outcome)
    warn(concat(path, " is cut off; it holds the first ",
                counted(recording.trace.stepCount(), "step")));
}

Session loadSession(const std::string &path, const Arguments &arguments) {
  Session loaded;
  readSessionFile(path, arguments, [&](const jobs::SessionFile &file) {
    loaded = {file.whole, session::readSession(file.stripped)};
  });
  warnIfCutOff(path, loaded.recording);
  return loaded;
}

Recording load(const std::string &path, const Arguments &arguments) {
  return loadSession(path, arguments).recording;
}

Session loadRunSession(const std::string &path, const Arguments &arguments) {
  Session session = loadSession(path, arguments);
  if (session.recording.isLog())
    throw UserError(concat(path, " is a log of dumps, which holds only text; record from one of ",
                           "them with --dump N, or make it with --mlir-print-op-generic"));
  return session;
}

Recording loadRun(const std::string &path, const Arguments &arguments) {
  return loadRunSession(path, arguments).recording;
}

void checkOutput(const std::string &path, std::initializer_list<std::string> inputs) {
  std::error_code absent;
  for (const std::string &input : inputs)
    if (std::filesystem::is_regular_file(path, absent) &&
        std::filesystem::equivalent(path, input, absent))
      throw UserError(concat("writing ", path, " would overwrite its input"));
}

StepIndex checkedStep(StepIndex count, std::optional<StepIndex> step) {
  if (step > count)
    throw UserError(
        concat("there is no step ", step.value_or(0), ": the session has steps 0 to ", count));
  return step.value_or(count);
}

StepIndex checkedStep(const Trace &trace, std::optional<StepIndex> step) {
  return checkedStep(trace.stepCount(), step);
}

jobs::Request requestFor(const Arguments &arguments, std::string text) {
  jobs::Request request = arguments.request;
  Origin &origin = request.origin;
  origin.inputName = arguments.file == "-" ? "<stdin>" : arguments.file;
  const input::Flags &flags = arguments.flags;
  if (flags.splitsInput && !arguments.selection.part && input::partsOf(text).size() > 1)
    throw UserError("--split-input-file makes a run of each part, and a session holds one run. "
                    "--split N records one part, and irscope-opt all of them");
  if (flags.verifiesDiagnostics && text.find("expected-") != std::string::npos)
    jobs::refuseFlag("--verify-diagnostics");
  std::optional<input::Offer> offer;
  if (arguments.runLine)
    offer = jobs::runLineOf(text, arguments.file, arguments.runLine);
  else if (flags.runsReproducer)
    offer = input::reproducerOf(text);
  if (flags.runsReproducer && !offer)
    throw UserError(concat("--run-reproducer finds no reproducer in ", origin.inputName));
  if (offer)
    jobs::takeOffer(*offer, request);
  if (offer && !offer->endsBefore.empty())
    warn(concat("the pipe of ", offer->source, " goes through ", offer->endsBefore,
                ", so the passes after that are left out"));
  const bool hasChosenPasses = !origin.pipeline.empty();
  if (!hasChosenPasses)
    origin.pipeline = input::presets().front().pipeline;
  jobs::takeInput(std::move(text), arguments.selection, hasChosenPasses, origin);
  return request;
}

} // namespace irscope::cli
