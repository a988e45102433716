#pragma once

#include <array>
#include <atomic>
#include <climits>
#include <cstdint>

namespace irscope {

/// How many optional rewrites a compiler may make: the patterns and folds of greedy drivers. All of
/// its processes share this, in a file.
struct RewriteLimit {
  uint64_t most = UINT64_MAX;
  /// Rewrites of the passes that are named as lowerings do not count as optional.
  bool sparesLowerings = false;
  std::atomic<uint64_t> made = 0;
  /// The rewrite, from 1, whose session and step are to be noted.
  uint64_t wanted = 0;
  uint32_t step = 0;
  std::array<char, PATH_MAX> session{};
};

} // namespace irscope
