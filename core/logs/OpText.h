#pragma once

#include "logs/DumpLog.h"

#include <set>
#include <span>
#include <unordered_map>

// Cuts IR into ops by its lines alone. MLIR prints one op on a line, ends a line with the brace
// that opens a region, and begins one with the brace that closes it. That holds in every dialect.

namespace irscope::logs {

struct BlockText;

/// All of it points into the lines.
struct OpText {
  struct Piece {
    std::string_view text;
    bool beginsLine = false;
    bool opensRegion = false; ///< The next region follows the text.
  };

  uint32_t line = 0;
  uint32_t column = 0;
  std::string_view results; ///< As in "%a, %b:2".
  std::string_view name;
  bool isGeneric = false;
  /// What follows the name.
  std::vector<Piece> pieces;
  std::vector<std::vector<BlockText>> regions;
};

struct BlockText {
  std::string_view label; ///< The whole line, if it has one.
  std::vector<OpText> ops;
};

struct DumpText {
  std::vector<OpText> ops;
  /// What each `#name` stands for.
  std::unordered_map<std::string_view, std::string_view> aliases;
};

DumpText splitIntoOps(std::span<const LogLine> lines);

/// The dialects of the ops that are not in generic form.
std::set<std::string> dialectsInCustomSyntax(std::string_view text);

} // namespace irscope::logs
