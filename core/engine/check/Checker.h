#pragma once

#include "check/Judge.h"

namespace irscope::interpreter {

/// Holds the runs of one reference program, and judges others by them.
class Checker {
public:
  using ProgramPtr = Judge::ProgramPtr;

  /// `input` has the functions as their author declared them. `later` is the program that will be
  /// judged first, whose constants help to choose arguments; it may be null.
  Checker(EvaluationContext &evaluation, const ProgramPtr &reference, const ProgramPtr &input,
          const Program *later, explain::Sides sides);

  [[nodiscard]] bool hasRunAnything() const { return !tried_.empty(); }
  /// Follows a difference back to its step, and an obstacle back to the last step before it.
  CheckResult follow(const Trace &trace, const ProgramPtr &last);
  /// For a program of another session.
  CheckResult against(const ProgramPtr &program);
  void restoreSamples();

private:
  struct StepVerdict;

  /// Returns whether it has samples.
  bool prepare(Judge &judge, bool isCovered);
  [[nodiscard]] CheckResult start(StepIndex last) const;
  StepVerdict judge(const ProgramPtr &program, bool shortTimeout = false);
  /// Where ordinary arguments agree, tries the unusual ones. Returns the first difference.
  std::optional<StepVerdict> judgeUnusual(const ProgramPtr &program, explain::Evidence &evidence);
  /// Notes in `result` how the last program fares. `trace` is null for another session's.
  void conclude(const Trace *trace, StepVerdict verdict, CheckResult &result);
  StepVerdict furthestDecided(const Trace &trace, const StepVerdict &blocked);
  void bisect(const Trace &trace, std::vector<StepIndex> steps, StepVerdict &good,
              StepVerdict &bad);
  void blame(const Trace *trace, StepVerdict bad, CheckResult &result);
  void noteAgreement(StepVerdict &verdict, CheckResult &result);
  void keepRuns(const Execution &before, const StepVerdict &after, CheckResult &result);

  EvaluationContext &evaluation_;
  ProgramPtr reference_;
  explain::Sides sides_;
  size_t samples_ = 0; ///< For each function.
  std::deque<Judge> judges_;
  std::vector<Judge *> tried_;
  /// The public functions beside a main one. They are run only once that agrees.
  std::vector<Judge *> waiting_;
  /// Those of them that the main function calls, which need not be judged by themselves too.
  std::set<const Judge *> covered_;
  std::vector<std::string> onlyCalled_;
  /// The first that has no samples, and the sentence on why something has none.
  const Judge *failed_ = nullptr;
  std::string untried_;
};

/// The last steps of passes, strictly between two steps.
std::vector<StepIndex> passEnds(const Trace &trace, StepIndex first, StepIndex last);

} // namespace irscope::interpreter
