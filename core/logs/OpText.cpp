#include "logs/OpText.h"

#include "input/Scanner.h"
#include "support/Strings.h"

namespace irscope::logs {
namespace {

/// A brace that is nested deeper opens no region, so that no walk overflows the stack.
constexpr size_t kDeepestRegion = 1000;

/// Cuts "%a, %b:2 = " off the start of a line, and returns it without the sign.
std::string_view takeResults(std::string_view &code) {
  size_t at = 0;
  while (at < code.size() && code[at] == '%')
    at = code.find_first_not_of(":0123456789, ", input::endOfName(code, at + 1));
  if (at == 0 || at >= code.size() || code[at] != '=')
    return {};
  const std::string_view results = trimmed(code.substr(0, at));
  code = trimmed(code.substr(at + 1));
  return results;
}

class Splitter {
public:
  DumpText run(std::span<const LogLine> lines) {
    for (const LogLine &line : lines) {
      const std::string_view code = trimmed(input::codeOf(line.text));
      if (code.starts_with("{-#"))
        break;
      if (!code.empty())
        take(line, code);
    }
    return std::move(dump_);
  }

private:
  std::vector<OpText> &currentOps() {
    if (open_.empty())
      return dump_.ops;
    std::vector<BlockText> &blocks = open_.back()->regions.back();
    return (blocks.empty() ? blocks.emplace_back() : blocks.back()).ops;
  }

  void take(const LogLine &line, std::string_view code) {
    if (const size_t end = input::endOfName(code, 1);
        open_.empty() && contains("#!", code.substr(0, 1))) {
      dump_.aliases[code.substr(0, end)] = code.substr(std::min(end + 3, code.size()));
    } else if (code.starts_with('}') && !open_.empty()) {
      OpText &owner = *open_.back();
      open_.pop_back();
      addPiece(owner, code.substr(1), false);
    } else if (code.starts_with('^') && code.ends_with(':') && !open_.empty()) {
      open_.back()->regions.back().push_back({code});
    } else if (std::vector<OpText> &ops = currentOps(); !addOp(line, code, ops) && !ops.empty()) {
      addPiece(ops.back(), code, true);
    }
  }

  /// Returns false for a later line of the op before.
  bool addOp(const LogLine &line, std::string_view code, std::vector<OpText> &ops) {
    const auto columnOf = [&](std::string_view rest) {
      return static_cast<uint32_t>(rest.data() - line.text.data() + 1);
    };
    const uint32_t indent = columnOf(code);
    OpText op{.line = line.number, .results = takeResults(code)};
    op.column = columnOf(code);
    op.isGeneric = code.starts_with('"');
    op.name = opNameIn(code);
    code.remove_prefix(std::min(op.name.size() + (op.isGeneric ? 2 : 0), code.size()));
    if (op.name.empty() || std::isdigit(static_cast<unsigned char>(op.name[0])) ||
        (op.isGeneric && !code.starts_with('(')))
      return false;
    // A bare word is an op of the default dialect, as `return` is, or a keyword, as `case` is.
    const bool isBare =
        op.results.empty() && !op.isGeneric && !contains(op.name, ".") && !isModule(op.name);
    if (isBare && !ops.empty() &&
        (code.ends_with('{') || code.starts_with(':') || indent > indents_.at(open_.size())))
      return false;
    indents_.resize(open_.size());
    indents_.push_back(indent);
    addPiece(ops.emplace_back(std::move(op)), code, false);
    return true;
  }

  void addPiece(OpText &op, std::string_view text, bool beginsLine) {
    const bool opens = text.ends_with('{') && open_.size() < kDeepestRegion;
    op.pieces.push_back({text.substr(0, text.size() - (opens ? 1 : 0)), beginsLine, opens});
    if (opens) {
      op.regions.emplace_back();
      open_.push_back(&op);
    }
  }

  DumpText dump_;
  /// The ops whose last region has not been closed, outermost first.
  std::vector<OpText *> open_;
  /// Of the last op at each depth.
  std::vector<uint32_t> indents_;
};

void addDialects(const std::vector<OpText> &ops, std::set<std::string> &dialects) {
  for (const OpText &op : ops) {
    if (!op.isGeneric && contains(op.name, "."))
      dialects.emplace(op.name.substr(0, op.name.find('.')));
    for (const std::vector<BlockText> &region : op.regions)
      for (const BlockText &block : region)
        addDialects(block.ops, dialects);
  }
}

} // namespace

DumpText splitIntoOps(std::span<const LogLine> lines) { return Splitter().run(lines); }

std::set<std::string> dialectsInCustomSyntax(std::string_view text) {
  std::vector<LogLine> lines;
  for (const std::string_view line : linesOf(text))
    lines.push_back({line});
  std::set<std::string> dialects;
  addDialects(splitIntoOps(lines).ops, dialects);
  return dialects;
}

} // namespace irscope::logs
