#pragma once

#include "analysis/bufferization/Buffers.h"
#include "analysis/memory/Totals.h"
#include "explain/bufferization/Boundaries.h"
#include "explain/bufferization/Ledger.h"
#include "explain/findings/Findings.h"
#include "explain/stepping/Outline.h"
#include "session/Place.h"

#include "analysis/passes/RunTimes.h"
#include <memory>

namespace irscope {
struct Playback;
}

namespace irscope::views {

/// What can only be known by looking at a whole recording.
struct Analyses {
  analysis::Buffers buffers;
  std::vector<analysis::Entry> ledger;
  std::vector<explain::Finding> findings;
  std::vector<analysis::Boundary> boundaries;
  analysis::Counts counts; ///< Of the last step.

  static std::shared_ptr<const Analyses> of(const Recording &recording);
};

/// A recording in the window. While it grows only the window's thread may read it; once it is
/// complete its trace never changes, and any thread may.
struct Document {
  Recording recording;
  explain::Outline outline;
  std::shared_ptr<const Analyses> analyses = std::make_shared<Analyses>();
  bool isComplete = false;
  /// For a session of which only the beginning was read: how many steps it has in all.
  std::optional<StepIndex> stepsInFile;
  bool hasFinalAnalyses = false;
  /// The session so far.
  std::shared_ptr<std::string> bytes = std::make_shared<std::string>();
  Annotations savedAnnotations;
  /// Where the window was when the session was saved.
  std::optional<session::Place> place;
  bool hasUnsavedEvaluation = false;
  /// Of the result, once it has been measured. It holds for this machine only, and is not saved.
  std::optional<analysis::AttributedTime> runTime;
  /// What the memory picture has run. Only the window's thread may touch the list.
  std::vector<std::shared_ptr<const Playback>> playbacks;

  void setAnalyses(std::shared_ptr<const Analyses> made, bool isFinal);

  /// A complete document. Throws session::FormatError.
  static std::shared_ptr<Document> read(std::string bytes);
  /// The same, but of a very long session that was never worked on, only the input and the first
  /// steps.
  static std::shared_ptr<Document> open(std::string bytes);
  /// The session, with the annotations and the results of runs that it has now.
  [[nodiscard]] std::string write() const;
};

} // namespace irscope::views
