#pragma once

#include "check/Digests.h"
#include "check/Inputs.h"

namespace irscope::interpreter {

/// A set of arguments, and what the reference does on it.
struct Sample {
  Inputs inputs;
  explain::Unusual unusual = explain::Unusual::No;
  Execution run;
  std::unique_ptr<Digests> digests; ///< Set if contractions are hashed.
  double seconds = 0;
  explain::Weakness weakness = explain::Weakness::NoOutputs;
  /// It counts only at steps where it can be judged.
  bool isSupplement = false;
  /// Runs that rounded at random, and what they took to be approximated.
  std::vector<Outcome> roundedAnew;
  std::set<std::string> approximated;
};

/// The version of a function that others are compared with, and the arguments on which it is well
/// defined.
class Reference {
public:
  /// `input` has the function as its author wrote it. `later` is the version that will be compared
  /// first, or null.
  Reference(EvaluationContext &evaluation, Target target, const Program *later, Hints hints);

  /// Runs the function until it has so many samples or has spent its share of time. Throws
  /// BadRequest.
  void findSamples(size_t wanted);
  /// Splat weights give uniform outputs. Then this adds a sample in which contractions are hashed.
  void addSupplement();
  /// Each round adds one of each kind. Only the first call adds any.
  void addUnusualSamples(size_t rounds);

  /// With no policy, everything is computed.
  Sample sampleOn(Inputs inputs, std::optional<HashPolicy> policy, double seconds);
  /// Whether later versions must do the same.
  [[nodiscard]] static bool binds(const Sample &sample);

  [[nodiscard]] const std::string &name() const { return target.name; }
  [[nodiscard]] bool hasRun(mlir::Operation *op) const { return ran_.contains(op); }
  /// With no samples, the run that tells best why.
  [[nodiscard]] const std::optional<Sample> &rejected() const { return rejected_; }
  [[nodiscard]] size_t rejectedCount() const { return rejectedCount_; }

  const Target target;
  std::vector<ArgumentUse> uses;
  /// The first returns, and is the one that people see. Unusual ones come last.
  std::deque<Sample> samples;

private:
  Sample attempt(Inputs inputs, double seconds);
  void take(Sample sample, size_t wanted);
  [[nodiscard]] bool hasEnough(size_t wanted, double seconds) const;

  EvaluationContext &evaluation_;
  bool mayHash_;
  std::optional<InputMaker> maker_;
  bool hasUnusual_ = false;
  llvm::DenseSet<mlir::Operation *> ran_; ///< In any of the samples.
  std::optional<Sample> rejected_;
  size_t rejectedCount_ = 0;
  size_t takenCount_ = 0; ///< Also those that added nothing, and were dropped.
};

/// A program is large if its contractions and convolutions multiply more often than this. Those of
/// them that are worth it are then hashed.
inline constexpr int64_t kLargeMultiplications = 1'000'000'000;

/// Whether there may be contractions to hash, in a form that the later program keeps. That may be
/// null.
bool mayHash(const Program &program, const Program *later);

/// Whether it returned, with no fault but undefined values among its outputs.
bool isWellDefined(const Outcome &outcome);

/// Processor time, of forks too, so that a busy machine tries the same arguments as an idle one.
class CpuTimer {
public:
  [[nodiscard]] double seconds() const { return now() - start_; }

private:
  static double now();

  double start_ = now();
};

} // namespace irscope::interpreter
