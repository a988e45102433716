#pragma once

#include "client/Files.h"
#include "session/Annotations.h"

namespace irscope::client {

struct SavedSession {
  /// All that the file has now. Set only if something was carried over.
  std::optional<Annotations> annotations;
  size_t carriedNotes = 0;
  /// Those of them whose step or op the new run lacks. They are at the nearest step.
  size_t movedNotes = 0;
};

/// Writes a session as writeFile does. If that replaces a session with notes or an exercise, those
/// are carried over to the same steps and ops of the new run, but for the notes that `isSuperseded`
/// accepts. Throws UserError.
SavedSession saveSession(const Path &path, const std::string &bytes,
                         const std::function<bool(const Note &)> &isSuperseded = {});

} // namespace irscope::client
