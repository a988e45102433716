#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irscope {

/// Where the time of a run went. Each figure leaves out the passes or patterns nested in its own.
struct CompileTime {
  struct Pass {
    std::string name;
    double seconds = 0;
  };
  struct Pattern {
    std::string pass;
    std::string name;
    double seconds = 0; ///< Of the failed matches too.
    uint64_t attempts = 0;
    uint64_t rewrites = 0;
  };
  /// One run of a pass, or one attempt that was not very short.
  struct Span {
    std::string name;
    double start = 0;
    double seconds = 0;
    bool isPass = false;
  };

  double seconds = 0;
  /// Both costliest first.
  std::vector<Pass> passes;
  std::vector<Pattern> patterns;
  std::vector<Span> spans;
};

} // namespace irscope
