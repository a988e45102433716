#pragma once

#include "input/Catalog.h"
#include "input/Pipelines.h"

namespace irscope::input {

/// A value that an option of a pass could have.
struct Setting {
  std::string pass;
  std::string key;
  std::string value;

  /// As in "full-unroll" or "mode=fast".
  [[nodiscard]] std::string text() const { return value == "true" ? key : key + '=' + value; }
  auto operator<=>(const Setting &) const = default;
};

/// Each other value of each flag and enumeration of `pass`, but of those that are for debugging or
/// that hide an error. A flag that `pass` does not spell is taken to be off.
std::vector<Setting> otherSettingsOf(const PipelineEntry &pass, const Catalog &catalog);

} // namespace irscope::input
