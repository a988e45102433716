#include "cli/Arguments.h"

#include "input/Pipelines.h"
#include "jobs/RecordJob.h"
#include "jobs/Suggest.h"
#include "trace/Text.h"

#include <CLI/CLI.hpp>

namespace irscope::cli {
namespace {

constexpr const char *kFooter = R"(Passes may also be given as mlir-opt's flags:
  irscope model.mlir --one-shot-bufferize="bufferize-function-boundaries" --canonicalize

Exit codes: 0 success; 1 the pipeline failed; 2 bad usage or unreadable input; 3 a crash or a
limit; 4 the audit found a difference; 5 compare --fail-on-regression found one; 6 check found a
difference, or run met a fault; 7 run or check could not decide.)";

constexpr const char *kOpHelp = "An op id, a value such as %alloc, or line:N of the input";

/// CLI::Range would let "nan" through.
CLI::Validator seconds(double least) {
  constexpr double kMost = 1e6;
  return {[least](const std::string &text) {
            const double value = std::strtod(text.c_str(), nullptr);
            return least <= value && value <= kMost ? "" : text + " is out of range for seconds";
          },
          ""};
}

void addPluginOptions(CLI::App &app, Origin &origin) {
  app.add_option("--load-dialect-plugin", origin.dialectPlugins, "Load dialects from a library")
      ->allow_extra_args(false)
      ->type_name("FILE");
  app.add_option("--load-pass-plugin", origin.passPlugins, "Load passes from a library")
      ->allow_extra_args(false)
      ->type_name("FILE");
}

void addRecordOptions(CLI::App &app, Arguments &arguments) {
  Origin &origin = arguments.request.origin;
  jobs::Limits &limits = arguments.request.limits;
  std::map<std::string, std::string> presets;
  std::vector<std::string> names;
  for (const input::Preset &preset : input::presets()) {
    presets.emplace(preset.name, preset.pipeline);
    names.emplace_back(preset.name);
  }
  auto *pipeline =
      app.add_option("-p,--pass-pipeline", origin.pipeline, "The passes, as mlir-opt takes them");
  auto *preset = app.add_option_function<std::string>(
      "--preset",
      [&origin, presets](const std::string &name) { origin.pipeline = presets.at(name); },
      "A ready-made pipeline");
  preset->check(CLI::IsMember(names))->excludes(pipeline);
  const auto number = [&](const char *name, uint32_t &value, const char *help) {
    return app.add_option(name, value, help)
        ->check(CLI::Range(1U, kNever - 1).description(""))
        ->type_name("N");
  };
  auto *runLine = number("--run-line", arguments.runLine,
                         "Take the Nth pipeline that the file's RUN lines or reproducer offer")
                      ->excludes(pipeline, preset);
  number("--split", arguments.selection.part, "Take part N, from 1, of a file with // ----- lines");
  auto *dump = number("--dump", arguments.selection.dump,
                      "Record from dump N, from 1, of a log of IR dumps");
  number("--to-dump", arguments.selection.toDump, "Run the passes that the log shows up to dump N")
      ->needs(dump)
      ->excludes(pipeline, preset, runLine);
  app.add_flag("--upgrade", arguments.selection.upgrade,
               "Upgrade older syntax first; the file stays as it is");
  app.add_flag("--allow-unregistered-dialect", origin.allowUnregisteredDialects,
               "Accept ops of unknown dialects");
  addPluginOptions(app, origin);
  app.add_option("--timeout", limits.seconds, "Stop after this long; 0 for never")
      ->check(seconds(0))
      ->capture_default_str()
      ->type_name("SECONDS");
  number("--max-steps", limits.steps, "Stop after this many steps")->capture_default_str();
  number("--max-memory-mb", limits.memoryMegabytes, "Stop when the recorder takes more memory")
      ->capture_default_str();
  number("--max-input-mb", limits.inputMegabytes, "Refuse a larger input")->capture_default_str();
  number("--max-nesting", limits.nesting, "Refuse regions nested deeper")
      ->check(CLI::Range(1U, kMaxDepth).description(""))
      ->capture_default_str();
}

void addEvaluationOptions(CLI::App &app, Arguments &arguments) {
  EvaluationRequest &request = arguments.evaluation;
  app.add_option("--entry", request.entry, "The function to run, in place of main")->type_name("F");
  app.add_option("--arg", request.arguments, "Its next argument, as in '7 : i32'")
      ->allow_extra_args(false)
      ->type_name("VALUE");
  app.add_option("--seed", request.seed, "Make other seeded values")->type_name("N");
  app.add_option("--timeout", arguments.evaluationSeconds, "Give up after this long; 0 for never")
      ->check(seconds(0))
      ->type_name("SECONDS");
  app.add_option("--max-memory-mb", request.memoryMegabytes, "Give up when it takes more memory")
      ->check(CLI::Range(1U, kNever - 1).description(""))
      ->capture_default_str()
      ->type_name("N");
  addPluginOptions(app, arguments.request.origin);
}

void addQueries(CLI::App &app, Arguments &arguments) {
  const auto query = [&](const char *name, const char *help, bool hasJson = true) {
    CLI::App *command = app.add_subcommand(name, help);
    command->add_option("SESSION", arguments.file, "A file that `irscope record` wrote")
        ->required();
    command
        ->add_option("--max-input-mb", arguments.request.limits.inputMegabytes,
                     "Refuse a larger file")
        ->type_name("N");
    if (hasJson)
      command->add_flag("--json", arguments.json, "Print JSON");
    return command;
  };
  const auto atStep = [&](CLI::App *command) {
    command->add_option("--step", arguments.step, "0 is the input; the default is the last step")
        ->type_name("N");
    return command;
  };
  query("steps", "List the steps");
  CLI::App *show = query("show", "Print the IR after a step", false);
  atStep(show);
  show->add_option("--function", arguments.function, "Print, and read, only this function");
  atStep(query("aliases", "List the alias sets at a step"));
  atStep(query("memory", "List the buffer lifetimes and the peak at a step"));
  CLI::App *report = query("report", "Explain the root causes of the copies, and the findings");
  report->add_flag("--markdown", arguments.markdown, "Print Markdown, for a bug tracker")
      ->excludes("--json");
  report->add_flag("--all", arguments.listsAll, "List every inserted op and decision, however many")
      ->excludes("--markdown");
  query("why", "Tell an op's history, back to its source lines, and the life of its buffer")
      ->add_option("OP", arguments.second, kOpHelp)
      ->required();
  CLI::App *whyNot = query("why-not", "Tell what a pass tried on an op, and why each try failed");
  whyNot->add_option("OP", arguments.second, kOpHelp)->required();
  whyNot->add_option("--pass", arguments.pass, "A pass of the session's pipeline")
      ->required()
      ->type_name("NAME");
  addPluginOptions(*whyNot, arguments.request.origin);

  CLI::App *graph = atStep(query("graph", "Draw the op graph of a step", false));
  graph->add_option("-o,--output", arguments.output, "A .svg, .png, .pdf or .dot file")->required();
  graph
      ->add_option("--nodes", arguments.nodes,
                   "Show a function whole up to this many ops (default 100)")
      ->check(CLI::Range(1, 500).description(""))
      ->type_name("N");
  CLI::Option *whole =
      graph->add_flag("--whole", arguments.whole, "Draw the whole function, with repeats folded");
  graph->add_option("--function", arguments.function, "The function, in place of the largest")
      ->needs(whole)
      ->type_name("NAME");

  CLI::App *compare = query("compare", "Find where two sessions first decide differently");
  compare->add_option("OTHER", arguments.second, "The session to compare it with")->required();
  compare->add_flag("--fail-on-regression", arguments.failOnRegression,
                    "Exit with 5 if OTHER has more copies, allocations or peak memory");
  addEvaluationOptions(*compare, arguments);

  CLI::App *run = atStep(query("run", "Run the IR of a step"));
  CLI::App *check = query("check", "Tell whether the result behaves as the input does");
  check->add_option("--from", arguments.from, "Compare with this step, not with the input")
      ->type_name("N");
  check->add_option("--to", arguments.to, "Check this step, not the last")->type_name("N");
  for (CLI::App *command : {run, check}) {
    addEvaluationOptions(*command, arguments);
    command->add_option("-o,--output", arguments.output, "Save the session with these results");
  }

  CLI::App *suggest = query("suggest", "Run changes, and list those that help");
  suggest->add_flag("--edits", arguments.edits, "Also try edits to the input");
  auto *edited = suggest->add_option("-o,--output", arguments.output,
                                     "Write the input of the best suggestion; implies --edits");
  suggest->add_option("--pick", arguments.pick, "Write that of suggestion N, from 1")
      ->check(CLI::Range(1U, kNever - 1).description(""))
      ->needs(edited)
      ->type_name("N");
  arguments.budget = jobs::SuggestOptions().budgetSeconds;
  suggest->add_option("--budget", arguments.budget, "Stop trying after this long")
      ->check(seconds(0.001))
      ->capture_default_str()
      ->type_name("SECONDS");
  addPluginOptions(*suggest, arguments.request.origin);

  CLI::App *reduce = query("reduce", "Shrink a crash, an error or a wrong result to a small test");
  reduce->add_option("-o,--output", arguments.output, "The .mlir file to write")->required();
  reduce->add_flag("--markdown", arguments.markdown, "Also print a report for a bug tracker")
      ->excludes("--json");
  reduce
      ->add_option("--budget", arguments.reduceBudget,
                   "Keep the best after this long (default 600); 0 for never")
      ->check(seconds(0))
      ->type_name("SECONDS");
  addEvaluationOptions(*reduce, arguments);

  CLI::App *share =
      atStep(query("export", "Write a web page, slides, a lit test or a reproducer", false));
  share->add_option("-o,--output", arguments.output, "The file to write")->required();
  share
      ->add_option("--format", arguments.format,
                   "The default follows the file's ending; .mlir is lit")
      ->check(CLI::IsMember({"html", "pdf", "lit", "reproducer"}));
  share
      ->add_option("--from", arguments.from,
                   "The first step of a page or slides, in place of the tour")
      ->type_name("N");
  share->add_option("--to", arguments.to, "Their last step")->type_name("N");
}

void describe(CLI::App &app, Arguments &arguments) {
  app.set_version_flag("--version", "irscope " IRSCOPE_VERSION);
  app.footer(kFooter);
  app.require_subcommand(0, 1);
  app.add_option("FILE", arguments.file,
                 "MLIR, a log of IR dumps, a session or a folder of them, to open in the window");
  app.add_option("--step", arguments.step, "Open at this step")->type_name("N");
  app.add_option("--lesson", arguments.lesson, "Open a lesson, by its name or its file")
      ->excludes("FILE");
  app.add_option("--size", arguments.size, "The window's size, as 1600x1000");
  app.add_option("--screenshot", arguments.screenshot,
                 "Save the window once it has settled, and exit");
  app.add_option("--theme", arguments.theme, "The default follows the system")
      ->check(CLI::IsMember({"light", "dark"}));
  addRecordOptions(app, arguments);

  CLI::App *record =
      app.add_subcommand("record", "Run a pipeline and save every rewrite as a session");
  record
      ->add_option("INPUT", arguments.file, "MLIR text or bytecode, or a log; - is standard input")
      ->required();
  record->add_option("-o,--output", arguments.output, "The session to write")->required();
  record->add_flag("--audit", arguments.request.audit,
                   "Check the recording against the live IR after every step");
  addRecordOptions(*record, arguments);
  CLI::App *capture =
      app.add_subcommand("capture", "Run a compiler as it is, and save each of its runs of passes");
  capture->add_option("-o,--output", arguments.output, "The folder for the sessions")->required();
  capture->add_flag("--every-process", arguments.capturesEverywhere,
                    "For a program that loads MLIR only as it runs");
  capture->add_option("COMMAND", arguments.commandLine, "After --, the compiler and its arguments")
      ->required();
  addQueries(app, arguments);

  CLI::App *lessons = app.add_subcommand("lessons", "List the lessons, or check one");
  lessons->add_flag("--json", arguments.json, "Print JSON");
  auto *check = lessons->add_option("--check", arguments.lesson,
                                    "Record this lesson file and test its claims");
  lessons->add_option("-o,--output", arguments.output, "Save the checked lesson as a session")
      ->needs(check);
  app.add_subcommand("upgrade", "Print a file with its older syntax upgraded")
      ->add_option("INPUT", arguments.file, "MLIR text; - is standard input")
      ->required();
}

} // namespace

