#pragma once

#include "views/picture/Lanes.h"
#include "views/state/Workspace.h"

namespace irscope::views {

/// Has the worker make the runs that a picture lacks, and puts them into the document, so that
/// they are saved with it. A new request takes the place of the last.
class Player : public QObject {
public:
  explicit Player(Workspace &workspace);

  /// Whether the document has all lanes of the picture.
  [[nodiscard]] bool has(const PlayRequest &request, bool withInput) const;
  /// Calls `done` at once if it has. The document must be complete.
  void play(const PlayRequest &request, bool withInput, const EvaluationRequest &limits,
            const std::function<void(const Lanes &)> &done, const client::Tasks::Failed &failed);
  void cancel();

private:
  [[nodiscard]] std::vector<PlayRequest> missing(PlayRequest request, bool withInput) const;

  Workspace &workspace_;
  /// What it has added to the document, in the order of last use.
  Playbacks made_;
  client::Tasks tasks_;
};

} // namespace irscope::views
