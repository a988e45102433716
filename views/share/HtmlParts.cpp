#include "views/share/HtmlParts.h"

#include "client/Files.h"
#include "explain/bufferization/Aliases.h"
#include "input/SourceText.h"
#include "lessons/Staging.h"
#include "logs/DumpLog.h"
#include "support/Strings.h"
#include "trace/Inference.h"
#include "trace/Printer.h"
#include "views/ir/ShownLine.h"
#include "views/look/Markup.h"
#include "views/look/Terms.h"
#include "views/look/Theme.h"
#include "views/picture/PictureExport.h"
#include "views/share/GraphExport.h"

#include <ranges>

namespace irscope::views {
namespace {

using client::qt;

constexpr size_t kMostRows = 400;
constexpr size_t kMostSourceLines = 5000;
constexpr size_t kLongestSourceLine = 400;
constexpr size_t kMostSets = 12;
constexpr int kPictureWidth = 520;
/// Up to this size a program is shown whole, and not only around what changed.
constexpr uint32_t kFewOps = 500;

QString more(size_t count, const char *what) {
  return QString("<i>and %1 more %2</i>").arg(count).arg(what);
}

} // namespace

QString escaped(std::string_view text) { return qt(text).toHtmlEscaped(); }

QString proseHtml(std::string_view markdown) {
  return withTermsMarked(
      safeHtml(qt(markdown)), [](const explain::Term &term, const QString &words) {
        return QString(R"(<abbr title="%1">%2</abbr>)").arg(escaped(term.meaning), words);
      });
}

QString cardHtml(const QString &kind, const QString &title, const QString &body) {
  return QString(R"(<div class="card %1"><h3>%2</h3><div class="body">%3</div></div>)")
      .arg(kind, title.toHtmlEscaped(), body);
}

QString HtmlParts::sourceTemplate() const {
  const std::string &input = document_.recording.origin.input;
  // A session of an earlier release has all of its log.
  const std::string printed = input::isBytecode(input)
                                  ? printIr({trace_, 0}, {.hasWholeWeights = false})
                              : isFromLog(trace_) ? logs::withoutOtherOutput(input)
                                                  : "";
  const std::vector<std::string_view> lines = linesOf(printed.empty() ? input : printed);
  QString html = "<template><ol>";
  for (const std::string_view line : lines | std::views::take(kMostSourceLines))
    html += "<li>" + escaped(line.substr(0, kLongestSourceLine)) +
            (line.size() > kLongestSourceLine ? "…" : "") + "</li>";
  return html + "</ol>" +
         (lines.size() > kMostSourceLines ? more(lines.size() - kMostSourceLines, "lines") : "") +
         "</template>\n";
}

QString HtmlParts::source(uint32_t line) {
  return cardHtml("source", "The input", QString(R"(<div data-source="%1"></div>)").arg(line));
}

QString HtmlParts::value(ValueId id, const QString &text) const {
  const uint32_t buffer = document_.analyses->buffers.numberOf(id);
  return buffer ? QString("<code style=\"background:%1\">%2</code>")
                      .arg(theme().bufferFill(buffer).name(), text)
                : "<code>" + text + "</code>";
}

QString HtmlParts::sentence(const explain::Sentence &words) const {
  QString html;
  for (const explain::Sentence::Piece &piece : words.pieces()) {
    const auto *id = std::get_if<ValueId>(&piece.target);
    html +=
        piece.isCode ? value(id ? *id : ValueId::None, escaped(piece.text)) : escaped(piece.text);
  }
  return html;
}

QString HtmlParts::headline(StepIndex step) const {
  const explain::Headline words = headlineOfSlide(document_.recording, step);
  return "<div class=\"card headline\"><h2>" + sentence(words.title) + "</h2><p>" +
         sentence(words.detail) + "</p></div>";
}

QString HtmlParts::cell(const Snapshot &ir, const std::optional<analysis::Cell> &shown,
                        const Snapshot &other, bool hasColours) const {
  constexpr std::array kMarks = {"", "inserted", "erased", "modified", "moved"};
  if (!shown)
    return "<td class=\"absent\">";
  const Line &line = shown->line;
  const bool isHead = !shown->isGap && line.part == 0 && !exists(line.label);
  const uint32_t number = isHead ? trace_.op(line.op).line : 0;
  QString html = QString(R"(<td class="%1" style="--depth:%2" data-op="%3"><b>%4</b><s>%5</s>)")
                     .arg(kMarks.at(static_cast<size_t>(shown->mark)), QString::number(line.depth),
                          isHead ? QString::number(raw(line.op)) : "", qt(signOf(shown->mark)),
                          number ? QString::number(number) : "");
  if (shown->isGap)
    return html + "<i>⋯</i>";
  const auto former = shown->mark == analysis::Mark::Modified ? std::optional(other) : std::nullopt;
  for (const ShownLine::Run &run : showLine(ir, *shown, former, {false}).runs) {
    const QString text =
        run.isChanged ? "<u>" + escaped(run.span.text) + "</u>" : escaped(run.span.text);
    const SpanKind kind = run.span.kind;
    html += kind == SpanKind::Definition || kind == SpanKind::Use
                ? value(hasColours ? ValueId{run.span.id} : ValueId::None, text)
            : kind == SpanKind::OpName ? "<em>" + text + "</em>"
            : kind == SpanKind::Type   ? "<i>" + text + "</i>"
                                       : text;
  }
  return html;
}

QString HtmlParts::listing(StepIndex step, OpId focus, Sides sides) const {
  const bool hasMarks = sides <= Sides::Change;
  const Snapshot before(trace_, step && hasMarks ? step - 1 : step);
  const Snapshot after(trace_, step);
  analysis::ListingOptions options{{focus}};
  options.showsAll = sides != Sides::Both && trace_.opCount() <= kFewOps;
  for (const analysis::Mention &mention : analysis::mentionsAt(trace_, step))
    options.focus.push_back(mention.op);
  std::vector<analysis::Row> all = analysis::listingOf(trace_, before.step(), step, options);
  if (sides != Sides::Both)
    std::erase_if(all, [](const analysis::Row &row) { return !row.after; });
  QString html = sides == Sides::Both ? "<table><tr><th>Before<th>After" : "<table>";
  for (const analysis::Row &row : all | std::views::take(kMostRows))
    html += "<tr>" + (sides == Sides::Both ? cell(before, row.before, after, true) : "") +
            cell(after, row.after, before, sides != Sides::Secret);
  html += "</table>" + (all.size() > kMostRows ? more(all.size() - kMostRows, "lines") : "");
  const bool isResult = step == trace_.stepCount() && document_.recording.succeeded();
  return cardHtml("ir",
                  isResult && sides != Sides::Both
                      ? "The result"
                      : QString("Compiler step %1 of %2").arg(step).arg(trace_.stepCount()),
                  html);
}

QString HtmlParts::aliases(StepIndex step, OpId focus) const {
  const Snapshot ir(trace_, step);
  std::vector<analysis::AliasSet> sets;
  if (trace_.opCount() <= kFewOps) {
    const OpId function = trace_.step(step).function;
    sets = analysis::Aliases(ir).within(exists(function) && ir.contains(function) ? function
                                                                                  : OpId::Root);
  } else {
    std::vector<ValueId> seeds;
    for (const OpId op : {focus, trace_.step(step).subject})
      if (exists(op) && ir.contains(op))
        std::ranges::copy_if(ir.definedBy(op), std::back_inserter(seeds),
                             [&](ValueId each) { return ir.isShaped(each); });
    sets = analysis::Aliases(ir).around(seeds);
  }
  if (sets.empty())
    return {};
  QString html;
  for (const analysis::AliasSet &set : sets | std::views::take(kMostSets)) {
    const explain::AliasLine line = explain::lineFor(ir, set);
    html += "<p>" + sentence(line.members) + " <small>" + escaped(line.note) + "</small> " +
            sentence(line.detail) + "</p>";
  }
  if (sets.size() > kMostSets)
    html += more(sets.size() - kMostSets, "sets");
  return cardHtml("aliases", "Alias sets",
                  html + "<p><small>" + escaped(explain::kAliasLegend) + "</small></p>");
}

QString HtmlParts::picture(const Lanes &lanes, MomentIndex moment, bool isStill) const {
  if (!lanes.main || lanes.main->moments.empty())
    return {};
  std::vector<PictureFrame> frames = pictureFrames(
      trace_,
      lessons::mayHaveColours(*lanes.main) ? document_.analyses->buffers : analysis::Buffers(),
      lanes, kPictureWidth);
  if (isStill)
    frames.resize(1);
  QString html;
  size_t first = 0;
  for (size_t index = 0; index < frames.size(); ++index) {
    const PictureFrame &frame = frames[index];
    first = frame.moment <= moment ? index : first;
    html += QString(R"(<figure data-ran="%1" data-line="%2">)")
                .arg(raw(frame.op))
                .arg(trace_.op(frame.op).line) +
            frame.svg + "</figure>";
  }
  if (frames.size() > 1)
    html += QString(R"(<footer>Run the program <button data-run="-1" aria-label="One op back">◀)"
                    R"(</button><button data-run="1" aria-label="One op on">▶</button>)"
                    R"(<input type="range" max="%1" value="%2" aria-label="Op"></footer>)")
                .arg(frames.size() - 1)
                .arg(first);
  return cardHtml("picture", "Memory", html);
}

QString HtmlParts::graph(const Drawing &drawing) {
  if (drawing.graph.nodes.empty())
    return {};
  const QByteArray svg = svgOf(drawing, GraphMode::Change);
  return cardHtml("graph", "Op graph", QString::fromUtf8(svg.mid(svg.indexOf("<svg"))));
}

} // namespace irscope::views
