#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace irscope::input {

/// A command line in mlir-opt's style, taken apart.
struct Flags {
  /// The pass flags, as a list of passes. Empty if there were none.
  std::string passes;
  /// The rest in order, with two dashes before each long option.
  std::vector<std::string> rest;

  bool verifiesEach = true;
  bool runsReproducer = false;
  bool splitsInput = false;
  bool verifiesDiagnostics = false;
  bool wantsTiming = false;
  /// The first flag that would change the result in a way that a recording cannot follow.
  std::string unsupported;
};

/// Options that `isOwn` accepts are kept, those that only change what mlir-opt prints are dropped,
/// and all that Flags has no field for are passes. `isOwn` returns how many values follow, or null.
Flags splitFlags(const std::vector<std::string> &arguments,
                 const std::function<std::optional<int>(const std::string &name)> &isOwn);

} // namespace irscope::input
