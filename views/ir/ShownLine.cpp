#include "views/ir/ShownLine.h"

#include "client/Files.h"

#include <QSet>

namespace irscope::views {
namespace {

/// Weights are never shown or copied whole.
constexpr size_t kLongestAttribute = 400;
constexpr qsizetype kShortType = 26;
constexpr qsizetype kShortAttribute = 34;
constexpr qsizetype kLongestLine = 4000;
/// A longer line keeps only its start and the surroundings of what matters in it.
constexpr qsizetype kLongLine = 700;
constexpr size_t kFirstSpans = 8;
constexpr size_t kSurroundingSpans = 3;
constexpr int kDeepestIndent = 24;

QString shortened(const Snapshot &ir, const Span &span) {
  QString text = client::qt(span.text);
  if (span.kind == SpanKind::Attribute && text.size() > kShortAttribute)
    return text.left(kShortAttribute / 2) + "…";
  if (span.kind != SpanKind::Type || text.size() <= kShortType)
    return text;
  const TypeRow &type = ir.trace().type(TypeId{span.id});
  if (exists(type.layout))
    return text.section(',', 0, 0) + ", …>";
  return type.kind == TypeKind::Other ? text.left(kShortType) + "…" : text;
}

/// A span as it will be shown.
struct Part {
  Span span;
  QString text;
  bool isChanged = false;
  bool matters = false;
  bool isRemoved = false;
};

/// Of an attribute that is too long to show, the stretch where it begins to differ from `other`.
QString aroundDifference(std::string_view whole, std::string_view other) {
  constexpr size_t kLead = 40;
  const size_t first = std::ranges::mismatch(whole, other).in1 - whole.begin();
  const size_t start = first > 2 * kLead ? first - kLead : 0;
  return (start ? client::qt(whole.substr(0, kLead)) + "…" : "") +
         client::qt(whole.substr(start, kLongestAttribute)) +
         (start + kLongestAttribute < whole.size() ? "…" : "");
}

/// Marks what differs from `others`, which are the line's spans on the other side.
std::vector<Part> partsOf(const Trace &trace, const std::vector<Span> &spans,
                          const std::vector<Span> &others) {
  std::vector<Part> parts;
  parts.reserve(spans.size());
  for (const Span &span : spans)
    parts.push_back({span, client::qt(span.text)});
  if (others.empty())
    return parts;
  const std::vector<bool> changed = analysis::changedSpans(spans, others);
  const std::vector<bool> changedThere = analysis::changedSpans(others, spans);
  size_t there = 0;
  for (size_t index = 0; index < parts.size(); ++index) {
    parts[index].isChanged = parts[index].matters = changed[index];
    if (!changed[index] || spans[index].kind != SpanKind::Attribute)
      continue;
    while (there < others.size() &&
           (!changedThere[there] || others[there].kind != SpanKind::Attribute))
      ++there;
    const std::string_view whole = trace.text(StringId{spans[index].id});
    if (there < others.size() && whole.size() > kLongestAttribute)
      parts[index].text = aroundDifference(whole, trace.text(StringId{others[there].id}));
    ++there;
  }
  return parts;
}

/// Puts what only `others` have in front of what took its place. It is not copied with the line.
std::vector<Part> withRemoved(std::vector<Part> parts, const std::vector<Span> &spans,
                              const std::vector<Span> &others) {
  const std::vector<bool> isGone = analysis::changedSpans(others, spans);
  std::vector<Part> all;
  size_t there = 0;
  const auto addRemoved = [&] {
    QString text;
    for (; there < others.size() && isGone[there]; ++there)
      text += client::qt(others[there].text);
    if (text.trimmed().isEmpty())
      return;
    all.push_back({{SpanKind::Label}, text.trimmed().left(kLongestAttribute), false, true, true});
    all.push_back({{SpanKind::Text}, " ", false, true});
  };
  for (Part &part : parts) {
    addRemoved();
    there += part.isChanged ? 0 : 1;
    all.push_back(std::move(part));
  }
  addRemoved();
  return all;
}

void shorten(const Snapshot &ir, std::vector<Part> &parts) {
  // Two things that differ must not come to look alike.
  QHash<QString, QString> wholeOf;
  QSet<QString> ambiguous;
  for (const Part &part : parts)
    if (const QString text = shortened(ir, part.span); text != part.text) {
      if (wholeOf.value(text, part.text) != part.text)
        ambiguous << text;
      wholeOf[text] = part.text;
    }
  for (Part &part : parts)
    if (const QString text = shortened(ir, part.span); !part.matters && !ambiguous.contains(text))
      part.text = text;
}

/// Makes one ellipsis of each stretch that is left out, which is still copied whole.
std::vector<Part> withoutExcess(std::vector<Part> parts, bool isShortened) {
  qsizetype length = 0;
  for (const Part &part : parts)
    length += part.text.size();
  const bool hasFocus = std::ranges::any_of(parts, &Part::matters);
  if (length <= (hasFocus && isShortened ? kLongLine : kLongestLine))
    return parts;
  std::vector<Part> kept;
  bool isInGap = false;
  length = 0;
  for (size_t index = 0; index < parts.size(); ++index) {
    const auto near = std::span(parts).subspan(index - std::min(index, kSurroundingSpans));
    const bool stays =
        index + 1 == parts.size() ||
        (length < kLongestLine &&
         (!hasFocus || index < kFirstSpans ||
          std::ranges::any_of(near.first(std::min(near.size(), 2 * kSurroundingSpans + 1)),
                              &Part::matters)));
    if (stays) {
      kept.push_back(parts[index]);
      kept.back().text.truncate(kLongestLine);
      length += kept.back().text.size();
    } else {
      if (!isInGap)
        kept.push_back({{SpanKind::Label}, " … "});
      kept.back().span.text += parts[index].span.text;
      kept.back().isChanged |= parts[index].isChanged;
    }
    isInGap = !stays;
  }
  return kept;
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
    const qsizetype next = line.text.indexOf(' ', limit);
    const bool wordFits = (next < 0 ? line.text.size() : next) - space <= style.columns - continued;
    const bool breaksAtSpace =
        space > start + (wordFits ? 0 : (limit - start) / 3) && space > indent;
    line.breaks.push_back({breaksAtSpace ? space + 1 : limit, continued});
  }
}

} // namespace

