#include "views/ir/ShownLine.h"

#include "jobs/Files.h"

namespace irscope::views {
namespace {

/// Weights are never shown or copied whole.
constexpr size_t kLongestAttribute = 400;
constexpr qsizetype kShortType = 26;
constexpr qsizetype kShortAttribute = 34;
constexpr qsizetype kLongestLine = 4000;
constexpr int kDeepestIndent = 24;

QString shortened(const Snapshot &ir, const Span &span) {
  QString text = jobs::qt(span.text);
  if (span.kind == SpanKind::Attribute && text.size() > kShortAttribute)
    return text.left(kShortAttribute / 2) + "…";
  if (span.kind != SpanKind::Type || text.size() <= kShortType)
    return text;
  const TypeRow &type = ir.trace().type(TypeId{span.id});
  if (exists(type.layout))
    return text.section(',', 0, 0) + ", …>";
  return type.kind == TypeKind::Other ? text.left(kShortType) + "…" : text;
}

void wrap(ShownLine &line, int indent, const LineStyle &style) {
  line.breaks = {{0, 0}};
  const int continued = std::min(indent + 4, style.columns / 2);
  while (style.columns > 0) {
    const auto [start, column] = line.breaks.back();
    const int limit =
        start + style.columns - (start ? column : std::min(style.badgeColumns, style.columns / 2));
    if (limit >= line.text.size())
      break;
    const auto space = static_cast<int>(line.text.lastIndexOf(' ', limit));
    line.breaks.push_back(
        {space > start + (limit - start) / 3 && space > indent ? space + 1 : limit, continued});
  }
}

} // namespace

ShownLine showLine(const Snapshot &ir, const analysis::Cell &cell,
                   const std::optional<Snapshot> &other, const LineStyle &style) {
  const int indent = std::min(2 * static_cast<int>(cell.line.depth), kDeepestIndent);
  ShownLine line{QString(indent, ' ')};
  std::vector<Span> spans =
      cell.isGap ? std::vector<Span>{{SpanKind::Label, "⋯ unchanged; click for more"}}
                 : spansOf(ir, cell.line, kLongestAttribute);
  const std::vector<bool> changed =
      other ? analysis::changedSpans(spans, spansOf(*other, cell.line, kLongestAttribute))
            : std::vector<bool>(spans.size());
  if (cell.isFolded)
    spans.push_back({SpanKind::Label, spans.back().text.ends_with('{') ? " ⋯ }" : " ⋯"});
  // A cast is all about its types.
  const bool keepsTypes =
      !style.shortensTypes ||
      (cell.mark != analysis::Mark::None &&
       (ir.is(cell.line.op, FormFlag::Casts) || ir.is(cell.line.op, FormFlag::Converts)));
  for (size_t index = 0; index < spans.size() && line.text.size() < kLongestLine; ++index) {
    const bool isChanged = index < changed.size() && changed[index];
    const QString text =
        (keepsTypes || isChanged ? jobs::qt(spans[index].text) : shortened(ir, spans[index]))
            .left(kLongestLine);
    line.runs.push_back({std::move(spans[index]), static_cast<int>(line.text.size()),
                         static_cast<int>(text.size()), isChanged});
    line.text += text;
  }
  if (const auto &[comment, differs] = style.comment; !comment.empty()) {
    // It goes to the next screen line whole.
    line.text += ' ';
    const QString text = jobs::qt(comment).replace(' ', QChar::Nbsp);
    line.runs.push_back({{SpanKind::Label, ' ' + comment},
                         static_cast<int>(line.text.size()),
                         static_cast<int>(text.size()),
                         differs,
                         differs ? Tone::Bad : Tone::Info});
    line.text += text;
  }
  wrap(line, indent, style);
  return line;
}

explain::Target ShownLine::targetAt(int offset) const {
  for (const Run &run : runs) {
    if (offset < run.start || offset >= run.start + run.length)
      continue;
    if (run.span.kind == SpanKind::Definition || run.span.kind == SpanKind::Use)
      return ValueId{run.span.id};
    if (run.span.kind == SpanKind::OpName)
      return OpId{run.span.id};
  }
  return {};
}

QString ShownLine::copy(int from, int to) const {
  QString copied = text.left(runs.empty() ? to : std::min(to, runs.front().start)).mid(from);
  for (const Run &run : runs) {
    const int start = std::max(from, run.start);
    const int end = std::min(to, run.start + run.length);
    if (start < end)
      copied += end - start == run.length ? jobs::qt(run.span.text) : text.mid(start, end - start);
  }
  return copied;
}

} // namespace irscope::views
