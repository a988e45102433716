#pragma once

#include <map>
#include <string>
#include <vector>

namespace irscope::input {

/// The passes and the ops that the worker has.
struct Catalog {
  struct Option {
    std::string key;
    std::string summary;
    /// The values that it takes; empty if MLIR does not list them.
    std::vector<std::string> values;
  };
  struct Pass {
    std::string summary;
    std::vector<Option> options;
  };

  std::map<std::string, Pass, std::less<>> passes;
  std::vector<std::string> ops;
};

/// `listing` is what `mlir-opt --list-passes` prints, and then "Ops:" with one on each line.
Catalog catalogOf(std::string_view listing);

} // namespace irscope::input
