#include "explain/Failure.h"
#include "jobs/Files.h"
#include "views/ir/ShownLine.h"
#include "views/look/Markup.h"
#include "views/look/Theme.h"
#include "views/share/GraphExport.h"
#include "views/share/Replay.h"

#include <QFile>

namespace irscope::views {
namespace {

using jobs::qt;

constexpr size_t kMostRows = 400;

QString escaped(std::string_view text) { return qt(text).toHtmlEscaped(); }

class HtmlPages : public Pages {
public:
  using Pages::Pages;

private:
  void add(const Slide &slide) override { sections_ += section(slide); }

  QByteArray close() override {
    QFile page(":/replay/page.html");
    if (!page.open(QIODevice::ReadOnly))
      throw jobs::UserError("this irscope was built without its page for replays");
    // All at once, so that a marker in the user's text is not filled in turn.
    return QString::fromUtf8(page.readAll()).arg(replay_.title.toHtmlEscaped(), sections_).toUtf8();
  }

  [[nodiscard]] QString section(const Slide &slide) const {
    const Note &note = slide.note;
    const explain::Headline headline = headlineOfSlide(recording_, note.step);
    const QString title = note.title.empty() ? escaped(headline.title.text()) : escaped(note.title);
    QString html = QString(R"(<section data-step="%1" data-title="%2">)")
                       .arg(QString::number(note.step), title);
    if ((!note.title.empty() && note.title != headline.title.text()) || !note.text.empty())
      html += "<div class=\"card note\"><h2>" + title + "</h2>" + safeHtml(qt(note.text)) +
              question(note) + "</div>";
    html += "<div class=\"card headline\"><h2>" + sentence(headline.title) + "</h2><p>" +
            sentence(headline.detail) + "</p></div>";
    html += "<div class=\"card ir\"><table><tr><th>Before<th>After" + rows(note) + "</table></div>";
    if (!slide.drawing.graph.nodes.empty()) {
      const QByteArray svg = svgOf(slide.drawing, GraphMode::Change);
      html +=
          "<div class=\"card graph\">" + QString::fromUtf8(svg.mid(svg.indexOf("<svg"))) + "</div>";
    }
    return html + "</section>\n";
  }

  static QString question(const Note &note) {
    QString html;
    for (size_t index = 0; index < note.choices.size(); ++index)
      html += QString("<button data-right=\"%1\">%2</button> ")
                  .arg(index == note.answer ? "yes" : "no", escaped(note.choices[index]));
    return html;
  }

  [[nodiscard]] QString value(ValueId id, const QString &text) const {
    const uint32_t buffer = buffers_.numberOf(id);
    return buffer ? QString("<code style=\"background:%1\">%2</code>")
                        .arg(theme().bufferFill(buffer).name(), text)
                  : "<code>" + text + "</code>";
  }

  [[nodiscard]] QString sentence(const explain::Sentence &words) const {
    QString html;
    for (const explain::Sentence::Piece &piece : words.pieces()) {
      const auto *id = std::get_if<ValueId>(&piece.target);
      html +=
          piece.isCode ? value(id ? *id : ValueId::None, escaped(piece.text)) : escaped(piece.text);
    }
    return html;
  }

  [[nodiscard]] QString cell(const Snapshot &ir, const std::optional<analysis::Cell> &shown) const {
    constexpr std::array kMarks = {"", "inserted", "erased", "modified", "moved"};
    if (!shown)
      return "<td class=\"absent\">";
    QString html = QString(R"(<td class="%1" style="--depth:%2"><b>%3</b>)")
                       .arg(kMarks.at(static_cast<size_t>(shown->mark)),
                            QString::number(shown->line.depth), qt(signOf(shown->mark)));
    if (shown->isGap)
      return html + "<i>⋯</i>";
    for (const ShownLine::Run &run : showLine(ir, *shown, std::nullopt, {false}).runs) {
      const QString text = escaped(run.span.text);
      const SpanKind kind = run.span.kind;
      html += kind == SpanKind::Definition || kind == SpanKind::Use
                  ? value(ValueId{run.span.id}, text)
              : kind == SpanKind::OpName ? "<em>" + text + "</em>"
              : kind == SpanKind::Type   ? "<i>" + text + "</i>"
                                         : text;
    }
    return html;
  }

  [[nodiscard]] QString rows(const Note &note) const {
    const Trace &trace = recording_.trace;
    const Snapshot before(trace, note.step ? note.step - 1 : 0);
    const Snapshot after(trace, note.step);
    analysis::ListingOptions options{{note.op}};
    for (const analysis::Mention &mention : analysis::mentionsAt(trace, note.step))
      options.focus.push_back(mention.op);
    const std::vector<analysis::Row> all =
        analysis::listingOf(trace, before.step(), after.step(), options);
    QString html;
    for (const analysis::Row &row : std::span(all).first(std::min(all.size(), kMostRows)))
      html += "<tr>" + cell(before, row.before) + cell(after, row.after);
    if (all.size() > kMostRows)
      html += QString("<tr><td colspan=\"2\"><i>and %1 more lines</i>").arg(all.size() - kMostRows);
    return html;
  }

  const Recording &recording_ = replay_.document->recording;
  const analysis::Buffers &buffers_ = replay_.document->analyses->buffers;
  QString sections_;
};

} // namespace

std::unique_ptr<Pages> htmlPages(Replay replay) {
  return std::make_unique<HtmlPages>(std::move(replay));
}

} // namespace irscope::views
