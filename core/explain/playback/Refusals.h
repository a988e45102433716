#pragma once

#include "support/Text.h"

namespace irscope::explain {

// Why a picture ends early, or cannot be made. The arguments name ops.

inline std::string tooLargeForPicture(std::string_view op) {
  return concat("The picture stops at ", op, ": the program is too large to compute in full.");
}

inline std::string cannotStandBefore(std::string_view loop) {
  return concat("It cannot stand before ", loop, ": its size is only known inside each iteration.");
}

} // namespace irscope::explain
