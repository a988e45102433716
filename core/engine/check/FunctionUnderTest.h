#pragma once

#include "check/Digests.h"
#include "check/EvaluationContext.h"
#include "check/Inputs.h"
#include "check/Signature.h"

#include <set>

namespace irscope::interpreter {

/// How a function of a later step compares with the reference.
struct Judgement {
  CheckVerdict verdict = CheckVerdict::Unknown;
  std::string obstacle; ///< For `Unknown`, as a sentence.
  bool ranOutOfTime = false;
  /// The trial that differs, or else the first; and its run, if one was made.
  size_t sample = 0;
  std::optional<Execution> execution;
  size_t samplesRun = 0;
  bool isSupplemented = false;
  /// A difference with none of these is a fault.
  std::optional<Discrepancy> discrepancy;
  std::set<unsigned> overwritten;
};

/// A function under test: the inputs on which its reference version is well defined, and what it
/// does on them.
class FunctionUnderTest {
public:
  struct Sample {
    Inputs inputs;
    Execution reference;
    std::unique_ptr<Digests> digests; ///< Set if contractions are hashed.
    double seconds = 0;
    std::string_view weakness;
    /// It counts only at steps where it can be judged.
    bool isSupplement = false;
  };

  /// Callers may look at the arguments that are buffers in `declared`, which is the function as its
  /// author wrote it. Throws BadRequest.
  FunctionUnderTest(EvaluationContext &evaluation, std::shared_ptr<const Program> reference,
                    Program::Function function, mlir::FunctionOpInterface declared);

  /// Runs the reference, until it has so many trials or has spent its share of time.
  void findSamples(size_t wanted);
  /// Splat weights give uniform outputs. Then this adds a trial in which contractions are hashed.
  void addSupplement();

  [[nodiscard]] const std::string &name() const { return function_.name; }
  [[nodiscard]] const std::vector<Sample> &samples() const { return samples_; }
  /// With no trials, the run that tells best why.
  [[nodiscard]] const std::optional<Sample> &rejected() const { return rejected_; }
  [[nodiscard]] size_t rejectedCount() const { return rejectedCount_; }

  /// On all trials that there is time for, or on one. `shortTimeout` allows little more time than
  /// the reference took.
  Judgement judge(const std::shared_ptr<const Program> &program, std::optional<size_t> only,
                  bool shortTimeout = false);
  /// Goes back to the trials that were found, from those that judging has made anew to compute
  /// more. The next program may not need that.
  void restoreSamples();
  /// What to call `function` with for a trial; nothing if its signature does not match.
  [[nodiscard]] std::optional<std::vector<Argument>>
  argumentsFor(mlir::FunctionOpInterface function, size_t sample) const;
  /// Makes a trial's run again, and keeps what each value held.
  Execution preview(const std::shared_ptr<const Program> &program, size_t sample);

private:
  Sample attempt(Inputs inputs, double seconds);
  Sample attemptHashed(Inputs inputs, HashPolicy policy);
  void runReference(Sample &sample, const Options &options);
  void keepIfNew(Sample sample, size_t wanted);
  void reject(Sample sample);
  Judgement judgeSample(const std::shared_ptr<const Program> &program, size_t index,
                        const std::vector<Reading> &readings, const Options &options);
  Judgement judgeHashed(const std::shared_ptr<const Program> &program, size_t index,
                        const std::vector<Reading> &readings, double seconds);
  void compareRuns(const Sample &sample, const std::vector<Reading> &readings,
                   Judgement &judgement) const;

  EvaluationContext &evaluation_;
  std::shared_ptr<const Program> reference_;
  Program::Function function_;
  std::vector<bool> isObserved_;
  std::vector<bool> isReadOnly_;
  std::vector<Sample> samples_;
  std::map<size_t, Sample> replaced_;
  llvm::DenseSet<mlir::Operation *> ran_; ///< In any of the trials.
  std::optional<Sample> rejected_;
  size_t rejectedCount_ = 0;
};

/// Whether it returned, with no fault but undefined values among its outputs.
bool isWellDefined(const Outcome &outcome);

inline constexpr size_t kPreviewElements = 16;

} // namespace irscope::interpreter
