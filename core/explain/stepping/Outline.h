#pragma once

#include "trace/Trace.h"

#include <array>
#include <optional>
#include <set>

namespace irscope::explain {

struct Finding;

/// Steps that follow one another in one entry of the pipeline, and in one stage of One-Shot
/// Bufferize. A pass that only refused hoists has no steps: `last` is then the step before it.
struct Phase {
  PassId pass{};
  std::string_view stage; ///< Empty in other passes.
  StepIndex first = 0;
  StepIndex last = 0;
};

/// A hoist that something stopped. It changes nothing, so it lies between two steps.
struct Refusal {
  StepIndex step = 0; ///< The one before it.
  uint32_t hoist = 0; ///< Among the trace's HoistRows.
  uint32_t phase = 0;
};

/// Steps that are worth a mark on the timeline.
enum class Landmark : uint8_t { Copy, Cast, Hoist, Finding, Unsafe };

/// The steps grouped for people. It grows with its trace.
class Outline {
public:
  /// Takes in the steps that are new since the last call.
  void extend(const Trace &trace);

  [[nodiscard]] StepIndex stepCount() const { return stepCount_; }
  /// In the order of their steps.
  [[nodiscard]] const std::vector<Phase> &phases() const { return phases_; }
  /// For a step from 1.
  [[nodiscard]] size_t phaseOf(StepIndex step) const;
  [[nodiscard]] const std::vector<Refusal> &refusals() const { return refusals_; }

  /// In order. There are no findings before `setFindings`.
  [[nodiscard]] const std::vector<StepIndex> &landmarks(Landmark kind) const {
    return landmarks_.at(static_cast<size_t>(kind));
  }
  [[nodiscard]] bool is(StepIndex step, Landmark kind) const;
  void setFindings(const std::vector<Finding> &findings);

  /// The steps of one pass. Passes that take turns, function by function, are one stretch.
  struct Stretch {
    StepIndex first = 0;
    StepIndex last = 0;
    std::string title;
  };
  [[nodiscard]] std::vector<Stretch> stretches(const Trace &trace) const;

  /// The nearest step in a direction (1 or -1), or else the end in that direction.
  [[nodiscard]] static StepIndex nextRewrite(const Trace &trace, StepIndex from, int direction);
  /// The first step of the next phase, or of this or the previous one.
  [[nodiscard]] StepIndex nextPhase(StepIndex from, int direction) const;

private:
  void enter(const Trace &trace, PassId pass, std::string_view stage);
  void addRefusals(const Trace &trace);
  void mark(Landmark kind, StepIndex step);

  StepIndex stepCount_ = 0;
  std::vector<Phase> phases_;
  std::vector<Refusal> refusals_;
  std::array<std::vector<StepIndex>, 5> landmarks_;
  PassId bufferizing_{};
  uint32_t hoistsSeen_ = 0;
  /// A second pass that stops an allocation where the first did says nothing new.
  std::set<std::pair<OpId, OpId>> stopped_;
};

/// The nearest of the sorted `steps` in a direction.
std::optional<StepIndex> nextAmong(const std::vector<StepIndex> &steps, StepIndex from,
                                   int direction);

} // namespace irscope::explain
