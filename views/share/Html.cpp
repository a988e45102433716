#include "explain/stepping/Headline.h"
#include "input/SourceText.h"
#include "logs/DumpLog.h"
#include "support/Strings.h"
#include "trace/Inference.h"
#include "trace/Printer.h"
#include "views/look/Markup.h"
#include "views/look/Terms.h"
#include "views/picture/PictureView.h"
#include "views/share/Stage.h"

#include <QFile>

namespace irscope::views {
namespace {

constexpr QSize kStepStage{1200, 660};
constexpr QSize kLessonStage{1200, 540};
constexpr MomentIndex kMostFrames = 120;
constexpr size_t kMostSourceLines = 5000;
constexpr size_t kLongestSourceLine = 400;

QString escaped(std::string_view text) { return qt(text).toHtmlEscaped(); }

/// Markdown, with the meanings of the glossary's terms as tooltips.
QString proseHtml(std::string_view markdown) {
  return withTermsMarked(
      safeHtml(qt(markdown)), [](const explain::Term &term, const QString &words) {
        return QString(R"(<abbr title="%1">%2</abbr>)").arg(escaped(term.meaning), words);
      });
}

QString box(const char *kind, const QString &html) {
  return QString(R"(<div class="%1">%2</div>)").arg(kind, html);
}

/// `step` is empty for a page that is about no step.
QString section(const QString &step, const QString &title, const QString &html) {
  return QString(R"(<section data-step="%1" data-title="%2">%3</section>)"
                 "\n")
      .arg(step, title, html);
}

QString folded(const QString &summary, const QString &html) {
  return "<details><summary>" + summary + "</summary>" + html + "</details>";
}

QString noteCard(const Note &note, const QString &title) {
  QString choices;
  QString replies;
  for (size_t index = 0; index < note.choices.size(); ++index) {
    choices += QString("<button data-right=\"%1\">%2</button> ")
                   .arg(index == note.answer ? "yes" : "no", escaped(note.choices[index]));
    replies += R"(<div class="why" hidden>)" +
               (index < note.explanations.size() ? proseHtml(note.explanations[index]) : "") +
               "</div>";
  }
  return box("card note", "<h2>" + title + "</h2>" + proseHtml(note.text) + choices + replies);
}

QString exerciseSection(const Exercise &exercise) {
  const auto program = [&](const std::string &text, const std::string &pipeline) {
    return "<pre>" + escaped(text) + "</pre>" +
           (exercise.pipeline == exercise.solutionPipeline
                ? ""
                : "<p>Pipeline: <code>" + escaped(pipeline) + "</code></p>");
  };
  QString html = "<h2>Try it</h2>" + proseHtml(exercise.text) +
                 "<p><small>To have an answer checked, open this lesson in irscope.</small></p>";
  for (size_t index = 0; index < exercise.hints.size(); ++index)
    html += folded(QString("Hint %1").arg(index + 1), proseHtml(exercise.hints[index]));
  if (!exercise.solution.empty())
    html += folded("A solution", program(exercise.solution, exercise.solutionPipeline));
  return section("", "Try it",
                 box("card note", html) + box("card", program(exercise.input, exercise.pipeline)));
}

QString inputHtml(const Recording &recording) {
  const std::string &input = recording.origin.input;
  // A session of an earlier release has all of its log.
  const std::string printed = input::isBytecode(input)
                                  ? printIr({recording.trace, 0}, {.hasWholeWeights = false})
                              : isFromLog(recording.trace) ? logs::withoutOtherOutput(input)
                                                           : "";
  const std::vector<std::string_view> lines = linesOf(printed.empty() ? input : printed);
  QString html = "<ol>";
  for (const std::string_view line : lines | std::views::take(kMostSourceLines))
    html += "<li>" + escaped(line.substr(0, kLongestSourceLine)) +
            (line.size() > kLongestSourceLine ? "…" : "") + "</li>";
  html += "</ol>" + (lines.size() > kMostSourceLines
                         ? QString("<i>and %1 more lines</i>").arg(lines.size() - kMostSourceLines)
                         : "");
  return box("card input", folded("The input", html));
}

class HtmlPages : public Pages {
public:
  using Pages::Pages;

private:
  void add(const Slide &slide) override {
    if (!stage_)
      stage_ =
          std::make_unique<Stage>(replay_, replay_.isLesson ? kLessonStage : kStepStage, false);
    const Note &note = slide.note;
    const QString title = escaped(
        note.title.empty() ? explain::titleOf(recording_.trace, note.step).text() : note.title);
    QString html = hasWords(recording_.trace, note) ? noteCard(note, title) : "";
    html += note.choices.empty()
                ? figure(slide, true)
                : box("asking", figure(slide, false)) + box("answered", figure(slide, true));
    sections_ += section(QString::number(note.step), title, html);
  }