ShownLine showLine(const Snapshot &ir, const analysis::Cell &cell,
                   const std::optional<Snapshot> &other, const LineStyle &style) {
  const int indent = std::min(2 * static_cast<int>(cell.line.depth), kDeepestIndent);
  ShownLine line{QString(indent, ' ')};
  const std::vector<Span> spans =
      cell.isGap ? std::vector<Span>{{SpanKind::Label, "⋯ click for more lines"}}
                 : spansOf(ir, cell.line, kLongestAttribute);
  const std::vector<Span> others =
      other ? spansOf(*other, cell.line, kLongestAttribute) : std::vector<Span>();
  std::vector<Part> parts = partsOf(ir.trace(), spans, others);
  if (style.showsRemoved && other)
    parts = withRemoved(std::move(parts), spans, others);
  for (Part &part : parts) {
    if (part.matters || !style.essentials || !style.essentials->has(cell, part.span))
      continue;
    part.matters = true;
    // Maps may be longer than weights are shown.
    if (part.span.kind == SpanKind::Attribute)
      if (const std::string_view whole = ir.trace().text(StringId{part.span.id});
          whole.size() < kLongestLine && !whole.starts_with("dense"))
        part.text = client::qt(part.span.text = whole);
  }
  if (style.shortensTypes)
    shorten(ir, parts);
  parts = withoutExcess(std::move(parts), style.shortensTypes);
  if (cell.isFolded) {
    const char *rest = parts.back().text.endsWith('{') ? " ⋯ }" : " ⋯";
    parts.push_back({{SpanKind::Label, rest}, rest});
  }
  for (Part &part : parts) {
    line.runs.push_back({std::move(part.span), static_cast<int>(line.text.size()),
                         static_cast<int>(part.text.size()), part.isChanged, std::nullopt,
                         part.isRemoved});
    line.text += part.text;
  }
  if (const auto &[comment, differs] = style.comment; !comment.empty()) {
    // It goes to the next screen line whole.
    line.text += ' ';
    const QString text = client::qt(comment).replace(' ', QChar::Nbsp);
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
      copied +=
          end - start == run.length ? client::qt(run.span.text) : text.mid(start, end - start);
  }
  return copied;
}

} // namespace irscope::views