std::variant<Arguments, int> parseArguments(int count, char **words) {
  Arguments arguments;
  CLI::App app("Visualizer and stepping debugger for MLIR.", "irscope");
  describe(app, arguments);

  std::vector<std::string> rest(words + 1, words + count);
  const auto named = app.get_subcommands(
      [&](CLI::App *each) { return !rest.empty() && each->check_name(rest[0]); });
  CLI::App *command = named.empty() ? &app : named.front();
  std::string passes;
  if (command->get_option_no_throw("--pass-pipeline")) {
    input::Flags &flags = arguments.flags =
        input::splitFlags(rest, [&](const std::string &name) -> std::optional<int> {
          const CLI::Option *own =
              command->get_option_no_throw((name.size() > 1 ? "--" : "-") + name);
          // The window drops the output file of a pasted mlir-opt command.
          if (!own && name == "o")
            return 1;
          return own ? std::optional(own->get_items_expected_max() > 0 ? 1 : 0) : std::nullopt;
        });
    rest = std::move(flags.rest);
    passes = std::move(flags.passes);
    arguments.request.verifiesEach = flags.verifiesEach;
    if (!flags.unsupported.empty())
      jobs::refuseFlag(flags.unsupported);
    if (const auto output = std::ranges::find(rest, "-o"); command == &app && output != rest.end())
      rest.erase(output, std::min(output + 2, rest.end()));
  }
  try {
    if (command == &app && rest.size() > 1 && !rest[0].starts_with('-') &&
        !CLI::ExistingPath(rest[0]).empty())
      throw CLI::ValidationError(concat("'", rest[0], "' is neither a command nor a file"));
    std::ranges::reverse(rest);
    app.parse(rest);
    if (!passes.empty() && (arguments.runLine || arguments.selection.toDump ||
                            !arguments.request.origin.pipeline.empty()))
      throw CLI::ValidationError(concat("'", passes,
                                        "' is no option of irscope, and pass flags cannot be "
                                        "combined with a pipeline"));
    if (arguments.flags.runsReproducer &&
        (!passes.empty() || arguments.runLine || !arguments.request.origin.pipeline.empty()))
      throw CLI::ValidationError("--run-reproducer cannot be combined with other passes");
    if (!passes.empty() && arguments.file.empty())
      throw CLI::ValidationError(
          concat("'", passes, "' is no option of irscope, and passes need a file"));
  } catch (const CLI::ParseError &error) {
    return app.exit(error) ? static_cast<int>(jobs::Exit::BadInput) : 0;
  }
  if (!passes.empty())
    arguments.request.origin.pipeline = passes;
  if (!app.get_subcommands().empty())
    arguments.command = app.get_subcommands().front()->get_name();
  return arguments;
}

} // namespace irscope::cli
