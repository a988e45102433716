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
};

/// Options that `isOwn` accepts are kept, those that only change what mlir-opt prints or checks are
/// dropped, and all others are passes. `isOwn` returns how many values follow, or null.
Flags splitFlags(const std::vector<std::string> &arguments,
                 const std::function<std::optional<int>(const std::string &name)> &isOwn);

/// A pipeline that a file names for itself.
struct Offer {
  std::string source; ///< "RUN line 1" or "reproducer".
  std::string pipeline;
  bool allowUnregisteredDialects = false;
};

/// The pipelines of the file's `// RUN:` lines and of its reproducer. They are only read: nothing
/// is run, and plugins that they name are left out.
std::vector<Offer> offeredPipelines(std::string_view text);

} // namespace irscope::input
