#pragma once

#include "input/SourceText.h"
#include "trace/Batch.h"

namespace irscope::input {

/// One IR dump of a `--mlir-print-ir-after-all` log.
struct Dump : Part {
  std::string pass; ///< Its command-line name, where the log has it.
};

/// Empty for text that is not such a log.
std::vector<Dump> dumpsOf(std::string_view log);

/// The log as a recording: an empty input, then one batch with one step for each dump. The dumps
/// stay lines of text, since they may be of any dialect and of any version of MLIR.
std::vector<Batch> batchesOf(const std::vector<Dump> &dumps);

} // namespace irscope::input
