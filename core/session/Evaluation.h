#pragma once

#include "trace/Ids.h"

#include <optional>
#include <string>
#include <vector>

// What came of running a session's IR, as plain data. Sessions hold the enumerators by number, so
// they are only ever appended.

namespace irscope {

/// One element of a value.
struct Number {
  /// `Undefined` is a cell that was never written, or poison. `Single` has a float's precision or
  /// less. A wide integer does not fit 64 bits; `real` is then the nearest double.
  enum class Kind : uint8_t {
    Undefined,
    Signed,
    Unsigned,
    Single,
    Double,
    Complex,
    WideSigned,
    WideUnsigned
  };

  [[nodiscard]] bool isWide() const { return kind >= Kind::WideSigned; }
  [[nodiscard]] bool isReal() const { return kind >= Kind::Single && !isWide(); }

  Kind kind = Kind::Undefined;
  int64_t integer = 0;
  double real = 0;
  double imaginary = 0;
  int64_t high = 0; ///< The upper half of a wide integer.
};

/// What a scalar, vector, tensor or buffer held.
struct Contents {
  std::string type; ///< With the sizes that it had, as in "4x8xf32".
  std::vector<int64_t> shape;
  uint64_t count = 0;
  std::vector<Number> first; ///< In row-major order; fewer than `count` if the rest was left out.
  uint64_t skipped = 0;      ///< How many elements come before `first`.
};

enum class FaultKind : uint8_t {
  UseAfterFree,
  DoubleFree,
  OutOfBounds,
  Uninitialized,
  ReadOnly,
  Race,
  Undefined,
  StackOverflow,
};

struct Fault {
  FaultKind kind = FaultKind::Undefined;
  OpId op{};
  OpId other{}; ///< What freed or allocated the buffer, or the other side of a race.
  std::string explanation;
};

/// The start of what a value held. A buffer's is from its last use.
struct Preview {
  ValueId value{};
  Contents contents;
  bool varies = false; ///< Its op ran more than once, and this is from one of those times.
};

enum class RunStatus : uint8_t { Ok, Fault, Unknown };

/// One run of one function of the IR after `step`.
struct RunResult {
  StepIndex step = 0;
  RunStatus status = RunStatus::Unknown;
  std::string message;
  std::string entry;
  std::vector<Contents> arguments;
  std::vector<Contents> results;
  std::string printed;
  std::vector<Fault> faults;
  uint64_t allocations = 0;
  uint64_t copies = 0;
  uint64_t peakBytes = 0;
  std::vector<Preview> previews; ///< Ordered by value.

  [[nodiscard]] const Preview *previewOf(ValueId value) const;
};

enum class CheckVerdict : uint8_t { Unknown, Same, Differs };

/// The first thing that two runs disagree on.
struct Discrepancy {
  std::string where; ///< As in "element [1, 0] of result 0".
  std::string before;
  std::string after;
};

struct OverwrittenArgument {
  std::string function;
  uint32_t argument = 0;

  bool operator==(const OverwrittenArgument &) const = default;
};

/// Whether the IR after `lastStep` behaves as the IR after `firstStep` does.
struct CheckResult {
  CheckVerdict verdict = CheckVerdict::Unknown;
  std::string summary; ///< A few words, for a status bar.
  std::string explanation;
  std::string method;
  StepIndex firstStep = 0;
  StepIndex lastStep = 0;
  /// The end of the steps that agree, on ordinary arguments if there is a `condition`.
  std::optional<StepIndex> sameThrough;
  /// The first step found to differ. Any between that of `before` and it could not be run.
  std::optional<StepIndex> guilty;
  std::optional<Discrepancy> discrepancy;
  /// For `Differs`, the runs on both sides of the guilty step. Otherwise the first and the last
  /// that were made of one function, if any.
  std::optional<RunResult> before;
  std::optional<RunResult> after;
  /// Those that the guilty step brought in, or else the input's own.
  std::vector<Fault> faults;
  bool inputFaults = false;
  bool provesLittle = false;
  /// What callers would notice though the results agree, as in "now overwrites argument 3".
  std::vector<std::string> sideEffects;
  /// The same as data. Empty in sessions of releases up to 0.1.
  std::vector<OverwrittenArgument> overwritten;
  /// For `Unknown`, the part of the explanation that says what kept the later program from running.
  std::string obstacle;
  /// Where the steps that agree begin: `firstStep`, unless that could not be run.
  std::optional<StepIndex> sameFrom;
  /// For `Differs`, a sentence if only unusual arguments show the difference.
  std::string condition;
  /// The fewest sets of arguments on which any function was compared.
  uint32_t argumentsTried = 0;
  bool leavesOutFunctions = false;
  /// If the request asks for it: a program for mlir-runner that shows the difference.
  std::string reproducer;

  /// Whether the run is the same once the guilty rewrite is left out, if that could be tried.
  std::optional<bool> confirmed;
  /// An earlier step than the guilty one, without which the run is the same.
  std::optional<StepIndex> cause;

  /// The verdict on ordinary arguments.
  [[nodiscard]] CheckVerdict ordinaryVerdict() const {
    return condition.empty() ? verdict : CheckVerdict::Same;
  }
};

/// What a session keeps.
struct Evaluation {
  std::optional<CheckResult> check;
  std::vector<RunResult> runs;

  [[nodiscard]] bool empty() const { return !check && runs.empty(); }
  /// Takes in later results, in place of those of the same kind and step.
  void merge(Evaluation later);
  /// A run of that step, whether made alone or for the check, or null.
  [[nodiscard]] const RunResult *runAt(StepIndex step) const;
};

/// What to run.
struct EvaluationRequest {

  /// The step to run, or to check; kNever is the last.
  StepIndex step = kNever;
  /// The step that a check compares with, of the reference session if there is one.
  StepIndex referenceStep = 0;
  /// Whether to look for the guilty step of a difference.
  bool bisects = true;
  bool previews = false;
  std::string entry;
  std::vector<std::string> arguments; ///< MLIR attributes.
  uint64_t seed = 0;
  /// 0 is no limit. Looking for the guilty step may take as long again.
  double seconds = 300;
  uint32_t memoryMegabytes = 4096;

  /// How many elements of each argument and result are kept.
  uint32_t mostElements = 4096;
  /// Steps whose IR crashed MLIR in an earlier attempt.
  std::vector<StepIndex> crashedSteps;
  /// Leaves out NaN, infinities, extreme values and arguments that share memory.
  bool ordinaryArguments = false;
  bool writesReproducer = false;

  [[nodiscard]] bool usesDefaultInputs() const {
    return entry.empty() && arguments.empty() && !seed;
  }
};

std::string_view nameOf(FaultKind kind);
std::string_view nameOf(RunStatus status);
std::string_view nameOf(CheckVerdict verdict);

/// The shortest text that gives the number back; "?" for an undefined one.
std::string toText(const Number &number);
/// "7", or "[1, 2, 3, …]" with at most `most` elements.
std::string toText(const Contents &contents, size_t most = 8);

} // namespace irscope
