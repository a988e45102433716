#pragma once

#include "trace/Rows.h"

#include <string>
#include <vector>

namespace irscope {

/// How long one call of a function takes as native code, and where.
struct RunTime {
  struct Share {
    OpId op{}; ///< Of the last step.
    double seconds = 0;
  };

  std::string entry;
  double seconds = 0; ///< The median.
  double spread = 0;  ///< Half of the calls are within this of the median.
  uint64_t calls = 0;
  bool isStockLowered = false;
  std::vector<Share> shares;
};

} // namespace irscope
