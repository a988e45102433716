#include "input/DumpLog.h"

#include "input/SourceText.h"
#include "input/Strings.h"

#include <algorithm>
#include <span>

namespace irscope::input {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// "After Name (argument)" or "After Name: argument", from a dump's header.
std::string_view headingOf(std::string_view line) {
  constexpr std::string_view kMarker = "IR Dump ";
  // Other output may have left its line unfinished.
  line.remove_prefix(std::min({line.find("// -----//"), line.find("// ***"), line.size()}));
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
  return (line.starts_with('#') || line.starts_with('!')) && contains(line, " = ");
}

bool beginsOp(std::string_view line) {
  const std::string_view name = opNameIn(line);
  const std::string_view rest = line.substr(std::min(line.find_first_of(" (<"), line.size()));
  const bool isWord = line.size() - rest.size() == name.size() + (line.starts_with('"') ? 2 : 0);
  return isWord && !name.ends_with('.') &&
         (contains(name, ".") || name == "module" || name == "func" || name == "return");
}

/// MLIR indents all that is inside an op, but for its labels and its end.
bool belongsInside(std::string_view line) {
  return line.empty() || contains(" \t^})%", line.substr(0, 1)) || beginsOp(line);
}

/// The lines that are the dump, out of all those between two headers.
std::vector<LogLine> irIn(std::span<const LogLine> lines) {
  std::vector<LogLine> kept;
  int depth = 0;
  bool hasOp = false;
  bool hasModule = false;
  for (const LogLine &line : lines) {
    const std::string_view text = trimmed(line.text);
    if (depth > 0) {
      if (!belongsInside(line.text) && !text.starts_with("#-}"))
        continue;
    } else if (text.empty() || text.starts_with("//")) {
      continue;
    } else if (beginsOp(text)) {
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
    depth = std::max(depth + bracesOpenedBy(text), 0);
  }
  if (!hasOp)
    kept.assign(lines.begin(), lines.end());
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

std::string Dump::inPlace(uint32_t skipped) const {
  std::string text;
  uint32_t number = skipped + 1;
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

std::string failureOf(const Dump &dump) {
  return dump.pass + " failed, and this dump is what it left. Its errors stand earlier in the log";
}

std::vector<Dump> dumpsOf(std::string_view log) {
  std::vector<Dump> dumps;
  if (isBytecode(log) || !contains(log, "IR Dump "))
    return dumps;
  std::string_view heading;
  std::vector<LogLine> lines;
  uint32_t number = 0;
  for (const std::string_view line : linesOf(log)) {
    ++number;
    const std::string_view next = headingOf(line);
    if (next.empty()) {
      lines.push_back({line, number});
      continue;
    }
    if (!heading.empty())
      dumps.push_back(dumpOf(heading, lines));
    heading = next;
    lines.clear();
  }
  if (!heading.empty())
    dumps.push_back(dumpOf(heading, lines));
  return dumps;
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

int bracesOpenedBy(std::string_view line) {
  int opened = 0;
  bool isQuoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (isQuoted && line[at] == '\\')
      ++at;
    else if (line[at] == '"')
      isQuoted = !isQuoted;
    else if (!isQuoted && line.substr(at).starts_with("//"))
      break;
    else if (!isQuoted)
      opened += (line[at] == '{') - (line[at] == '}');
  }
  return opened;
}

} // namespace irscope::input
