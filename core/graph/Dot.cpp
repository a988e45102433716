#include "graph/Dot.h"

#include "support/Text.h"

#include <cmath>

namespace irscope::graph {
namespace {

using analysis::colourOfBuffer;
using analysis::Mark;

/// Sizes in points. Labels are set in a monospaced font whose characters are this wide.
constexpr double kCharacterWidth = 7.3;
constexpr double kNodeHeight = 26;
constexpr double kPadding = 16;

/// A DOT string that shows `text` as it is. Graphviz reads escapes and entities in labels.
std::string dotString(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\')
      result += '\\';
    result += c == '&' ? "&amp;" : std::string(1, static_cast<unsigned char>(c) < ' ' ? ' ' : c);
  }
  return result + '"';
}

std::string inches(double points) {
  const auto thousandths = std::lround(points / kPointsPerInch * 1000);
  return concat(thousandths / 1000, '.', std::to_string(1000 + thousandths % 1000).substr(1));
}

std::string colour(uint32_t rgb, std::string_view alpha = "") {
  std::string text = "\"#";
  for (int shift = 20; shift >= 0; shift -= 4)
    text += "0123456789abcdef"[rgb >> shift & 0xF];
  return concat(text, alpha, '"');
}

std::string followedBy(const std::string &text, std::string_view gap, const std::string &more) {
  return more.empty() ? text : concat(text, gap, more);
}

double widthOf(const Node &node) {
  const std::string text = followedBy(followedBy(node.label, " ", node.detail), " ", pagerOf(node));
  const auto characters = std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
  // Every op has room for a sign, so that it keeps its size when it gets one.
  const int signs = node.kind == Node::Kind::Stub || node.kind == Node::Kind::Argument ? 0
                    : node.isCollapsed && node.kind != Node::Kind::Repeat              ? 4
                                                                                       : 2;
  return static_cast<double>(characters + signs) * kCharacterWidth + kPadding;
}

std::string looksOf(const Node &node) {
  constexpr std::array<uint32_t, 5> kFills = {0xFFFFFF, 0xDCFCE7, 0xFEE2E2, 0xFEF3C7, 0xDBEAFE};
  const bool isFaint = node.mark == Mark::Erased || node.kind == Node::Kind::FormerPlace ||
                       node.kind == Node::Kind::Stub;
  const std::string badge = badgeOf(node);
  return concat(" label=", dotString(followedBy(captionOf(node), " ", node.detail)),
                badge.empty() ? "" : " xlabel=" + dotString(badge), " style=\"rounded,filled",
                isFaint ? ",dashed" : "", "\" fillcolor=",
                node.buffer ? colour(colourOfBuffer(node.buffer), "40")
                            : colour(kFills.at(static_cast<size_t>(node.mark))));
}

std::string looksOf(const Edge &edge) {
  const uint32_t rgb = edge.kind == Edge::Kind::Conflict ? 0xB91C1C
                       : edge.buffer                     ? colourOfBuffer(edge.buffer)
                                                         : 0x6B7280;
  return concat(" color=", colour(rgb),
                edge.isNote() || !edge.presence.after ? " style=dashed" : "",
                edge.kind == Edge::Kind::Control ? " penwidth=2" : "",
                edge.label.empty() ? "" : " xlabel=" + dotString(edge.label));
}

void writeContents(const Graph &graph, int cluster, DotUse use, std::string &text) {
  for (size_t index = 0; index < graph.nodes.size(); ++index)
    if (const Node &node = graph.nodes[index]; node.cluster == cluster)
      text += concat('n', index, " [width=", inches(widthOf(node)), " height=",
                     inches(node.kind == Node::Kind::Stub ? kNodeHeight * 0.7 : kNodeHeight),
                     use == DotUse::Export ? looksOf(node) : "", "]\n");
  for (int index = cluster + 1; index < std::ssize(graph.clusters); ++index) {
    const Cluster &inner = graph.clusters[index];
    if (inner.parent != cluster)
      continue;
    text += concat("subgraph cluster", index, " {\nmargin=", inner.label.empty() ? 8 : 16, '\n');
    if (use == DotUse::Export)
      text += concat("style=", inner.isRepeat ? "dashed" : "rounded",
                     " color=\"#9ca3af\" label=", dotString(inner.label), '\n');
    writeContents(graph, index, use, text);
    text += "}\n";
  }
}

} // namespace

std::string captionOf(const Node &node) {
  return concat(signOf(node.mark), node.mark == Mark::None ? "" : " ",
                !node.isCollapsed || node.kind == Node::Kind::Repeat ? ""
                : *node.isCollapsed                                  ? "▸ "
                                                                     : "▾ ",
                node.label);
}

std::string badgeOf(const Node &node) {
  if (node.copies == 0)
    return "";
  if (node.kind == Node::Kind::Repeat)
    return counted(node.copies, "copy", "copies") + " in all";
  return node.copies == 1 ? "copy" : concat(node.copies, " copies");
}

std::string pagerOf(const Node &node) {
  if (node.kind != Node::Kind::Repeat)
    return "";
  const std::string number = std::to_string(node.layer + 1);
  return concat("◀ ", std::string(std::to_string(node.layers).size() - number.size(), ' '), number,
                " ▶");
}

std::string descriptionOf(const Node &node) {
  constexpr std::array kMarks = {"", "inserted", "erased", "changed", "moved"};
  std::string text = node.kind == Node::Kind::Stub ? node.label.substr(1) + " more ops"
                                                   : followedBy(node.label, " ", node.detail);
  if (node.kind == Node::Kind::Repeat)
    text += concat(", showing number ", node.layer + 1);
  text = followedBy(text, ", ", kMarks.at(static_cast<size_t>(node.mark)));
  if (node.copies)
    text += concat(", causes ", counted(node.copies, "copy", "copies"),
                   node.copied.exact() ? " of " + analysis::bytesText(node.copied.known) : "",
                   node.copies > 1 && node.copied.exact() ? " together" : "");
  return text;
}

std::string toDot(const Graph &graph, DotUse use) {
  std::string text =
      "digraph ops {\ncompound=true nodesep=0.25 ranksep=0.28 fontname=monospace fontsize=11\n"
      "node [shape=box fixedsize=true label=\"\" fontname=monospace fontsize=11]\n"
      "edge [arrowsize=0.7 fontname=monospace fontsize=10]\n";
  if (use == DotUse::Export && !graph.title.empty())
    text += concat("labelloc=t label=", dotString(graph.title), '\n');
  writeContents(graph, -1, use, text);
  for (size_t index = 0; index < graph.edges.size(); ++index) {
    const Edge &edge = graph.edges[index];
    text +=
        concat('n', edge.exit.value_or(edge.from), " -> n", edge.to, " [id=e", index,
               edge.exit ? concat(" ltail=cluster", graph.nodes[edge.from].cluster) : "",
               edge.isNote() ? " constraint=false minlen=4" : "", edge.buffer ? " weight=3" : "",
               edge.kind == Edge::Kind::Order ? " style=invis"
               : use == DotUse::Export        ? looksOf(edge)
                                              : "",
               "]\n");
  }
  return text + "}\n";
}

} // namespace irscope::graph
