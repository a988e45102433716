#pragma once

#include <string>

namespace irscope::explain {

/// Why `program` left no session, and how else to get one. `library` is the path of the MLIR that
/// it had, if any was seen. `isLoadedLater` says that it is irscope's, but came too late.
std::string whyNotCaptured(std::string_view program, std::string_view library, bool isLoadedLater);

} // namespace irscope::explain
