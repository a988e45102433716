#pragma once

#include "analysis/bufferization/Decisions.h"

#include <array>
#include <map>
#include <optional>

namespace irscope::explain {

/// One pass of the pipeline, or one stage of One-Shot Bufferize, over all functions.
struct Phase {
  /// A rewrite, or a run of clean-ups.
  struct Item {
    StepIndex first = 0;
    StepIndex last = 0;
  };

  std::string title;
  std::string shortTitle;
  std::vector<Item> items;
  uint32_t stepCount = 0;
};

/// Steps that are worth a mark on the timeline.
enum class Landmark : uint8_t { Copy, Cast, Hoist, Finding };

/// The steps grouped for people. It grows with its trace.
class Outline {
public:
  /// Takes in the steps that are new since the last call.
  void extend(const Trace &trace);

  [[nodiscard]] StepIndex stepCount() const { return static_cast<StepIndex>(phaseOf_.size() - 1); }
  [[nodiscard]] const std::vector<Phase> &phases() const { return phases_; }
  /// For a step from 1.
  [[nodiscard]] size_t phaseOf(StepIndex step) const { return phaseOf_[step]; }
  /// In order. There are no findings before `setFindings`.
  [[nodiscard]] const std::vector<StepIndex> &landmarks(Landmark kind) const {
    return landmarks_.at(static_cast<size_t>(kind));
  }
  void setFindings(std::vector<StepIndex> steps);

  /// Stretches of steps that do not share a phase. Passes that take turns, function by function,
  /// are one stretch.
  struct Stretch {
    StepIndex first = 0;
    StepIndex last = 0;
    std::string title;
  };
  [[nodiscard]] std::vector<Stretch> stretches() const;

  /// The nearest step in a direction (1 or -1), or else the end in that direction.
  [[nodiscard]] static StepIndex nextRewrite(const Trace &trace, StepIndex from, int direction);
  /// The first step of the next phase, or of this or the previous one.
  [[nodiscard]] StepIndex nextPhase(StepIndex from, int direction) const;

private:
  void mark(Landmark kind, StepIndex step);

  std::vector<Phase> phases_;
  std::vector<uint32_t> phaseOf_{0};
  std::map<std::pair<uint32_t, int>, uint32_t> phaseByStage_;
  std::array<std::vector<StepIndex>, 4> landmarks_;
  PassId bufferizing_{};
};

/// The nearest of the sorted `steps` in a direction.
std::optional<StepIndex> nextAmong(const std::vector<StepIndex> &steps, StepIndex from,
                                   int direction);

} // namespace irscope::explain
