#pragma once

#include "views/graphs/GraphPainter.h"
#include "views/state/Document.h"

namespace irscope::views {

/// One page of a replay.
struct Slide {
  Note note; ///< Without a title or a text for a plain step.
  Drawing drawing;
};

struct Replay {
  std::shared_ptr<Document> document;
  QString title;
  std::vector<Slide> slides;
};

/// The steps from `from` to `to`; without either, the tour, or else all steps but the clean-ups.
/// It runs Graphviz and blocks, on any thread. Throws jobs::UserError.
Replay replayOf(const std::shared_ptr<Document> &document, std::optional<StepIndex> from,
                std::optional<StepIndex> to);

/// One page that needs no other file and no network.
QByteArray htmlOf(const Replay &replay);
QByteArray slidesOf(const Replay &replay);

} // namespace irscope::views
