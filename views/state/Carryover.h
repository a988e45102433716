#pragma once

#include "views/state/Workspace.h"

namespace irscope::views {

/// Takes the place, the notes and the breakpoints from one run of a source to the next.
class Carryover {
public:
  /// A note whose step or selection a run lacks, with the run that has it. A later run may have it
  /// again.
  struct Displaced {
    Note shown;
    std::shared_ptr<const Document> home;
    Note original;
  };

  explicit Carryover(Workspace &workspace) : workspace_(workspace) {}

  /// The workspace has just left `former`, at `step`, for another run.
  void leave(const std::shared_ptr<const Document> &former, StepIndex step);
  /// That run is complete.
  void arrive(bool keepsPlace, bool keepsNotes);
  void clear();
  /// Notes that are on their way, and in no open run.
  [[nodiscard]] bool holdsNotes() const {
    return former_ && !former_->recording.annotations.notes.empty();
  }

private:
  Workspace &workspace_;
  std::shared_ptr<const Document> former_;
  StepIndex step_ = 0;
  std::vector<Displaced> displaced_;
  Background matching_;
};

} // namespace irscope::views
