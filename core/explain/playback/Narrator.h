#pragma once

#include "explain/playback/Picture.h"

namespace irscope::explain {

/// All that the memory picture shows of one run at one moment. It points into the playback.
struct Still {
  const Playback *playback = nullptr;
  MomentIndex moment = 0;
  analysis::Scene scene;
  /// A race stays in the picture, with its iterations, once it has happened.
  std::optional<analysis::IterationGrid> grid;
  std::optional<analysis::Collision> collision;
  std::set<std::pair<BufferIndex, int64_t>> wrongCells;
  std::set<const Binding *> wrongNumbers;

  Sentence caption;
  /// Whether the caption tells of a fault.
  bool faults = false;
  /// What has gone wrong so far, or at the end that nothing has.
  Sentence verdict;
  bool isRight = false;
  /// At the end, the start of what the program printed.
  Sentence printed;
};

/// Tells of one run, and judges it by another if there is one. Both must outlive it.
class Narrator {
public:
  Narrator(const Trace &trace, const Playback &run, const Playback *reference);

  [[nodiscard]] const Playback &run() const { return run_; }
  [[nodiscard]] const Snapshot &ir() const { return ir_; }
  [[nodiscard]] Sentence title() const;
  /// A run with no moments has only a caption, which says why.
  [[nodiscard]] Still at(MomentIndex moment, bool judges = true) const;
  /// The first moment at which something goes wrong.
  [[nodiscard]] std::optional<MomentIndex> firstTrouble() const;
  /// The whole still as text, with the title.
  [[nodiscard]] std::string describe(const Still &still) const;

private:
  void judge(Still &still) const;

  Snapshot ir_;
  const Playback &run_;
  const Playback *reference_;
  analysis::Divergence divergence_;
  std::optional<analysis::Collision> firstCollision_;
};

} // namespace irscope::explain
