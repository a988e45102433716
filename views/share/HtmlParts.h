#pragma once

#include "analysis/stepping/Listing.h"
#include "views/picture/Lanes.h"
#include "views/share/Replay.h"

namespace irscope::views {

QString escaped(std::string_view text);
/// Markdown, with the meanings of the glossary's terms as tooltips.
QString proseHtml(std::string_view markdown);
/// A box with a title. `body` is HTML.
QString cardHtml(const QString &kind, const QString &title, const QString &body);

/// The pieces of a web page about one document. resources/replay/page.html styles and moves them.
class HtmlParts {
public:
  enum class Sides : uint8_t {
    Both,   ///< Before and After.
    Change, ///< After, with the marks of the step.
    Plain,  ///< After, with no marks.
    Secret, ///< Also without the buffers' colours.
  };

  explicit HtmlParts(const Document &document) : document_(document) {}

  /// The input, once for the whole page. Each `source` becomes a copy of it.
  [[nodiscard]] QString sourceTemplate() const;
  [[nodiscard]] static QString source(uint32_t line);
  [[nodiscard]] QString headline(StepIndex step) const;
  [[nodiscard]] QString listing(StepIndex step, OpId focus, Sides sides) const;
  // These are empty if there is nothing to show.
  [[nodiscard]] QString aliases(StepIndex step, OpId focus) const;
  /// With `isStill`, only the start of the program.
  [[nodiscard]] QString picture(const Lanes &lanes, MomentIndex moment, bool isStill) const;
  [[nodiscard]] static QString graph(const Drawing &drawing);

private:
  [[nodiscard]] QString value(ValueId id, const QString &text) const;
  [[nodiscard]] QString sentence(const explain::Sentence &words) const;
  [[nodiscard]] QString cell(const Snapshot &ir, const std::optional<analysis::Cell> &shown,
                             const Snapshot &other, bool hasColours) const;

  const Document &document_;
  const Trace &trace_ = document_.recording.trace;
};

} // namespace irscope::views
