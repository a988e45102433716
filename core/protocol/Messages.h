#pragma once

#include "input/Settings.h"
#include "protocol/CompileTime.h"
#include "protocol/Question.h"
#include "protocol/Reduction.h"
#include "protocol/RunTime.h"
#include "protocol/StackQuestion.h"
#include "protocol/WorkerError.h"
#include "session/Playback.h"

#include "protocol/WorkerFlag.h"
#include <memory>
#include <variant>

// All that passes between irscope and its worker: one Request in, and Replies out until Finished.
// Both ends are of one build, so none of this is a format that must last.

namespace irscope::protocol {

/// Bytes that may be huge. The sender only points at them; the receiver owns them.
struct Blob {
  Blob(std::string_view bytes = {}) : bytes(bytes) {}
  std::string_view bytes;
  std::shared_ptr<const std::string> owner;
};

/// The defaults are far above what real models need.
struct Limits {
  uint32_t inputMegabytes = 1024;
  uint32_t nesting = 1000;
  uint32_t steps = 20'000'000;
  uint32_t memoryMegabytes = 16384;
  double seconds = 3600; ///< 0 is no limit.
};

/// What only the user decides about the worker. None of it is ever taken from a session.
struct WorkerOptions {
  std::vector<std::string> dialectPlugins;
  std::vector<std::string> passPlugins;
  Limits limits;
  /// If not, the kernel keeps the worker from writing files and starting programs.
  bool isTrusted = false;
  /// An unmodified opt tool to take dialects and passes from, in place of irscope-worker.
  std::string compiler;
};

/// Answered by SessionChunks.
struct Record {
  Origin origin;
  bool audit = false;
  /// Run after the pipeline. Only whether it fails is recorded.
  std::string unrecordedPipeline;
  std::optional<Question> question;
  /// Answered by a StepStack too.
  std::optional<StackQuestion> stackQuestion;
};

/// Answered by a CompileTime.
struct Profile {
  Origin origin;
};

/// Answered by a StepStack, in which each inlined call has a frame too.
struct Symbolize {
  std::vector<StackFrame> frames;
};

/// The worker prints the registered passes and their options.
struct ListPasses {};

/// Answered by SessionChunks, with an Evaluation.
struct Evaluate {
  enum class Kind : uint8_t {
    Run,
    Check,
    Compare,   ///< The second session with the first.
    CheckEach, ///< Each later session against the input of the first, with an answer for each.
  };
  Kind kind = Kind::Check;
  std::vector<Blob> sessions;
  EvaluationRequest request;
  /// For CheckEach: the step up to which each later session has to be checked.
  std::vector<StepIndex> needed;
};

/// Answered by SessionChunks, with a Playback.
struct Play {
  Blob session;
  PlayRequest request;
  EvaluationRequest limits;
};

/// Answered by a SmallerCase each time that the case shrinks.
struct Reduce {
  Origin origin; ///< Without the input.
  /// The first that shows the symptom is reduced.
  std::vector<TestCase> cases;
  Symptom symptom;
  EntryCall call;
};

/// Answered by RepairedPipelines, or else by NoRepair.
struct Repair {
  Origin origin;
  std::string crashedOn;                ///< The name of an op, if the run crashed.
  std::vector<input::Setting> settings; ///< Those to try.
};

/// Looks for what makes the last pass of a case rewrite its suspect, or with none, change anything.
/// Answered by an Enabler if it finds that.
struct Experiment {
  Origin origin; ///< Without the input.
  TestCase subject;
  std::vector<input::Setting> settings;
};

/// Answered by a RunTime.
struct Time {
  Blob session;
  EvaluationRequest request;
  uint32_t optimization = 0; ///< As in LLVM's -O2.
  bool findsShares = true;
};

/// Answered by InvalidStep.
struct FindInvalidStep {
  Blob session;
};

using Task = std::variant<Record, ListPasses, Evaluate, Play, Reduce, Repair, FindInvalidStep,
                          Profile, Symbolize, Experiment, Time>;

struct Request {
  WorkerOptions options;
  Task task;
};

/// The next bytes of a session file. Whatever a file can hold travels in the file's own format.
struct SessionChunks {
  Blob chunks;
};

struct Progress {
  std::string activity;    ///< As in "Running @main after step 12".
  StepIndex step = kNever; ///< The one that is being parsed or run.
  uint32_t trials = 0;     ///< How often a reduction or a repair has run passes so far.
};

/// A case that still shows the symptom, and is smaller than all before it.
struct SmallerCase {
  TestCase reduced;
  uint32_t ops = 0;
};

/// A pipeline that was run, and works.
struct RepairedPipeline {
  std::string pipeline;
  std::string change; ///< As in "run lower-affine before one-shot-bufferize, to remove affine.for".
  /// The text of the file at kSuggestedSchedule, if the pipeline names that.
  std::string schedule;
};

inline constexpr std::string_view kSuggestedSchedule = "suggested.schedule.mlir";

/// A setting or an earlier pass with which a pass makes a rewrite that it did not make.
struct Enabler {
  std::optional<input::Setting> setting;
  std::string firstPass; ///< In pipeline syntax. It is run before the pass.
};

struct NoRepair {
  std::string obstacle;
};

struct InvalidStep {
  StepIndex step = 0;
};

/// An override of the origin has taken effect.
struct OverrideUsed {
  uint32_t index = 0;
};

struct AuditDifference {
  std::string description;
};

/// The last reply. The status is `Ok` if the task ran to its end, whatever it found.
struct Finished {
  Outcome outcome;
  /// Set if the task could not begin.
  std::optional<WorkerError> error;
  /// Of a crash.
  std::vector<StackFrame> frames;
};

inline constexpr const char *kOutOfMemory = "the system's memory limit was reached";
/// The exit code of a worker that had no memory left to say so.
inline constexpr int kOutOfMemoryExit = 3;

using Reply =
    std::variant<SessionChunks, Progress, SmallerCase, RepairedPipeline, NoRepair, InvalidStep,
                 AuditDifference, OverrideUsed, StepStack, CompileTime, Enabler, RunTime, Finished>;
using Send = std::function<void(const Reply &)>;

/// Hands each reply to the one of `receivers` that takes its kind, if any does.
template <class... Receivers> Send receiverOf(Receivers... receivers) {
  struct All : Receivers... {
    using Receivers::operator()...;
  };
  return [all = All{std::move(receivers)...}](const Reply &reply) {
    std::visit(
        [&](const auto &each) {
          if constexpr (std::is_invocable_v<const All &, decltype(each)>)
            all(each);
        },
        reply);
  };
}

} // namespace irscope::protocol
