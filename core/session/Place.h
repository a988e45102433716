#pragma once

#include "trace/Trace.h"

#include <optional>

namespace irscope::session {

/// Where the window was when a session was saved.
struct Place {
  StepIndex step = 0;
  OpId op{};
  ValueId value{};

  bool operator==(const Place &) const = default;
};

/// Its ids may be any numbers. Throws FormatError.
std::optional<Place> placeIn(std::string_view bytes);
/// The whole chunks of `bytes`, with `place` instead of the one that they had.
std::string withPlace(std::string_view bytes, const Place &place);

} // namespace irscope::session
