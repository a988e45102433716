#pragma once

#include "logs/DumpLog.h"
#include "logs/DumpSteps.h"
#include "session/Recording.h"

#include <span>
#include <variant>

namespace irscope::logs {

/// MLIR, as far as reading a log needs it.
class DumpParser {
public:
  struct Error {
    uint32_t line = 0;
    uint32_t column = 0;
    std::string message;
  };

  virtual ~DumpParser() = default;
  /// Gives a module, as OpScanner does.
  virtual std::variant<std::unique_ptr<DumpOp>, Error> parse(std::span<const LogLine> lines,
                                                             StepIndex step) = 0;
  virtual PassRole roleOf(std::string_view pass) = 0;
};

/// Gives `sink` the rows of an empty input, and then a step for each dump. A dump that `parser`
/// refuses is scanned, and so is every dump if there is no parser.
void importLog(std::string_view log, Definitions &definitions, DumpParser *parser,
               const DumpSteps::Sink &sink);

/// The session of a log, for where there is no MLIR.
std::string scannedSessionOf(const Origin &log);

} // namespace irscope::logs
