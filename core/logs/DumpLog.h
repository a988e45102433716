#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irscope::logs {

struct LogLine {
  std::string_view text;
  uint32_t number = 0;
};

/// One IR dump of a log, as from `--mlir-print-ir-after-all`.
struct Dump {
  std::string title;
  /// The pass that its header names: by its command-line name, where the log has that.
  std::string pass;
  bool isBefore = false;
  bool hasFailed = false;
  /// The kind and the symbol of the op that the pass ran on. Either may be empty.
  std::string anchor;
  std::string anchorSymbol;
  /// Without the other output that the log has in and around it.
  std::vector<LogLine> lines;

  /// The text among blank lines, so that its lines keep their numbers.
  [[nodiscard]] std::string inPlace() const;
  /// The line that opens its op, or null.
  [[nodiscard]] const LogLine *head() const;
  /// Whether it shows a part of the program, such as one function, and not a module.
  [[nodiscard]] bool showsPart() const;
};

/// Empty for text that is not such a log. They point into `log`.
std::vector<Dump> dumpsOf(std::string_view log);

/// The same, but text with no header is one dump.
std::vector<Dump> dumpsOrWholeOf(std::string_view text);

/// The log with blank lines in place of all but its dumps and its diagnostics. The rest may hold
/// anything, such as a token, so it must not travel in a session.
std::string withoutOtherOutput(std::string_view log);

/// Whether the log has nothing but this dump and comments.
bool isOnlyIr(std::string_view log, const Dump &dump);

/// For the line that opens an op, in custom or generic form: the op's name, and its symbol or "".
std::string_view opNameIn(std::string_view line);
std::string_view symbolIn(std::string_view line);
bool isModule(std::string_view opName);

} // namespace irscope::logs
