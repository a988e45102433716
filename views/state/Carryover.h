#pragma once

#include "views/state/Workspace.h"

namespace irscope::views {

/// Takes the place, the notes and the breakpoints from one run of a source to the next.
class Carryover {
public:
  /// Notes and watchpoints on their way, with the run whose ids they use.
  struct Pending {
    std::shared_ptr<const Document> run;
    Annotations annotations;
  };
  /// A note whose step or selection a run lacks, with the run that has it. A later run may have it
  /// again.
  struct UnmatchedNote {
    Note shown;
    std::shared_ptr<const Document> run;
    Note original;
  };

  explicit Carryover(Workspace &workspace) : workspace_(workspace) {}

  /// The workspace has just left `former`, at `step`, for another run. Its annotations move out.
  void takeFrom(const std::shared_ptr<Document> &former, StepIndex step);
  /// A note that was finished only after its run was left.
  void addLateNote(const std::shared_ptr<const Document> &run, const Note &note);
  /// Puts annotations of `run`, which may be an earlier one, in place of those there are.
  void restore(const std::shared_ptr<const Document> &run, const Annotations &annotations);
  /// The new run is complete. The notes go behind the first `keptInFront` of its own.
  void applyToCurrentRun(bool keepsPlace, size_t keptInFront);
  void clear();
  /// Notes that are on their way, and in no open run.
  [[nodiscard]] bool holdsNotes() const;

private:
  Workspace &workspace_;
  std::vector<Pending> pending_;
  StepIndex step_ = 0; ///< In the run of the first pending entry.
  std::vector<UnmatchedNote> unmatched_;
  client::Tasks tasks_;
};

} // namespace irscope::views
