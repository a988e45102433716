#pragma once

#include "check/Reference.h"
#include "explain/verdicts/Undecided.h"

namespace irscope::interpreter {

/// How a later version of a function compares with the reference.
struct Judgement {
  CheckVerdict verdict = CheckVerdict::Unknown;
  explain::Hindrance hindrance; ///< For `Unknown`.
  bool ranOutOfTime = false;
  /// The sample that differs, or else the first; and its run, if one was made.
  size_t sample = 0;
  std::optional<Execution> execution;
  size_t samplesRun = 0;
  bool isSupplemented = false;
  bool allowsRounding = false;
  /// The least direct one of any run on either side.
  Method method = Method::Interpreted;
  /// `Differs` with none is a fault.
  std::optional<Difference> difference;
  std::set<unsigned> overwritten;

  [[nodiscard]] bool is(CheckVerdict other) const { return verdict == other; }
};

/// Runs later versions of a function on the samples of its reference.
class Judge {
public:
  using ProgramPtr = std::shared_ptr<const Program>;

  Judge(EvaluationContext &evaluation, Target target, const Program *later, Hints hints)
      : reference(evaluation, std::move(target), later, std::move(hints)), evaluation_(evaluation) {
  }

  /// On all ordinary samples that there is time for, or on the unusual ones. `shortTimeout` allows
  /// little more time than the reference took.
  Judgement onAll(const ProgramPtr &program, bool takesUnusual, bool shortTimeout = false);
  Judgement onOne(const ProgramPtr &program, size_t sample, bool shortTimeout = false);
  /// Goes back to the samples that were found, from those that judging has made anew to compute
  /// more. The next program may not need that.
  void restoreSamples();

  /// What to call a version with; nothing if its signature does not match.
  [[nodiscard]] std::optional<std::vector<Argument>> argumentsFor(const Callee &callee,
                                                                  const Sample &sample) const;
  /// Makes a run again, and keeps what each value held.
  Execution preview(const Target &target, size_t sample, const std::optional<Focus> &focus);

  Reference reference;

private:
  Judgement judgeHashed(const Target &target, size_t index, double seconds);
  Judgement judgeComputed(const Target &target, Sample &sample, double seconds);
  Judgement compareWith(Execution execution, Sample &sample);
  std::optional<Difference> beyondRounding(const Execution &later, Sample &sample,
                                           const std::vector<Reading> &readings);
  /// Interprets a run again, under the hashes of the sample if it has any.
  Execution again(const Target &target, const Sample &sample, Options options);

  EvaluationContext &evaluation_;
  std::map<size_t, Sample> replaced_;
};

inline constexpr size_t kPreviewElements = 16;

} // namespace irscope::interpreter
