#pragma once

#include "trace/Ids.h"

#include <string>
#include <vector>

namespace irscope {

/// Has the recorder note what a pass tries on some ops.
struct Question {
  /// Two runs may number the ops that they make differently, so ops are told by their name and
  /// their place in the input. The id counts only for an op that has no place.
  struct Site {
    OpId op{};
    uint32_t line = 0;
    uint32_t column = 0;
    std::string name;
  };

  std::string pass;
  std::vector<Site> sites;
};

} // namespace irscope
