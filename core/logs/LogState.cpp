#include "logs/LogState.h"

#include "explain/passes/Logs.h"
#include "input/Scanner.h"
#include "support/Text.h"

#include <map>

namespace irscope::logs {
namespace {

size_t indentOf(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

bool defines(std::string_view line, std::string_view opName, std::string_view symbol) {
  const std::string_view name = opNameIn(line);
  // A function keeps its symbol when it is converted to another dialect's.
  return (name == opName || (name.ends_with("func") && opName.ends_with("func"))) &&
         symbolIn(line) == symbol;
}

bool isOnPart(const Dump &dump) { return !dump.anchor.empty() && !isModule(dump.anchor); }

/// The text of the whole program as far as a log has shown it. A dump of one function stands in for
/// that function, and leaves the rest.
class LogState {
public:
  void apply(const Dump &dump);
  [[nodiscard]] std::string text() const;

private:
  struct Line : LogLine {
    uint32_t indent = 0; ///< In addition to its own.
  };
  /// The lines that a dump replaces.
  struct Change {
    size_t first = 0;
    size_t removed = 0;
    bool isWhole = false;
  };

  [[nodiscard]] Change placeOf(const Dump &dump) const;

  std::vector<Line> lines_;
};

LogState::Change LogState::placeOf(const Dump &dump) const {
  const Change whole{.removed = lines_.size(), .isWhole = true};
  const LogLine *head = dump.head();
  const std::string_view name = head ? opNameIn(head->text) : "";
  const std::string_view symbol = head ? symbolIn(head->text) : "";
  if (symbol.empty() || lines_.empty())
    return whole;
  for (size_t first = 0; first < lines_.size(); ++first) {
    if (!defines(lines_[first].text, name, symbol))
      continue;
    if (isModule(name) && lines_[first].indent + indentOf(lines_[first].text) == 0)
      return whole;
    size_t end = first;
    for (int depth = 0; end < lines_.size() && (end == first || depth > 0); ++end)
      depth += input::bracesOpenedBy(lines_[end].text);
    return {first, end - first};
  }
  if (isModule(name))
    return whole;
  const auto isOutermost = [](const Line &line) { return line.indent + indentOf(line.text) == 0; };
  if (std::ranges::any_of(lines_, [&](const Line &line) {
        return isOutermost(line) && isModule(opNameIn(line.text));
      }))
    for (size_t end = lines_.size(); end-- > 0;)
      if (isOutermost(lines_[end]) && lines_[end].text.starts_with('}'))
        return {end};
  return {lines_.size()};
}

void LogState::apply(const Dump &dump) {
  if (dump.lines.empty())
    return;
  const Change change = placeOf(dump);
  size_t indent = 0;
  if (!change.isWhole && change.first < lines_.size())
    indent = change.removed ? lines_[change.first].indent + indentOf(lines_[change.first].text) : 2;
  auto at = lines_.begin() + change.first;
  at = lines_.insert(lines_.erase(at, at + change.removed), dump.lines.size(), {});
  for (const LogLine &line : dump.lines)
    *at++ = {line, static_cast<uint32_t>(indent)};
}

std::string LogState::text() const {
  std::string text;
  for (const Line &line : lines_)
    text.append(line.indent, ' ').append(line.text) += '\n';
  return text;
}

} // namespace

std::string textAfter(std::span<const Dump> dumps, size_t count) {
  LogState state;
  for (const Dump &dump : dumps.first(std::min(count, dumps.size())))
    state.apply(dump);
  return state.text();
}

std::vector<DumpCause> causesOf(std::span<const Dump> dumps) {
  std::vector<DumpCause> causes;
  const Dump *lastOfWhole = nullptr;
  std::map<std::string_view, const Dump *> lastOfPart;
  for (const Dump &dump : dumps) {
    const Dump *earlier = causes.empty() ? nullptr : &dump - 1;
    if (dump.showsPart()) {
      const auto found = lastOfPart.find(dump.anchorSymbol);
      earlier = found == lastOfPart.end() ? lastOfWhole : found->second;
      lastOfPart[dump.anchorSymbol] = &dump;
    } else {
      lastOfWhole = &dump;
      lastOfPart.clear();
    }
    if (!dump.isBefore)
      causes.push_back({dump.pass, dump.title});
    else if (earlier && earlier->isBefore)
      causes.push_back({earlier->pass, explain::titleOfDumpAfter(earlier->pass, dump.title)});
    else
      causes.push_back({concat("(before ", dump.pass, ')'), dump.title});
  }
  return causes;
}

std::string pipelineBetween(std::span<const Dump> dumps, size_t from, size_t to) {
  // Of a pass with two dumps, the later one counts.
  const bool hasAfter = !std::ranges::all_of(dumps, &Dump::isBefore);
  const size_t shift = hasAfter ? 0 : 1;
  std::vector<std::string> entries;
  // The same passes run on one function after another, and may leave no dump of some.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> byPart;
  const auto closeParts = [&] {
    const auto most =
        std::ranges::max_element(byPart, {}, [](const auto &each) { return each.second.size(); });
    if (most != byPart.end())
      entries.push_back(concat(most->first.first, '(', joined(most->second, ","), ')'));
    byPart.clear();
  };
  for (const Dump &dump : dumps.subspan(from - shift, to - from)) {
    if (hasAfter && dump.isBefore)
      continue;
    if (!byPart.empty() && byPart.begin()->first.first != dump.anchor)
      closeParts();
    if (isOnPart(dump))
      byPart[{dump.anchor, dump.anchorSymbol}].push_back(dump.pass);
    else
      entries.push_back(dump.pass);
  }
  closeParts();
  return joined(entries, ",");
}

} // namespace irscope::logs
