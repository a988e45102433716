#pragma once

#include "session/Playback.h"

namespace irscope::views {

/// The runs that one picture shows, all of one function on the same arguments. The program's clock
/// counts the moments of `main`, and the others keep up with it.
struct Lanes {
  std::shared_ptr<const Playback> main;
  /// An earlier step, usually the input with its tensors. May be null.
  std::shared_ptr<const Playback> input;
  /// The step of `main`, with a WhatIf. May be null.
  std::shared_ptr<const Playback> whatIf;

  bool operator==(const Lanes &) const = default;
};

/// The runs among `playbacks` that make the picture of `request`. Those that are missing are null.
Lanes lanesOf(const Playbacks &playbacks, PlayRequest request, bool withInput);

/// The pictures that a session's playbacks make for `step`: one for each run as compiled, or for
/// each of its what-ifs, with the input's run on the same arguments if there is one.
std::vector<Lanes> picturesAt(const Playbacks &playbacks, StepIndex step);

} // namespace irscope::views
