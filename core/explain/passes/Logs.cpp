#include "explain/passes/Logs.h"

#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::explain {

std::string whyScanned(std::string_view parseError) {
  return concat(
      "MLIR cannot parse this IR: ", trimmed(parseError),
      ". Its ops have their names, operands and locations, but what they do is not known");
}

std::string failureInLog(std::string_view pass) {
  return concat(pass,
                " failed, and this dump is what it left. Its errors stand earlier in the log");
}

std::string titleOfDumpAfter(std::string_view pass, std::string_view header) {
  return concat("After ", pass, ", from the dump ", header);
}

} // namespace irscope::explain
