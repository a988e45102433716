#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace irscope::input {

/// A pipeline that a file names for itself.
struct Offer {
  std::string source; ///< "RUN line 1" or "reproducer".
  std::string pipeline;
  bool allowUnregisteredDialects = false;
  bool verifiesEach = true;
  /// As in Flags.
  std::string unsupported;
  /// A program of the line's pipe that has passes after it. Neither it nor they are in the
  /// pipeline.
  std::string endsBefore;
};

/// The pipelines of the `// RUN:` lines of the file at `path`, and of its reproducer. Commands that
/// hand their IR on, by a pipe or a file, are one pipeline. They are only read: nothing is run, and
/// plugins that they name are left out.
std::vector<Offer> offeredPipelines(std::string_view text, const std::filesystem::path &path = {});
std::optional<Offer> reproducerOf(std::string_view text);

} // namespace irscope::input
