#pragma once

#include "input/Flags.h"
#include "jobs/Request.h"

#include <variant>

namespace irscope::cli {

/// The command line, parsed. Each command reads the fields that it has options for.
struct Arguments {
  std::string command; ///< Empty for the window.
  std::string file;
  std::string second; ///< The other session of `compare`, or the op of `why`.
  std::string pass;
  std::string output;
  std::optional<StepIndex> step;
  bool json = false;
  bool markdown = false;
  bool listsAll = false;

  jobs::Request request; ///< Without the input. An empty pipeline is the default one.
  jobs::Selection selection;
  uint32_t runLine = 0;
  input::Flags flags; ///< Those of mlir-opt.

  std::vector<std::string> commandLine; ///< What `capture` runs.
  bool capturesEverywhere = false;

  EvaluationRequest evaluation;
  std::optional<double> evaluationSeconds;

  std::string size;
  std::string screenshot;
  std::string lesson;
  std::string theme;
  std::string function;
  std::string format;
  std::optional<StepIndex> from;
  std::optional<StepIndex> to;
  uint32_t nodes = 0;
  bool whole = false;
  double budget = 0;
  bool edits = false;
  uint32_t pick = 1;
  std::optional<double> reduceBudget;
  bool failOnRegression = false;
};

/// The arguments, or the exit code after help, the version or an error has been printed.
std::variant<Arguments, int> parseArguments(int count, char **words);

} // namespace irscope::cli
