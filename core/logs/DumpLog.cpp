#include "logs/DumpLog.h"

#include "input/Scanner.h"
#include "input/SourceText.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <algorithm>
#include <span>

namespace irscope::logs {
namespace {

using input::bracesOpenedBy;

constexpr size_t kNowhere = std::string_view::npos;

/// Other output may have left its line unfinished, and a CI service may put a time on each line.
size_t startOfHeader(std::string_view line) {
  return std::min({line.find("// -----//"), line.find("// ***"), line.size()});
}

/// Without `stamp`, if it begins with that or with the same text and other digits.
std::string_view withoutStamp(std::string_view line, std::string_view stamp) {
  const auto isAlike = [](unsigned char a, unsigned char b) {
    return a == b || (std::isdigit(a) && std::isdigit(b));
  };
  const std::string_view start = stamp.substr(0, stamp.find_last_not_of(' ') + 1);
  return std::ranges::equal(line.substr(0, start.size()), start, isAlike) && !start.empty()
             ? line.substr(std::min(stamp.size(), line.size()))
             : line;
}

/// "After Name (argument)" or "After Name: argument", from a dump's header.
std::string_view headingOf(std::string_view line) {
  constexpr std::string_view kMarker = "IR Dump ";
  line.remove_prefix(startOfHeader(line));
  const size_t start = line.substr(0, 32).find(kMarker);
  if (start == kNowhere)
    return {};
  line.remove_prefix(start + kMarker.size());
  return trimmed(line.substr(0, std::min(line.rfind("//-----"), line.rfind("***"))));
}

std::string passOf(std::string_view heading) {
  heading = heading.substr(0, heading.find(" ('"));
  const size_t opening = std::min(heading.find(" ("), heading.find(": "));
  heading.remove_prefix(opening != kNowhere ? opening + 2
                                            : std::min(heading.find(' ') + 1, heading.size()));
  return std::string(heading.substr(0, heading.find_first_of(") {")));
}

bool isAlias(std::string_view line) {
  return (line.starts_with('#') || line.starts_with('!')) &&
         line.substr(input::endOfName(line, 1)).starts_with(" = ");
}

bool beginsOp(std::string_view line) {
  const std::string_view name = opNameIn(line);
  const std::string_view rest = line.substr(std::min(line.find_first_of(" (<"), line.size()));
  const bool isWord = line.size() - rest.size() == name.size() + (line.starts_with('"') ? 2 : 0);
  return isWord && !name.ends_with('.') &&
         (contains(name, ".") || name == "module" || name == "func" || name == "return");
}

/// Whether a line between an op's braces is IR, and not what something else printed meanwhile.
bool belongsInside(std::string_view line) {
  const std::string_view text = trimmed(line);
  if (text.empty() || contains("^})%", text.substr(0, 1)) || beginsOp(text) ||
      text.starts_with("#-}"))
    return true;
  // MLIR indents the later lines of an op. They name a value, a block or a type, or open a bracket.
  const std::string_view code = input::codeOf(text);
  return text.data() != line.data() &&
         (code.empty() || code.find_first_of("%^{]<") != kNowhere || contains(code, " : ") ||
          contains(code, " = ") || contains(code, " @") ||
          std::ranges::all_of(code, [](char c) { return c == '_' || (c >= 'a' && c <= 'z'); }));
}

/// As in "model.mlir:3:5: error: …" or "loc(…): note: …".
bool isDiagnostic(std::string_view line) {
  const size_t severity = std::min({line.find(": error: "), line.find(": warning: "),
                                    line.find(": remark: "), line.find(": note: ")});
  if (severity == kNowhere)
    return false;
  const std::string_view place = line.substr(0, severity);
  const size_t number = place.find_last_not_of("0123456789");
  return place.starts_with("loc(") ||
         (number + 1 < place.size() && number != kNowhere && place[number] == ':');
}

/// The lines that are the dump, out of all those between two headers.
std::vector<LogLine> irIn(std::span<const LogLine> lines) {
  std::vector<LogLine> kept;
  int depth = 0;
  bool hasOp = false;
  bool hasModule = false;
  bool isInResources = false;
  for (const LogLine &line : lines) {
    const std::string_view text = trimmed(line.text);
    if (depth > 0) {
      if (!isInResources && !belongsInside(line.text))
        continue;
    } else if (text.empty() || text.starts_with("//")) {
      continue;
    } else if (beginsOp(text) &&
               (bracesOpenedBy(text) > 0 || !symbolIn(text).empty() || text.ends_with('}'))) {
      // What mlir-opt prints as its result may follow the last dump.
      if (hasOp && (hasModule || isModule(opNameIn(text))))
        break;
      hasOp = true;
      hasModule = isModule(opNameIn(text));
    } else if (!hasOp) {
      if (!isAlias(text))
        continue;
    } else if (!text.starts_with("{-#") &&
               (!text.starts_with("#loc") || line.number != kept.back().number + 1)) {
      break;
    }
    kept.push_back(line);
    isInResources |= text.starts_with("{-#");
    depth = std::max(depth + bracesOpenedBy(text), 0);
  }
  if (!hasOp)
    kept.clear();
  while (!kept.empty() && trimmed(kept.back().text).empty())
    kept.pop_back();
  return kept;
}

Dump dumpOf(std::string_view heading, std::span<const LogLine> lines) {
  Dump dump{.title = std::string(heading),
            .pass = passOf(heading),
            .isBefore = heading.starts_with("Before"),
            .hasFailed = contains(heading.substr(0, heading.find_first_of("({")), " Failed"),
            .lines = irIn(lines)};
  // With --mlir-print-ir-module-scope it ends as in "('func.func' operation: @f)".
  if (const size_t scope = heading.find(" ('"); scope != kNowhere) {
    heading.remove_prefix(scope + 3);
    dump.anchor = heading.substr(0, heading.find('\''));
    dump.anchorSymbol = symbolIn(heading);
  } else if (const LogLine *head = dump.head()) {
    dump.anchor = opNameIn(head->text);
    dump.anchorSymbol = symbolIn(head->text);
  }
  return dump;
}

} // namespace

std::string Dump::inPlace() const {
  std::string text;
  uint32_t number = 1;
  for (const LogLine &line : lines) {
    text.append(line.number - number, '\n').append(line.text);
    number = line.number;
  }
  return text + '\n';
}

const LogLine *Dump::head() const {
  const auto found =
      std::ranges::find_if(lines, [](const LogLine &line) { return beginsOp(trimmed(line.text)); });
  return found == lines.end() ? nullptr : &*found;
}

bool Dump::showsPart() const { return head() && !isModule(opNameIn(head()->text)); }

std::vector<Dump> dumpsOf(std::string_view log) {
  std::vector<Dump> dumps;
  if (input::isBytecode(log) || !contains(log, "IR Dump "))
    return dumps;
  std::string_view heading;
  std::vector<LogLine> lines;
  uint32_t number = 0;
  std::string_view stamp;
  for (const std::string_view line : linesOf(log)) {
    ++number;
    const std::string_view next = headingOf(line);
    if (next.empty()) {
      lines.push_back({withoutStamp(line, stamp), number});
      continue;
    }
    if (!heading.empty())
      dumps.push_back(dumpOf(heading, lines));
    heading = next;
    stamp = line.substr(0, startOfHeader(line));
    lines.clear();
  }
  if (!heading.empty())
    dumps.push_back(dumpOf(heading, lines));
  return dumps;
}

std::vector<Dump> dumpsOrWholeOf(std::string_view text) {
  std::vector<Dump> dumps = dumpsOf(text);
  if (dumps.empty()) {
    Dump &whole = dumps.emplace_back(Dump{"The input", "input"});
    for (const std::string_view line : linesOf(text))
      whole.lines.push_back({line, static_cast<uint32_t>(whole.lines.size() + 1)});
  }
  return dumps;
}

std::string withoutOtherOutput(std::string_view log) {
  const std::vector<Dump> dumps = dumpsOf(log);
  if (dumps.empty())
    return std::string(log);
  const std::vector<std::string_view> lines = linesOf(log);
  std::vector<std::string_view> kept(lines.size());
  for (size_t index = 0; index < lines.size(); ++index) {
    if (!headingOf(lines[index]).empty()) {
      kept[index] = lines[index].substr(startOfHeader(lines[index]));
    } else if (isDiagnostic(lines[index])) {
      // A diagnostic may quote its source line, with a caret below.
      const bool quotes = index + 2 < lines.size() && trimmed(lines[index + 2]) == "^";
      std::ranges::copy(std::span(lines).subspan(index, quotes ? 3 : 1), kept.begin() + index);
    }
  }
  for (const Dump &dump : dumps)
    for (const LogLine &line : dump.lines)
      kept[line.number - 1] = line.text;
  return joined(kept, "\n") + '\n';
}

bool isOnlyIr(std::string_view log, const Dump &dump) {
  const auto isCode = [](std::string_view line) {
    return !trimmed(line).empty() && !trimmed(line).starts_with("//");
  };
  return std::ranges::count_if(linesOf(log), isCode) ==
         std::ranges::count_if(dump.lines, isCode, &LogLine::text);
}

std::string_view opNameIn(std::string_view line) {
  line = trimmed(line);
  line.remove_prefix(line.starts_with('"') ? 1 : 0);
  const auto end = std::ranges::find_if_not(
      line, [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.'; });
  return {line.begin(), end};
}

std::string_view symbolIn(std::string_view line) {
  constexpr std::string_view kGeneric = "sym_name = \"";
  if (trimmed(line).starts_with('"')) {
    const size_t key = line.find(kGeneric);
    line.remove_prefix(key == kNowhere ? line.size() : key + kGeneric.size());
    return line.substr(0, line.find('"'));
  }
  const size_t at = line.find_first_of("@({");
  if (at == kNowhere || line[at] != '@')
    return {};
  line.remove_prefix(at + 1);
  if (line.starts_with('"'))
    return line.substr(1, line.find('"', 1) - 1);
  return line.substr(0, line.find_first_of(" ()<{"));
}

bool isModule(std::string_view opName) { return opName == "module" || opName == "builtin.module"; }

} // namespace irscope::logs
