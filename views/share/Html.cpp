#include "client/Files.h"
#include "lessons/Staging.h"
#include "views/picture/PictureExport.h"
#include "views/share/HtmlParts.h"

#include <QFile>

namespace irscope::views {
namespace {

using Sides = HtmlParts::Sides;

QString box(const char *kind, const QString &html) {
  return html.isEmpty() ? "" : QString(R"(<div class="%1">%2</div>)").arg(kind, html);
}

QString section(StepIndex step, const QString &title, const QString &html) {
  return QString(R"(<section data-step="%1" data-title="%2">%3</section>)"
                 "\n")
      .arg(QString::number(step), title, html);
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

class HtmlPages : public Pages {
public:
  using Pages::Pages;

private:
  void add(const Slide &slide) override {
    const Note &note = slide.note;
    const std::string headline = headlineOfSlide(recording_, note.step).title.text();
    const QString title = escaped(note.title.empty() ? headline : note.title);
    const bool hasNote = (!note.title.empty() && note.title != headline) || !note.text.empty() ||
                         !note.choices.empty();
    QString html = hasNote ? noteCard(note, title) : "";
    if (!note.choices.empty())
      html += box("asking", stage(slide, false)) + box("answered", stage(slide, true));
    else
      html += replay_.isLesson ? stage(slide, true) : wholeStep(slide);
    sections_ += section(note.step, title, html);
  }

  QByteArray close() override {
    QFile page(":/replay/page.html");
    if (!page.open(QIODevice::ReadOnly))
      throw client::UserError("this irscope was built without its page for replays");
    if (replay_.isLesson && !recording_.annotations.exercise.text.empty())
      sections_ += exercise(recording_.annotations.exercise);
    // All at once, so that a marker in the user's text is not filled in turn.
    return QString::fromUtf8(page.readAll())
        .arg(replay_.title.toHtmlEscaped(), parts_.sourceTemplate() + sections_,
             replay_.isLesson ? "lesson" : "steps")
        .toUtf8();
  }

  [[nodiscard]] OpId focusOf(const Note &note) const {
    return exists(note.value) ? Snapshot(recording_.trace, note.step).definer(note.value) : note.op;
  }

  [[nodiscard]] QString wholeStep(const Slide &slide) const {
    const Trace &trace = recording_.trace;
    const StepIndex step = slide.note.step;
    const OpId focus = focusOf(slide.note);
    QString pictures;
    for (const Lanes &lanes : picturesAt(replay_.document->playbacks, step))
      pictures += parts_.picture(lanes, kNever, false);
    return parts_.headline(step) + parts_.listing(step, focus, Sides::Both) + box("row", pictures) +
           HtmlParts::graph(slide.drawing) +
           box("row",
               HtmlParts::source(trace.op(exists(focus) ? focus : trace.step(step).subject).line) +
                   parts_.aliases(step, focus));
  }

  [[nodiscard]] QString stage(const Slide &slide, bool isAnswered) const {
    const Note &note = slide.note;
    const lessons::Staging staging = lessons::stagingOf(recording_, note, isAnswered);
    QString code = staging.showsInput ? HtmlParts::source(staging.line) : "";
    if (staging.showsStep)
      code += parts_.listing(staging.step, focusOf(note),
                             staging.isAsking       ? Sides::Secret
                             : staging.explainsStep ? Sides::Change
                                                    : Sides::Plain);
    QString side = staging.panel == "graph" ? HtmlParts::graph(slide.drawing) : "";
    if (staging.showsPicture) {
      const lessons::PictureRuns runs = lessons::runsOf(recording_.trace, note);
      side = parts_.picture(lanesOf(replay_.document->playbacks, runs.request, runs.withInput),
                            note.picture.moment, staging.isAsking);
    } else if (side.isEmpty() && !staging.panel.empty()) {
      side = parts_.aliases(staging.step, focusOf(note));
    }
    return box("row", side.isEmpty() ? code : box("column", code) + side) +
           (staging.explainsStep ? parts_.headline(staging.step) : "");
  }

  [[nodiscard]] static QString exercise(const Exercise &exercise) {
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
    return section(0, "Try it",
                   box("card note", html) + cardHtml("start", "The program",
                                                     program(exercise.input, exercise.pipeline)));
  }

  const Recording &recording_ = replay_.document->recording;
  HtmlParts parts_{*replay_.document};
  QString sections_;
};

} // namespace

std::unique_ptr<Pages> htmlPages(Replay replay) {
  return std::make_unique<HtmlPages>(std::move(replay));
}

} // namespace irscope::views
