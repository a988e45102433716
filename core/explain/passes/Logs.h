#pragma once

#include <string>
#include <string_view>

namespace irscope::explain {

/// For a dump that MLIR refused with `parseError`.
std::string whyScanned(std::string_view parseError);
/// For a dump whose header says that its pass failed.
std::string failureInLog(std::string_view pass);
/// For a dump that was made before some pass, and so shows the work of `pass`.
std::string titleOfDumpAfter(std::string_view pass, std::string_view header);

} // namespace irscope::explain
