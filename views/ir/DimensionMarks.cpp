#include "views/ir/ShownLine.h"

#include <QRegularExpression>

namespace irscope::views {
namespace {

/// Makes a stretch of one run a run of its own, if that run is shown as it is.
void markStretch(ShownLine &line, int start, int length, uint32_t dimension) {
  const auto run = std::ranges::find_if(line.runs, [&](const ShownLine::Run &each) {
    return each.start <= start && start + length <= each.start + each.length;
  });
  if (run == line.runs.end() || client::qt(run->span.text).size() != run->length)
    return;
  const auto partOf = [&line, whole = *run](int from, int to) {
    ShownLine::Run part = whole;
    std::tie(part.start, part.length) = std::pair(from, to - from);
    part.span.text = line.text.mid(from, to - from).toStdString();
    return part;
  };
  std::array parts{partOf(run->start, start), partOf(start, start + length),
                   partOf(start + length, run->start + run->length)};
  parts[1].dimension = dimension;
  line.runs.insert(line.runs.erase(run), parts.begin(), parts.end());
}

} // namespace

void markDimensions(ShownLine &line, const analysis::Lowering &lowering,
                    const analysis::Cell &cell) {
  for (ShownLine::Run &run : line.runs)
    if (run.span.kind == SpanKind::Definition || run.span.kind == SpanKind::Use)
      run.dimension = lowering.dimensionOf(ValueId{run.span.id}, cell.line.op);
  const auto markAll = [&](const QRegularExpression &pattern, const auto &dimensionOf) {
    for (const QRegularExpressionMatch &match : pattern.globalMatch(line.text))
      markStretch(line, static_cast<int>(match.capturedStart(1)),
                  static_cast<int>(match.capturedLength(1)), dimensionOf(match));
  };
  static const QRegularExpression kDimension(R"((?<=[( -])(d(\d+))\b)");
  static const QRegularExpression kIterator(R"(["<](parallel|reduction)[">])");
  static const QRegularExpression kIndex(R"(linalg\.index ((\d+)))");
  static const QRegularExpression kConstantBound(R"( to (\d+))");
  const auto numbered = [](const QRegularExpressionMatch &match) {
    return match.captured(2).toUInt();
  };
  if (cell.line.op == lowering.op()) {
    markAll(kDimension, numbered);
    uint32_t next = 0;
    markAll(kIterator, [&](const QRegularExpressionMatch &) { return next++; });
  } else if (const auto loop = std::ranges::find(lowering.loops(), cell.line.op, &LoopRow::loop);
             loop != lowering.loops().end()) {
    markAll(kConstantBound, [&](const QRegularExpressionMatch &) { return loop->dimension; });
  } else {
    markAll(kIndex, numbered);
  }
}

} // namespace irscope::views
