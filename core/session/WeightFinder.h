#pragma once

#include "session/BlobStore.h"

#include <optional>
#include <unordered_map>

namespace irscope::session {

/// Finds weights in the input, as the bytes of bytecode or the digits of text, so that they are
/// stored only there.
class WeightFinder {
public:
  /// `input` must outlive it.
  explicit WeightFinder(std::string_view input) : input_(input) {}

  std::optional<Extent> find(std::string_view weight);

private:
  std::optional<Extent> find(std::string_view weight, size_t from, char ten);
  [[nodiscard]] bool holds(const Extent &extent, std::string_view weight) const;

  std::string_view input_;
  /// A few bytes of the input at each regular distance, and where they first stand.
  std::unordered_map<std::string_view, size_t> samples_;
};

} // namespace irscope::session
