#pragma once

#include "session/Annotations.h"
#include "session/Evaluation.h"
#include "session/Override.h"
#include "support/LazyText.h"
#include "trace/Trace.h"

#include <optional>

namespace irscope {

enum class InputKind : uint8_t {
  Mlir,
  Source, ///< In the language of another compiler, which made the IR from it.
  Log,    ///< Of IR dumps. Which op continues which is inferred.
};

/// A file of transform ops that the pipeline names.
struct ScheduleFile {
  std::string path; ///< As MLIR opens it.
  std::string text;

  bool operator==(const ScheduleFile &) const = default;
};

/// What was run: all that is needed to run it again, but for plugins.
struct Origin {
  std::string inputName;
  LazyText input; ///< Text or bytecode.
  std::string pipeline;
  std::string mlirVersion;
  std::string recorderVersion;
  bool allowUnregisteredDialects = false;
  /// For the record only: opening a session never loads them.
  std::vector<std::string> dialectPlugins;
  std::vector<std::string> passPlugins;
  InputKind inputKind = InputKind::Mlir;
  /// The name of the program that ran the passes, if irscope did not.
  std::string compiler;
  bool verifiesEach = true;
  std::vector<ScheduleFile> schedules;
  std::vector<Override> overrides;
  /// The name of the opt tool that was the worker, if one was. It is for the record only, too.
  std::string optTool;
};

enum class Status : uint8_t { Ok, Failed, Crashed, Limit };

/// What the kernel kept a confined pipeline from doing.
enum class Denial : uint8_t { None, WriteFile, StartProgram };

/// How the run ended.
struct Outcome {
  Status status = Status::Ok;
  std::string message;
  /// What was under way when it ended early.
  std::string pass;
  std::string activity;
  /// The op that the diagnostic is about, or else the one in hand.
  OpId op{};
  std::string stack;
  bool cancelled = false;
  /// Known also for an op that no step holds. Empty in older sessions.
  std::string opName;
  /// The message is the verifier's, on what the pass left.
  bool failsToVerify = false;
  /// The step after which the IR never verifies again; 0 if that is not known.
  StepIndex invalidFrom = 0;
  Denial denial = Denial::None;
  /// False if the pass failed silently, so that the message is irscope's own.
  bool hasDiagnostic = true;
  /// If a driver kept returning to the same IR: the names that the steps of its cycle would have.
  std::vector<std::string> cycle;
};

inline std::string_view nameOf(Status status) {
  switch (status) {
  case Status::Ok:
    return "ok";
  case Status::Failed:
    return "failed";
  case Status::Crashed:
    return "crashed";
  case Status::Limit:
    break;
  }
  return "limit";
}

struct Recording {
  Origin origin;
  Trace trace;
  /// Missing while the recorder runs, and in a session that was cut off.
  std::optional<Outcome> outcome;
  Annotations annotations;
  Evaluation evaluation;

  [[nodiscard]] bool succeeded() const { return outcome && outcome->status == Status::Ok; }
  /// Whether irscope can run passes on the input.
  [[nodiscard]] bool hasMlirInput() const { return origin.inputKind == InputKind::Mlir; }
  /// A session that was cut off counts as having reached a limit.
  [[nodiscard]] Outcome ending() const { return outcome.value_or(Outcome{Status::Limit}); }
};

} // namespace irscope