  QByteArray close() override {
    QFile page(":/replay/page.html");
    if (!page.open(QIODevice::ReadOnly))
      throw client::UserError("this irscope was built without its page for replays");
    if (!replay_.overview.empty())
      sections_.prepend(
          section("", "Overview",
                  box("card", "<h2>Overview</h2><pre>" + escaped(replay_.overview) + "</pre>")));
    if (replay_.isLesson && !recording_.annotations.exercise.text.empty())
      sections_ += exerciseSection(recording_.annotations.exercise);
    // All at once, so that a marker in the user's text is not filled in turn.
    return QString::fromUtf8(page.readAll())
        .arg(replay_.title.toHtmlEscaped(),
             sections_ + (replay_.isLesson ? "" : inputHtml(recording_)),
             replay_.isLesson ? "lesson" : "steps", shapes_)
        .toUtf8();
  }

  /// The stage, with a frame for each moment of its picture. Of a long run, the first ones and the
  /// last.
  QString figure(const Slide &slide, bool isAnswered) {
    stage_->present(slide, {}, isAnswered);
    PictureView *picture = isAnswered ? stage_->picture() : nullptr;
    QString frames = frame();
    const MomentIndex shown = picture ? picture->moment() : 0;
    int count = 0;
    int first = 0;
    for (MomentIndex moment = 0; picture && (count == 0 || !picture->isAtEnd()); ++moment) {
      picture->goTo(moment < kMostFrames ? moment : picture->moment() < shown ? shown : kNever);
      frames = (count == 0 ? "" : frames) + frame();
      first = picture->moment() <= shown ? count : first;
      ++count;
    }
    const QString clock =
        QString(R"(<footer>Run the program <button data-run="-1" aria-label="One op back">◀)"
                R"(</button><button data-run="1" aria-label="One op on">▶</button>)"
                R"(<input type="range" max="%1" value="%2" aria-label="Op"></footer>)")
            .arg(count - 1)
            .arg(first);
    return QString(R"(<figure><svg role="img" viewBox="0 0 %1 %2"></svg>)")
               .arg(stage_->width())
               .arg(stage_->height()) +
           frames + (count > 1 ? clock : "") + "</figure>";
  }

  /// Its shapes by their numbers, as in "0-41 7 50-52". The page has each shape once.
  QString frame() {
    QString numbers;
    qsizetype start = -1;
    qsizetype last = -1;
    const auto flush = [&] {
      if (start >= 0)
        numbers +=
            start == last ? QString("%1 ").arg(start) : QString("%1-%2 ").arg(start).arg(last);
    };
    for (const Shape &shape : stage_->shapes()) {
      const QString svg = shape.svg();
      if (!numberOfShape_.contains(svg)) {
        numberOfShape_.insert(svg, numberOfShape_.size());
        shapes_ += svg;
      }
      const qsizetype number = numberOfShape_[svg];
      if (start < 0 || number != last + 1) {
        flush();
        start = number;
      }
      last = number;
    }
    flush();
    return QString(R"(<data value="%1" hidden>%2</data>)")
        .arg(numbers.trimmed(), stage_->description().toHtmlEscaped());
  }

  const Recording &recording_ = replay_.document->recording;
  /// Made with the first slide, in the colours for print.
  std::unique_ptr<Stage> stage_;
  QString sections_;
  QString shapes_;
  QHash<QString, qsizetype> numberOfShape_;
};

} // namespace

std::unique_ptr<Pages> htmlPages(Replay replay) {
  return std::make_unique<HtmlPages>(std::move(replay));
}

} // namespace irscope::views
