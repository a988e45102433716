#pragma once

#include "explain/stepping/Headline.h"
#include "views/graphs/GraphPainter.h"
#include "views/state/Document.h"

#include <stop_token>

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
  /// The totals, the verdict, the causes and the findings. Empty for a tour or a range of steps.
  std::string overview;
  /// The slides are the stops of a lesson, and show only what each needs.
  bool isLesson = false;
};

/// The steps from `from` to `to`; without either, the tour, or else all steps but the clean-ups. Of
/// too many, those that matter most.
/// It replaces the analyses of `document`, runs Graphviz and blocks, on any thread. Without
/// Graphviz it has no graphs. Throws client::UserError.
Replay replayOf(const std::shared_ptr<Document> &document, std::optional<StepIndex> from,
                std::optional<StepIndex> to, const std::stop_token &stop = {});
/// Whether it says more than its step's headline does.
bool hasWords(const Trace &trace, const Note &note);

/// Turns a replay into a file's bytes, on the window's thread.
class Pages {
public:
  explicit Pages(Replay replay) : replay_(std::move(replay)) {}
  virtual ~Pages() = default;

  /// Returns false if no slide was left.
  bool addNext();
  /// Adds those that are left.
  QByteArray finish();

protected:
  virtual void add(const Slide &slide) = 0;
  virtual QByteArray close() = 0;

  const Replay replay_;

private:
  size_t added_ = 0;
};

/// One web page that needs no other file and no network.
std::unique_ptr<Pages> htmlPages(Replay replay);
std::unique_ptr<Pages> pdfPages(Replay replay);

} // namespace irscope::views
