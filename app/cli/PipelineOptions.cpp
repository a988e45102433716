#include "cli/PipelineOptions.h"

#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "support/Text.h"

namespace irscope::cli {

void PipelineOptions::declare(CLI::App &command) {
  Origin &origin = request.origin;
  client::Limits &limits = worker.limits;
  std::vector<std::string> names;
  for (const input::Preset &preset : input::presets())
    names.emplace_back(preset.name);
  auto *pipeline = command.add_option("-p,--pass-pipeline", origin.pipeline,
                                      "The passes, as mlir-opt takes them");
  auto *preset = command.add_option_function<std::string>(
      "--preset",
      [&origin](const std::string &name) {
        origin.pipeline = std::ranges::find(input::presets(), name, &input::Preset::name)->pipeline;
      },
      "A ready-made pipeline");
  preset->check(CLI::IsMember(names))->excludes(pipeline);
  auto *offered = addCount(command, "--run-line", runLine,
                           "Take the Nth pipeline that the file's RUN lines or reproducer offer")
                      ->excludes(pipeline, preset);
  addCount(command, "--split", selection.part,
           "Take part N, from 1, of a file with // ----- lines");
  auto *dump = addCount(command, "--dump", selection.dump,
                        "Record from dump N, from 1, of a log of IR dumps");
  addCount(command, "--to-dump", selection.toDump, "Run the passes that the log shows up to dump N")
      ->needs(dump)
      ->excludes(pipeline, preset, offered);
  command.add_flag("--upgrade", selection.upgrade,
                   "Upgrade older syntax first; the file stays as it is");
  command.add_flag("--allow-unregistered-dialect", origin.allowUnregisteredDialects,
                   "Accept ops of unknown dialects");
  addWorkerOptions(command, worker);
  addSeconds(command, "--timeout", limits.seconds, "Stop after this long; 0 for never");
  addCount(command, "--max-steps", limits.steps, "Stop after this many steps")
      ->capture_default_str();
  addCount(command, "--max-memory-mb", limits.memoryMegabytes,
           "Stop when the recorder takes more memory")
      ->capture_default_str();
  addCount(command, "--max-input-mb", limits.inputMegabytes, "Refuse a larger input")
      ->capture_default_str();
  addCount(command, "--max-nesting", limits.nesting, "Refuse regions nested deeper")
      ->check(CLI::Range(1U, kMaxDepth).description(""))
      ->capture_default_str();
}

void PipelineOptions::takeOwnWords(const CLI::App &command, std::vector<std::string> &words) {
  flags = input::splitFlags(words, [&](const std::string &name) -> std::optional<int> {
    if (name == "o")
      return 1;
    const CLI::Option *own = command.get_option_no_throw((name.size() > 1 ? "--" : "-") + name);
    return own ? std::optional(own->get_items_expected_max() > 0 ? 1 : 0) : std::nullopt;
  });
  words = std::move(flags.rest);
  request.origin.verifiesEach = flags.verifiesEach;
  if (!flags.unsupported.empty())
    client::refuseFlag(flags.unsupported);
  // The window drops the output file of a pasted mlir-opt command.
  if (const auto output = std::ranges::find(words, "-o");
      !command.get_option_no_throw("-o") && output != words.end())
    words.erase(output, std::min(output + 2, words.end()));
}

void PipelineOptions::complete() {
  std::string &pipeline = request.origin.pipeline;
  if (flags.runsReproducer && (!flags.passes.empty() || runLine || !pipeline.empty()))
    throw CLI::ValidationError("--run-reproducer cannot be combined with other passes");
  if (flags.passes.empty())
    return;
  if (runLine || selection.toDump || !pipeline.empty())
    throw CLI::ValidationError(
        concat("'", flags.passes,
               "' is no option of irscope, and pass flags cannot be combined with a pipeline"));
  if (file.empty())
    throw CLI::ValidationError(
        concat("'", flags.passes, "' is no option of irscope, and passes need a file"));
  pipeline = flags.passes;
}

std::optional<input::Offer> PipelineOptions::offerIn(std::string_view text) const {
  if (runLine)
    return client::runLineOf(text, file, runLine);
  if (!flags.runsReproducer)
    return std::nullopt;
  if (std::optional<input::Offer> offer = input::reproducerOf(text))
    return offer;
  throw UserError(
      concat("--run-reproducer finds no reproducer in ", file == "-" ? "<stdin>" : file));
}

client::RecordRequest PipelineOptions::requestFor(std::string text) const {
  client::RecordRequest made = request;
  Origin &origin = made.origin;
  origin.inputName = file == "-" ? "<stdin>" : file;
  if (flags.splitsInput && !selection.part && input::partsOf(text).size() > 1)
    throw UserError("--split-input-file makes a run of each part, and a session holds one run. "
                    "--split N records one part, and irscope-opt all of them");
  if (flags.verifiesDiagnostics && text.find("expected-") != std::string::npos)
    client::refuseFlag("--verify-diagnostics");
  const std::optional<input::Offer> offer = offerIn(text);
  if (offer)
    client::takeOffer(*offer, made);
  if (offer && !offer->endsBefore.empty())
    warn(concat("the pipe of ", offer->source, " goes through ", offer->endsBefore,
                ", so the passes after that are left out"));
  const bool hasChosenPasses = !origin.pipeline.empty();
  if (!hasChosenPasses)
    origin.pipeline = input::presets().front().pipeline;
  client::takeInput(std::move(text), selection, hasChosenPasses, made);
  return made;
}

} // namespace irscope::cli
